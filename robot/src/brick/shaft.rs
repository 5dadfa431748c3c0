//! What the firmware knows of each shaft, and the only place that talks to the motors.
//!
//! Everything above counts degrees in the directions of the building instructions. A reversed
//! gear changes their sign here.

use std::time::Duration;

use super::leg::NEAR;
use super::{Brick, Clearances, Finish};
use crate::halt::{Attempt, Halt, MotorFault};
use crate::hardware::{Command, MotorKind, MotorStatus, Port, Setpoints, StopAction};
use crate::profile::{Axis, Profile};

/// A resting shaft that has shifted further than this has been moved by hand.
const NUDGE: u32 = 15;
/// `hold` draws current for as long as anything is off by a degree, so a robot that has stood
/// still for this long brakes instead.
const HOLD_FOR: Duration = Duration::from_secs(1);
/// A weight that moves by this many degrees under the brake is too heavy for it.
const SINKING: u32 = 2;
/// Such a weight is held up for long enough to judge its height by eye.
const CARRY_FOR: Duration = Duration::from_secs(120);

/// How well a shaft's zero is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Zero {
    #[default]
    Unknown,
    /// The motor was unplugged while it moved or carried a weight, and went on unseen.
    Rough,
    Known,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Power {
    #[default]
    Off,
    Holding,
    /// It has been braked to spare it, and holds again when the robot next moves.
    Relaxed,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shaft {
    pub(super) target: i32,
    /// The target before that.
    pub(super) origin: i32,
    /// The encoder's last reading.
    seen: i32,
    /// The encoder's reading when the shaft last came to rest.
    rested_at: i32,
    /// The lowest reading at which a leg has ended since its zero was first found.
    lowest: i32,
    is_moving: bool,
    power: Power,
    /// Whether its last leg has left it with a weight, and whether the brake has ever let one sink.
    carries: bool,
    sinks: bool,
    zero: Zero,
    /// Whether it has been unplugged, or moved by hand, since it was last located.
    is_disturbed: bool,
    is_reversed: bool,
    /// How far from its end stop it stood before it was first homed.
    pub(super) first_travel: Option<i32>,
}

impl Shaft {
    /// For how long after the robot's last motion it may hold.
    fn holding_time(&self) -> Duration {
        if self.carries && self.sinks { CARRY_FOR } else { HOLD_FOR }
    }

    /// Turns the mechanism's degrees into the motor's, or back.
    fn signed(&self, degrees: i32) -> i32 {
        if self.is_reversed { degrees.saturating_neg() } else { degrees }
    }
}

fn unplugged<E>(axis: Axis) -> impl Fn(E) -> Halt {
    move |_| Halt::Motor(axis, MotorFault::Unplugged)
}

impl Brick<'_> {
    /// Takes the ports and gears of a profile. If they are new, every zero is forgotten.
    pub(crate) fn connect(&mut self, profile: &Profile) {
        let mut shafts = [Shaft::default(); 4];
        for axis in profile.axes() {
            shafts[axis.port as usize].is_reversed = profile.is_reversed(axis);
        }
        let gears = |shafts: [Shaft; 4]| shafts.map(|shaft| shaft.is_reversed);
        if self.axes != profile.axes() || gears(self.shafts) != gears(shafts) {
            if !self.axes.is_empty() {
                self.brake();
            }
            (self.axes, self.shafts) = (profile.axes(), shafts);
            (self.directions_are_checked, self.has_scanned) = (false, false);
            self.clearances = Clearances::default();
        }
    }

    pub(super) fn shaft(&mut self, axis: Axis) -> &mut Shaft {
        &mut self.shafts[axis.port as usize]
    }

    /// Where the shaft was last sent.
    pub(crate) fn target(&self, axis: Axis) -> i32 {
        self.shafts[axis.port as usize].target
    }

    /// Where its last leg began.
    pub(crate) fn origin(&self, axis: Axis) -> i32 {
        self.shafts[axis.port as usize].origin
    }

    /// Where the shaft was last seen.
    pub(crate) fn position(&self, axis: Axis) -> i32 {
        self.shafts[axis.port as usize].seen
    }

    /// The lowest position that a leg has taken it to.
    pub(crate) fn lowest(&self, axis: Axis) -> i32 {
        self.shafts[axis.port as usize].lowest
    }

    pub(crate) fn zero(&self, axis: Axis) -> Zero {
        self.shafts[axis.port as usize].zero
    }

    /// Whether the shaft has set off, and has not been seen at rest since.
    pub(crate) fn may_be_moving(&self, axis: Axis) -> bool {
        self.shafts[axis.port as usize].is_moving
    }

    pub(crate) fn first_travel(&self, axis: Axis) -> Option<i32> {
        self.shafts[axis.port as usize].first_travel
    }

    /// Whether every zero is known, and every shaft where the firmware left it.
    pub(crate) fn is_located(&self) -> bool {
        let mut shafts = self.axes.iter().map(|axis| self.shafts[axis.port as usize]);
        shafts.all(|shaft| shaft.zero == Zero::Known && !shaft.is_disturbed)
    }

    /// Keeps up with shafts that have come to rest, or that a hand has moved.
    pub(crate) fn note_resting_shafts(&mut self) {
        for axis in self.axes.clone() {
            let before = self.position(axis);
            let Ok(MotorStatus { position, .. }) = self.status(axis) else { continue };
            let shaft = self.shaft(axis);
            shaft.is_moving &= position != before;
            shaft.is_disturbed |= position.abs_diff(shaft.rested_at) > NUDGE;
        }
    }

    pub(crate) fn forget_zero(&mut self, axis: Axis) {
        let shaft = self.shaft(axis);
        (shaft.zero, shaft.first_travel) = (Zero::Unknown, None);
    }

    pub(super) fn status(&mut self, axis: Axis) -> Attempt<MotorStatus> {
        let status = self.hardware.motors.status(axis.port).map_err(unplugged(axis))?;
        let shaft = self.shaft(axis);
        shaft.seen = shaft.signed(status.position);
        Ok(MotorStatus { position: shaft.seen, ..status })
    }

    /// The share of its power, in percent, with which the motor pushes either way.
    pub(crate) fn duty_cycle(&mut self, axis: Axis) -> Option<i32> {
        let duty = self.hardware.motors.duty_cycle(axis.port)?;
        Some(self.shaft(axis).signed(duty))
    }

    pub(super) fn load(&mut self, axis: Axis, setpoints: Setpoints) -> Attempt {
        let shaft = self.shaft(axis);
        let position = shaft.signed(setpoints.position);
        let setpoints = Setpoints { position, ..setpoints };
        self.hardware.motors.load(axis.port, &setpoints).map_err(unplugged(axis))
    }

    pub(super) fn set_off(&mut self, axis: Axis, command: Command) -> Attempt {
        self.resting_since = None;
        let shaft = self.shaft(axis);
        (shaft.is_moving, shaft.power, shaft.carries) = (true, Power::Off, false);
        self.hardware.motors.command(axis.port, command).map_err(unplugged(axis))
    }

    /// Runs a motor until it is stopped. The speed's sign gives the direction.
    pub(super) fn run_forever(&mut self, axis: Axis, speed: i32) -> Attempt {
        let speed = self.shaft(axis).signed(speed);
        self.load(axis, Setpoints { speed, stop_action: StopAction::Brake, ..Default::default() })?;
        self.set_off(axis, Command::RunForever)
    }

    /// Notes that a leg is over.
    pub(super) fn arrive(&mut self, axis: Axis, finish: Finish) -> Attempt {
        if finish == Finish::Park {
            self.stop(axis, StopAction::Brake)?;
        }
        self.resting_since = Some(self.now());
        let shaft = self.shaft(axis);
        (shaft.is_moving, shaft.rested_at) = (false, shaft.seen);
        shaft.lowest = shaft.lowest.min(shaft.seen);
        shaft.carries = finish == Finish::Carry;
        shaft.power = match finish {
            Finish::Hold | Finish::Carry => Power::Holding,
            Finish::Park | Finish::Brake | Finish::Coast => Power::Off,
        };
        Ok(())
    }

    /// Stops a motor at once: with its ramps in place, it would take its time.
    pub(crate) fn stop(&mut self, axis: Axis, stop_action: StopAction) -> Attempt {
        let holds = stop_action == StopAction::Hold;
        self.shaft(axis).power = if holds { Power::Holding } else { Power::Off };
        self.load(axis, Setpoints { stop_action, ..Setpoints::default() })?;
        self.hardware.motors.command(axis.port, Command::Stop).map_err(unplugged(axis))
    }

    /// Brakes the motors that have held for long enough, and catches a weight that then sinks.
    pub(super) fn relax(&mut self) {
        let Some(since) = self.resting_since else { return };
        let rested = self.now() - since;
        for at in 0..self.axes.len() {
            let axis = self.axes[at];
            let shaft = *self.shaft(axis);
            if shaft.power == Power::Holding && rested >= shaft.holding_time() {
                if self.stop(axis, StopAction::Brake).and_then(|()| self.status(axis)).is_ok() {
                    let shaft = self.shaft(axis);
                    (shaft.power, shaft.rested_at) = (Power::Relaxed, shaft.seen);
                }
            } else if shaft.power == Power::Relaxed
                && shaft.carries
                && !shaft.sinks
                && self
                    .status(axis)
                    .is_ok_and(|it| it.position.abs_diff(shaft.rested_at) >= SINKING)
            {
                self.shaft(axis).sinks = self.stop(axis, StopAction::Hold).is_ok();
            }
        }
    }

    pub(super) fn resume_holding(&mut self) -> Attempt {
        for axis in self.axes.clone() {
            if self.shaft(axis).power == Power::Relaxed {
                self.stop(axis, StopAction::Hold)?;
            }
        }
        Ok(())
    }

    /// Stops every motor that answers, and keeps its zero.
    #[inline(never)]
    pub(crate) fn brake(&mut self) {
        let setpoints = Setpoints { stop_action: StopAction::Brake, ..Setpoints::default() };
        let mut ports = Port::ALL;
        ports.sort_by_key(|&port| !self.shafts[port as usize].is_moving);
        for port in ports {
            let (motors, shaft) = (&mut self.hardware.motors, &mut self.shafts[port as usize]);
            let stopped =
                motors.load(port, &setpoints).and_then(|()| motors.command(port, Command::Stop));
            if let Err(error) = stopped {
                log::debug!("no motor to stop on {port}: {error}");
                shaft.is_moving |= shaft.carries && shaft.power != Power::Off;
            }
            shaft.power = Power::Off;
        }
        self.resting_since = Some(self.now());
    }

    /// Finds the motor on `port`. One that has been away gets its last reading back.
    pub(crate) fn find_motor(&mut self, port: Port) -> Option<MotorKind> {
        let (motors, shaft) = (&mut self.hardware.motors, &mut self.shafts[port as usize]);
        let was_away = motors.status(port).is_err();
        let kind = motors.probe(port)?;
        if was_away && shaft.zero != Zero::Unknown {
            motors.set_position(port, shaft.signed(shaft.seen)).ok()?;
            shaft.is_disturbed = true;
            // One that was last seen off its target was still swinging about it.
            if shaft.is_moving || (shaft.seen - shaft.target).abs() > NEAR {
                shaft.zero = Zero::Rough;
            }
        }
        Some(kind)
    }

    /// Takes the shaft to be where its encoder says, after motions that were broken off.
    pub(crate) fn locate(&mut self, axis: Axis) -> Attempt {
        let position = self.status(axis)?.position;
        self.assume_at(axis, position);
        Ok(())
    }

    /// Takes a resting shaft to have been sent to `target`.
    pub(crate) fn assume_at(&mut self, axis: Axis, target: i32) {
        self.resting_since = Some(self.now());
        let shaft = self.shaft(axis);
        (shaft.target, shaft.rested_at) = (target, shaft.seen);
        (shaft.is_moving, shaft.is_disturbed) = (false, false);
    }

    /// Locates every shaft. One whose zero is unknown counts from where it stands.
    pub(crate) fn locate_all(&mut self) -> Attempt {
        for axis in self.axes.clone() {
            if self.zero(axis) == Zero::Unknown {
                self.hardware.motors.command(axis.port, Command::Reset).map_err(unplugged(axis))?;
                self.shaft(axis).power = Power::Off;
            }
            self.locate(axis)?;
        }
        Ok(())
    }

    /// Declares that the shaft stands at `position`, and brakes it there.
    pub(crate) fn set_zero(&mut self, axis: Axis, position: i32) -> Attempt {
        // A motor that is renumbered while it holds lunges for its old target.
        self.stop(axis, StopAction::Brake)?;
        let count = self.shaft(axis).signed(position);
        self.hardware.motors.set_position(axis.port, count).map_err(unplugged(axis))?;
        let shaft = self.shaft(axis);
        if shaft.zero != Zero::Known {
            shaft.lowest = position;
        }
        (shaft.seen, shaft.zero) = (position, Zero::Known);
        self.assume_at(axis, position);
        Ok(())
    }
}
