//! The first phase: every way to orient all pieces and gather the slice edges, shortest first.
//!
//! The search waits on memory, not on arithmetic. So it goes down the tree with a few dozen nodes
//! abreast, and asks for all their children's table cells before it reads any.

use cube::Move;

use super::{View, keeps_orientation};
use crate::methods::MethodError;
use crate::methods::cpu::Cpu;
use crate::methods::cubies::{Cubies, Mirror};
use crate::methods::move_set::{MOST_MOVES, MoveSet, Trail, bits};
use crate::methods::patterns::axis::{Corners, Edges, Layers};
use crate::methods::patterns::coordinate::Coordinate;
use crate::methods::patterns::keys::{self, FLIP_BITS};
use crate::methods::patterns::store::Store;
use crate::methods::patterns::{Database, Spec};
use crate::search::Steps;

/// Twists, flips and the slice: the whole phase.
pub(super) const TABLE: Spec = Spec { name: "two-phase-1", depth: 9, stored: true };

/// How many nodes are expanded together.
pub(super) const ABREAST: usize = 16;

pub(super) const MOST_PRE_MOVES: usize = 3;

pub(super) struct FirstPhase {
    corners: Corners,
    edges: Edges,
    table: Database<4>,
    /// The quarter turns of the sides. The phase ends with one, or it would have ended earlier.
    last_steps: Steps,
    /// The pre-moves of each length, from 0.
    pub(super) pre_moves: Vec<Vec<PreMoves>>,
}

/// Moves that are put before the scramble, and so come last in the solution.
///
/// Like the phase's last move, their first is a quarter turn of a side. Its two directions are a
/// half turn apart, which the first phase cannot see, so one search serves both.
pub(super) struct PreMoves {
    pub(super) moves: Vec<Move>,
    effect: Cubies,
    /// What turns the first move the other way.
    pub(super) half_turn: Option<Cubies>,
}

impl FirstPhase {
    pub(super) fn new(
        spec: Spec,
        moves: &MoveSet,
        mirrors: &[Mirror],
        store: &mut Store,
    ) -> Result<FirstPhase, MethodError> {
        let corners = Corners::new(moves, mirrors, Layers::Ignored);
        let edges = Edges::new(moves, mirrors, FLIP_BITS);
        Ok(FirstPhase {
            table: Database::open(spec, moves, &corners, &edges, store)?,
            last_steps: moves.steps(|turn| !keeps_orientation(turn)),
            pre_moves: pre_moves(moves),
            corners,
            edges,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Lists each view after each of `pre_moves`, if it can end the phase in `left` moves.
    #[inline(always)]
    pub(super) fn roots<'a>(
        &self,
        cpu: Cpu,
        views: &[View],
        pre_moves: &'a [PreMoves],
        left: u8,
        into: &mut Vec<Node<'a>>,
    ) {
        let mut cells = Vec::with_capacity(pre_moves.len() * views.len());
        for pre_moves in pre_moves {
            for view in views {
                cells.push(self.cell(self.state(&cpu.then(&pre_moves.effect, &view.cube))));
            }
        }
        for (at, &cell) in cells.iter().enumerate() {
            if self.table.is_within(cell, left) {
                let (pre_moves, view) = (&pre_moves[at / views.len()], at % views.len());
                let cube = cpu.then(&pre_moves.effect, &views[view].cube);
                let (state, next) = (self.state(&cube), (1 << MOST_MOVES) - 1);
                into.push(Node {
                    cube,
                    view: view as u8,
                    pre_moves,
                    path: Trail::EMPTY,
                    state,
                    next,
                });
            }
        }
    }

    /// Lists the children that can end the phase in `left` more moves, and counts all children.
    #[inline(always)]
    pub(super) fn expand<'a>(
        &self,
        cpu: Cpu,
        moves: &MoveSet,
        parents: &[Node<'a>],
        left: u8,
        into: &mut Vec<Node<'a>>,
    ) -> usize {
        let allowed = if left == 0 { self.last_steps } else { Steps::MAX };
        let steps = |parent: &Node| Steps::from(parent.next) & allowed;
        let mut cells = [[0; MOST_MOVES]; ABREAST];
        for (parent, cells) in parents.iter().zip(&mut cells) {
            for step in bits(steps(parent)) {
                cells[step] = self.cell(self.turn(parent.state, step)) as u32;
            }
        }

        for (parent, cells) in parents.iter().zip(&cells) {
            let mut near = 0;
            for &cell in cells.iter().rev() {
                near = 2 * near + Steps::from(self.table.is_within(cell as usize, left));
            }
            for step in bits(near & steps(parent)) {
                into.push(Node {
                    cube: cpu.then(&parent.cube, &moves.effects[step]),
                    path: parent.path.and(step),
                    state: self.turn(parent.state, step),
                    next: moves.order.after(step) as u32,
                    ..*parent
                });
            }
        }
        parents.iter().map(|parent| steps(parent).count_ones() as usize).sum()
    }

    #[inline(always)]
    fn state(&self, cube: &Cubies) -> State {
        [keys::twist(cube), keys::flip(cube), self.edges.slices.number(keys::slice(cube))]
            .map(|n| n as u16)
    }

    #[inline(always)]
    fn turn(&self, [twist, flip, slice]: State, step: usize) -> State {
        [
            self.corners.twists.turn(twist.into(), step) as u16,
            self.edges.flips.turn(flip.into(), step) as u16,
            self.edges.slices.turn(slice.into(), step) as u16,
        ]
    }

    /// A state's cell, already on its way from memory.
    #[inline(always)]
    fn cell(&self, [twist, flip, slice]: State) -> usize {
        let cell =
            self.table.cell(twist.into(), |at| self.edges.image(slice.into(), flip.into(), at));
        self.table.prefetch(cell);
        cell
    }
}

fn pre_moves(set: &MoveSet) -> Vec<Vec<PreMoves>> {
    let pre_moves = |(path, effect): (Vec<u8>, Cubies)| {
        let moves = set.spell(&path);
        let first = path.first().map(|&step| set.effects[usize::from(step)]);
        let fits = moves.first().is_none_or(|turn| !keeps_orientation(turn) && turn.quarters == 1);
        fits.then(|| PreMoves { moves, effect, half_turn: first.map(|first| first.then(&first)) })
    };
    let layers = set.sequences().take(MOST_PRE_MOVES + 1);
    layers.map(|layer| layer.into_iter().filter_map(pre_moves).collect()).collect()
}

/// The twists, the flips and the slice.
type State = [u16; 3];

/// A cube on its way through the phase.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) cube: Cubies,
    pub(super) view: u8,
    pub(super) pre_moves: &'a PreMoves,
    pub(super) path: Trail,
    state: State,
    /// The steps that may follow the path.
    next: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_kociembas_counts() {
        let moves = MoveSet::all();
        let spec = Spec { depth: 7, stored: false, ..TABLE };
        let mut watch = |_| true;
        let mut store = Store::new("".as_ref(), &mut watch);
        let first = FirstPhase::new(spec, &moves, &moves.mirrors(), &mut store).unwrap();
        let published = [1, 4, 50, 592, 7156, 87_236, 1_043_817, 12_070_278];
        assert_eq!(first.table.census(&first.corners), published);
    }
}
