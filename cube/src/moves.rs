//! Turns of one or more layers.

use crate::geometry::turn;
use crate::{Face, Place, Size};

/// A turn of the layers `first..=last`, counted from `face` and from 1.
///
/// Layers that the cube does not have are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The face from which layers are counted and the direction is seen.
    pub face: Face,
    /// The outermost layer that turns.
    pub first: u8,
    /// The innermost layer that turns.
    pub last: u8,
    /// Clockwise quarter turns. The sign of a half turn is kept for animation.
    pub quarters: i8,
}

impl Move {
    /// A turn of the outer `depth` layers: `R` has depth 1, `Rw` 2 and `3Rw` 3.
    pub const fn outer(face: Face, depth: u8, quarters: i8) -> Move {
        Move { face, first: 1, last: depth, quarters }
    }

    /// The move that undoes this one. A half turn undoes itself.
    pub const fn inverse(self) -> Move {
        let quarters = if self.quarters == 2 { 2 } else { self.quarters.wrapping_neg() };
        Move { quarters, ..self }
    }

    /// The index at which the sticker at index `sticker` arrives.
    pub fn destination(self, size: Size, sticker: usize) -> usize {
        let place = Place::of(size, sticker);
        if !(usize::from(self.first)..=usize::from(self.last))
            .contains(&place.layer(size, self.face))
        {
            return sticker;
        }
        Place::at(size, turn(place.point(size), self.face, self.quarters)).index(size)
    }

    /// Calls `visit` with each ring of four stickers that a clockwise quarter turn cycles.
    pub(crate) fn for_each_cycle(self, size: Size, mut visit: impl FnMut([usize; 4])) {
        let n = size.get();
        let mut cycle_from = |place: Place| {
            let mut point = place.point(size);
            visit([(); 4].map(|()| {
                point = turn(point, self.face, 1);
                Place::at(size, point).index(size)
            }));
        };
        let side = if self.face.axis() == Face::F { Face::U } else { Face::F };
        for layer in usize::from(self.first).max(1)..=usize::from(self.last).min(n) {
            let line = if matches!(self.face, Face::U | Face::L | Face::B) {
                layer - 1
            } else {
                n - layer
            };
            for along in 0..n {
                let (row, column) =
                    if self.face.axis() == Face::R { (along, line) } else { (line, along) };
                cycle_from(Place { face: side, row, column });
            }
            if layer == 1 || layer == n {
                let face = if layer == 1 { self.face } else { self.face.opposite() };
                for row in 0..n / 2 {
                    (0..n.div_ceil(2)).for_each(|column| cycle_from(Place { face, row, column }));
                }
            }
        }
    }
}

/// The moves that undo `moves`.
pub fn invert(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.inverse()).collect()
}

/// Merges turns of the same layers that only turns on the same axis keep apart.
pub fn simplify(moves: &[Move], size: Size) -> Vec<Move> {
    let mirrored = |layer: u8| (size.get() as u8 + 1).saturating_sub(layer);
    let mut merged: Vec<Move> = Vec::with_capacity(moves.len());
    for &step in moves {
        // +1 or -1 if `earlier` turns the same layers, seen from the same or the other end.
        let sense = |earlier: &Move| match (earlier.first, earlier.last) {
            layers if earlier.face == step.face => (layers == (step.first, step.last)).then_some(1),
            layers => (layers == (mirrored(step.last), mirrored(step.first))).then_some(-1),
        };
        let twin = (merged.iter().enumerate().rev())
            .take_while(|(_, earlier)| earlier.face.axis() == step.face.axis())
            .find_map(|(at, earlier)| Some((at, sense(earlier)?)));
        let (at, sense) = twin.unwrap_or_else(|| {
            merged.push(Move { quarters: 0, ..step });
            (merged.len() - 1, 1)
        });
        match (merged[at].quarters + sense * (step.quarters & 3)) & 3 {
            0 => drop(merged.remove(at)),
            3 => merged[at].quarters = -1,
            quarters => merged[at].quarters = quarters,
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cube, Symmetry, format_moves, parse_moves};

    #[test]
    fn cycles_agree_with_destinations_and_symmetries_and_keep_the_cube_legal() {
        for n in 2..=7 {
            let cube = Cube::random(Size::new(n).unwrap(), n as u64);
            for (face, layer) in
                Face::ALL.into_iter().flat_map(|f| (1..=n as u8).map(move |l| (f, l)))
            {
                let step = Move { face, first: layer, last: layer, quarters: 1 + layer as i8 % 3 };
                let after = cube.after(&[step]);
                for (sticker, &label) in cube.stickers().iter().enumerate() {
                    assert_eq!(after.stickers()[step.destination(cube.size(), sticker)], label);
                }
                assert_eq!(after.check(), Ok(()));
                let symmetry = Symmetry::all().nth(7 * face.index() + n).unwrap();
                assert_eq!(
                    cube.rotated(symmetry).after(&[symmetry.transform(step)]),
                    after.rotated(symmetry)
                );
            }
        }
    }

    #[test]
    fn simplifying_cancels_across_turns_on_the_same_axis() {
        let size = Size::new(4).unwrap();
        let simplified = |text| format_moves(&simplify(&parse_moves(text, size).unwrap(), size));
        assert_eq!(simplified("U R L Rw R' L' Rw' U"), "U2");
        assert_eq!(simplified("R2 R U R"), "R' U R");
    }
}
