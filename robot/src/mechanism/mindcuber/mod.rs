//! The MindCub3r: the cube stands on a turntable, an arm holds or flips it, and another arm
//! swings a colour sensor over its top face.

mod actions;
mod fitting;
mod homing;
mod scan;

use cube::{Face, Size, Symmetry};

use super::{Glance, Look, Mechanism, check_turn};
use crate::brick::{Brick, Leg};
use crate::companion::Jog;
use crate::halt::{Attempt, BadOrder, Halt};
use crate::hardware::SensorKind;
use crate::planner::{Abilities, Action, Edge, Sight, Stance, Turn};
use crate::profile::{Axis, MindCuberProfile, RobotKind};

/// The stances: where the flipper is.
const AWAY: Stance = Stance::START;
const HOLDING: Stance = Stance(1);
/// About how long the sensor takes over a face.
const READING_MS: u32 = 7000;
const NO_ELEVATOR: Halt = Halt::Refused(BadOrder::NoElevator(RobotKind::MindCuber));
/// What the infrared sensor reads when it gets no echo: with nothing there, and at times with a
/// cube right in front of it.
const NO_ECHO: i32 = 100;

impl Mechanism for MindCuberProfile {
    fn home(&self, brick: &mut Brick, _: Option<Size>) -> Attempt {
        self.home_all(brick)
    }

    fn can_find_zero(&self, axis: Axis) -> bool {
        axis != self.turntable()
    }

    fn rest(&self, brick: &mut Brick) -> Attempt {
        self.leave_the_stickers(brick)?;
        self.swing(brick, &[self.flipper_leg(0, self.flipper.approach)])
    }

    fn senses_cube(&self, brick: &mut Brick) -> Option<bool> {
        let kinds = [SensorKind::Infrared, SensorKind::Ultrasonic];
        let kind = kinds.into_iter().find(|kind| brick.sensors.contains(kind))?;
        let [distance, ..] = brick.hardware.sensors.read(kind).ok()?;
        let [nearest, furthest] = self.sensors.ultrasonic_mm;
        match kind {
            SensorKind::Infrared if distance == NO_ECHO => None,
            SensorKind::Infrared => Some(distance < self.sensors.infrared_below),
            _ => Some((nearest..=furthest).contains(&distance)),
        }
    }

    /// Seats the cube with the flipper.
    fn receive(&self, brick: &mut Brick) -> Attempt {
        self.check_for_cube(brick)?;
        let seated = self.swing(brick, &self.seating_legs());
        if seated.as_ref().is_err_and(Halt::is_jam) {
            self.swing(brick, &self.seating_legs()[1..])?;
            self.check_arm_direction(brick)?;
        }
        seated
    }

    fn look(&self, brick: &mut Brick) -> Attempt<Look> {
        self.scan(brick)
    }

    fn glance(&self, brick: &mut Brick) -> Attempt<Glance> {
        self.read_one_face(brick)
    }

    fn abilities(&self, _: Size) -> Attempt<Abilities> {
        let edge = |stance, action| self.edge(stance, action);
        let shifts = [Action::Flip, Action::Spin(1), Action::Spin(2), Action::Spin(-1)];
        // Seen from below, where the turning layer is, the turntable's clockwise is reversed.
        let turns = [AWAY, HOLDING].into_iter().flat_map(|stance| {
            [-1, 2, 1].map(|quarters: i8| {
                let edge = edge(stance, Action::Turn(quarters));
                Turn { stance, layers: 1, quarters: -quarters & 3, edge }
            })
        });
        Ok(Abilities {
            end: Face::D,
            shifts: [AWAY, HOLDING]
                .map(|from| shifts.map(|shift| edge(from, shift)).to_vec())
                .to_vec(),
            turns: turns.collect(),
            sight: Sight { side: Face::U, stances: &[AWAY, HOLDING], milliseconds: READING_MS },
        })
    }

    fn perform(&self, brick: &mut Brick, _: Size, action: Action) -> Attempt {
        match action {
            Action::Flip => self.flip(brick),
            Action::Spin(quarters) => self.spin(brick, quarters),
            Action::Turn(quarters) => self.turn(brick, quarters),
            Action::Lift(_) | Action::Squish => Err(NO_ELEVATOR),
        }
    }

    fn check_jog(&self, _: &Brick, jog: Jog) -> Attempt {
        match jog {
            Jog::Lift { .. } => Err(NO_ELEVATOR),
            Jog::Turn { size: 3, layers: layers @ (1 | 3), quarters } => {
                check_turn(3, layers, quarters).map(drop)
            }
            Jog::Turn { .. } => Err(BadOrder::OnlyOneLayer(RobotKind::MindCuber).into()),
            Jog::Flip | Jog::Rest => Ok(()),
        }
    }

    fn jog(&self, brick: &mut Brick, jog: Jog) -> Attempt {
        match jog {
            Jog::Lift { .. } => Err(NO_ELEVATOR),
            Jog::Turn { layers: 1, quarters, .. } => self.turn(brick, quarters),
            Jog::Turn { quarters, .. } => self.spin(brick, quarters),
            Jog::Flip => self.flip(brick),
            Jog::Rest => self.rest(brick),
        }
    }

    fn exercise(&self, brick: &mut Brick, axis: Axis) -> Attempt {
        self.exercise_axis(brick, axis)
    }
}

impl MindCuberProfile {
    /// Follows an action on paper.
    fn edge(&self, from: Stance, action: Action) -> Edge {
        let flipper = if from == HOLDING { self.flipper.holding } else { 0 };
        let swinging = |legs: &[Leg]| {
            let made = legs.len() as u32 - u32::from(legs[0].to == flipper);
            Leg::milliseconds(flipper, legs) + made * self.flipper.pause_ms
        };
        let (stance, rotation, milliseconds) = match action {
            Action::Spin(quarters) => {
                let away = swinging(&[self.flipper_leg(0, self.flipper.approach)]);
                let spin = Leg::milliseconds(0, &[self.spin_leg(0, quarters)]);
                (AWAY, Symmetry::about(Face::U, quarters), away + spin)
            }
            Action::Turn(quarters) => {
                let turn = Leg::milliseconds(0, &self.turn_legs(0, quarters));
                (HOLDING, Symmetry::IDENTITY, swinging(&self.flip_legs()[..1]) + turn)
            }
            _ => (HOLDING, Symmetry::about(Face::R, 1), swinging(&self.flip_legs())),
        };
        Edge { actions: vec![action], stance, rotation, milliseconds }
    }

    /// The cube is gone once the sensor has missed it ten times running. It is asked only in the
    /// start pose, since a flipper that holds the cube can hide it.
    fn check_for_cube(&self, brick: &mut Brick) -> Attempt {
        for _ in 0..10 {
            if self.senses_cube(brick) != Some(false) {
                return Ok(());
            }
            brick.pause(100)?;
        }
        Err(Halt::NoCube)
    }
}
