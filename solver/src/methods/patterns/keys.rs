//! Single features of a cube as numbers. Each is 0 on a solved cube.
//!
//! Most are made of one term for each piece, so that a search can update them piece by piece.

use std::ops::Range;

use crate::methods::cubies::{CORNERS, Cubie, Cubies, EDGES, SLICE_EDGES};

pub(in crate::methods) const TWISTS: usize = 2187;
pub(in crate::methods) const FLIP_BITS: usize = 11;

/// The twists of seven corners, which decide the eighth's, in base 3.
#[inline(always)]
pub(in crate::methods) fn twist(cube: &Cubies) -> usize {
    cube.pieces(CORNERS).map(twist_term).sum()
}

#[inline(always)]
pub(in crate::methods) fn twist_term(corner: Cubie) -> usize {
    [1, 3, 9, 27, 81, 243, 729, 0][corner.slot] * corner.twist
}

/// Which of seven corners are in the wrong one of the U and D layers.
pub(in crate::methods) fn layers(cube: &Cubies) -> usize {
    cube.pieces(CORNERS).map(layers_term).sum()
}

pub(in crate::methods) fn layers_term(corner: Cubie) -> usize {
    usize::from(corner.slot / 4 != corner.home / 4) << corner.slot & 0x7f
}

/// The flips of eleven edges, which decide the twelfth's.
///
/// The top bit is the eleventh edge's flip, and the others say which edges differ from it. So
/// without its top bit the key is still a pattern: the flips, give or take flipping all twelve.
#[inline(always)]
pub(in crate::methods) fn flip(cube: &Cubies) -> usize {
    cube.pieces(EDGES).fold(0, |key, edge| key ^ flip_term(edge))
}

#[inline(always)]
pub(in crate::methods) fn flip_term(edge: Cubie) -> usize {
    match edge.slot - EDGES.start {
        10 => edge.twist * 0x7ff,
        11 => 0,
        bit => edge.twist << bit,
    }
}

/// Which of eleven edges are in the slice and belong outside it, or the reverse.
#[inline(always)]
pub(in crate::methods) fn slice(cube: &Cubies) -> usize {
    cube.pieces(EDGES).map(slice_term).sum()
}

#[inline(always)]
pub(in crate::methods) fn slice_term(edge: Cubie) -> usize {
    let strayed = SLICE_EDGES.contains(&edge.slot) != SLICE_EDGES.contains(&edge.home);
    usize::from(strayed) << (edge.slot - EDGES.start) & 0x7ff
}

/// The rank of the order of up to eight pieces that fill `slots` among themselves.
///
/// This is their Lehmer code, in linear time: one word keeps, for every piece, how many smaller
/// ones are still to come, and one subtraction updates them all.
#[inline(always)]
pub(in crate::methods) fn order(cube: &Cubies, slots: Range<usize>) -> usize {
    let mut smaller: u64 = 0x7654_3210;
    cube.pieces(slots.clone()).fold(0, |rank, piece| {
        let shift = 4 * ((piece.home - slots.start) & 7);
        let digit = (smaller >> shift & 7) as usize;
        smaller = smaller.wrapping_sub(0x1111_1110 << shift);
        rank * (slots.end - piece.slot) + digit
    })
}
