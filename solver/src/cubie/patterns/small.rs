//! Fills a database of short rows cell by cell. [`Generator`](super::Generator) would spend most
//! of its time on the rows themselves, and this kind is made at every start.

use super::PatternSpec;
use super::coordinate::{Classes, Coordinate};
use crate::SolveError;
use crate::cubie::move_set::MoveSet;
use crate::store::binary::{Generate, Output, Report};

/// The cells, already made.
pub(super) struct Small(Vec<u8>);

impl Small {
    pub(super) const MAX_COLUMNS: usize = 64;

    pub(super) fn new<const BITS: usize>(
        spec: PatternSpec<BITS>,
        moves: &MoveSet,
        (rows, classes): (&impl Coordinate, &Classes),
        columns: &impl Coordinate,
    ) -> Small {
        // A row that is its own image holds each state under several columns.
        let own_symmetries = |&first: &usize| -> Vec<usize> {
            (1..rows.symmetries().len()).filter(|&at| rows.conjugate(first, at) == first).collect()
        };
        let own_symmetries: Vec<_> = classes.representatives.iter().map(own_symmetries).collect();
        let neighbours = |&first: &usize| -> Vec<(usize, usize)> {
            (0..moves.len()).map(|index| classes.of(rows.turn(first, index))).collect()
        };
        let neighbours: Vec<_> = classes.representatives.iter().map(neighbours).collect();
        let mut values = vec![[0; Self::MAX_COLUMNS]; classes.len()];
        values[0][0] = spec.depth + 1;
        let mut layer = vec![(0, 0)];
        for value in (1..=spec.depth).rev() {
            for (class, column) in std::mem::take(&mut layer) {
                for (index, &(class, at)) in neighbours[class].iter().enumerate() {
                    let column = columns.conjugate(columns.turn(column, index), at);
                    if values[class][column] == 0 {
                        values[class][column] = value;
                        for &at in &own_symmetries[class] {
                            values[class][columns.conjugate(column, at)] = value;
                        }
                        layer.push((class, column));
                    }
                }
            }
        }
        let pack = |values: &[u8]| {
            values.iter().rev().fold(0, |byte, &value| byte << BITS | value.min((1 << BITS) - 1))
        };
        Small(values.as_flattened().chunks(8 / BITS).map(pack).collect())
    }
}

impl Generate for Small {
    fn bytes(&self) -> usize {
        self.0.len()
    }

    fn run(&self, _: Report, output: Output) -> Result<(), SolveError> {
        output(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use cube::Face;

    use super::*;
    use crate::cubie::model::{CORNERS, SLICE_EDGES};
    use crate::cubie::patterns::coordinate::MoveTable;
    use crate::cubie::patterns::{Generator, OrderTable, keys};
    use crate::store::Store;

    #[test]
    fn the_cells_are_those_of_the_generator_of_large_databases() {
        let moves = MoveSet::of(|turn| turn.face.axis() == Face::U || turn.quarters == 2);
        let rows = OrderTable::new(&moves, CORNERS.start);
        let columns = MoveTable::new(&moves, 24, |cube| keys::order(cube, SLICE_EDGES));
        let spec = PatternSpec::<4> { name: "", depth: 11, stored: false };
        let large = Generator::new(spec, &moves, &rows, &columns);
        let cells = Store::new("".as_ref(), &mut ()).in_memory(&large).unwrap();
        assert!(*cells == Small::new(spec, &moves, (&rows, &Classes::new(&rows)), &columns).0);
    }
}
