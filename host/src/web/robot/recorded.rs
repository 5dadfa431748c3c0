//! A recording, played at the pace at which it was made.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use cube::{Cube, Size};
use robot::event::{Event, Record};
use robot::profile::RobotKind;

use super::feed::{Feed, Source};
use super::{Driver, Order};
use crate::web::request::Cancel;
use crate::web::topics::Topics;
use crate::web::{lock, play};

/// How soon a stop or a new speed takes effect.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Longer silences, such as the wait for the button, are cut to this.
const MAX_SILENCE_MS: u64 = 4000;

pub(in crate::web) struct Recorded {
    feed: Feed,
    records: Arc<[Record]>,
    playing: Mutex<Option<(Cancel, JoinHandle<()>)>>,
}

impl Recorded {
    pub(in crate::web) fn new(records: Vec<Record>, topics: &mut Topics) -> Self {
        let feed = Feed::new(Source::Recording, topics);
        let recorded = Recorded { feed, records: records.into(), playing: Mutex::default() };
        recorded.rewind();
        recorded
    }

    fn rewind(&self) {
        let robot = self.records.iter().find_map(|record| match record.event {
            Event::Ready { robot, .. } | Event::Started { robot, .. } => Some(robot),
            _ => None,
        });
        let size = self.records.iter().find_map(|record| match &record.event {
            Event::Scanned(scan) => play::legal(&scan.facelets).as_ref().map(Cube::size).ok(),
            _ => None,
        });
        self.feed.set_up(robot.unwrap_or(RobotKind::Crane), size.unwrap_or(Size::THREE));
        let waiting = |record: &&Record| matches!(record.event, Event::Ready { .. });
        self.records.iter().find(waiting).into_iter().for_each(|record| self.feed.event(record));
    }
}

impl Driver for Recorded {
    fn execute(&self, order: Order) -> Result<()> {
        match order {
            Order::Start | Order::Stop => {
                let mut playing = lock(&self.playing);
                if let Some((stop, player)) = playing.take() {
                    stop.request();
                    drop(player.join());
                }
                if matches!(order, Order::Start) {
                    self.rewind();
                    let (feed, records, stop) =
                        (self.feed.clone(), self.records.clone(), Cancel::default());
                    *playing =
                        Some((stop.clone(), thread::spawn(move || play(&records, &feed, &stop))));
                }
            }
            Order::Speed { speed } => self.feed.set_speed(speed),
            Order::Pause { paused } => self.feed.set_paused(paused),
            _ => bail!("a recording cannot be changed; run `cuber demo` for a robot that can"),
        }
        Ok(())
    }
}

fn play(records: &[Record], feed: &Feed, stop: &Cancel) {
    let mut ms = records.first().map_or(0, |record| record.ms);
    // Robot milliseconds still to pass; below zero after a sleep that was too long.
    let mut owed = 0.0;
    for record in records {
        owed += record.ms.saturating_sub(ms).min(MAX_SILENCE_MS) as f64;
        while owed > 0.0 || feed.is_paused() {
            if stop.is_requested() {
                return feed.break_off();
            }
            let before = Instant::now();
            thread::sleep(POLL_INTERVAL);
            let speed = if feed.is_paused() { 0.0 } else { feed.speed() };
            owed -= before.elapsed().as_secs_f64() * 1000.0 * speed;
        }
        ms = record.ms;
        feed.event(record);
    }
    // A recording can end in the middle of a run, as when a battery dies.
    feed.break_off();
}
