//! The two pattern databases of the optimal search, in the sizes on offer.

use super::views::Views;
use crate::methods::MethodError;
use crate::methods::cubies::Mirror;
use crate::methods::move_set::MoveSet;
use crate::methods::patterns::axis::{Corners, Edges, Layers};
use crate::methods::patterns::store::Store;
use crate::methods::patterns::{Database, Spec};

/// One pattern of the kind that turns of U and D leave solved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) spec: Spec,
    layers: Layers,
    flip_bits: usize,
}

const fn large(name: &'static str, layers: Layers, flip_bits: usize, depth: u8) -> Pattern {
    Pattern { spec: Spec { name, depth, stored: true }, layers, flip_bits }
}

/// The large tables, each with the megabytes that the process needs while it builds it.
///
/// Nearly every node is cut off at one level of the tree. So a table spends one bit on each state:
/// whether it is within the depth that tells most at that level.
pub(super) const LARGE: [(usize, Pattern); 4] = [
    (80, large("optimal-21mb", Layers::Ignored, 11, 9)),
    (650, large("optimal-315mb", Layers::Grouped, 10, 10)),
    (1000, large("optimal-630mb", Layers::Grouped, 11, 10)),
    (1700, large("optimal-1260mb", Layers::Known, 11, 10)),
];

/// Exact distances, for the few nodes that pass that level.
pub(super) const SMALL: Pattern = Pattern {
    spec: Spec { name: "optimal-small", depth: 8, stored: false },
    layers: Layers::Known,
    flip_bits: 0,
};

/// The largest table that fits.
pub(super) fn fitting(megabytes: usize) -> Pattern {
    LARGE.iter().rfind(|size| size.0 <= megabytes).unwrap_or(&LARGE[0]).1
}

pub(super) struct Table<const BITS: usize> {
    corners: Corners,
    edges: Edges,
    pub(super) database: Database<BITS>,
}

impl<const BITS: usize> Table<BITS> {
    pub(super) fn open(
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

    /// The cell of one view, already on its way from memory.
    #[inline(always)]
    pub(super) fn cell(&self, views: &Views, view: usize) -> usize {
        let [layers, twist, slice, flip] = views.keys(view);
        let column = |mirror| self.edges.image(self.edges.slices.number(slice), flip, mirror);
        let cell = self.database.cell(self.corners.state(layers, twist), column);
        self.database.prefetch(cell);
        cell
    }
}
