//! The legs of each of the CraneCuber's actions. The planner times the very legs that are run.

use crate::brick::Leg;
use crate::hardware::StopAction;
use crate::profile::{Axis, CraneProfile, Drive, SizeProfile};

/// The squisher neither holds after a squish nor has to be exact beside the turntable.
const SQUISHER_TOLERANCE: i32 = 15;
/// Nor does the turntable where it pushes against the cube, on its way to square.
const PUSHING_TOLERANCE: i32 = 15;

impl SizeProfile {
    /// The elevator's position with this many layers in the turntable.
    pub(super) fn height(&self, layers: u8) -> i32 {
        self.rows.iter().take(layers.into()).next_back().copied().unwrap_or(0)
    }

    pub(super) fn top(&self) -> i32 {
        self.height(u8::MAX)
    }
}

impl CraneProfile {
    pub(super) fn elevator(&self) -> Axis {
        self.axes()[0]
    }

    pub(super) fn flipper(&self) -> Axis {
        self.axes()[1]
    }

    pub(super) fn turntable(&self) -> Axis {
        self.axes()[2]
    }

    pub(super) fn squisher(&self) -> Axis {
        self.axes()[3]
    }

    pub(super) fn elevator_leg(&self, to: i32, drive: Drive) -> Leg {
        Leg::new(self.elevator(), to, drive, self.elevator.limit_ms)
    }

    pub(super) fn lift_leg(&self, from: i32, to: i32, cube: Option<&SizeProfile>) -> Leg {
        let drive = match (from, to) {
            (_, 0) => self.elevator.down_to_bottom,
            (0, _) => self.elevator.up_from_bottom,
            _ if to < from => self.elevator.up_between_rows,
            _ => self.elevator.down_between_rows,
        };
        let speed = cube.and_then(|cube| cube.elevator_speed).unwrap_or(drive.speed);
        self.elevator_leg(to, Drive { speed, ..drive })
    }

    pub(super) fn flip_leg(&self, to: i32, is_loaded: bool) -> Leg {
        let drive = if is_loaded { self.flipper.loaded } else { self.flipper.empty };
        Leg::new(self.flipper(), to, drive, self.flipper.limit_ms)
    }

    pub(super) fn slow_flip_leg(&self, to: i32) -> Leg {
        Leg { drive: self.flipper.after_jam, ..self.flip_leg(to, true) }
    }

    pub(super) fn turntable_leg(&self, to: i32, drive: Drive) -> Leg {
        let leg = Leg::new(self.turntable(), to, drive, self.turntable.limit_ms);
        let is_square = to % self.turntable.quarter_turn == 0;
        if is_square { leg } else { Leg { tolerance: PUSHING_TOLERANCE, ..leg } }
    }

    pub(super) fn spin_legs(&self, from: i32, quarters: i8) -> [Leg; 2] {
        let square = from + i32::from(quarters) * self.turntable.quarter_turn;
        let past = square + i32::from(quarters.signum()) * self.turntable.free_overshoot;
        [past, square].map(|to| self.turntable_leg(to, self.turntable.free))
    }

    /// Past square to take up the play, back to push the layer square from the other side, and
    /// then to square.
    pub(super) fn turn_legs(&self, from: i32, quarters: i8, cube: &SizeProfile) -> [Leg; 3] {
        let sign = i32::from(quarters.signum());
        let square = from + i32::from(quarters) * self.turntable.quarter_turn;
        let past = square + sign * cube.overshoot;
        [
            self.turntable_leg(past, self.turntable.blocked),
            self.turntable_leg(past - sign * cube.back_off, self.turntable.squaring),
            self.turntable_leg(square, self.turntable.squaring),
        ]
    }

    /// Where the squisher is open, with the turntable at `turntable`.
    pub(super) fn open_squisher(&self, turntable: i32) -> i32 {
        let geared = i64::from(turntable) * i64::from(self.squisher.quarter_turn);
        (geared / i64::from(self.turntable.quarter_turn)) as i32
    }

    /// A leg of the turntable, and the squisher's that keeps it open meanwhile. The squisher's
    /// target follows from the turntable's, so no rounding adds up from leg to leg.
    pub(super) fn with_squisher(&self, leg: Leg) -> [Leg; 2] {
        let ratio = (self.turntable.quarter_turn / self.squisher.quarter_turn) as u32;
        let ramp = |milliseconds: u32| (milliseconds * ratio).min(60_000);
        let Drive { speed, ramp_up, ramp_down } = leg.drive;
        let speed = self.open_squisher(speed).max(10);
        let drive = Drive { speed, ramp_up: ramp(ramp_up), ramp_down: ramp(ramp_down) };
        let to = self.open_squisher(leg.to);
        [leg, Leg { axis: self.squisher(), to, drive, tolerance: SQUISHER_TOLERANCE, ..leg }]
    }

    /// The cube may stop the squisher short of closed.
    pub(super) fn squish_legs(&self, open: i32, cube: &SizeProfile) -> [Leg; 2] {
        let leg = |to, limit_ms, then, tolerance| Leg {
            then,
            tolerance,
            ..Leg::new(self.squisher(), to, self.squisher.squish, limit_ms)
        };
        let closing_tolerance = SQUISHER_TOLERANCE.max(cube.squish / 2);
        [
            leg(
                open + cube.squish,
                self.squisher.closing_limit_ms,
                StopAction::Brake,
                closing_tolerance,
            ),
            leg(open, self.squisher.opening_limit_ms, StopAction::Coast, SQUISHER_TOLERANCE),
        ]
    }
}
