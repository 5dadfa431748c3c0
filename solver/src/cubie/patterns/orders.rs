//! The move table of the 8! orders of eight pieces, which every start of a search has to make.
//!
//! Only a few of its columns are worked out on cubes. The rest are products or images of those,
//! which holds for orders, though not for edge flips.

use std::ops::Range;

use cube::Symmetry;

use super::coordinate::MoveTable;
use super::keys;
use crate::cubie::model::Cubies;
use crate::cubie::move_set::MoveSet;

impl MoveTable {
    /// Every order of the pieces in the slots from `START` to `END`, which `moves` keep together.
    pub(crate) fn of_orders<const START: usize, const END: usize>(moves: &MoveSet) -> MoveTable {
        let key = |cube: &Cubies| keys::order(cube, START..END) as u16;
        let mut examples = Vec::with_capacity((1..=END - START).product());
        list_orders(Cubies::SOLVED, START..END, &mut examples);

        let conjugations = moves.conjugations();
        let symmetries: Vec<Symmetry> = conjugations.iter().map(|by| by.symmetry).collect();
        let conjugates = symmetry_columns(&symmetries, examples.len(), |at| {
            examples.iter().map(|cube| key(&conjugations[at].image(cube))).collect()
        });
        let mut turned: Vec<Column> = Vec::new();
        for (&turn, effect) in moves.moves.iter().zip(&moves.effects) {
            let as_image = moves.moves.iter().zip(&turned).find_map(|(&earlier, column)| {
                let at = symmetries.iter().position(|by| by.transform(earlier) == turn)?;
                let back = symmetries.iter().position(|&by| by == symmetries[at].inverse())?;
                Some(then(&then(&conjugates[back], column), &conjugates[at]))
            });
            let on_cubes = || examples.iter().map(|cube| key(&cube.then(effect))).collect();
            turned.push(as_image.unwrap_or_else(on_cubes));
        }
        let numbers = conjugates[0].clone();
        MoveTable { symmetries, numbers, turned: rows(&turned), conjugates: rows(&conjugates) }
    }
}

/// What one move or symmetry makes of every state.
type Column = Vec<u16>;

fn then(first: &Column, next: &Column) -> Column {
    first.iter().map(|&state| next[usize::from(state)]).collect()
}

fn rows<const WIDTH: usize>(columns: &[Column]) -> Vec<[u16; WIDTH]> {
    let row = |state: usize| {
        let mut row = [0; WIDTH];
        row.iter_mut().zip(columns).for_each(|(cell, column)| *cell = column[state]);
        row
    };
    (0..columns[0].len()).map(row).collect()
}

/// A column for each of a group of symmetries, of which the first is the identity.
fn symmetry_columns(
    symmetries: &[Symmetry],
    count: usize,
    on_cubes: impl Fn(usize) -> Column,
) -> Vec<Column> {
    let mut known = vec![(0, Column::from_iter((0..count).map(|state| state as u16)))];
    let is_new = |known: &[(usize, Column)], at: &usize| known.iter().all(|it| it.0 != *at);
    while let Some(missing) = (0..symmetries.len()).find(|at| is_new(&known, at)) {
        let mut pairs = known.iter().flat_map(|first| known.iter().map(move |next| (first, next)));
        let as_product = pairs.find_map(|(first, next)| {
            let product = symmetries[first.0].then(symmetries[next.0]);
            let at = symmetries.iter().position(|&it| it == product);
            Some((at.filter(|at| is_new(&known, at))?, then(&first.1, &next.1)))
        });
        known.push(as_product.unwrap_or_else(|| (missing, on_cubes(missing))));
    }
    known.sort_by_key(|it| it.0);
    known.into_iter().map(|it| it.1).collect()
}

/// Lists the orders of the pieces in `slots`, which are now sorted, by rising [`keys::order`].
fn list_orders(mut cube: Cubies, slots: Range<usize>, into: &mut Vec<Cubies>) {
    if slots.len() == 1 {
        return into.push(cube);
    }
    for other in slots.clone() {
        cube.swap(slots.start, other);
        list_orders(cube, slots.start + 1..slots.end, into);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cubie::patterns::coordinate::{Coordinate, examples};

    #[test]
    fn every_column_is_what_its_move_or_symmetry_does_to_the_cubes() {
        let (moves, key) = (MoveSet::all(), |cube: &Cubies| keys::order(cube, 0..8));
        let conjugations = moves.conjugations();
        let table = MoveTable::of_orders::<0, 8>(&moves);
        for (state, cube) in examples(&moves, 40_320, key).iter().enumerate() {
            for (index, effect) in moves.effects.iter().enumerate() {
                assert_eq!(table.turn(state, index), key(&cube.then(effect)));
            }
            for (at, by) in conjugations.iter().enumerate() {
                assert_eq!(table.conjugate(state, at), key(&by.image(cube)));
            }
        }
    }
}
