//! What lies between the two programs when it is not plain TCP.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};

/// Two pseudo-terminals, joined as by a null-modem cable.
pub(super) struct SerialCable {
    /// Held open, as a cable's plugs stay when a program lets go of them.
    ends: [TTYPort; 2],
}

impl SerialCable {
    pub(super) fn new() -> Self {
        let [(mut left, brick), (mut right, laptop)] = [(); 2].map(|()| TTYPort::pair().unwrap());
        for (from, to) in [(&left, &right), (&right, &left)] {
            let [mut from, mut to] = [from, to].map(|port| port.try_clone_native().unwrap());
            let is_idle = |error: io::Error| error.kind() == ErrorKind::TimedOut;
            thread::spawn(move || while io::copy(&mut from, &mut to).is_err_and(is_idle) {});
        }
        // A boot loader and a modem prober have had their say, and left no line end.
        right.write_all(b"U-Boot 2018.11\r\n\xff\xfe").unwrap();
        left.write_all(b"AT\rAT+GCAP").unwrap();
        Self { ends: [brick, laptop] }
    }

    /// The names of the brick's port and the laptop's.
    pub(super) fn names(&self) -> [String; 2] {
        self.ends.each_ref().map(|end| end.name().unwrap())
    }
}

/// A relay on loopback that spoils every 17th line, each way, in one manner after another.
pub(super) struct BadNetwork {
    pub(super) address: String,
    spoiled: Arc<AtomicUsize>,
}

impl BadNetwork {
    pub(super) const MANNERS: usize = 6;

    pub(super) fn to(brick: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, spoiled) = (listener.local_addr().unwrap().to_string(), Arc::default());
        let (brick, count) = (brick.to_owned(), Arc::clone(&spoiled));
        thread::spawn(move || -> io::Result<()> {
            loop {
                let (laptop, brick) = (listener.accept()?.0, TcpStream::connect(&brick)?);
                for (from, to) in [(&laptop, &brick), (&brick, &laptop)] {
                    let (from, to, count) =
                        (from.try_clone()?, to.try_clone()?, Arc::clone(&count));
                    to.set_nodelay(true)?;
                    thread::spawn(move || spoil(from, &to, &count).or(to.shutdown(Shutdown::Both)));
                }
            }
        });
        Self { address, spoiled }
    }

    pub(super) fn spoiled(&self) -> usize {
        self.spoiled.load(Ordering::Relaxed)
    }
}

fn spoil(from: impl Read, mut to: impl Write, count: &AtomicUsize) -> io::Result<()> {
    for (number, line) in BufReader::new(from).split(b'\n').enumerate() {
        let mut line = [&line?[..], b"\n"].concat();
        let middle = line.len() / 2;
        if number % 17 == 1 {
            match count.fetch_add(1, Ordering::Relaxed) % BadNetwork::MANNERS {
                0 => line.clear(),
                1 => thread::sleep(Duration::from_millis(700)),
                2 => line = line.repeat(2),
                3 => line[middle] ^= 4,
                4 => line.truncate(middle),
                _ => drop(line.splice(middle..middle, *b"\0\xffAT\r")),
            }
        }
        to.write_all(&line)?;
    }
    Err(ErrorKind::UnexpectedEof.into())
}
