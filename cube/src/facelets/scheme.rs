//! Which letter of a text stands for which face.

use super::FaceletError;
use crate::{Cube, Face, Orbit, OrbitKind};

/// A colour, known by its initial. Only a [`Scheme`] says which face it belongs on.
#[derive(Clone, Copy, PartialEq)]
struct Colour(char);

/// The colours of a Western cube held with white up and green in front, in the order of faces.
const WESTERN: [Colour; 6] =
    [Colour('W'), Colour('R'), Colour('G'), Colour('Y'), Colour('O'), Colour('B')];
/// Some cubes have black in place of another colour.
const BLACK: Colour = Colour('K');

/// With fewer real corners than this, no scheme is more believable than the usual one.
const CONVINCING_CORNERS: usize = 6;

/// The capital letter that stands for each face.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scheme([char; 6]);

impl Scheme {
    fn faces() -> Scheme {
        Scheme(Face::ALL.map(Face::letter))
    }

    /// What these letters usually mean. R and B are both faces and colours: the others decide.
    pub(super) fn usual_for(letters: &[char]) -> Result<Scheme, FaceletError> {
        let mut used = Vec::new();
        for (sticker, &letter) in letters.iter().enumerate() {
            let capital = letter.to_ascii_uppercase();
            if used.contains(&capital) {
                continue;
            }
            let is_colour = Colour(capital) == BLACK || WESTERN.contains(&Colour(capital));
            if !is_colour && Face::from_letter(capital).is_none() {
                return Err(FaceletError::Letter { letter, sticker });
            }
            used.push(capital);
        }

        let mut colours = WESTERN;
        if used.contains(&BLACK.0)
            && let Some(absent) = colours.iter_mut().find(|colour| !used.contains(&colour.0))
        {
            *absent = BLACK;
        }
        [Scheme::faces(), Scheme(colours.map(|colour| colour.0))]
            .into_iter()
            .find(|scheme| used.iter().all(|letter| scheme.0.contains(letter)))
            .ok_or_else(|| FaceletError::Alphabet(used.into_iter().collect()))
    }

    pub(super) fn label(self, letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| self.0[face.index()].eq_ignore_ascii_case(&letter))
    }

    /// Finds the cube's own scheme, such as the Japanese one, given the cube as this scheme labels
    /// it: this one if the middles bear it out, else the first under which most corners are real.
    pub(super) fn fitted_to_corners(self, cube: Cube) -> (Cube, Scheme) {
        if cube.size().is_odd() && cube.upright().is_some() {
            return (cube, self);
        }
        let corners = Orbit::new(cube.size(), OrbitKind::Corners);
        let mut best = (CONVINCING_CORNERS - 1, Face::ALL);
        for renaming in renamings() {
            let renamed = cube.relabelled(|label| renaming[label.index()]);
            let real = corners.pieces(&renamed).into_iter().flatten().count();
            if real > best.0 {
                best = (real, renaming);
            }
            if real == corners.slots.len() {
                break;
            }
        }

        let (_, renaming) = best;
        let mut fitted = self;
        for (letter, face) in self.0.into_iter().zip(renaming) {
            fitted.0[face.index()] = letter;
        }
        (cube.relabelled(|label| renaming[label.index()]), fitted)
    }

    /// An ending for messages, which speak of faces, that gives the text's own letters.
    pub(super) fn legend(self) -> String {
        let renamed = Face::ALL.into_iter().zip(self.0).filter(|(face, own)| face.letter() != *own);
        let pairs: Vec<String> =
            renamed.map(|(face, own)| format!("{face} is your {own}")).collect();
        if pairs.is_empty() { String::new() } else { format!(" ({})", pairs.join(", ")) }
    }
}

/// The 30 ways to give six labels to the faces that are not rotations of one another, starting
/// with the one that changes nothing. U stays, and so does F unless it moves opposite U.
fn renamings() -> impl Iterator<Item = [Face; 6]> {
    use Face::{B, D, F, L, R, U};
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    // The label that goes down, the one that goes in front, and the three for R, L and B.
    let choices = [
        (D, F, [R, L, B]),
        (B, F, [R, L, D]),
        (L, F, [R, D, B]),
        (R, F, [D, L, B]),
        (F, D, [R, L, B]),
    ];
    choices.into_iter().flat_map(|(down, front, sides)| {
        ORDERS.map(|order| {
            let [right, left, back] = order.map(|at| sides[at]);
            let mut renaming = Face::ALL;
            for (label, face) in [U, right, front, down, left, back].into_iter().zip(Face::ALL) {
                renaming[label.index()] = face;
            }
            renaming
        })
    })
}
