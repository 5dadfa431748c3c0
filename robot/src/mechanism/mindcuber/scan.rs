//! Reading the stickers with the colour sensor.

use calibration::{brightest_white, scale_raw};
use cube::{Size, Symmetry};

use crate::brick::Brick;
use crate::event::Event;
use crate::halt::{Attempt, Halt};
use crate::hardware::SensorKind;
use crate::mechanism::{Glance, Look, Mechanism, Seen};
use crate::planner::{Faces, Planner};
use crate::profile::MindCuberProfile;

/// The stickers of the top face, as the turntable brings them south: the south-east corner first.
const RING: [usize; 8] = [8, 5, 2, 1, 0, 3, 6, 7];
const CENTRE: usize = 4;
/// Long enough for the sensor to take a sample at rest.
const SAMPLE_MS: u32 = 20;

/// Red, green and blue as the sensor gives them.
type Raw = [i32; 3];

impl MindCuberProfile {
    pub(super) fn scan(&self, brick: &mut Brick) -> Attempt<Look> {
        let (size, mut orientation) = (Size::THREE, Symmetry::IDENTITY);
        let abilities = self.abilities(size)?;
        let visits = brick.watch_during(|| {
            let planner = Planner::new(abilities, size);
            planner.tour(planner.pose(orientation), |_, _| true, |seen| seen == Faces::ALL)
        })?;
        let mut colours = vec![[0; 3]; size.stickers()];
        for visit in visits.into_iter().flatten() {
            visit.actions.into_iter().try_for_each(|action| self.perform(brick, size, action))?;
            orientation = visit.orientation;
            for (place, raw) in self.read_face(brick)?.into_iter().enumerate() {
                colours[sticker_at(orientation, place)] = raw;
            }
            brick.emit(Event::Face { face: visit.face });
        }
        if !colours.iter().any(|&raw| self.is_lit(raw)) {
            self.rest(brick)?;
            self.check_arm_direction(brick)?;
        }
        let white = *brick.white.insert(brightest_white(&colours, self.sensors.white));
        Ok(Look { seen: Ok(Seen::Colours(scale_raw(&colours, white))), orientation })
    }

    pub(super) fn read_one_face(&self, brick: &mut Brick) -> Attempt<Glance> {
        let white = brick.white.unwrap_or(self.sensors.white);
        Ok(Glance::Colours(scale_raw(&self.read_face(brick)?, white)))
    }

    /// The top face, row by row. The turntable stops at each sticker, so no reading depends on the
    /// program's timing. The arm ends clear of the flipper.
    fn read_face(&self, brick: &mut Brick) -> Attempt<[Raw; 9]> {
        let mut face = [[0; 3]; 9];
        brick.untimed(|brick| {
            self.swing(brick, &[self.flipper_leg(0, self.flipper.gentle)])?;
            brick.run_patiently(&[self.arm_leg(self.colour_arm.centre)])?;
            face[CENTRE] = self.read_colour(brick)?;
            let start = brick.target(self.turntable());
            for ((eighths, place), arm) in (1..).zip(RING).zip(self.colour_arm.ring) {
                let turntable = start + eighths * self.quarter_turn() / 2;
                brick.run_patiently(&[self.turntable_leg(turntable), self.arm_leg(arm)])?;
                face[place] = self.read_colour(brick)?;
            }
            brick.run_patiently(&[self.arm_leg(self.colour_arm.clear)])
        })?;
        Ok(face)
    }

    pub(super) fn sees_a_sticker(&self, brick: &mut Brick) -> Attempt<bool> {
        Ok(self.is_lit(self.read_colour(brick)?))
    }

    /// The sensor brings its own light, and gets next to none of it back from further than a sticker.
    fn is_lit(&self, raw: Raw) -> bool {
        raw.into_iter().zip(self.sensors.white).any(|(level, white)| level >= white / 5)
    }

    fn read_colour(&self, brick: &mut Brick) -> Attempt<Raw> {
        brick.pause(SAMPLE_MS)?;
        let raw = brick.hardware.sensors.read(SensorKind::Colour);
        raw.map_err(|_| Halt::NoSensor(SensorKind::Colour))
    }
}

/// The sticker that lies at `place` of the top face.
fn sticker_at(orientation: Symmetry, place: usize) -> usize {
    orientation.inverse().destination(Size::THREE, place)
}

#[cfg(test)]
mod tests {
    use cube::Face;

    use super::*;

    #[test]
    fn samples_land_on_the_facelets_that_the_original_program_lists() {
        // Numbered from 1, with the faces in the order U L F R B D.
        let listed = [
            [5, 9, 6, 3, 2, 1, 4, 7, 8],
            [23, 27, 24, 21, 20, 19, 22, 25, 26],
            [50, 54, 51, 48, 47, 46, 49, 52, 53],
            [14, 10, 13, 16, 17, 18, 15, 12, 11],
            [41, 43, 44, 45, 42, 39, 38, 37, 40],
            [32, 34, 35, 36, 33, 30, 29, 28, 31],
        ];
        let faces = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D];
        let mut orientation = Symmetry::IDENTITY;
        // It spins the cube by so many quarters before each flip.
        for (row, spin) in listed.into_iter().zip([0, 0, -1, 1, 0, 0]) {
            let expected = row.map(|number| 9 * faces[(number - 1) / 9].index() + (number - 1) % 9);
            let places = [CENTRE].into_iter().chain(RING);
            assert!(places.map(|place| sticker_at(orientation, place)).eq(expected));
            orientation =
                orientation.then(Symmetry::about(Face::U, spin)).then(Symmetry::about(Face::R, 1));
        }
    }
}
