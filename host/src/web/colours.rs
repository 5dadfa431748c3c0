//! Which colour the page paints each label in.

use std::collections::BTreeMap;

use calibration::{Colour, Readings, Resolution};
use cube::{Cube, Face};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use crate::scanning::Resolver;
use crate::terminal;

/// A colour for each label, in the order U R F D L B.
#[derive(Clone, Copy, Debug, PartialEq, TS)]
#[ts(type = "Record<Face, Colour>")]
pub(super) struct Scheme([Colour; 6]);

impl Scheme {
    pub(super) const WESTERN: Scheme = Scheme(terminal::WESTERN);

    pub(super) fn of(read: &Resolution) -> Scheme {
        Scheme(read.colours())
    }

    /// These colours, with a spare one in place of any repeat, as a label that no sticker has may be.
    pub(super) fn completed(colours: [Colour; 6], cube: &Cube) -> Scheme {
        let mut colours = colours;
        for label in Face::ALL.into_iter().filter(|label| !cube.stickers().contains(label)) {
            let is_spare = |colour: &Colour| {
                Face::ALL.iter().all(|&other| other == label || colours[other.index()] != *colour)
            };
            let own = colours[label.index()];
            colours[label.index()] =
                [own].into_iter().chain(Colour::ALL).find(is_spare).unwrap_or(own);
        }
        Scheme(colours)
    }

    pub(super) fn colours(self) -> [Colour; 6] {
        self.0
    }

    pub(super) fn colour(self, label: Face) -> Colour {
        self.0[label.index()]
    }

    /// The colours of a robot's scan, whose events give readings and labels but name no colour.
    pub(super) fn of_scan(cube: &Cube, readings: &Readings) -> Scheme {
        let result = Resolver::upright(None).resolve(readings.clone());
        let read = result.best_guess();
        let pairs = || cube.stickers().iter().zip(read.cube.stickers());
        Scheme(Face::ALL.map(|label| {
            let votes = |other: &Face| pairs().filter(|&pair| pair == (&label, other)).count();
            read.swatches[Face::ALL.into_iter().max_by_key(votes).unwrap_or(label).index()].colour
        }))
    }

    /// The cube relabelled so that it keeps its colours when painted as [`Scheme::WESTERN`].
    /// A cube whose colours lie otherwise, such as a Japanese one, keeps its labels instead.
    pub(super) fn in_western(self, cube: &Cube) -> Cube {
        let western = |label: Face| {
            let same = |face: &Face| Self::WESTERN.0[face.index()] == self.0[label.index()];
            Face::ALL.into_iter().find(same).unwrap_or(Face::U)
        };
        let renamed = cube.relabelled(western);
        if renamed.check().is_ok() { renamed } else { cube.clone() }
    }
}

impl Serialize for Scheme {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Face::ALL.map(Face::letter).into_iter().zip(self.0))
    }
}

/// A face that is left out has its Western colour.
impl<'de> Deserialize<'de> for Scheme {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Scheme, D::Error> {
        let given = BTreeMap::<char, Colour>::deserialize(deserializer)?;
        let colour = |face: Face| given.get(&face.letter()).copied();
        Ok(Scheme(Face::ALL.map(|face| colour(face).unwrap_or(Scheme::WESTERN.colour(face)))))
    }
}

#[cfg(test)]
mod tests {
    use cube::Size;

    use super::*;

    #[test]
    fn a_cube_held_another_way_up_keeps_its_colours() {
        let moves = cube::parse_moves("x y", Size::THREE).unwrap();
        let held = Cube::random(Size::THREE, 5).after(&moves);
        let colours = held.stickers().iter().map(|label| Scheme::WESTERN.0[label.index()].rgb());
        let scanned = held.upright().unwrap();
        let scheme = Scheme::of_scan(&scanned, &Readings::new(colours.collect()).unwrap());
        assert_eq!(scheme.0[Face::U.index()], Colour::Green);
        assert_eq!(scheme.in_western(&scanned), held);
    }
}
