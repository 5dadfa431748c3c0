//! The robots. A mechanism is its profile and nothing more: where its shafts stand, the
//! [`Brick`] knows.

mod crane;
mod fitting;
mod mindcuber;

use calibration::Rgb;
use cube::{Explain, Size, Symmetry};

pub(crate) use fitting::{fitting, nudge};

use crate::brick::{Brick, Zero};
use crate::companion::{Answer, Jog, Scan};
use crate::halt::{Attempt, BadOrder, Halt, MotorFault};
use crate::planner::{Abilities, Action};
use crate::profile::{Axis, Profile};

/// How far from the profile's position a far end stop may be met, in degrees. Each of the two stops
/// may be 10 from where the original robot has it, and there is play in the gears.
const STOP_MARGIN: i32 = 25;
/// How far short a leg may end at the stop by which its zero was found.
const HOME_TOLERANCE: i32 = 12;

/// By this far past its play, a turntable has met anything that is in the cube's way, even though
/// that gives under the push.
const BITE: i32 = 50;

/// What a look at the six faces gave.
pub(crate) struct Look {
    /// The laptop may have refused it.
    pub(crate) seen: Attempt<Seen>,
    /// Where each face lies afterwards.
    pub(crate) orientation: Symmetry,
}

pub(crate) enum Seen {
    /// The laptop has made a cube of it.
    Cube(Scan),
    /// Sensor readings in URFDLB order, for the brick to resolve.
    Colours(Vec<[u8; 3]>),
}

/// A look at one face.
pub(crate) enum Glance {
    /// Row by row.
    Colours(Vec<Rgb>),
    /// The laptop is reading its picture, and the robot may move on.
    WithLaptop,
    Failed,
}

impl Glance {
    /// The face's colours, if they could be read. A run can do without, so that is no halt.
    pub(crate) fn colours(self, brick: &mut Brick) -> Attempt<Option<Vec<Rgb>>> {
        match self {
            Self::Colours(colours) => Ok(Some(colours)),
            Self::Failed => Ok(None),
            Self::WithLaptop => match brick.answer() {
                Ok(Answer::Cube(face)) => Ok(Some(face.colours)),
                Ok(_) | Err(Halt::Silent) => Ok(None),
                Err(halt) => Err(halt),
            },
        }
    }
}

/// What the run, the planner and the laptop's orders need of a robot.
pub(crate) trait Mechanism {
    /// Finds every zero and goes to the start pose without a collision, wherever a stop, a fault
    /// or the back key has left the shafts. `size` is that of the last cube.
    fn home(&self, brick: &mut Brick, size: Option<Size>) -> Attempt;
    /// Whether homing can find this shaft again after it has coasted on unseen.
    fn can_find_zero(&self, _axis: Axis) -> bool {
        true
    }
    /// Goes to the start pose from the end of any action.
    fn rest(&self, brick: &mut Brick) -> Attempt;
    /// Whether a cube is in place, if a sensor can tell.
    fn senses_cube(&self, _brick: &mut Brick) -> Option<bool> {
        None
    }
    /// Gets ready to look at a cube that has been put in.
    fn receive(&self, brick: &mut Brick) -> Attempt;
    /// Looks at the six faces from the start pose, and leaves the cube however it then lies.
    fn look(&self, brick: &mut Brick) -> Attempt<Look>;
    /// Looks at the face in sight, from a stance that [`Abilities::sight`] names.
    fn glance(&self, brick: &mut Brick) -> Attempt<Glance>;
    /// Whether a glance would now need no motion.
    fn is_before_camera(&self, _brick: &Brick) -> bool {
        false
    }
    fn abilities(&self, size: Size) -> Attempt<Abilities>;
    /// Returns only when the action has succeeded, if need be after getting over jams.
    fn perform(&self, brick: &mut Brick, size: Size, action: Action) -> Attempt;
    /// Upkeep after this many moves.
    fn after_move(&self, _brick: &mut Brick, _made: usize) -> Attempt {
        Ok(())
    }
    /// Upkeep after the last move, once the cube is in sight.
    fn after_last_move(&self, _brick: &mut Brick) -> Attempt {
        Ok(())
    }
    /// Refuses a jog that is out of range, or would collide from the present pose.
    fn check_jog(&self, brick: &Brick, jog: Jog) -> Attempt;
    fn jog(&self, brick: &mut Brick, jog: Jog) -> Attempt;
    /// Moves one motor out from the start pose and back, for the self-test.
    fn exercise(&self, brick: &mut Brick, axis: Axis) -> Attempt;
}

pub(crate) fn mechanism(profile: &Profile) -> &dyn Mechanism {
    match profile {
        Profile::Crane(crane) => crane,
        Profile::MindCuber(mindcuber) => mindcuber,
    }
}

/// The multiple of `unit` that is nearest to `position`.
fn nearest_multiple(position: i32, unit: i32) -> i32 {
    (position + unit / 2).div_euclid(unit) * unit
}

/// A turntable has no end stop, so only a person can give it its zero.
fn trust_turntable(brick: &mut Brick, turntable: Axis) -> Attempt {
    match brick.zero(turntable) {
        Zero::Known => Ok(()),
        Zero::Unknown => brick.set_zero(turntable, 0),
        Zero::Rough => {
            brick.forget_zero(turntable);
            Err(Halt::Motor(turntable, MotorFault::ZeroLost))
        }
    }
}

/// Refuses a turn that no cube of this size has.
fn check_turn(size: usize, layers: usize, quarters: i8) -> Attempt<Size> {
    let size = Size::new(size).map_err(|error| error.explain())?;
    if (1..=size.get()).contains(&layers) && matches!(quarters, -1 | 1 | 2) {
        return Ok(size);
    }
    Err(BadOrder::NoSuchTurn { size, layers, quarters }.into())
}
