//! Six views of one cube: along each axis, and the same of its inverse.
//!
//! Each view gives its own lookup in the one table. Their keys are sums of one term for each
//! piece, so a move updates all six with eight vector additions.

use std::array;

use crate::methods::cubies::{CODES, CORNERS, Cubie, Cubies, EDGES, SLOTS, axes};
use crate::methods::move_set::MoveSet;
use crate::methods::patterns::axis::Table;
use crate::methods::patterns::keys;

/// Views 0 to 2 are of the cube, and these three of its inverse.
pub(super) const INVERSE: usize = 4;

/// Two 16-bit keys for each view. Lanes 3 and 7 are idle.
type Lanes = [u32; 8];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Views {
    /// Layers and twists, joined by addition.
    corners: Lanes,
    /// Slice and flips, joined by exclusive or.
    edges: Lanes,
}

impl Views {
    /// The cell of one view.
    #[inline(always)]
    pub(super) fn cell<const BITS: usize>(&self, view: usize, table: &Table<BITS>) -> usize {
        let (corners, edges) = (self.corners[view % 8] as usize, self.edges[view % 8] as usize);
        table.cell(table.orientation(corners & 0xffff, edges & 0xffff, edges >> 16), corners >> 16)
    }

    /// The views of the inverse cube.
    #[inline(always)]
    pub(super) fn inverse(&self) -> Views {
        let swap = |lanes: &Lanes| array::from_fn(|lane| lanes[lane ^ INVERSE]);
        Views { corners: swap(&self.corners), edges: swap(&self.edges) }
    }
}

/// What one move adds to the views for the piece in one slot.
#[derive(Clone)]
#[repr(align(32))]
struct Change {
    by_code: [Lanes; CODES],
    slot: usize,
}

/// Reads views off cubes, and moves them.
pub(super) struct Viewer {
    terms: Vec<[Lanes; CODES]>,
    /// For each step: the four corners that it moves, then the four edges.
    changes: Vec<Change>,
}

impl Viewer {
    pub(super) fn new(moves: &MoveSet) -> Viewer {
        let slot_terms = |slot| array::from_fn(|code| terms(Cubie::decode(slot, code)));
        let terms: Vec<[Lanes; CODES]> = (0..SLOTS).map(slot_terms).collect();
        let change = |moved: Cubie| {
            let by_code = array::from_fn(|code| {
                let after = Cubie::decode(moved.home, code).carried(moved);
                let (new, old) = (terms[after.slot][after.code()], terms[moved.home][code]);
                let difference = if moved.is_corner() { u32::wrapping_sub } else { |a, b| a ^ b };
                array::from_fn(|lane| difference(new[lane], old[lane]))
            });
            Change { by_code, slot: moved.home }
        };
        let moved = moves.effects.iter().flat_map(|effect| effect.pieces(0..SLOTS));
        let changes = moved.filter(|piece| !piece.is_solved()).map(change).collect();
        Viewer { terms, changes }
    }

    pub(super) fn views(&self, cube: &Cubies) -> Views {
        let mut views = Views::default();
        CORNERS.for_each(|slot| add(&mut views.corners, &self.terms[slot][cube.code(slot)]));
        EDGES.for_each(|slot| toggle(&mut views.edges, &self.terms[slot][cube.code(slot)]));
        views
    }

    /// The views after a step, given them and the code in each slot before it.
    #[inline(always)]
    pub(super) fn turn(&self, mut views: Views, codes: &[u8; SLOTS], step: usize) -> Views {
        let changes = &self.changes[8 * step..][..8];
        for change in &changes[..4] {
            add(&mut views.corners, &change.by_code[usize::from(codes[change.slot])]);
        }
        for change in &changes[4..] {
            toggle(&mut views.edges, &change.by_code[usize::from(codes[change.slot])]);
        }
        views
    }
}

/// What one piece adds to each view: the keys of a cube that is solved but for its slot.
fn terms(piece: Cubie) -> Lanes {
    let mut lanes = Lanes::default();
    for (axis, symmetry) in axes().into_iter().enumerate() {
        let seen = piece.transformed(symmetry);
        for (lane, seen) in [(axis, seen), (INVERSE + axis, seen.inverse())] {
            let alone = Cubies::from_iter([seen]);
            let corners = keys::layers(&alone) << 16 | keys::twist(&alone);
            lanes[lane] = (corners | keys::slice(&alone) << 16 | keys::flip(&alone)) as u32;
        }
    }
    lanes
}

#[inline(always)]
fn add(sum: &mut Lanes, term: &Lanes) {
    *sum = array::from_fn(|lane| sum[lane].wrapping_add(term[lane]));
}

#[inline(always)]
fn toggle(sum: &mut Lanes, term: &Lanes) {
    *sum = array::from_fn(|lane| sum[lane] ^ term[lane]);
}
