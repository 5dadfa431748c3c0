//! Pattern databases: how many moves it takes to solve a part of the cube, for each state of it.
//!
//! A pattern is a pair of [coordinates](coordinate). The first picks a row and the second a
//! column. Mirror images are equally far from solved, so up to 16 of them share a row.

pub(super) mod axis;
pub(super) mod coordinate;
pub(super) mod keys;
pub(super) mod store;
mod sweep;

use memmap2::Mmap;

use super::move_set::MoveSet;
use super::{MethodError, cpu};
use coordinate::{Classes, Coordinate};
use store::Store;
use sweep::Sweep;

/// What a database holds, and what its file is called.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spec {
    pub(super) name: &'static str,
    /// Every greater distance counts as one more than this.
    pub(super) depth: u8,
    /// Whether it takes long enough to build to be worth keeping on disk.
    pub(super) stored: bool,
}

/// A distance for each cell, in four bits; or in one bit, whether it is within the depth.
pub(super) struct Database<const BITS: usize> {
    classes: Classes,
    cells_per_row: usize,
    depth: u8,
    /// Each cell holds `depth + 1 - distance`, cut off at 0 and at what fits.
    cells: Mmap,
}

impl<const BITS: usize> Database<BITS> {
    /// Loads the database, or builds it. Both coordinates must have been made from `moves`.
    pub(super) fn open(
        spec: Spec,
        moves: &MoveSet,
        rows: &impl Coordinate,
        columns: &impl Coordinate,
        store: &mut Store,
    ) -> Result<Self, MethodError> {
        let classes = Classes::new(rows);
        let cells_per_row = cells_per_row(columns);
        let cells =
            store.cells(spec, classes.len() * cells_per_row * BITS / 8, |report, output| {
                Sweep::new(spec, moves, rows, &classes, columns).run::<BITS>(report, output)
            })?;
        Ok(Database { classes, cells_per_row, depth: spec.depth, cells })
    }

    /// The cell of a state, given its row coordinate and its column in any mirror.
    #[inline(always)]
    pub(super) fn cell(&self, row: usize, column: impl FnOnce(usize) -> usize) -> usize {
        let (class, mirror) = self.classes.of(row);
        class * self.cells_per_row + column(mirror)
    }

    /// Asks memory for cells that are about to be read.
    ///
    /// A request holds up the processor until its page is found. With no other work between them,
    /// several times as many requests wait together.
    #[inline(always)]
    pub(super) fn prefetch(&self, cells: impl IntoIterator<Item = usize>) {
        cells.into_iter().for_each(|cell| cpu::prefetch(&self.cells, cell / (8 / BITS)));
    }

    /// Whether so many moves may be enough.
    #[inline(always)]
    pub(super) fn is_within(&self, cell: usize, moves: u8) -> bool {
        read::<BITS>(&self.cells, cell)
            >= (self.depth + 1).saturating_sub(moves).min((1 << BITS) - 1)
    }

    /// With more moves than this, every state is within reach for all that the database knows.
    pub(super) fn depth(&self) -> u8 {
        self.depth
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.len()
    }
}

impl Database<4> {
    /// The least number of moves that the state can need.
    #[inline(always)]
    pub(super) fn distance(&self, cell: usize) -> u8 {
        (self.depth + 1).saturating_sub(read::<4>(&self.cells, cell))
    }

    /// How many states lie at each distance, mirror images included.
    #[cfg(test)]
    pub(super) fn census(&self, rows: &impl Coordinate) -> Vec<u64> {
        let mut images = vec![0; self.classes.len()];
        (0..rows.count()).for_each(|row| images[self.classes.of(row).0] += 1);
        let mut counts = vec![0; usize::from(self.depth) + 2];
        for (class, images) in images.into_iter().enumerate() {
            let cells = class * self.cells_per_row..(class + 1) * self.cells_per_row;
            for cell in cells.filter(|&cell| read::<4>(&self.cells, cell) != 0) {
                counts[usize::from(self.distance(cell))] += images;
            }
        }
        counts.pop();
        counts
    }
}

/// A row is a whole number of words.
fn cells_per_row(columns: &impl Coordinate) -> usize {
    columns.count().next_multiple_of(64)
}

#[inline(always)]
fn read<const BITS: usize>(cells: &[u8], cell: usize) -> u8 {
    cells[cell / (8 / BITS)] >> (cell % (8 / BITS) * BITS) & ((1 << BITS) - 1)
}
