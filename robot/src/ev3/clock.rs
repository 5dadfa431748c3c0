//! Real time, and the faster time of a run against a fake ev3dev.

use std::thread;
use std::time::{Duration, Instant};

use crate::hardware::Clock;

pub(super) enum Ev3Clock {
    Real {
        start: Instant,
    },
    /// Counts only its own pauses. Were it to multiply the system's time, a moment's delay on a
    /// busy computer would run out every deadline.
    Scaled {
        scale: u32,
        paused: Duration,
    },
}

impl Ev3Clock {
    pub(super) fn new(scale: u32) -> Self {
        match scale {
            0 | 1 => Self::Real { start: Instant::now() },
            _ => Self::Scaled { scale, paused: Duration::ZERO },
        }
    }
}

impl Clock for Ev3Clock {
    fn now(&self) -> Duration {
        match self {
            Self::Real { start } => start.elapsed(),
            Self::Scaled { paused, .. } => *paused,
        }
    }

    fn sleep(&mut self, duration: Duration) {
        match self {
            Self::Real { .. } => thread::sleep(duration),
            Self::Scaled { scale, paused } => {
                thread::sleep(duration / *scale);
                *paused += duration;
            }
        }
    }
}
