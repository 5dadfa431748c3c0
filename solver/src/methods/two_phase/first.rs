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
use crate::methods::patterns::axis::{ORIENTATION, Orientation, Table};
use crate::methods::patterns::keys;
use crate::methods::patterns::store::Store;
use crate::search::Steps;

/// How many nodes are expanded together.
pub(super) const ABREAST: usize = 16;

pub(super) const MOST_PRE_MOVES: usize = 3;

pub(super) struct FirstPhase {
    table: Table<4>,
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
        moves: &MoveSet,
        mirrors: &[Mirror],
        store: &mut Store,
    ) -> Result<FirstPhase, MethodError> {
        Ok(FirstPhase {
            table: Table::open(ORIENTATION, moves, mirrors, store)?,
            last_steps: moves.steps(|turn| !keeps_orientation(turn)),
            pre_moves: pre_moves(moves),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.database.bytes()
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
                cells
                    .push(self.table.cell(self.state(&cpu.then(&pre_moves.effect, &view.cube)), 0));
            }
        }
        self.table.database.prefetch(cells.iter().copied());
        for (at, &cell) in cells.iter().enumerate() {
            if self.table.database.is_within(cell, left) {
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
                cells[step] = self.table.cell(self.table.turn(parent.state, step), 0) as u32;
            }
        }
        let wanted = cells[..parents.len()].as_flattened();
        self.table.database.prefetch(wanted.iter().map(|&cell| cell as usize));

        for (parent, cells) in parents.iter().zip(&cells) {
            let mut near = 0;
            for &cell in cells.iter().rev() {
                near = 2 * near + Steps::from(self.table.database.is_within(cell as usize, left));
            }
            for step in bits(near & steps(parent)) {
                into.push(Node {
                    cube: cpu.then(&parent.cube, &moves.effects[step]),
                    path: parent.path.and(step),
                    state: self.table.turn(parent.state, step),
                    next: moves.order.after(step) as u32,
                    ..*parent
                });
            }
        }
        parents.iter().map(|parent| steps(parent).count_ones() as usize).sum()
    }

    #[inline(always)]
    fn state(&self, cube: &Cubies) -> Orientation {
        self.table.orientation(keys::twist(cube), keys::flip(cube), keys::slice(cube))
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

/// A cube on its way through the phase.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) cube: Cubies,
    pub(super) view: u8,
    pub(super) pre_moves: &'a PreMoves,
    pub(super) path: Trail,
    state: Orientation,
    /// The steps that may follow the path.
    next: u32,
}
