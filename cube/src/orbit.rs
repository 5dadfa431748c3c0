//! Pieces, grouped into the sets of slots that moves mix.

use crate::{Cube, Face, Place, Size};

/// The kinds of piece. No move takes a piece out of its orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OrbitKind {
    /// The 8 corners.
    Corners,
    /// The 12 middle edges of an odd cube.
    Edges,
    /// 24 edge pieces off the middle. A wing cannot be flipped in its slot.
    Wings {
        /// How many pieces from the nearer corner, from 1.
        offset: usize,
    },
    /// 24 pieces with one sticker, four of each colour.
    Centres {
        /// The row of the orbit's piece in the top left quarter of a face.
        row: usize,
        /// That piece's column.
        column: usize,
    },
    /// The 6 middle stickers of an odd cube.
    Middles,
}

/// A set of slots whose pieces trade places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orbit {
    /// The kind of piece.
    pub kind: OrbitKind,
    /// The sticker indices of each slot.
    ///
    /// A corner starts on U or D and goes clockwise. An edge starts on U or D, or else on F or B.
    /// Wings and centres come four to a face, clockwise, and a move takes a wing's first sticker
    /// to another's first.
    pub slots: Vec<Vec<usize>>,
}

/// What sits in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The slot in which it belongs; for a centre, the first slot of its colour.
    pub home: usize,
    /// Which of the slot's stickers shows the piece's first colour.
    pub twist: usize,
}

/// Every orbit of a cube: corners, edges, wings from the outside in, centres, middles.
pub fn orbits(size: Size) -> Vec<Orbit> {
    let half = size.get() / 2;
    let odd = |kind| size.is_odd().then_some(kind);
    let columns = 1..size.get().div_ceil(2);
    std::iter::once(OrbitKind::Corners)
        .chain(odd(OrbitKind::Edges))
        .chain((1..half).map(|offset| OrbitKind::Wings { offset }))
        .chain(
            (1..half).flat_map(|row| {
                columns.clone().map(move |column| OrbitKind::Centres { row, column })
            }),
        )
        .chain(odd(OrbitKind::Middles))
        .map(|kind| Orbit::new(size, kind))
        .collect()
}

impl Orbit {
    pub(crate) fn new(size: Size, kind: OrbitKind) -> Orbit {
        let half = size.get() / 2;
        let (row, column) = match kind {
            OrbitKind::Corners => (0, 0),
            OrbitKind::Edges => (0, half),
            OrbitKind::Wings { offset } => (0, offset),
            OrbitKind::Centres { row, column } => (row, column),
            OrbitKind::Middles => (half, half),
        };
        let per_face = if kind == OrbitKind::Middles { 1 } else { 4 };
        let precedence = |place: &Place| [0, 2, 1][place.face.axis().index()];
        let slots = Face::ALL
            .into_iter()
            .flat_map(|face| {
                std::iter::successors(Some(Place { face, row, column }), |place| {
                    Some(place.turned(size))
                })
                .take(per_face)
            })
            .map(|first| [vec![first], first.neighbours(size)].concat())
            .filter(|places| {
                let named_once = matches!(kind, OrbitKind::Corners | OrbitKind::Edges);
                !named_once || places.iter().min_by_key(|place| precedence(place)) == places.first()
            })
            .map(|places| places.into_iter().map(|place| place.index(size)).collect())
            .collect();
        Orbit { kind, slots }
    }

    /// In how many ways a piece can sit in one slot.
    pub fn twists(&self) -> usize {
        match self.kind {
            OrbitKind::Corners => 3,
            OrbitKind::Edges => 2,
            _ => 1,
        }
    }

    /// What sits in each slot of `cube`; `None` where no real piece has those labels.
    pub fn pieces(&self, cube: &Cube) -> Vec<Option<Piece>> {
        let solved = Cube::solved(cube.size());
        let labels = |cube: &Cube, slot: &[usize]| -> Vec<Option<Face>> {
            slot.iter().map(|&sticker| cube.stickers().get(sticker).copied()).collect()
        };
        let homes: Vec<_> = self.slots.iter().map(|slot| labels(&solved, slot)).collect();
        let identify = |slot: &Vec<usize>| {
            let mut shown = labels(cube, slot);
            (0..self.twists()).find_map(|twist| {
                let home = homes.iter().position(|home| *home == shown);
                shown.rotate_left(1);
                Some(Piece { home: home?, twist })
            })
        };
        self.slots.iter().map(identify).collect()
    }
}

/// Whether an odd number of swaps would sort these distinct values.
pub fn is_odd_permutation<T: Ord>(values: &[T]) -> bool {
    let inversions = values
        .iter()
        .enumerate()
        .map(|(at, value)| values[..at].iter().filter(|&v| v > value).count());
    inversions.sum::<usize>() % 2 == 1
}
