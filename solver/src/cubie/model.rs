//! A 3x3x3 as twenty pieces: the form in which a move costs a few nanoseconds.
//!
//! Slots 0 to 3 are the U corners and 4 to 7 the D corners. Slots 8 to 15 are the edges of U and
//! D, and 16 to 19 those of the slice between them.

use std::array;
use std::ops::Range;
use std::sync::LazyLock;

use cube::{Cube, Face, Move, Place, Size, Symmetry, orbits};

pub(crate) const SLOTS: usize = 20;
pub(crate) const CORNERS: Range<usize> = 0..8;
pub(crate) const EDGES: Range<usize> = 8..20;
pub(crate) const UP_DOWN_EDGES: Range<usize> = 8..16;
pub(crate) const SLICE_EDGES: Range<usize> = 16..20;

/// A slot can hold 8 corners in 3 ways each, or 12 edges in 2.
pub(crate) const CODES: usize = 24;

/// The places of each slot's stickers. A corner's go clockwise.
static PLACES: LazyLock<Vec<Vec<Place>>> = LazyLock::new(|| {
    let slots = orbits(Size::THREE).into_iter().take(2).flat_map(|orbit| orbit.slots);
    let mut places: Vec<Vec<Place>> = slots
        .map(|slot| slot.into_iter().map(|sticker| Place::of(Size::THREE, sticker)).collect())
        .collect();
    places.sort_by_key(|slot| (slot.len() == 2, slot[0].face.axis(), slot[0].face));
    places
});

/// One piece where it sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cubie {
    pub(crate) slot: usize,
    /// The slot in which it belongs.
    pub(crate) home: usize,
    /// Which of the slot's stickers shows the piece's first colour.
    pub(crate) twist: usize,
}

impl Cubie {
    /// The piece that `slot` holds when it holds `code`.
    #[inline(always)]
    pub(crate) fn decode(slot: usize, code: usize) -> Cubie {
        if CORNERS.contains(&slot) {
            Cubie { slot, home: code & 7, twist: code >> 3 }
        } else {
            Cubie { slot, home: EDGES.start + (code >> 1), twist: code & 1 }
        }
    }

    #[inline(always)]
    pub(crate) fn code(self) -> usize {
        if self.is_corner() {
            self.home | self.twist << 3
        } else {
            (self.home - EDGES.start) << 1 | self.twist
        }
    }

    /// The piece that shows `colour(0)`, `colour(1)` and so on on the stickers of `slot`.
    fn showing(slot: usize, colour: impl Fn(usize) -> Face) -> Cubie {
        let mut pieces = (0..CODES).map(|code| Cubie::decode(slot, code));
        let fits =
            |piece: &Cubie| (0..piece.sides()).all(|side| piece.colour(side) == colour(side));
        pieces.find(fits).expect("a checked cube has only real pieces")
    }

    #[inline(always)]
    pub(crate) fn is_corner(self) -> bool {
        CORNERS.contains(&self.slot)
    }

    pub(crate) fn is_solved(self) -> bool {
        self.home == self.slot && self.twist == 0
    }

    fn sides(self) -> usize {
        if self.is_corner() { 3 } else { 2 }
    }

    fn colour(self, side: usize) -> Face {
        let turned = if side < self.twist { side + self.sides() } else { side };
        PLACES[self.home][turned - self.twist].face
    }

    pub(crate) fn misplaced_stickers(self) -> usize {
        let places = PLACES[self.slot].iter().enumerate();
        places.filter(|(side, place)| self.colour(*side) != place.face).count()
    }

    /// What becomes of this piece under moves that take its slot's own piece to `way`.
    pub(crate) fn carried(self, way: Cubie) -> Cubie {
        Cubie { slot: way.slot, home: self.home, twist: (self.twist + way.twist) % self.sides() }
    }

    /// What this piece becomes in the inverse of its cube.
    #[inline(always)]
    pub(crate) fn inverse(self) -> Cubie {
        let twist = if self.is_corner() { [0, 2, 1, 0][self.twist & 3] } else { self.twist };
        Cubie { slot: self.home, home: self.slot, twist }
    }

    /// What it becomes when its cube is turned or mirrored, and repainted to match.
    pub(crate) fn transformed(self, symmetry: Symmetry) -> Cubie {
        let side_facing = |place: &Place| {
            PLACES[self.slot].iter().position(|old| symmetry.face(old.face) == place.face)
        };
        let arrives = |new: &Vec<Place>| {
            new.len() == self.sides() && new.iter().all(|place| side_facing(place).is_some())
        };
        let slot = PLACES.iter().position(arrives).expect("a symmetry takes slots to slots");
        Cubie::showing(slot, |side| {
            symmetry.face(self.colour(side_facing(&PLACES[slot][side]).unwrap_or_default()))
        })
    }
}

/// What each slot holds. It is also the effect of the moves that lead here from a solved cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub(crate) struct Cubies {
    corners: [u8; 8],
    /// The last four are spares that never move. They fill a vector register.
    edges: [u8; 16],
}

impl Cubies {
    pub(crate) const SOLVED: Cubies = Cubies {
        corners: [0, 1, 2, 3, 4, 5, 6, 7],
        edges: [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30],
    };

    /// The pieces of a legal, upright 3x3x3, or the corners of such a 2x2x2.
    pub(crate) fn of(cube: &Cube) -> Cubies {
        let slots = if cube.size() == Size::TWO { CORNERS } else { 0..SLOTS };
        let scale = |line: usize| line * (cube.size().get() - 1) / 2;
        let colour = |Place { face, row, column }| {
            cube.stickers()
                [Place { face, row: scale(row), column: scale(column) }.index(cube.size())]
        };
        slots.map(|slot| Cubie::showing(slot, |side| colour(PLACES[slot][side]))).collect()
    }

    /// The effect of outer turns.
    pub(crate) fn of_moves(moves: &[Move]) -> Cubies {
        Cubies::of(&Cube::solved(Size::THREE).after(moves))
    }

    #[inline(always)]
    pub(crate) fn code(&self, slot: usize) -> usize {
        usize::from(if slot < EDGES.start {
            self.corners[slot]
        } else {
            self.edges[slot - EDGES.start]
        })
    }

    #[inline(always)]
    fn set(&mut self, piece: Cubie) {
        if piece.is_corner() {
            self.corners[piece.slot] = piece.code() as u8;
        } else {
            self.edges[piece.slot - EDGES.start] = piece.code() as u8;
        }
    }

    /// The pieces in some slots.
    #[inline(always)]
    pub(crate) fn pieces(&self, slots: Range<usize>) -> impl Iterator<Item = Cubie> {
        slots.map(|slot| Cubie::decode(slot, self.code(slot)))
    }

    /// This cube after the moves whose effect is `moves`.
    #[inline(always)]
    pub(crate) fn then(&self, moves: &Cubies) -> Cubies {
        // Eight slots are done at a time, in the bytes of one word.
        const EACH: u64 = u64::from_le_bytes([1; 8]);
        let gather = |by: &[u8], code: &dyn Fn(usize) -> u8| {
            by.iter().rev().fold(0, |word, &by| word << 8 | u64::from(code(by.into())))
        };
        let edge = |by: usize| self.edges[by >> 1 & 15];
        let [twists, flips, slice_flips] = moves.words();
        let twisted = gather(&moves.corners, &|by| self.corners[by & 7]) + (twists & (24 * EACH));
        // A corner's twist counts in eights, so a byte of 24 or more has turned right round. Adding
        // 128 - 24 sets the top bit of just those bytes.
        let full_turns = (twisted + (128 - 24) * EACH) >> 7 & EACH;
        let spares = Cubies::SOLVED.words()[2] >> 32 << 32;
        Cubies::from_words([
            twisted - 24 * full_turns,
            gather(&moves.edges[..8], &edge) ^ (flips & EACH),
            gather(&moves.edges[8..12], &edge) ^ (slice_flips & EACH) | spares,
        ])
    }

    /// The codes of the corners, of the U and D edges, and of the other edges: a byte each.
    #[inline(always)]
    pub(crate) fn words(&self) -> [u64; 3] {
        let edges = u128::from_le_bytes(self.edges);
        [u64::from_le_bytes(self.corners), edges as u64, (edges >> 64) as u64]
    }

    #[inline(always)]
    pub(crate) fn from_words([corners, low, high]: [u64; 3]) -> Cubies {
        let edges = u128::from(high) << 64 | u128::from(low);
        Cubies { corners: corners.to_le_bytes(), edges: edges.to_le_bytes() }
    }

    /// The cube that this one's solution makes of a solved cube.
    #[inline]
    pub(crate) fn inverse(&self) -> Cubies {
        let mut cube = Cubies::SOLVED;
        for piece in self.pieces(CORNERS).map(Cubie::inverse) {
            cube.corners[piece.slot & 7] = (piece.home | piece.twist << 3) as u8;
        }
        for piece in self.pieces(EDGES).map(Cubie::inverse) {
            cube.edges[(piece.slot - EDGES.start) & 15] =
                ((piece.home - EDGES.start) << 1 | piece.twist) as u8;
        }
        cube
    }
}

/// Slots that get no piece stay solved.
impl FromIterator<Cubie> for Cubies {
    fn from_iter<I: IntoIterator<Item = Cubie>>(pieces: I) -> Cubies {
        let mut cube = Cubies::SOLVED;
        pieces.into_iter().for_each(|piece| cube.set(piece));
        cube
    }
}

/// Conjugation by a symmetry, tabled so that it is as quick as a move.
#[derive(Clone, Debug)]
pub(crate) struct Conjugation {
    pub(crate) symmetry: Symmetry,
    /// For each slot: the slot that its piece comes from, and what each code there becomes.
    sources: [(u8, [u8; 32]); SLOTS],
}

impl Conjugation {
    pub(crate) fn new(symmetry: Symmetry) -> Conjugation {
        let mut sources = [(0, [0; 32]); SLOTS];
        // Any piece is one in the first slot of its kind, carried to its own. So is its image.
        for Range { start: first, end } in [CORNERS, EDGES] {
            let in_first: [Cubie; CODES] =
                array::from_fn(|code| Cubie::decode(first, code).transformed(symmetry));
            for slot in first..end {
                let way = Cubie { slot, home: first, twist: 0 }.transformed(symmetry);
                let (source, codes) = &mut sources[way.slot];
                *source = (slot - first) as u8;
                codes[..CODES].copy_from_slice(&in_first.map(|it| it.carried(way).code() as u8));
            }
        }
        Conjugation { symmetry, sources }
    }

    /// The cube turned or mirrored, and repainted to match.
    #[inline(always)]
    pub(crate) fn image(&self, cube: &Cubies) -> Cubies {
        let mut image = Cubies::SOLVED;
        for (code, (source, codes)) in image.corners.iter_mut().zip(&self.sources[CORNERS]) {
            *code = codes[usize::from(cube.corners[usize::from(source & 7)] & 31)];
        }
        for (code, (source, codes)) in image.edges.iter_mut().zip(&self.sources[EDGES]) {
            *code = codes[usize::from(cube.edges[usize::from(source & 15)] & 31)];
        }
        image
    }
}

/// The rotations that bring U, R and F to the top: the three ways to choose an axis.
pub(crate) fn axes() -> [Symmetry; 3] {
    [Symmetry::IDENTITY, Symmetry::about(Face::F, -1), Symmetry::about(Face::R, 1)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cubie::cpu::Cpu;

    #[test]
    fn pieces_follow_the_stickers_through_moves_and_symmetries() {
        for (seed, symmetry) in (0..).zip(Symmetry::all()) {
            let cube = Cube::random(Size::THREE, seed);
            let pieces = Cubies::of(&cube);
            let index = [Move::outer(Face::ALL[seed as usize % 6], 1, 1 + seed as i8 / 6 % 3)];
            assert_eq!(pieces.then(&Cubies::of_moves(&index)), Cubies::of(&cube.after(&index)));
            assert_eq!(Cpu::detect(false).then(&pieces, &pieces), pieces.then(&pieces));
            assert_eq!(pieces.then(&pieces.inverse()), Cubies::SOLVED);

            let image = cube.rotated(symmetry).relabelled(|label| symmetry.face(label));
            assert_eq!(Conjugation::new(symmetry).image(&pieces), Cubies::of(&image));

            let solved = Cube::solved(Size::THREE);
            let wrong = cube.stickers().iter().zip(solved.stickers()).filter(|(a, b)| a != b);
            let counted: usize = pieces.pieces(0..SLOTS).map(Cubie::misplaced_stickers).sum();
            assert_eq!(counted, wrong.count());
        }
    }
}
