//! The figures of a run, gathered from its events.

use robot::event::{Event, Record, Stage};
use robot::hardware::Port;
use serde::Serialize;

/// One motor move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Motion {
    /// The part of the run that it served.
    pub stage: Stage,
    /// The motor's port.
    pub port: Port,
    /// The shaft's target, in degrees from its homed zero.
    pub to: i32,
}

/// A time for which the robot had no move to make, though it had begun to turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wait {
    /// The moves made since the last scan.
    pub after_moves: usize,
    /// Its length.
    pub seconds: f64,
}

/// What a run did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// The moves that were made, with spaces between them.
    pub moves: String,
    /// From the press to the end of the last look.
    pub robot_seconds: f64,
    /// The part of that spent on moves, and on getting back to the start pose after them.
    pub turning_seconds: f64,
    /// The part spent on waiting for the search's first move.
    pub thinking_seconds: f64,
    /// Every later wait for the search.
    pub waits: Vec<Wait>,
    /// The cause of each setback that the robot tried to get over.
    pub recoveries: Vec<String>,
    /// Every motor move after homing.
    pub motions: Vec<Motion>,
    #[serde(skip)]
    started_ms: u64,
    #[serde(skip)]
    turning_since_ms: Option<u64>,
}

impl Summary {
    /// Takes the next event. The start of a run wipes the slate.
    pub fn add(&mut self, Record { ms, event }: &Record) {
        let seconds = |ms: u64| ms as f64 / 1000.0;
        if matches!(event, Event::State { .. } | Event::Finished(_))
            && let Some(since) = self.turning_since_ms.take()
        {
            self.turning_seconds += seconds(ms.saturating_sub(since));
        }
        match *event {
            Event::Started { .. } => *self = Self { started_ms: *ms, ..Self::default() },
            Event::Motion { stage, port, to, .. } if stage != Stage::Home => {
                self.motions.push(Motion { stage, port, to });
            }
            Event::Waited { waited_ms, after_moves: 0 } => {
                self.thinking_seconds += seconds(waited_ms)
            }
            Event::Waited { waited_ms, after_moves } => {
                self.waits.push(Wait { after_moves, seconds: seconds(waited_ms) });
            }
            Event::Turning { number: 1, .. } => self.turning_since_ms = Some(*ms),
            Event::Turned { ref notation, .. } => {
                self.moves.extend([if self.moves.is_empty() { "" } else { " " }, notation]);
            }
            Event::Recovering { ref cause, .. } => self.recoveries.push(cause.clone()),
            Event::Finished(_) => self.robot_seconds = seconds(ms.saturating_sub(self.started_ms)),
            _ => {}
        }
    }
}
