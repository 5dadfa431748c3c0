//! The patterns that turns of U and D leave solved: twists, flips, and which layer a piece is in.

use std::array;

use cube::Symmetry;

use super::coordinate::{Coordinate, Listed, MOST_MIRRORS, examples};
use super::keys::{self, FLIP_BITS, TWISTS};
use crate::methods::cubies::{Cubie, Cubies, EDGES, Mirror};
use crate::methods::move_set::MoveSet;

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
pub(in crate::methods) struct Corners {
    pub(in crate::methods) twists: Listed,
    layers: Listed,
    /// The first state of each value of [`keys::layers`].
    starts: [u32; 128],
}

impl Corners {
    pub(in crate::methods) fn new(moves: &MoveSet, mirrors: &[Mirror], known: Layers) -> Corners {
        let key = |cube: &Cubies| known.narrow(keys::layers(cube));
        let layers = Listed::new(moves, mirrors, known.count(), key);
        let mut starts = [0; 128];
        for cube in examples(moves, Layers::Known.count(), keys::layers) {
            starts[keys::layers(&cube)] = (layers.number(key(&cube)) * TWISTS) as u32;
        }
        Corners { twists: Listed::new(moves, mirrors, TWISTS, keys::twist), layers, starts }
    }

    /// The state that has these keys.
    #[inline(always)]
    pub(in crate::methods) fn state(&self, layers: usize, twist: usize) -> usize {
        self.starts[layers & 0x7f] as usize + twist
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
pub(in crate::methods) struct Edges {
    pub(in crate::methods) slices: Listed,
    pub(in crate::methods) flips: Listed,
    flip_bits: usize,
    /// The images of each slice state with no edge flipped. A symmetry that swaps the R and F
    /// axes flips the edges that have strayed into or out of the slice.
    unflipped: Vec<[u32; MOST_MIRRORS]>,
}

impl Edges {
    /// Twelve slots hold the four slice edges in so many ways.
    const SLICES: usize = 495;

    /// Only 0, 10 and all 11 flip bits make a pattern.
    pub(in crate::methods) fn new(moves: &MoveSet, mirrors: &[Mirror], flip_bits: usize) -> Edges {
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
    pub(in crate::methods) fn image(&self, slice: usize, flip: usize, mirror: usize) -> usize {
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
