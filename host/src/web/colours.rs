//! Which colour the page paints each label in.

use calibration::{Colour, Options, Readings, Resolution, Turns};
use cube::{Cube, Face, Illegal};
use serde::{Serialize, Serializer};

/// A colour for each label, in the order U R F D L B.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scheme([Colour; 6]);

impl Scheme {
    pub(super) const WESTERN: Scheme = {
        use Colour::*;
        Scheme([White, Red, Green, Yellow, Orange, Blue])
    };

    pub(super) fn of(read: &Resolution) -> Scheme {
        Scheme(read.swatches.map(|swatch| swatch.colour))
    }

    /// The colours of a robot's scan, whose events give readings and labels but name no colour.
    pub(super) fn of_scan(cube: &Cube, readings: &Readings) -> Scheme {
        let options = Options { turns: Turns::Fixed([0; 6]), profile: None };
        let read =
            calibration::resolve(readings, &options).unwrap_or_else(|refusal| *refusal.guess);
        let pairs = || cube.stickers().iter().zip(read.cube.stickers());
        Scheme(Face::ALL.map(|label| {
            let votes = |other: &Face| pairs().filter(|&pair| pair == (&label, other)).count();
            read.swatches[Face::ALL.into_iter().max_by_key(votes).unwrap_or(label).index()].colour
        }))
    }

    /// A broken law, with a miscounted label called by the colour that the page paints it in.
    pub(super) fn explain(self, law: &Illegal) -> String {
        let words = law.to_string();
        match law {
            Illegal::ColourCount { label, .. } | Illegal::CentreCount { label, .. } => {
                words.replace(&format!("are {label},"), &format!("are {},", self.0[label.index()]))
            }
            _ => words,
        }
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
