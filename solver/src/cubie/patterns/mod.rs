//! Pattern databases: how many moves it takes to solve a part of the cube, for each state of it.
//!
//! A pattern is a pair of [coordinates](coordinate). The first picks a row and the second a
//! column. Symmetric states are equally far from solved, so up to 16 of them share a row.

pub(crate) mod axis;
pub(crate) mod coordinate;
mod generate;
pub(crate) mod keys;
mod orders;
mod small;

use memmap2::Mmap;

use super::cpu;
use super::move_set::MoveSet;
use crate::SolveError;
use crate::store::Store;
use coordinate::{Classes, Coordinate};
pub(crate) use generate::Generator;
pub(crate) use orders::OrderTable;
use small::Small;

/// What a database holds, and what its file is called. A cell has `BITS` bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PatternSpec<const BITS: usize> {
    pub(crate) name: &'static str,
    /// Every greater distance counts as one more than this.
    pub(crate) depth: u8,
    /// Whether it takes long enough to build to be worth keeping on disk.
    pub(crate) stored: bool,
}

/// A state's place in a database, as against the value of one of its coordinates.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell(pub(crate) usize);

/// A distance for each cell, in four bits; or in one bit, whether it is within the depth.
pub(crate) struct Database<const BITS: usize> {
    classes: Classes,
    cells_per_row: usize,
    depth: u8,
    /// Each cell holds `depth + 1 - distance`, cut off at 0 and at what fits.
    cells: Mmap,
}

impl<const BITS: usize> Database<BITS> {
    /// Reads the database if it is stored, and else makes it. Both coordinates must have been made from `moves`.
    pub(crate) fn open(
        spec: PatternSpec<BITS>,
        moves: &MoveSet,
        rows: &impl Coordinate,
        columns: &impl Coordinate,
        store: &mut Store,
    ) -> Result<Self, SolveError> {
        let classes = Classes::new(rows);
        let cells_per_row = cells_per_row(columns);
        let cells = if spec.stored {
            store.map(spec.name, classes.len() * cells_per_row * BITS / 8)?
        } else if cells_per_row == Small::MAX_COLUMNS {
            store.in_memory(&Small::new(spec, moves, (rows, &classes), columns))?
        } else {
            store.in_memory(&Generator::new(spec, moves, rows, columns))?
        };
        Ok(Database { classes, cells_per_row, depth: spec.depth, cells })
    }

    /// The cell of a state, given its row coordinate and its column in any symmetry.
    #[inline(always)]
    pub(crate) fn cell(&self, row: usize, column: impl FnOnce(usize) -> usize) -> Cell {
        let (class, symmetry) = self.classes.of(row);
        Cell(class * self.cells_per_row + column(symmetry))
    }

    /// Asks memory for cells that are about to be read.
    ///
    /// A request holds up the processor until its page is found. With no other work between them,
    /// several times as many requests wait together.
    #[inline(always)]
    pub(crate) fn prefetch(&self, cells: impl IntoIterator<Item = Cell>) {
        cells.into_iter().for_each(|Cell(cell)| cpu::prefetch(&self.cells, cell / (8 / BITS)));
    }

    /// Whether so many moves may be enough.
    #[inline(always)]
    pub(crate) fn is_within(&self, Cell(cell): Cell, moves: u8) -> bool {
        read::<BITS>(&self.cells, cell)
            >= (self.depth + 1).saturating_sub(moves).min((1 << BITS) - 1)
    }

    /// With more moves than this, every state is within reach for all that the database knows.
    pub(crate) fn depth(&self) -> u8 {
        self.depth
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cells.len()
    }
}

impl Database<4> {
    /// The least number of moves that the state can need.
    #[inline(always)]
    pub(crate) fn distance(&self, Cell(cell): Cell) -> u8 {
        (self.depth + 1).saturating_sub(read::<4>(&self.cells, cell))
    }

    /// How many states lie at each distance, symmetric states included.
    #[cfg(test)]
    pub(crate) fn census(&self, rows: &impl Coordinate) -> Vec<u64> {
        let mut images = vec![0; self.classes.len()];
        (0..rows.count()).for_each(|row| images[self.classes.of(row).0] += 1);
        let mut counts = vec![0; usize::from(self.depth) + 2];
        for (class, images) in images.into_iter().enumerate() {
            let cells = class * self.cells_per_row..(class + 1) * self.cells_per_row;
            for cell in cells.filter(|&cell| read::<4>(&self.cells, cell) != 0) {
                counts[usize::from(self.distance(Cell(cell)))] += images;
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
