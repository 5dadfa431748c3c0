//! The two carriers of the protocol's bytes: TCP and a serial port.

use std::fmt;
use std::io::{self, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use serialport::SerialPort;

use super::endpoint::SILENCE;
use super::{BAUD, PORT};

/// How long a read may block before the timers get their turn.
const READ_SLICE: Duration = Duration::from_millis(100);
const CONNECT_WITHIN: Duration = Duration::from_secs(3);

/// Where the laptop finds the brick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    /// A host name or IP address, with or without `:PORT`.
    Tcp(String),
    /// The name of a serial port.
    Serial(String),
}

impl Address {
    pub(super) fn remedy(&self) -> &'static str {
        match self {
            Self::Tcp(_) => {
                "start cuber-brick from the brick's File Browser, and if the name is not found give \
                 the address at the top of the brick's screen"
            }
            Self::Serial(_) if cfg!(windows) => {
                "find the port's name, such as COM3, under Ports in the Device Manager, and check \
                 that no other program has it open"
            }
            Self::Serial(_) => {
                "check the port's name, that no other program has it open, and that you may use it \
                 (on Debian, join the group dialout)"
            }
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Tcp(name) | Self::Serial(name)) = self;
        f.write_str(name)
    }
}

/// An open carrier, in two halves so that a blocked write never delays a read.
pub(super) struct Wire {
    pub(super) reader: Box<dyn Read + Send>,
    pub(super) writer: Box<dyn Write + Send>,
}

impl Wire {
    pub(super) fn open(address: &Address) -> io::Result<Self> {
        match address {
            // serialport opens it raw and for itself alone, at 8N1 with no flow control.
            Address::Serial(port) => Self::serial(serialport::new(port, BAUD).open()?),
            Address::Tcp(host) => {
                let mut failure = io::Error::other("the name has no address");
                for socket in resolve(host)? {
                    match TcpStream::connect_timeout(&socket, CONNECT_WITHIN) {
                        Ok(stream) => return Self::tcp(stream),
                        Err(error) => failure = error,
                    }
                }
                Err(failure)
            }
        }
    }

    pub(super) fn tcp(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(READ_SLICE))?;
        stream.set_write_timeout(Some(SILENCE))?;
        Ok(Self { reader: Box::new(stream.try_clone()?), writer: Box::new(stream) })
    }

    pub(super) fn serial(mut port: Box<dyn SerialPort>) -> io::Result<Self> {
        // A terminal takes more only once it has all but drained, so the writer waits longer.
        port.set_timeout(SILENCE)?;
        let mut reader = port.try_clone()?;
        reader.set_timeout(READ_SLICE)?;
        Ok(Self { reader: Box::new(reader), writer: Box::new(port) })
    }
}

fn resolve(host: &str) -> io::Result<Vec<SocketAddr>> {
    Ok(match host.parse::<IpAddr>() {
        Ok(ip) => vec![SocketAddr::new(ip, PORT)],
        Err(_) if host.contains(':') => host.to_socket_addrs()?.collect(),
        Err(_) => (host, PORT).to_socket_addrs()?.collect(),
    })
}

/// Whether a read or write merely found nothing to do.
pub(super) fn is_idle(error: &io::Error) -> bool {
    use io::ErrorKind::{Interrupted, TimedOut, WouldBlock, WriteZero};
    // On Windows a write to a serial port that times out has written nothing, and is no error.
    matches!(error.kind(), Interrupted | TimedOut | WouldBlock | WriteZero)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_port_gets_the_usual_one() {
        for (typed, meant) in [
            ("127.0.0.1", "127.0.0.1:28237"),
            ("127.0.0.1:9", "127.0.0.1:9"),
            ("::1", "[::1]:28237"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(resolve(typed).unwrap(), [meant.parse().unwrap()]);
        }
    }
}
