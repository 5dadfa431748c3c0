//! The protocol over a wire that misbehaves, on a stepped clock; then both ends on real carriers.

use std::net::Ipv4Addr;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::frame::Frame;
use super::message::{ToBrick, ToLaptop};
use super::*;
use crate::companion::{Answer, Companion, Order, Reply, Request, Silent};
use crate::event::{Event, Job, Outcome, Record, State};
use crate::profile::RobotKind;

const STEP: Duration = Duration::from_millis(20);
const LONG: Duration = Duration::from_secs(30);

fn key() -> Key {
    Key::from([7; 32])
}

/// A laptop and a brick, joined by a wire on which `damage` may change and delay each write.
struct Pair {
    ends: [Endpoint; 2],
    notices: [Vec<Notice>; 2],
    in_transit: Vec<(Duration, usize, Vec<u8>)>,
    now: Duration,
}

type Arrivals = Vec<(Duration, Vec<u8>)>;

fn intact(bytes: Vec<u8>) -> Arrivals {
    vec![(Duration::ZERO, bytes)]
}

impl Pair {
    fn new(laptop_key: Key) -> Self {
        let laptop = Endpoint::new(Side::Laptop, laptop_key, [1; 16]);
        let ends = [laptop, Endpoint::new(Side::Brick, key(), [2; 16])];
        Self { ends, notices: Default::default(), in_transit: Vec::new(), now: Duration::ZERO }
    }

    fn open() -> Self {
        let mut pair = Self::new(key());
        pair.run(Duration::from_millis(200), intact);
        assert!(pair.notices.iter().all(|notices| matches!(notices[..], [Notice::Opened])));
        pair
    }

    fn run(&mut self, time: Duration, mut damage: impl FnMut(Vec<u8>) -> Arrivals) {
        let end = self.now + time;
        while self.now < end {
            self.now += STEP;
            for side in 0..2 {
                let due = |it: &mut (Duration, usize, _)| it.0 <= self.now && it.1 == side;
                let bytes: Vec<u8> =
                    self.in_transit.extract_if(.., due).flat_map(|it| it.2).collect();
                self.notices[side].extend(self.ends[side].receive(&bytes, self.now));
                for line in self.ends[side].transmit(self.now).split_inclusive('\n') {
                    let arrivals = damage(line.into()).into_iter();
                    self.in_transit
                        .extend(arrivals.map(|(late, it)| (self.now + late, 1 - side, it)));
                }
            }
        }
    }

    fn messages(&self, side: usize) -> Vec<&str> {
        let texts = self.notices[side].iter().filter_map(|notice| match notice {
            Notice::Message(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }
}

#[test]
fn messages_arrive_once_and_in_order_whatever_the_wire_does() {
    for seed in 0..200 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let sent: Vec<_> =
            (0..20).map(|i| format!("{i} é").repeat(random.random_range(0..300))).collect();
        let mut damage = |mut line: Vec<u8>| {
            let at = random.random_range(0..line.len());
            let late = Duration::from_millis(random.random_range(0..2000));
            match random.random_range(0..40) {
                0 => return Vec::new(),
                1 => return vec![(late, line)],
                2 => return vec![(Duration::ZERO, line.clone()), (late, line)],
                3 => line[at] ^= 1 << random.random_range(0..8),
                4 => line.truncate(at),
                5 => drop(line.splice(at..at, *b"AT+GCAP\r\xff\0")),
                _ => {}
            }
            intact(line)
        };
        let mut pair = Pair::new(key());
        while pair.notices.iter().any(Vec::is_empty) {
            pair.run(STEP, &mut damage);
        }
        for end in &mut pair.ends {
            sent.iter().for_each(|message| end.send(message).unwrap());
        }
        pair.run(LONG, &mut damage);
        assert_eq!([pair.messages(0), pair.messages(1)], [sent.clone(), sent], "seed {seed}");
    }
}

#[test]
fn a_laptop_with_another_key_is_told_so_and_gets_no_session() {
    let mut pair = Pair::new(Key::from([8; 32]));
    pair.run(Duration::from_millis(200), intact);
    assert!(matches!(pair.notices[0][..], [Notice::Closed(LinkError::NotPaired)]));
    assert!(pair.notices[1].is_empty());
}

#[test]
fn a_line_with_a_right_checksum_and_a_wrong_seal_is_ignored() {
    let mut pair = Pair::open();
    let line = Frame::Sealed { tag: [0; 16], packet: "0 0 . start".into() }.line();
    assert!(pair.ends[1].receive(line.as_bytes(), pair.now).is_empty());
}

#[test]
fn an_old_session_played_again_does_nothing() {
    let mut heard = Vec::new();
    let mut listen = |line: Vec<u8>| {
        heard.extend(&line);
        intact(line)
    };
    let mut pair = Pair::new(key());
    pair.run(Duration::from_secs(1), &mut listen);
    pair.ends[0].send("start").unwrap();
    pair.run(Duration::from_secs(1), &mut listen);
    assert_eq!(pair.messages(1), ["start"]);
    assert!(pair.ends[1].receive(&heard, pair.now).is_empty());
}

#[test]
fn another_version_is_named() {
    let mut pair = Pair::new(key());
    pair.ends[1].receive(Frame::ForeignHello.line().as_bytes(), STEP);
    assert!(pair.ends[1].transmit(STEP).ends_with(" speaks 1\n"));
    let notices = pair.ends[0].receive(Frame::Speaks { version: 2 }.line().as_bytes(), STEP);
    assert!(matches!(notices[..], [Notice::Closed(LinkError::Version(2))]));
}

#[test]
fn an_idle_session_lasts_and_a_cut_one_ends_and_opens_again() {
    let mut pair = Pair::open();
    pair.run(LONG, intact);
    pair.run(Duration::from_secs(9), |_| Vec::new());
    pair.run(Duration::from_secs(1), intact);
    for notices in pair.notices {
        use Notice::{Closed, Opened};
        assert!(matches!(notices[..], [Opened, Closed(LinkError::Silent), Opened]), "{notices:?}");
    }
}

#[test]
fn messages_and_backlogs_are_bounded() {
    let mut pair = Pair::open();
    let longest = "x".repeat(MAX_MESSAGE);
    assert!(matches!(pair.ends[0].send(&format!("{longest}x")), Err(LinkError::TooLong)));
    pair.ends[0].send(&longest).unwrap();
    pair.run(LONG, intact);
    assert_eq!(pair.messages(1), [&longest]);

    (0..20).for_each(|_| pair.ends[1].send(&longest).unwrap());
    assert!(matches!(pair.ends[1].receive(&[], pair.now)[..], [Notice::Closed(LinkError::Lost)]));

    let mut stream = stream::Stream::default();
    let mut endless =
        (0..200).map(|n| stream.receive(&format!("0 {n} + {}", &longest[..400]), STEP));
    assert!(endless.any(|result| matches!(result, Err(LinkError::TooLong))));
}

#[test]
fn no_packet_makes_the_stream_panic() {
    let words = ["", "0", "1", "2", "+", ".", "é", "-1", "18446744073709551615"];
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut refused = 0;
    for _ in 0..2000 {
        let mut stream = stream::Stream::default();
        stream.send("one").unwrap();
        let packet: Vec<_> = (0..random.random_range(0..6))
            .map(|_| words[random.random_range(0..words.len())])
            .collect();
        refused += usize::from(stream.receive(&packet.join(" "), STEP).is_err());
        stream.transmit(STEP);
    }
    assert!((1000..2000).contains(&refused));
}

/// The sample was made with Python's hmac and zlib, apart from this code.
#[test]
fn the_first_release_s_sample_session_is_spoken_byte_for_byte() {
    let mut pair = Pair::new(key());
    let mut spoken = String::new();
    let mut listen = |line: Vec<u8>| {
        spoken += str::from_utf8(&line).unwrap().trim_start();
        intact(line)
    };
    pair.run(STEP * 2, &mut listen);
    let stop = ToBrick::Order { id: 5, body: Order::Stop };
    pair.ends[0].send(&serde_json::to_string(&stop).unwrap()).unwrap();
    pair.run(STEP, &mut listen);
    let done = ToLaptop::Reply { id: 5, body: Reply::Done };
    pair.ends[1].send(&serde_json::to_string(&done).unwrap()).unwrap();
    pair.run(STEP * 2, &mut listen);
    assert_eq!(spoken, include_str!("sample-1.txt"));
}

#[test]
fn every_message_of_the_first_release_is_read_and_written_as_it_was() {
    for line in include_str!("messages-1.jsonl").lines() {
        let written = match serde_json::from_str::<ToBrick>(line) {
            Ok(message) => serde_json::to_string(&message),
            Err(_) => serde_json::to_string(&serde_json::from_str::<ToLaptop>(line).expect(line)),
        };
        assert_eq!(written.unwrap(), line);
    }
}

fn listening(patience: Duration) -> (Link, Address) {
    let link = Link::new(key(), patience).unwrap();
    let address = link.listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    (link, Address::Tcp(address.to_string()))
}

fn soon<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(start.elapsed() < LONG, "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}

fn request(news: &Receiver<News>) -> u32 {
    match news.recv_timeout(LONG).unwrap() {
        News::Request(id, Request::Resolve) => id,
        other => panic!("{other:?} is no request"),
    }
}

fn event(news: &Receiver<News>) -> (Bookmark, u64) {
    match news.recv_timeout(LONG).unwrap() {
        News::Event(at, record) => (at, record.ms),
        other => panic!("{other:?} is no event"),
    }
}

#[test]
fn a_request_outlives_its_laptop_and_an_abandoned_answer_is_never_delivered() {
    let (mut link, address) = listening(LONG);
    let (first, news) = Brick::accompany(&address, &key(), None).unwrap();
    link.ask(Request::Resolve);
    let abandoned = request(&news);
    link.ask(Request::Resolve);
    first.answer(abandoned, Answer::Refused(Trouble::new("stale", "none"))).unwrap();
    drop(first);

    let (second, news) = Brick::accompany(&address, &key(), None).unwrap();
    second.answer(request(&news), Answer::Taken).unwrap();
    assert_eq!(soon(|| link.take_answer()), Ok(Answer::Taken));
}

#[test]
fn a_request_with_no_laptop_ends_in_silence() {
    let (mut link, address) = listening(Duration::from_millis(50));
    let _doctor = Brick::connect(&address, &key()).unwrap();
    link.ask(Request::Resolve);
    assert_eq!(soon(|| link.take_answer()), Err(Silent));
    assert!(!link.is_connected());
}

#[test]
fn a_stop_overtakes_a_slow_order_and_each_gets_its_own_reply() {
    let (mut link, address) = listening(LONG);
    let brick = Brick::connect(&address, &key()).unwrap();
    thread::scope(|scope| {
        let slow = scope.spawn(|| brick.order(Order::SelfTest));
        assert_eq!(soon(|| link.take_order()), Order::SelfTest);
        let stop = scope.spawn(|| brick.order(Order::Stop));
        assert_eq!(soon(|| link.take_order()), Order::Stop);
        link.reply(Reply::Done);
        assert_eq!(stop.join().unwrap().unwrap(), Reply::Done);
        link.reply(Reply::Refused(Trouble::new("it was stopped", "try again")));
        assert_eq!(slow.join().unwrap().unwrap_err().to_string(), "it was stopped; try again");
    });
}

#[test]
fn a_laptop_catches_up_from_the_start_of_the_run_or_from_its_bookmark() {
    let (mut link, address) = listening(LONG);
    let started = Event::Started { robot: RobotKind::Crane, job: Job::Solve };
    let homing = Event::State { state: State::Homing };
    let stopped = Event::Finished(Outcome::Stopped);
    let mut records = (0..).zip([started.clone(), stopped.clone(), started, homing, stopped]);
    let mut tell = |count| {
        records.by_ref().take(count).for_each(|(ms, event)| link.tell(&Record { ms, event }));
    };
    tell(4);
    let (brick, news) = Brick::accompany(&address, &key(), None).unwrap();
    let (bookmark, first) = event(&news);
    assert_eq!((first, event(&news).1), (2, 3));
    drop(brick);
    tell(1);
    let (_brick, news) = Brick::accompany(&address, &key(), Some(bookmark)).unwrap();
    assert_eq!((event(&news).1, event(&news).1), (3, 4));
}
