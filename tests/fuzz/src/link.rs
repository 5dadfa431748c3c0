//! Whatever is on the wire, the brick hears only what the laptop said, once and in order.
#![no_main]

use std::time::Duration;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use robot::link::{Endpoint, Key, Notice, Side};

#[derive(Arbitrary, Debug)]
enum Step<'a> {
    Say(&'a str),
    Junk(&'a [u8]),
    /// A line with a right checksum, which no fuzzer would guess.
    Line(&'a str),
    Exchange,
    /// Delivers the laptop's bytes twice, less some at the start.
    Stutter(u8),
    Wait(u8),
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut laptop = Endpoint::new(Side::Laptop, Key::from([7; 32]), [1; 16]);
    let mut brick = Endpoint::new(Side::Brick, Key::from([7; 32]), [2; 16]);
    let (mut now, mut said, mut heard) = (Duration::ZERO, Vec::new(), Vec::new());
    for step in steps {
        let (up, down) = match step {
            Step::Say(message) => {
                said.extend(laptop.send(message).map(|()| message));
                continue;
            }
            Step::Junk(bytes) => (bytes.to_vec(), bytes.to_vec()),
            Step::Line(body) => {
                let line = format!("\n{:08x} {body}\n", crc32fast::hash(body.as_bytes()));
                (line.clone().into(), line.into())
            }
            Step::Exchange => (laptop.transmit(now).into(), brick.transmit(now).into()),
            Step::Stutter(lost) => {
                (laptop.transmit(now).repeat(2).bytes().skip(lost.into()).collect(), Vec::new())
            }
            Step::Wait(tenths) => {
                now += Duration::from_millis(100) * tenths.into();
                Default::default()
            }
        };
        laptop.receive(&down, now);
        for notice in brick.receive(&up, now) {
            if let Notice::Message(message) = notice {
                heard.push(message);
            }
        }
    }
    let mut said = said.into_iter();
    assert!(heard.iter().all(|message| said.any(|sent| sent == message)));
});
