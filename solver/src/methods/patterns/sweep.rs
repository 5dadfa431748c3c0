//! Fills a pattern database by breadth-first search.
//!
//! Each row pulls its next layer from the last layers of its neighbours. So a thread writes only
//! to a row of its own, which stays in its cache, and the bytes do not depend on the threads.

use rayon::prelude::*;

use super::coordinate::{Classes, Coordinate};
use super::store::{Building, Store};
use super::{Spec, read};
use crate::methods::MethodError;
use crate::methods::move_set::{MoveSet, bits};

/// How often a layer reports its progress.
const REPORTS_PER_LAYER: usize = 16;

/// The columns that one row reached last. They come in runs of 65,536, to fit in 16 bits.
type Frontier = Vec<Box<[u16]>>;
const RUN: usize = 1 << u16::BITS;

pub(super) struct Sweep {
    /// For each row and move: the row that it leads to, and the way back for that row's columns.
    neighbours: Vec<Vec<(usize, usize)>>,
    ways_back: Vec<ColumnMap>,
}

/// A map of columns, as one table for the flip bits and one for the rest.
struct ColumnMap {
    flip_bits: usize,
    high: Vec<u32>,
    low: Vec<u32>,
}

impl ColumnMap {
    fn new(columns: &impl Coordinate, map: impl Fn(usize) -> usize) -> ColumnMap {
        let flip_bits = columns.flip_bits();
        ColumnMap {
            flip_bits,
            high: (0..columns.count() >> flip_bits)
                .map(|high| map(high << flip_bits) as u32)
                .collect(),
            low: (0..1 << flip_bits).map(|low| (map(low) ^ map(0)) as u32).collect(),
        }
    }

    /// Sets the bit of the image of every column in `frontier`.
    fn mark(&self, frontier: &Frontier, reached: &mut [u64]) {
        let low_bits = self.low.len() - 1;
        for (run, columns) in frontier.iter().enumerate() {
            let high = &self.high[(run * RUN) >> self.flip_bits..];
            for column in columns.iter().map(|&column| usize::from(column)) {
                let image = high[column >> self.flip_bits] ^ self.low[column & low_bits];
                reached[image as usize / 64] |= 1 << (image % 64);
            }
        }
    }
}

impl Sweep {
    pub(super) fn new(
        moves: &MoveSet,
        rows: &impl Coordinate,
        classes: &Classes,
        columns: &impl Coordinate,
    ) -> Sweep {
        let symmetries = rows.symmetries();
        let way_back = |way: usize| {
            let (turn, symmetry) =
                (moves.moves[way / symmetries.len()], symmetries[way % symmetries.len()]);
            let step = moves.moves.iter().position(|&back| back == turn.inverse());
            let mirror = symmetries.iter().position(|&back| back == symmetry.inverse());
            let (step, mirror) = step.zip(mirror).expect("every move and symmetry can be undone");
            ColumnMap::new(columns, |column| columns.turn(columns.mirror(column, mirror), step))
        };
        let neighbour = |first, step| {
            let (class, mirror) = classes.of(rows.turn(first, step));
            (class, step * symmetries.len() + mirror)
        };
        let neighbours = |&first| (0..moves.len()).map(|step| neighbour(first, step)).collect();
        Sweep {
            neighbours: classes.firsts.iter().map(neighbours).collect(),
            ways_back: (0..moves.len() * symmetries.len()).into_par_iter().map(way_back).collect(),
        }
    }

    /// Fills `cells`, which must be zero.
    pub(super) fn fill<const BITS: usize>(
        &self,
        cells: &mut [u8],
        spec: Spec,
        store: &mut Store,
    ) -> Result<(), MethodError> {
        let rows = self.neighbours.len();
        let (row_bytes, batch) = (cells.len() / rows, rows.div_ceil(REPORTS_PER_LAYER));
        let value = |distance: u8| (spec.depth + 1 - distance).min((1 << BITS) - 1);
        cells[0] = value(0);
        let mut frontiers = vec![Frontier::new(); rows];
        frontiers[0].push(Box::new([0]));

        // Each layer takes about three times as long as the one before.
        let effort = |distance: u8| 3u64.pow(distance.into());
        let total = (1..=spec.depth).map(effort).sum::<u64>() * rows as u64;
        let mut done = 0;
        for distance in 1..=spec.depth {
            let mut next = Vec::with_capacity(rows);
            for cells in cells.chunks_mut(batch * row_bytes) {
                store.report(Building { table: spec.name, done, total })?;
                done += effort(distance) * (cells.len() / row_bytes) as u64;
                let rows = cells.par_chunks_mut(row_bytes).zip(&self.neighbours[next.len()..]);
                next.par_extend(rows.map(|(row, neighbours)| {
                    if neighbours.iter().all(|&(row, _)| frontiers[row].is_empty()) {
                        return Frontier::new();
                    }
                    let mut reached = vec![0; row_bytes / (8 * BITS)];
                    for &(row, way) in neighbours {
                        self.ways_back[way].mark(&frontiers[row], &mut reached);
                    }
                    claim::<BITS>(row, &mut reached, value(distance));
                    if distance < spec.depth { list(&reached) } else { Frontier::new() }
                }));
            }
            frontiers = next;
        }
        Ok(())
    }
}

/// Gives `value` to the reached cells that have none, and strikes the others from `reached`.
fn claim<const BITS: usize>(row: &mut [u8], reached: &mut [u64], value: u8) {
    for (cells, word) in row.chunks_exact_mut(8 * BITS).zip(reached).filter(|pair| *pair.1 != 0) {
        if let Ok(cells) = <&mut [u8; 8]>::try_from(&mut *cells) {
            // With a bit for each cell, all 64 go at once.
            let known = u64::from_le_bytes(*cells);
            *cells = (known | *word).to_le_bytes();
            *word &= !known;
            continue;
        }
        for cell in bits(*word) {
            let known = read::<BITS>(cells, cell) != 0;
            *word ^= u64::from(known) << cell;
            cells[cell * BITS / 8] |= (value * u8::from(!known)) << (cell * BITS % 8);
        }
    }
}

fn list(reached: &[u64]) -> Frontier {
    let mut columns = Vec::new();
    let run = |words: &[u64]| {
        columns.clear();
        for (at, &word) in words.iter().enumerate() {
            columns.extend(bits(word).map(|bit| (64 * at + bit) as u16));
        }
        columns[..].into()
    };
    reached.chunks(RUN / 64).map(run).collect()
}
