//! Why the robot breaks off what it is doing.

use crate::event::{Outcome, Trouble};
use crate::profile::Axis;

/// The result of anything that moves a motor or lets time pass.
pub(crate) type Attempt<T = ()> = Result<T, Halt>;

/// An interruption. The run gets over some of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A press, an order or a signal.
    Stopped,
    Jammed {
        axis: Axis,
        short_by: i32,
    },
    NoEndStop(Axis),
    Unplugged(Axis),
    Silent,
    NoCube,
    BadScan(Trouble),
    /// The look after the last move showed another cube than the one expected.
    LostTrack,
    Failed(Trouble),
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Self {
        Self::Failed(trouble)
    }
}

impl Halt {
    /// How a run ends that does not get over it.
    pub(crate) fn outcome(&self) -> Outcome {
        if *self == Self::Stopped { Outcome::Stopped } else { Outcome::Failed(self.trouble()) }
    }

    /// What to tell the user if the robot cannot go on.
    pub(crate) fn trouble(&self) -> Trouble {
        match self {
            Self::Stopped => Trouble::new("the robot was stopped", "try again"),
            Self::Jammed { axis: Axis { role, port, .. }, short_by } => Trouble::new(
                format!("the {role} ({port}) stopped {short_by} degrees short"),
                "free it, line up the cube's layers, and press the centre key",
            ),
            Self::NoEndStop(Axis { role, port, .. }) => Trouble::new(
                format!("the {role} found no end stop"),
                format!(
                    "move it home by hand, check its gears, and see that its cable is in {port}"
                ),
            ),
            Self::Unplugged(Axis { role, port, kind }) => Trouble::new(
                format!("no {kind} motor answers on {port}"),
                format!("plug the {role}'s motor in there, and press the centre key"),
            ),
            Self::Silent => Trouble::new(
                "the laptop does not answer",
                "run `cuber companion` on it, check the cable, and press the centre key",
            ),
            Self::NoCube => Trouble::new("no cube is in the robot", "put one on the turntable"),
            Self::LostTrack => Trouble::new(
                "the cube did not end up as planned",
                "it slips in the robot, so fit the profile to it with `cuber tune`",
            ),
            Self::BadScan(trouble) | Self::Failed(trouble) => trouble.clone(),
        }
    }
}
