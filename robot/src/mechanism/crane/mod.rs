//! The CraneCuber: an elevator lifts the cube's top layers into an overhead turntable, and a
//! cradle tips it. The laptop's camera looks from the south.

mod actions;
mod directions;
mod fitting;
mod homing;
mod legs;
mod scan;

use cube::{Face, Size, Symmetry};

use super::{Glance, Look, Mechanism, check_turn};
use crate::brick::{Brick, Leg};
use crate::companion::Jog;
use crate::halt::{Attempt, BadOrder, Halt};
use crate::planner::{Abilities, Action, Edge, Sight, Stance, Turn};
use crate::profile::{Axis, CraneProfile, SizeProfile};

/// About how long a photograph takes.
const PHOTOGRAPH_MS: u32 = 300;

impl Mechanism for CraneProfile {
    fn home(&self, brick: &mut Brick, size: Option<Size>) -> Attempt {
        self.home_all(brick, size.and_then(|size| self.size(size).ok()))
    }

    fn rest(&self, brick: &mut Brick) -> Attempt {
        if brick.target(self.elevator()) != 0 {
            self.lift(brick, 0, None)?;
            self.home_squisher(brick)?;
        }
        if brick.target(self.flipper()) != 0 { self.flip(brick) } else { Ok(()) }
    }

    fn receive(&self, brick: &mut Brick) -> Attempt {
        if !brick.hardware.companion.is_connected() {
            return Err(Halt::Silent);
        }
        // A scan ends on a photograph, which the next would only repeat unless the cube is reseated.
        if brick.is_in_doubt {
            self.flip(brick)?;
            self.flip(brick)?;
        }
        Ok(())
    }

    fn look(&self, brick: &mut Brick) -> Attempt<Look> {
        self.scan(brick)
    }

    fn glance(&self, brick: &mut Brick) -> Attempt<Glance> {
        self.photograph_one_face(brick)
    }

    fn is_before_camera(&self, brick: &Brick) -> bool {
        brick.target(self.elevator()) == 0 && brick.target(self.flipper()) == 0
    }

    fn abilities(&self, size: Size) -> Attempt<Abilities> {
        Ok(self.abilities_with(self.size(size)?))
    }

    fn perform(&self, brick: &mut Brick, size: Size, action: Action) -> Attempt {
        let cube = self.size(size)?;
        match action {
            Action::Lift(layers) => self.lift(brick, cube.height(layers), Some(cube)),
            Action::Flip => self.flip(brick),
            Action::Squish => self.squish(brick, cube),
            Action::Spin(quarters) => self.spin(brick, quarters),
            Action::Turn(quarters) => self.turn(brick, cube, quarters),
        }
    }

    fn after_move(&self, brick: &mut Brick, made: usize) -> Attempt {
        let is_due = made.is_multiple_of(self.squisher.moves_between_homings);
        if is_due { self.home_squisher(brick) } else { Ok(()) }
    }

    fn after_last_move(&self, brick: &mut Brick) -> Attempt {
        self.home_squisher(brick)
    }

    fn check_jog(&self, brick: &Brick, jog: Jog) -> Attempt {
        let (height, clear) = (brick.target(self.elevator()), self.elevator.scan_clear);
        match jog {
            Jog::Lift { to } if !Self::HEIGHTS.contains(&to) => {
                Err(BadOrder::OffTheRack { to, highest: *Self::HEIGHTS.start() }.into())
            }
            Jog::Flip if height != 0 && height > clear => {
                Err(BadOrder::FlipWouldStrike { height, clear }.into())
            }
            Jog::Turn { size, layers, quarters } => {
                Ok(self.size(check_turn(size, layers, quarters)?).map(drop)?)
            }
            _ => Ok(()),
        }
    }

    fn jog(&self, brick: &mut Brick, jog: Jog) -> Attempt {
        match jog {
            Jog::Lift { to } => {
                brick.run(&[self.lift_leg(brick.target(self.elevator()), to, None).slowed(2)])
            }
            Jog::Turn { size, layers, quarters } => {
                let turn = if layers == size { Action::Spin } else { Action::Turn };
                let size = check_turn(size, layers, quarters)?;
                self.perform(brick, size, Action::Lift(layers as u8))?;
                self.perform(brick, size, turn(quarters))
            }
            Jog::Flip => self.flip(brick),
            Jog::Rest => self.rest(brick),
        }
    }

    fn exercise(&self, brick: &mut Brick, axis: Axis) -> Attempt {
        self.exercise_axis(brick, axis)
    }
}

/// The layers in the turntable, and whether the flipper is forward.
type Shafts = (u8, bool);

fn stance((layers, is_forward): Shafts) -> Stance {
    Stance(2 * usize::from(layers) + usize::from(is_forward))
}

impl CraneProfile {
    fn abilities_with(&self, cube: &SizeProfile) -> Abilities {
        let n = cube.rows.len() as u8;
        let stances = || (0..=n).flat_map(|layers| [(layers, false), (layers, true)]);
        let shifts = stances().map(|from @ (layers, _)| {
            let lifts = (0..=n).filter(|&to| to != layers).map(|to| vec![Action::Lift(to)]);
            let spins = [1, -1].into_iter().filter(|_| layers == n).map(|quarters| {
                let squish = (!cube.squish_every_turn).then_some(Action::Squish);
                squish.into_iter().chain([Action::Spin(quarters)]).collect()
            });
            let shifts = lifts.chain([vec![Action::Flip]]).chain(spins);
            shifts.map(|actions| self.edge(cube, from, actions)).collect()
        });
        let blocked = stances().filter(|(layers, _)| (1..n).contains(layers));
        let turns = blocked.flat_map(|from @ (layers, _)| {
            [1, 2, -1].map(|quarters| {
                let mut actions = vec![Action::Turn(quarters)];
                if cube.squish_every_turn {
                    actions.extend([Action::Lift(n), Action::Squish]);
                }
                let edge = self.edge(cube, from, actions);
                Turn { stance: stance(from), layers, quarters: quarters & 3, edge }
            })
        });
        let sight = Sight { side: Face::F, stances: &[Stance::START], milliseconds: PHOTOGRAPH_MS };
        Abilities { end: Face::U, shifts: shifts.collect(), turns: turns.collect(), sight }
    }

    /// Follows `actions` on paper.
    fn edge(&self, cube: &SizeProfile, from: Shafts, actions: Vec<Action>) -> Edge {
        let (mut layers, mut is_forward) = from;
        let (mut rotation, mut milliseconds) = (Symmetry::IDENTITY, 0);
        for &action in &actions {
            milliseconds += match action {
                Action::Lift(to) => {
                    let from = cube.height(std::mem::replace(&mut layers, to));
                    Leg::milliseconds(from, &[self.lift_leg(from, cube.height(to), Some(cube))])
                }
                Action::Flip => {
                    if layers == 0 {
                        rotation = rotation.then(Symmetry::about(Face::R, tip(is_forward)));
                    }
                    is_forward = !is_forward;
                    Leg::milliseconds(0, &[self.flip_leg(self.flipper.forward, layers == 0)])
                }
                Action::Squish => Leg::milliseconds(0, &self.squish_legs(0, cube)),
                Action::Spin(quarters) => {
                    rotation = rotation.then(Symmetry::about(Face::U, quarters));
                    Leg::milliseconds(0, &self.spin_legs(0, quarters))
                }
                Action::Turn(quarters) => Leg::milliseconds(0, &self.turn_legs(0, quarters, cube)),
            };
        }
        Edge { actions, stance: stance((layers, is_forward)), rotation, milliseconds }
    }
}

/// The quarters about the east by which a loaded flip tips the cube.
fn tip(from_forward: bool) -> i8 {
    if from_forward { -1 } else { 1 }
}
