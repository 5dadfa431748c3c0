//! The move table of the 8! orders of eight pieces, which every start of a search has to make.
//!
//! Only a few of its columns are worked out on the orders. The rest are products or images of those,
//! which holds for orders, though not for edge flips.

use std::array;
use std::sync::LazyLock;

use cube::Symmetry;

use super::coordinate::Coordinate;
use crate::cubie::model::{Cubie, Cubies};
use crate::cubie::move_set::MoveSet;

const PIECES: usize = 8;
const COUNT: usize = 40_320;
const SOLVED: Order = [0, 1, 2, 3, 4, 5, 6, 7];

/// For each of the eight slots, the one in which its piece belongs.
type Order = [u8; PIECES];

/// Unlike a [`MoveTable`](super::coordinate::MoveTable), it stays in columns: turning them into
/// rows would cost a single solve far more than it saved.
pub(crate) struct OrderTable {
    symmetries: Vec<Symmetry>,
    turned: Vec<Column>,
    conjugates: Vec<Column>,
}

impl OrderTable {
    /// Every order of the pieces in the eight slots from `first`, which `moves` keep together.
    pub(crate) fn new(moves: &MoveSet, first: usize) -> OrderTable {
        static ORDERS: LazyLock<Orders> = LazyLock::new(Orders::new);
        let symmetries = Vec::from_iter(moves.conjugations().iter().map(|by| by.symmetry));
        let conjugates = symmetry_columns(&symmetries, |by| {
            let image = |slot, by| Cubie { slot, home: slot, twist: 0 }.transformed(by).slot;
            let images = |by| array::from_fn(|at| (image(first + at, by) - first) as u8);
            ORDERS.column(images(by.inverse()), images(by))
        });
        let on_orders = |effect: &Cubies| {
            let home = |slot| Cubie::decode(slot, effect.code(slot)).home;
            ORDERS.column(array::from_fn(|at| (home(first + at) - first) as u8), SOLVED)
        };
        let mut turned: Vec<Column> = Vec::new();
        for (&turn, effect) in moves.moves.iter().zip(&moves.effects) {
            let as_image = moves.moves.iter().zip(&turned).find_map(|(&earlier, column)| {
                let at = symmetries.iter().position(|by| by.transform(earlier) == turn)?;
                let back = symmetries.iter().position(|&by| by == symmetries[at].inverse())?;
                Some(then(&then(&conjugates[back], column), &conjugates[at]))
            });
            turned.push(as_image.unwrap_or_else(|| on_orders(effect)));
        }
        OrderTable { symmetries, turned, conjugates }
    }
}

impl Coordinate for OrderTable {
    fn count(&self) -> usize {
        COUNT
    }

    fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    #[inline(always)]
    fn turn(&self, state: usize, index: usize) -> usize {
        self.turned[index][state].into()
    }

    #[inline(always)]
    fn conjugate(&self, state: usize, symmetry: usize) -> usize {
        self.conjugates[symmetry][state].into()
    }
}

/// What one move or symmetry makes of every state.
type Column = Vec<u16>;

fn then(first: &Column, next: &Column) -> Column {
    first.iter().map(|&state| next[usize::from(state)]).collect()
}

/// Every order, and the way back from one to its state.
struct Orders {
    all: Vec<Order>,
    /// A state is the sum of one term for the first four pieces and one for the rest.
    terms: [[u16; 1 << 12]; 2],
}

impl Orders {
    fn new() -> Orders {
        let (mut all, mut terms) = (Vec::with_capacity(COUNT), [[0; 1 << 12]; 2]);
        list_orders(SOLVED, 0, &mut all);
        for (state, order) in (0..).zip(&all) {
            let [head, tail] = halves(|slot| order[slot]);
            (terms[0][head], terms[1][tail]) = (state - state % 24, state % 24);
        }
        Orders { all, terms }
    }

    /// Each slot takes the piece from its slot among `sources`, under that piece's name in `names`.
    fn column(&self, sources: Order, names: Order) -> Column {
        let look_up = |order: &Order, at: u8| order[usize::from(at) % PIECES];
        let state = |order| {
            let [head, tail] = halves(|slot| look_up(&names, look_up(order, sources[slot])));
            self.terms[0][head] + self.terms[1][tail]
        };
        self.all.iter().map(state).collect()
    }
}

/// The first four pieces and the last four, in three bits each.
#[inline(always)]
fn halves(piece: impl Fn(usize) -> u8) -> [usize; 2] {
    let half = |first| (first..first + 4).fold(0, |key, slot| 8 * key + usize::from(piece(slot)));
    [half(0), half(4)]
}

/// A column for each of a group of symmetries, of which the first is the identity.
fn symmetry_columns(
    symmetries: &[Symmetry],
    on_orders: impl Fn(Symmetry) -> Column,
) -> Vec<Column> {
    let mut known = vec![(0, Column::from_iter(0..COUNT as u16))];
    let is_new = |known: &[(usize, Column)], at: &usize| known.iter().all(|it| it.0 != *at);
    while let Some(missing) = (0..symmetries.len()).find(|at| is_new(&known, at)) {
        let mut pairs = known.iter().flat_map(|first| known.iter().map(move |next| (first, next)));
        let as_product = pairs.find_map(|(first, next)| {
            let product = symmetries[first.0].then(symmetries[next.0]);
            let at = symmetries.iter().position(|&it| it == product);
            Some((at.filter(|at| is_new(&known, at))?, then(&first.1, &next.1)))
        });
        known.push(as_product.unwrap_or_else(|| (missing, on_orders(symmetries[missing]))));
    }
    known.sort_by_key(|it| it.0);
    known.into_iter().map(|it| it.1).collect()
}

/// Lists the orders of the slots from `first`, which are now sorted, by rising [`order`](super::keys::order).
fn list_orders(mut order: Order, first: usize, into: &mut Vec<Order>) {
    if first == PIECES - 1 {
        return into.push(order);
    }
    for other in first..PIECES {
        order.swap(first, other);
        list_orders(order, first + 1, into);
    }
}

#[cfg(test)]
mod tests {
    use cube::Face;

    use super::*;
    use crate::cubie::model::{CORNERS, UP_DOWN_EDGES};
    use crate::cubie::patterns::coordinate::examples;
    use crate::cubie::patterns::keys;

    #[test]
    fn every_column_is_what_its_move_or_symmetry_does_to_the_cubes() {
        let second_phase = MoveSet::of(|turn| turn.face.axis() == Face::U || turn.quarters == 2);
        for (moves, slots) in [(MoveSet::all(), CORNERS), (second_phase, UP_DOWN_EDGES)] {
            let key = |cube: &Cubies| keys::order(cube, slots.clone());
            let (table, conjugations) =
                (OrderTable::new(&moves, slots.start), moves.conjugations());
            for (state, cube) in examples(&moves, COUNT, key).iter().enumerate() {
                for (index, effect) in moves.effects.iter().enumerate() {
                    assert_eq!(table.turn(state, index), key(&cube.then(effect)));
                }
                for (at, by) in conjugations.iter().enumerate() {
                    assert_eq!(table.conjugate(state, at), key(&by.image(cube)));
                }
            }
        }
    }
}
