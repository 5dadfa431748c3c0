//! The CraneCuber's actions, each with its way out of a jam.

use cube::Face;

use super::tip;
use crate::brick::{Brick, Leg};
use crate::halt::{Attempt, Setting};
use crate::hardware::StopAction;
use crate::mechanism::{BITE, HOME_TOLERANCE};
use crate::profile::{CraneProfile, SizeProfile};

/// By this far from an end, the empty cradle has met a cube that hangs too low.
const SWING_CLEARANCE: i32 = 55;
/// By this far, the elevator has met a cradle that is in its way.
const LIFT_CLEARANCE: i32 = 20;
/// By this far past half way, the squisher has met a cube that is not wholly in the turntable.
const SQUISH_CLEARANCE: i32 = 18;

impl CraneProfile {
    /// A cube that has slid in the cradle jams the lift. Two slow flips reseat it.
    pub(super) fn lift(&self, brick: &mut Brick, to: i32, cube: Option<&SizeProfile>) -> Attempt {
        let from = brick.target(self.elevator());
        let leg = self.past_the_cradle(brick, self.lift_leg(from, to, cube));
        if to > from {
            return brick.run_patiently(&[leg]);
        }
        match brick.run(&[leg]) {
            Err(jam) if jam.is_jam() => brick.recovering(&jam, "reseating the cube"),
            other => return other,
        }
        brick.release(self.elevator())?;
        brick.run(&[self.elevator_leg(0, self.elevator.down_after_jam)])?;
        self.home_squisher(brick)?;
        for _ in 0..2 {
            let flip = self.slow_flip_leg(self.other_side(brick));
            brick.run_patiently(&[as_far_as_before(brick, flip)])?;
        }
        brick.run(&[self.past_the_cradle(brick, self.lift_leg(0, to, cube))])
    }

    /// A cradle that has stopped short may be at its end stop, or caught in the elevator's way.
    fn past_the_cradle(&self, brick: &Brick, lift: Leg) -> Leg {
        let flipper = self.flipper();
        if brick.is_near(flipper, brick.target(flipper)) {
            return lift;
        }
        lift.through(LIFT_CLEARANCE, brick.position(flipper), self.flipper.forward / 2)
    }

    fn other_side(&self, brick: &Brick) -> i32 {
        if brick.target(self.flipper()) == 0 { self.flipper.forward } else { 0 }
    }

    pub(super) fn flip(&self, brick: &mut Brick) -> Attempt {
        let (to, is_loaded) = (self.other_side(brick), brick.target(self.elevator()) == 0);
        let mut legs = [self.flip_leg(to, is_loaded), self.slow_flip_leg(to)]
            .map(|leg| as_far_as_before(brick, leg));
        if !is_loaded {
            let height = brick.target(self.elevator());
            let is_scan = height == self.elevator.scan_clear;
            let setting =
                Some(Setting::Key(if is_scan { "elevator.scan_clear" } else { "sizes.N.rows" }));
            // What is clear of a lower cube is clear of this one.
            legs = legs.map(|leg| leg.through(SWING_CLEARANCE, height, 0));
            if !brick.has_cleared(&legs[0]) {
                legs = legs.map(|leg| Leg { setting, ..leg });
            }
        }
        let swing = |brick: &mut Brick| brick.run_or_else(&legs[..1], &legs[1..]);
        if is_loaded { brick.handling((Face::R, None, tip(to == 0)), swing) } else { swing(brick) }
    }

    pub(super) fn spin(&self, brick: &mut Brick, quarters: i8) -> Attempt {
        let mut legs = self.spin_legs(brick.target(self.turntable()), quarters);
        let play = self.sizes.values().map(SizeProfile::play).max().unwrap_or(0);
        let height = brick.target(self.elevator());
        legs[0] = legs[0].through(play + BITE, height, height.max(self.elevator.scan_top));
        brick.handling((Face::U, None, quarters), |brick| {
            legs.into_iter().try_for_each(|leg| brick.run_patiently(&self.with_squisher(leg)))
        })
    }

    /// Layers that bind are turned back, lined up by a squish, and turned again slowly.
    pub(super) fn turn(&self, brick: &mut Brick, cube: &SizeProfile, quarters: i8) -> Attempt {
        let (from, height) = (brick.target(self.turntable()), brick.target(self.elevator()));
        let layers = cube.rows.iter().filter(|&&row| row >= height).count() as u8;
        let mut legs = self.turn_legs(from, quarters, cube);
        legs[0] = legs[0].through(cube.play() + BITE, height, height);
        let turn = |brick: &mut Brick, is_retry| {
            let legs = legs.map(|leg| if is_retry { leg.slowed(2) } else { leg });
            legs.into_iter().try_for_each(|leg| brick.run(&self.with_squisher(leg)))
        };
        let line_up = |brick: &mut Brick| {
            brick.run_patiently(&self.squaring_legs(from))?;
            self.lift(brick, cube.top(), Some(cube))?;
            self.squish(brick, cube)?;
            self.lift(brick, height, Some(cube))
        };
        brick.handling((Face::U, Some(layers), quarters), |brick| {
            brick.retrying("lining the layers up, to turn more slowly", turn, line_up)
        })
    }

    /// Takes the turntable gently to a square position.
    pub(super) fn square_turntable(&self, brick: &mut Brick, square: i32) -> Attempt {
        brick.run(&self.squaring_legs(square))
    }

    fn squaring_legs(&self, square: i32) -> [Leg; 2] {
        self.with_squisher(self.turntable_leg(square, self.turntable.blocked).slowed(2))
    }

    pub(super) fn squish(&self, brick: &mut Brick, cube: &SizeProfile) -> Attempt {
        let open = self.open_squisher(brick.target(self.turntable()));
        brick.stop(self.turntable(), StopAction::Hold)?;
        let [close, reopen] = self.squish_legs(open, cube);
        let height = brick.target(self.elevator());
        for leg in [close.through(cube.squish / 2 + SQUISH_CLEARANCE, height, height), reopen] {
            brick.run_patiently(&[leg])?;
        }
        brick.stop(self.turntable(), StopAction::Brake)
    }
}

/// A flip may end short, since this robot's stop may come early. But a cradle that has been much
/// further has met something else, and may be in the elevator's way.
fn as_far_as_before(brick: &Brick, flip: Leg) -> Leg {
    let stop_is_short_by = (brick.lowest(flip.axis) - flip.to).max(0);
    Leg { tolerance: flip.tolerance.min(stop_is_short_by + HOME_TOLERANCE), ..flip }
}
