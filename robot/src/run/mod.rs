//! One run, as a state machine that every robot shares.
//!
//! ```text
//! Prepare --> Look --> Turn
//!    ^         | ^      | |
//!    |         | +------+ |  unless glances have shown the job done, a look checks it
//!    |         +--> Finish <+
//!    +-- from any state, after a setback that the robot can get over
//! ```

mod lookout;
mod pattern;
mod rescue;
mod search;
mod slips;
mod turning;

use std::sync::Arc;
use std::time::Duration;

use calibration::{Options, Readings, Turns};
use cube::{Cube, Size, Symmetry};

pub(crate) use rescue::Rescue;
pub use search::{Search, Tables};
use turning::Turned;

use crate::brick::Brick;
use crate::companion::Scan;
use crate::event::{Event, Job, Outcome, Stage, State};
use crate::halt::{Attempt, Halt, MotorFault, ScanFault};
use crate::mechanism::{Mechanism, mechanism};
use crate::profile::Profile;

/// How long the robot waits for a motor, the laptop or the cube to come back.
const WAIT_LIMIT: Duration = Duration::from_secs(20);
/// How often it looks for them meanwhile.
const POLL_MS: u32 = 250;
/// After this many setbacks in one run, the next is final.
const MAX_SETBACKS: usize = 4;

/// What the robot remembers from run to run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    /// Whether every motion since the last homing has ended as it should.
    pub(crate) is_homed: bool,
    /// The size of the last cube.
    pub(crate) size: Option<Size>,
    pub(crate) rescue: Option<Rescue>,
}

impl Memory {
    pub(crate) fn home(&mut self, brick: &mut Brick, profile: &Profile) -> Attempt {
        if !self.is_homed {
            brick.enter(State::Homing);
            brick.untimed(|brick| mechanism(profile).home(brick, self.size))?;
            self.is_homed = true;
        }
        Ok(())
    }

    /// Stops the motors after a halt that may have caught one in mid-motion.
    pub(crate) fn stop_after(&mut self, brick: &mut Brick, halt: &Halt) {
        if !matches!(halt, Halt::Silent | Halt::BadScan(_) | Halt::LostTrack(_)) {
            brick.brake();
            self.is_homed = false;
        }
        if *halt == Halt::Stopped {
            brick.wait_out_presses();
        }
    }
}

enum RunState {
    Prepare,
    Look,
    Turn(Scan, Cube, Symmetry),
    Finish(Outcome),
}

/// What a look after the moves is compared with.
struct Expectation {
    before: Scan,
    after: Cube,
}

pub(crate) struct Run<'r, 'b> {
    pub(crate) brick: &'r mut Brick<'b>,
    pub(crate) memory: &'r mut Memory,
    pub(crate) profile: &'r Profile,
    pub(crate) colours: Option<&'r calibration::Profile>,
    pub(crate) search: &'r Arc<dyn Search>,
    pub(crate) job: &'r Job,
}

impl<'r> Run<'r, '_> {
    pub(crate) fn go(mut self) -> Outcome {
        let (mut state, mut expectation) = (RunState::Prepare, None);
        // A corrected scan is a person's word, and its colours have misled once already.
        let mut is_unseen = self.has_correction();
        let (mut trusts_glances, mut doubted) = (!is_unseen, None);
        let (mut setbacks, mut has_rescanned) = (0, false);
        self.brick.is_in_doubt = false;
        loop {
            let next = match state {
                RunState::Prepare => self.prepare().map(|()| RunState::Look),
                RunState::Look => self.look(&mut expectation).inspect(|_| has_rescanned = false),
                RunState::Turn(before, cube, orientation) => {
                    // Glances that have raised a false alarm would raise more.
                    trusts_glances &= !doubted.take().is_some_and(|it| look_alike(&it, &cube));
                    let turned = self.turn(cube, &before.colours, orientation, trusts_glances);
                    turned.and_then(|turned| match turned {
                        Turned::Nothing if std::mem::take(&mut is_unseen) => Ok(RunState::Look),
                        Turned::Nothing | Turned::Confirmed => Ok(RunState::Finish(Outcome::Done)),
                        Turned::Unseen(after) => {
                            (expectation, is_unseen) = (Some(Expectation { before, after }), false);
                            Ok(RunState::Look)
                        }
                        Turned::Astray(planned) => {
                            doubted = Some(planned);
                            Err(Halt::LostTrack(self.profile.kind()))
                        }
                    })
                }
                RunState::Finish(outcome) => return outcome,
            };
            state = next.unwrap_or_else(|halt| {
                self.memory.stop_after(self.brick, &halt);
                let halt = self.check_for_lost_zero(halt);
                setbacks += 1;
                let is_second_bad_scan =
                    matches!(halt, Halt::BadScan(_)) && std::mem::replace(&mut has_rescanned, true);
                let gives_up = setbacks > MAX_SETBACKS || is_second_bad_scan;
                let recovery = if gives_up { Err(halt) } else { self.recover(halt) };
                recovery
                    .map_or_else(|halt| RunState::Finish(halt.outcome()), |()| RunState::Prepare)
            });
        }
    }

    fn mechanism(&self) -> &'r dyn Mechanism {
        mechanism(self.profile)
    }

    fn prepare(&mut self) -> Attempt {
        self.memory.home(self.brick, self.profile)?;
        self.mechanism().rest(self.brick)?;
        self.brick.stage = Stage::Scan;
        self.mechanism().receive(self.brick)
    }

    fn look(&mut self, expectation: &mut Option<Expectation>) -> Attempt<RunState> {
        self.brick.stage = Stage::Scan;
        let (scan, orientation) = self.scan(expectation.is_some())?;
        // Parsing checks the cube's laws, whatever the laptop may have sent.
        let cube: Cube = scan.facelets.parse().map_err(|_| Halt::BadScan(ScanFault::Garbled))?;
        let is_done = |expected: &Cube| match self.job {
            Job::Solve => cube.is_solved(),
            _ => look_alike(expected, &cube),
        };
        match expectation.take() {
            Some(Expectation { after, .. }) if is_done(&after) => {
                Ok(RunState::Finish(Outcome::Done))
            }
            Some(Expectation { before, .. }) if before == scan => {
                Ok(RunState::Finish(Outcome::Unconfirmed))
            }
            Some(_) => Err(Halt::LostTrack(self.profile.kind())),
            None => {
                self.memory.size = Some(cube.size());
                self.brick.has_scanned = true;
                self.brick.emit(Event::Scanned(scan.clone()));
                Ok(RunState::Turn(scan, cube, orientation))
            }
        }
    }

    fn resolve(&mut self, colours: Vec<[u8; 3]>) -> Attempt<Scan> {
        let readings = Readings::new(colours.clone());
        let readings = readings.map_err(|_| Halt::BadScan(ScanFault::Garbled))?;
        let options = Options { turns: Turns::Fixed([0; 6]), profile: self.colours };
        let resolved = self.brick.watch_during(|| calibration::resolve(&readings, &options))?;
        let unreadable = |cause| Halt::BadScan(ScanFault::Unreadable(cause, self.profile.kind()));
        let resolution = resolved.map_err(|refusal| unreadable(refusal.cause))?;
        self.brick.is_in_doubt |= !resolution.is_beyond_doubt();
        Ok(Scan { facelets: resolution.cube.to_string(), colours })
    }

    /// Waiting for a motor is no use if its shaft needs a hand anyway.
    fn check_for_lost_zero(&mut self, halt: Halt) -> Halt {
        match halt {
            Halt::Motor(axis, MotorFault::Unplugged)
                if self.brick.may_be_moving(axis) && !self.mechanism().can_find_zero(axis) =>
            {
                self.brick.forget_zero(axis);
                Halt::Motor(axis, MotorFault::ZeroLost)
            }
            _ => halt,
        }
    }

    /// Waits until the cause of a halt has passed, if it is of a kind that does.
    fn recover(&mut self, halt: Halt) -> Attempt {
        let action = match halt {
            Halt::Motor(_, MotorFault::Unplugged) | Halt::Silent | Halt::NoCube => "waiting for it",
            Halt::BadScan(_) | Halt::LostTrack(_) => "scanning again",
            _ => return Err(halt),
        };
        self.brick.recovering(&halt, action);
        let deadline = self.brick.now() + WAIT_LIMIT;
        while self.brick.now() < deadline {
            let waited = self.brick.pause(POLL_MS);
            waited.inspect_err(|stop| self.memory.stop_after(self.brick, stop))?;
            self.brick.note_resting_shafts();
            let has_passed = match halt {
                Halt::Motor(axis, _) => self.brick.find_motor(axis.port) == Some(axis.kind),
                Halt::Silent => self.brick.hardware.companion.is_connected(),
                Halt::NoCube => self.mechanism().senses_cube(self.brick) != Some(false),
                _ => true,
            };
            if has_passed {
                return Ok(());
            }
        }
        Err(halt)
    }
}

/// Whether two cubes are the same, but for how they are held and how their colours are named.
fn look_alike(expected: &Cube, seen: &Cube) -> bool {
    let seen = seen.upright();
    seen.is_some() && Symmetry::rotations().any(|turn| expected.rotated(turn).upright() == seen)
}
