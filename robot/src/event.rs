//! The one stream of events that the LCD, the terminal, the page and recordings all read.

use std::fmt;

use cube::{Cube, Face};
use serde::{Deserialize, Serialize};

use crate::devices::Port;
use crate::profile::RobotKind;
pub use crate::trouble::Trouble;

/// An event and its time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Milliseconds of robot time since the firmware started.
    pub ms: u64,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// Something that the robot did or learned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The robot waits for a press. Repeated when any of its fields changes.
    Ready {
        /// The robot that is plugged in.
        robot: RobotKind,
        /// What a press will start.
        job: Job,
        /// The battery's voltage, to a tenth of a volt.
        millivolts: u32,
        /// Whether a laptop is connected.
        laptop: bool,
    },
    /// A run began. It ends with [`Event::Finished`].
    Started {
        /// The robot that is plugged in.
        robot: RobotKind,
        /// What it is to do.
        job: Job,
    },
    /// The robot went on to another part of its work.
    State {
        /// That part.
        state: State,
    },
    /// A motor set off.
    Motion {
        /// The part of the run that it serves.
        stage: Stage,
        /// The motor's port.
        port: Port,
        /// Its last target.
        from: i32,
        /// The shaft's target, in degrees from its homed zero.
        to: i32,
        /// How long the profile says that it takes.
        takes_ms: u32,
    },
    /// The motions that follow turn the cube or some of its layers. The turn is given in the
    /// robot's own frame: U is up and F is south.
    Handling {
        /// The side from which layers are counted and the direction is seen.
        #[serde(with = "FaceName")]
        face: Face,
        /// How many layers turn; absent when the whole cube does.
        layers: Option<u8>,
        /// Clockwise quarter turns.
        quarters: i8,
    },
    /// The turn last announced by [`Event::Handling`] succeeded.
    Handled,
    /// A face was photographed or read.
    Face {
        /// The face, named as the cube lay when this scan began.
        #[serde(with = "FaceName")]
        face: Face,
    },
    /// A scan gave a legal cube. Moves from here on name its faces.
    Scanned(Scan),
    /// The search settled a phase, and the robot began on it or queued it.
    Phase {
        /// The phase's name.
        name: String,
        /// What it achieves, in plain words.
        caption: String,
        /// Its moves, in WCA notation.
        moves: String,
        /// The nodes searched for it.
        nodes: u64,
        /// The stickers that it looks at.
        stickers: Vec<usize>,
    },
    /// The robot stood still because the search had no move for it.
    Waited {
        /// For how long.
        waited_ms: u64,
        /// The moves made since the last scan; 0 for the wait before the first.
        after_moves: usize,
    },
    /// The robot set out on a move.
    Turning {
        /// The move, in WCA notation.
        notation: String,
        /// Its place among the moves since the last scan, from 1.
        number: usize,
        /// The moves known so far.
        known: usize,
        /// Whether the search is over, so that `known` is final.
        complete: bool,
        /// The caption of the move's phase.
        caption: String,
        /// Planned seconds for the known moves, this one included.
        seconds_left: u32,
    },
    /// The move succeeded.
    Turned {
        /// The move, in WCA notation.
        notation: String,
        /// The cube that the robot now believes it holds.
        facelets: String,
    },
    /// Something went wrong, and the robot deals with it by itself.
    Recovering {
        /// What went wrong.
        cause: String,
        /// What the robot does about it.
        action: String,
    },
    /// A run ended, or the robot could not get ready for one.
    Finished(Outcome),
}

/// A cube as it was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scan {
    /// Its facelets, in URFDLB order.
    pub facelets: String,
    /// The colour read for each sticker, in the same order.
    pub colours: Vec<[u8; 3]>,
}

/// The parts of a run, in their usual order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Finding each motor's zero, or going back to the start pose.
    Homing,
    /// Looking at the six faces.
    Scanning,
    /// Searching, with no move to make yet.
    Thinking,
    /// Making moves.
    Turning,
    /// Looking at the six faces again, to see that the job is done.
    Checking,
    /// Moving at the laptop's order.
    Tuning,
}

impl State {
    /// What the robot is doing, in plain words.
    pub fn caption(self) -> &'static str {
        match self {
            Self::Homing => "going to the start pose",
            Self::Scanning => "looking at the six faces",
            Self::Thinking => "searching for moves",
            Self::Turning => "turning the cube",
            Self::Checking => "looking at the result",
            Self::Tuning => "moving at the laptop's order",
        }
    }
}

/// What a motion serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Homing, the self-test or a jog.
    Home,
    /// A look at the cube, before or after the moves.
    Scan,
    /// The moves.
    Solve,
}

/// What a run is to make of the cube.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "goal", rename_all = "snake_case")]
pub enum Job {
    /// Solve it.
    #[default]
    Solve,
    /// Scramble it.
    Scramble {
        /// Picks the moves.
        seed: u64,
    },
    /// Make a pattern of it.
    Pattern {
        /// The pattern's name, or the facelets of any cube, with white as U and green as F.
        name: String,
    },
}

impl Job {
    /// What the robot says when it has seen the job done.
    pub fn achievement(&self) -> &'static str {
        match self {
            Self::Solve => "solved",
            Self::Scramble { .. } => "scrambled",
            Self::Pattern { .. } => "pattern made",
        }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Solve => "solve",
            Self::Scramble { .. } => "scramble",
            Self::Pattern { name } if name.parse::<Cube>().is_ok() => "pattern",
            Self::Pattern { name } => name,
        })
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Outcome {
    /// The robot looked at the cube and saw the job done.
    Done,
    /// Every move was made, but the last look gave the very picture of the first, as saved
    /// photos or a frozen camera do.
    Unconfirmed,
    /// A press, an order or a signal stopped it.
    Stopped,
    /// It could not go on.
    Failed(Trouble),
}

impl Outcome {
    /// [`Outcome::Unconfirmed`] in plain words.
    pub const UNCONFIRMED: &str = "the camera still shows the cube as it began, so check it by eye";
}

/// Lets serde name a [`Face`], whose crate knows nothing of it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Face")]
pub(crate) enum FaceName {
    U,
    R,
    F,
    D,
    L,
    B,
}
