//! Meeting in the middle: a table grown from the solved cube, and a search for a way into it.

use rustc_hash::FxHashMap;

use crate::methods::MethodError;
use crate::methods::cubies::{CORNERS, Cubies};
use crate::methods::move_set::MoveSet;
use crate::methods::patterns::coordinate::{Coordinate, Listed};
use crate::methods::patterns::store::Store;
use crate::methods::patterns::{Database, Spec, keys};
use crate::methods::run::{Run, Stop};
use crate::search::{Space, TooFar};

pub(super) struct Meeting {
    /// Every cube within `depth` moves of solved, and its distance.
    table: FxHashMap<Cubies, u8>,
    depth: u8,
    /// A cheaper test comes first: a cube is no nearer to solved than its corners are.
    corners: Database<4>,
    orders: Listed,
    twists: Listed,
    effects: Vec<Cubies>,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    cube: Cubies,
    order: u16,
    twist: u16,
}

impl Meeting {
    pub(super) fn new(
        moves: &MoveSet,
        depth: u8,
        store: &mut Store,
    ) -> Result<Meeting, MethodError> {
        let mut table = FxHashMap::from_iter([(Cubies::SOLVED, 0)]);
        let mut layer = vec![Cubies::SOLVED];
        for distance in 1..=depth {
            let turned = layer.iter().flat_map(|cube| moves.effects.iter().map(|by| cube.then(by)));
            let is_new = |cube: &Cubies| {
                let known = table.len();
                table.entry(*cube).or_insert(distance);
                table.len() > known
            };
            layer = turned.filter(is_new).collect();
        }

        let mirrors = moves.mirrors();
        let orders = Listed::new(moves, &mirrors, 40_320, |cube| keys::order(cube, CORNERS));
        let twists = Listed::new(moves, &mirrors, keys::TWISTS, keys::twist);
        let spec = Spec { name: "corners", depth: depth + 3, stored: false };
        let corners = Database::open(spec, moves, &orders, &twists, store)?;
        Ok(Meeting { table, depth, corners, orders, twists, effects: moves.effects.clone() })
    }

    /// A whole solution whose first `length` moves lead into the table.
    pub(super) fn search(
        &self,
        moves: &MoveSet,
        &cube: &Cubies,
        length: usize,
        run: &mut Run,
    ) -> Result<Option<Vec<u8>>, Stop> {
        let start = Node {
            cube,
            order: keys::order(&cube, CORNERS) as u16,
            twist: keys::twist(&cube) as u16,
        };
        run.walk(self, &moves.order, &start, length, |path, node, run| {
            run.lookups += 1;
            Ok(self.way_home(node.cube).map(|rest| [path, &rest].concat()))
        })
    }

    fn way_home(&self, mut cube: Cubies) -> Option<Vec<u8>> {
        let distance = *self.table.get(&cube)?;
        let step_to = |nearer: u8| {
            let step = self
                .effects
                .iter()
                .position(|by| self.table.get(&cube.then(by)) == Some(&nearer))?;
            cube = cube.then(&self.effects[step]);
            Some(step as u8)
        };
        (0..distance).rev().map(step_to).collect()
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.capacity() * size_of::<(Cubies, u8)>() + self.corners.bytes()
    }
}

impl Space for Meeting {
    type Node = Node;

    #[inline]
    fn advance(&self, node: &Node, step: usize, left: u8) -> Result<Node, TooFar> {
        let order = self.orders.turn(node.order.into(), step);
        let twist = self.twists.turn(node.twist.into(), step);
        let cell = self.corners.cell(order, |at| self.twists.mirror(twist, at));
        match self.corners.distance(cell).saturating_sub(left + self.depth) {
            0 => Ok(Node {
                cube: node.cube.then(&self.effects[step]),
                order: order as u16,
                twist: twist as u16,
            }),
            1 => Err(TooFar::Move),
            _ => Err(TooFar::Layers),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_tables_have_korfs_counts() {
        let meeting =
            Meeting::new(&MoveSet::all(), 4, &mut Store::new("".as_ref(), &mut |_| true)).unwrap();
        let cubes = |distance| meeting.table.values().filter(|&&at| at == distance).count();
        assert_eq!([0, 1, 2, 3, 4].map(cubes), [1, 18, 243, 3240, 43_239]);
        let corners = [1, 18, 243, 2874, 28_000, 205_416, 1_168_516, 5_402_628];
        assert_eq!(meeting.corners.census(&meeting.orders), corners);
    }
}
