//! Showing the cube to the laptop's camera.

use cube::{Face, Size, Symmetry};

use crate::brick::Brick;
use crate::companion::{Answer, Request};
use crate::event::Event;
use crate::halt::{Attempt, Halt, ScanFault};
use crate::mechanism::{Glance, Look, Seen};
use crate::planner::{Action, Faces, Planner, Visit};
use crate::profile::{CraneProfile, SizeProfile};

/// What a glance calls its picture. Any name would do but F, with which a scan begins.
const GLANCED: Face = Face::D;

impl CraneProfile {
    pub(super) fn scan(&self, brick: &mut Brick) -> Attempt<Look> {
        let any_cube = self.any_cube();
        let mut orientation = Symmetry::IDENTITY;
        for visit in brick.watch_during(|| self.plan_scan(&any_cube))? {
            for action in visit.actions {
                match action {
                    Action::Lift(row) => self.lift(brick, any_cube.height(row), None)?,
                    Action::Spin(quarters) => self.spin(brick, quarters)?,
                    _ => self.flip(brick)?,
                }
            }
            orientation = visit.orientation;
            match self.photograph(brick, visit.face)? {
                Answer::Taken => brick.emit(Event::Face { face: visit.face }),
                other => return Ok(Look { seen: Err(self.bad_scan(brick, other)), orientation }),
            }
        }
        brick.hardware.companion.ask(Request::Resolve);
        let seen = match brick.answer()? {
            Answer::Cube(scan) => Ok(Seen::Cube(scan)),
            other => Err(self.bad_scan(brick, other)),
        };
        Ok(Look { seen, orientation })
    }

    pub(super) fn photograph_one_face(&self, brick: &mut Brick) -> Attempt<Glance> {
        if !brick.hardware.companion.is_connected() {
            return Ok(Glance::Failed);
        }
        match self.photograph(brick, GLANCED) {
            Ok(Answer::Taken) => brick.hardware.companion.ask(Request::Resolve),
            Ok(_) | Err(Halt::Silent) => return Ok(Glance::Failed),
            Err(halt) => return Err(halt),
        }
        Ok(Glance::WithLaptop)
    }

    /// The size is unknown during a scan. Its two heights serve as rows, and nothing is squished.
    fn any_cube(&self) -> SizeProfile {
        SizeProfile {
            rows: vec![self.elevator.scan_clear, self.elevator.scan_top],
            overshoot: 0,
            back_off: 0,
            squish: 0,
            squish_every_turn: true,
            elevator_speed: None,
        }
    }

    /// F as it lies, and then the others, each upright as on the net.
    fn plan_scan(&self, any_cube: &SizeProfile) -> Vec<Visit> {
        let (planner, orientation) =
            (Planner::new(self.abilities_with(any_cube), Size::TWO), Symmetry::IDENTITY);
        let is_upright =
            |face, lies: Symmetry| face != Face::F && lies.face(above(face)) == Face::U;
        let is_all = |seen: Faces| seen.with(Face::F) == Faces::ALL;
        let others = planner.tour(planner.pose(orientation), is_upright, is_all);
        let first = Visit { actions: Vec::new(), face: Face::F, orientation };
        [first].into_iter().chain(others.into_iter().flatten()).collect()
    }

    fn photograph(&self, brick: &mut Brick, face: Face) -> Attempt<Answer> {
        let quarter_turns = self.camera_quarter_turns;
        brick.hardware.companion.ask(Request::Photograph { face, quarter_turns });
        brick.answer()
    }

    fn bad_scan(&self, brick: &Brick, answer: Answer) -> Halt {
        // A flipper whose gear is reversed homes to its forward end, and no encoder can tell.
        let is_suspect = !brick.has_scanned;
        Halt::BadScan(match answer {
            Answer::Refused(trouble) if is_suspect => {
                ScanFault::PerhapsHidden(trouble, self.flipper())
            }
            Answer::Refused(trouble) => ScanFault::Laptop(trouble),
            _ => ScanFault::Garbled,
        })
    }
}

/// The face that borders a face's top row on the net.
fn above(face: Face) -> Face {
    match face {
        Face::U => Face::B,
        Face::D => Face::F,
        _ => Face::U,
    }
}
