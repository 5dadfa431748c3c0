//! Judging one face by the colours of an earlier scan of the same cube.

use cube::{Cube, Face};

use crate::Rgb;

/// Added to each level, so that the noise of a dark channel does not pass for a change of hue.
const BLACK_LEVEL: f32 = 16.0;
/// Light changes a sticker's brightness far more than its hue.
const BRIGHTNESS_WEIGHT: f32 = 0.3;
/// Shades are whole numbers in these parts of a natural logarithm, as the brick has no floating point.
const UNITS: f32 = 1000.0;
/// A label is ruled out if it is twice as far as the nearest, and this much more.
const MARGIN: u32 = 200;

/// Red and blue against green, and the brightness.
type Shade = [i32; 3];

/// Every shade in which a scan showed each of a cube's labels.
#[derive(Clone, Debug)]
pub struct Palette(Vec<(Face, Shade)>);

/// For each sticker of a face, the labels that it may have, as bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impression(Vec<u8>);

impl Palette {
    /// From a scan's cube and its colours, in facelet order.
    pub fn new(cube: &Cube, colours: &[Rgb]) -> Palette {
        Palette(cube.stickers().iter().copied().zip(colours.iter().map(shade)).collect())
    }

    /// What a face with these colours may be. Where two labels look alike, it allows both.
    pub fn read(&self, colours: &[Rgb]) -> Impression {
        Impression(colours.iter().map(|colour| self.labels_like(shade(colour))).collect())
    }

    fn labels_like(&self, seen: Shade) -> u8 {
        let mut distances = [u32::MAX; 6];
        for (label, known) in &self.0 {
            let distance = (0..3).map(|k| seen[k].abs_diff(known[k])).sum();
            distances[label.index()] = distances[label.index()].min(distance);
        }
        let limit = distances.into_iter().fold(u32::MAX / 4, u32::min) * 2 + MARGIN;
        (0..6).filter(|&label| distances[label] <= limit).map(|label| 1 << label).sum()
    }
}

impl Impression {
    /// Whether the face could have these labels, row by row.
    pub fn allows(&self, face: &[Face]) -> bool {
        let is_allowed = |(labels, label): (&u8, &Face)| labels >> label.index() & 1 == 1;
        face.len() == self.0.len() && self.0.iter().zip(face).all(is_allowed)
    }
}

fn shade(colour: &Rgb) -> Shade {
    let [red, green, blue] = colour.map(|level| f32::from(level) + BLACK_LEVEL);
    [(red / green).ln(), (blue / green).ln(), BRIGHTNESS_WEIGHT * (red + green + blue).ln()]
        .map(|value| (UNITS * value) as i32)
}
