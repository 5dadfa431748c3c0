//! The patterns that turns of U and D leave solved: twists, flips, and which layer a piece is in.

use std::array;

use cube::Symmetry;

use super::coordinate::{Coordinate, Listed, MOST_MIRRORS, examples};
use super::keys::{self, FLIP_BITS, TWISTS};
use super::store::Store;
use super::{Database, Spec};
use crate::methods::MethodError;
use crate::methods::cubies::{Cubie, Cubies, EDGES, Mirror};
use crate::methods::move_set::MoveSet;

/// One such pattern.
#[derive(Clone, Copy, Debug)]
pub(in crate::methods) struct Pattern {
    pub(in crate::methods) spec: Spec,
    pub(in crate::methods) layers: Layers,
    /// How much of [`keys::flip`] it has. Only 0, 10 and all 11 bits make a pattern.
    pub(in crate::methods) flip_bits: usize,
}

/// Twists, flips and the slice: the whole first phase of the two-phase search.
pub(in crate::methods) const ORIENTATION: Pattern = Pattern {
    spec: Spec { name: "two-phase-1", depth: 9, stored: true },
    layers: Layers::Ignored,
    flip_bits: FLIP_BITS,
};

/// The database of a [`Pattern`], with its coordinates.
pub(in crate::methods) struct Table<const BITS: usize> {
    corners: Corners,
    edges: Edges,
    pub(in crate::methods) database: Database<BITS>,
}

/// The twists, the flips and the slice.
pub(in crate::methods) type Orientation = [u16; 3];

impl<const BITS: usize> Table<BITS> {
    pub(in crate::methods) fn open(
        pattern: Pattern,
        moves: &MoveSet,
        mirrors: &[Mirror],
        store: &mut Store,
    ) -> Result<Self, MethodError> {
        let corners = Corners::new(moves, mirrors, pattern.layers);
        let edges = Edges::new(moves, mirrors, pattern.flip_bits);
        let database = Database::open(pattern.spec, moves, &corners, &edges, store)?;
        Ok(Table { corners, edges, database })
    }

    #[inline(always)]
    pub(in crate::methods) fn orientation(
        &self,
        twist: usize,
        flip: usize,
        slice: usize,
    ) -> Orientation {
        [twist as u16, flip as u16, self.edges.slices.number(slice) as u16]
    }

    #[inline(always)]
    pub(in crate::methods) fn turn(
        &self,
        [twist, flip, slice]: Orientation,
        step: usize,
    ) -> Orientation {
        [
            self.corners.twists.turn(twist.into(), step) as u16,
            self.edges.flips.turn(flip.into(), step) as u16,
            self.edges.slices.turn(slice.into(), step) as u16,
        ]
    }

    /// The cell for an orientation and a value of [`keys::layers`].
    #[inline(always)]
    pub(in crate::methods) fn cell(
        &self,
        [twist, flip, slice]: Orientation,
        layers: usize,
    ) -> usize {
        let row = self.corners.starts[layers & 0x7f] as usize + usize::from(twist);
        self.database.cell(row, |at| self.edges.image(slice.into(), flip.into(), at))
    }
}

/// What a pattern knows of which corners are in the U layer.
#[derive(Clone, Copy, Debug)]
pub(in crate::methods) enum Layers {
    Ignored,
    /// Which four share a layer, but not which layer it is.
    Grouped,
    Known,
}

impl Layers {
    fn count(self) -> usize {
        [1, 35, 70][self as usize]
    }

    fn narrow(self, key: usize) -> usize {
        [0, key.min(key ^ 0x7f), key][self as usize]
    }
}

/// The corners' twists and layers.
struct Corners {
    twists: Listed,
    layers: Listed,
    /// The first state of each value of [`keys::layers`].
    starts: [u32; 128],
}

impl Corners {
    fn new(moves: &MoveSet, mirrors: &[Mirror], known: Layers) -> Corners {
        let key = |cube: &Cubies| known.narrow(keys::layers(cube));
        let layers = Listed::new(moves, mirrors, known.count(), key);
        let mut starts = [0; 128];
        for cube in examples(moves, Layers::Known.count(), keys::layers) {
            starts[keys::layers(&cube)] = (layers.number(key(&cube)) * TWISTS) as u32;
        }
        Corners { twists: Listed::new(moves, mirrors, TWISTS, keys::twist), layers, starts }
    }
}

impl Coordinate for Corners {
    fn count(&self) -> usize {
        self.layers.count() * TWISTS
    }

    fn symmetries(&self) -> &[Symmetry] {
        self.twists.symmetries()
    }

    fn turn(&self, state: usize, step: usize) -> usize {
        self.layers.turn(state / TWISTS, step) * TWISTS + self.twists.turn(state % TWISTS, step)
    }

    fn mirror(&self, state: usize, at: usize) -> usize {
        self.layers.mirror(state / TWISTS, at) * TWISTS + self.twists.mirror(state % TWISTS, at)
    }
}

/// Where the slice edges are, above the low bits of [`keys::flip`].
struct Edges {
    slices: Listed,
    flips: Listed,
    flip_bits: usize,
    /// The images of each slice state with no edge flipped. A symmetry that swaps the R and F
    /// axes flips the edges that have strayed into or out of the slice.
    unflipped: Vec<[u32; MOST_MIRRORS]>,
}

impl Edges {
    /// Twelve slots hold the four slice edges in so many ways.
    const SLICES: usize = 495;

    fn new(moves: &MoveSet, mirrors: &[Mirror], flip_bits: usize) -> Edges {
        let each_edge = |cubes: Vec<Cubies>, change: fn(Cubie) -> Cubie| -> Vec<Cubies> {
            cubes.iter().map(|cube| cube.pieces(EDGES).map(change).collect()).collect()
        };
        let flipped = examples(moves, 1 << FLIP_BITS, keys::flip);
        let flipped = each_edge(flipped, |edge| Cubie { home: edge.slot, ..edge });
        let moved = examples(moves, Edges::SLICES, keys::slice);
        let moved = each_edge(moved, |edge| Cubie { twist: 0, ..edge });

        let slices = Listed::of_examples(moves, mirrors, &moved, keys::slice);
        let state = |cube: Cubies| {
            (slices.number(keys::slice(&cube)) << flip_bits)
                | (keys::flip(&cube) % (1 << flip_bits))
        };
        let images = |cube| array::from_fn(|at| state(mirrors[at].image(cube)) as u32);
        let unflipped = moved.iter().map(images).collect();
        let flips = Listed::of_examples(moves, mirrors, &flipped, keys::flip);
        Edges { slices, flips, flip_bits, unflipped }
    }

    /// The state that a mirror makes of this slice state and these flips.
    #[inline(always)]
    fn image(&self, slice: usize, flip: usize, mirror: usize) -> usize {
        self.unflipped[slice][mirror] as usize ^ self.low(self.flips.mirror(flip, mirror))
    }

    #[inline(always)]
    fn low(&self, state: usize) -> usize {
        state & ((1 << self.flip_bits) - 1)
    }
}

impl Coordinate for Edges {
    fn count(&self) -> usize {
        Edges::SLICES << self.flip_bits
    }

    fn symmetries(&self) -> &[Symmetry] {
        self.slices.symmetries()
    }

    fn turn(&self, state: usize, step: usize) -> usize {
        let flip = self.flips.turn(self.low(state), step);
        self.slices.turn(state >> self.flip_bits, step) << self.flip_bits | self.low(flip)
    }

    fn mirror(&self, state: usize, mirror: usize) -> usize {
        self.image(state >> self.flip_bits, self.low(state), mirror)
    }

    fn flip_bits(&self) -> usize {
        self.flip_bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_phase_has_kociembas_counts() {
        let moves = MoveSet::all();
        let spec = Spec { depth: 7, stored: false, ..ORIENTATION.spec };
        let mut watch = |_| true;
        let store = &mut Store::new("".as_ref(), &mut watch);
        let table =
            Table::open(Pattern { spec, ..ORIENTATION }, &moves, &moves.mirrors(), store).unwrap();
        let published = [1, 4, 50, 592, 7156, 87_236, 1_043_817, 12_070_278];
        assert_eq!(table.database.census(&table.corners), published);
    }
}
