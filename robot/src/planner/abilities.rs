//! What a mechanism tells the planner that it can do, and how long that takes.

use cube::{Face, Symmetry};

/// One thing that a mechanism does. Quarters are the turntable's: clockwise from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Puts this many layers in the turntable; none is the bottom.
    Lift(u8),
    Flip,
    Squish,
    /// Turns the whole cube.
    Spin(i8),
    /// Turns the layers in the turntable against the others.
    Turn(i8),
}

/// One of the ways in which a mechanism's shafts can stand between actions, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stance(pub(crate) usize);

impl Stance {
    /// That of a robot that has just homed.
    pub(crate) const START: Self = Self(0);
}

/// Actions that lead from one stance of a mechanism to another.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) actions: Vec<Action>,
    pub(crate) stance: Stance,
    /// What becomes of the cube's orientation.
    pub(crate) rotation: Symmetry,
    pub(crate) milliseconds: u32,
}

/// What the planner needs to know of a mechanism that holds a cube of one size.
pub(crate) struct Abilities {
    /// U or D: where the turntable is.
    pub(crate) end: Face,
    /// For each stance, the ways to another pose.
    pub(crate) shifts: Vec<Vec<Edge>>,
    pub(crate) turns: Vec<Turn>,
    pub(crate) sight: Sight,
}

/// How a mechanism looks at a face. That leaves it in the start stance.
pub(crate) struct Sight {
    /// The robot's side on which the face lies.
    pub(crate) side: Face,
    /// The stances in which a look can begin.
    pub(crate) stances: &'static [Stance],
    pub(crate) milliseconds: u32,
}

/// A way to turn layers.
pub(crate) struct Turn {
    pub(crate) stance: Stance,
    pub(crate) layers: u8,
    /// 1, 2 or 3, clockwise as seen from the turntable's end.
    pub(crate) quarters: i8,
    pub(crate) edge: Edge,
}
