//! The first phase: every way to orient all pieces and gather the slice edges, shortest first.
//!
//! The search waits on memory, not on arithmetic. So it goes down the tree with a few dozen nodes
//! abreast, and asks for all their children's table cells before it reads any.

use std::ops::ControlFlow;

use cube::Move;

use super::{GODS_NUMBER, TwoPhase, View, keeps_orientation};
use crate::methods::cubies::{Cubies, Mirror};
use crate::methods::move_set::{MOST_MOVES, MoveSet, Trail, bits};
use crate::methods::patterns::axis::{Corners, Edges, Layers};
use crate::methods::patterns::coordinate::Coordinate;
use crate::methods::patterns::keys::{self, FLIP_BITS};
use crate::methods::patterns::store::Store;
use crate::methods::patterns::{Database, Spec};
use crate::methods::run::{Run, Stop};
use crate::methods::{MethodError, Milestone};
use crate::search::Steps;

/// Twists, flips and the slice: the whole phase.
pub(super) const TABLE: Spec = Spec { name: "two-phase-1", depth: 9, stored: true };

/// How many nodes are expanded together.
const ABREAST: usize = 16;

/// Pre-moves must leave the phase so many moves, or too few of them lead anywhere.
const SHORTEST_AFTER_PRE_MOVES: usize = 8;
const MOST_PRE_MOVES: usize = 3;

pub(super) struct FirstPhase {
    corners: Corners,
    edges: Edges,
    table: Database<4>,
    /// The quarter turns of the sides. The phase ends with one, or it would have ended earlier.
    last_steps: Steps,
    /// The pre-moves of each length, from 0.
    pre_moves: Vec<Vec<PreMoves>>,
}

/// Moves that are put before the scramble, and so come last in the solution.
///
/// Like the phase's last move, their first is a quarter turn of a side. Its two directions are a
/// half turn apart, which the first phase cannot see, so one search serves both.
#[derive(Clone)]
struct PreMoves {
    moves: Vec<Move>,
    effect: Cubies,
    /// What turns the first move the other way.
    half_turn: Option<Cubies>,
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

#[derive(Clone, Copy)]
struct Node<'a> {
    cube: Cubies,
    state: State,
    view: u8,
    pre_moves: &'a PreMoves,
    path: Trail,
    next: Steps,
}

/// `Break(Ok(()))` means that the best solution is good enough.
type Flow = ControlFlow<Result<(), Stop>>;

/// The search of one cube.
pub(super) struct Hunt<'a, 'r> {
    tables: &'a TwoPhase,
    views: &'a [View],
    run: &'a mut Run<'r>,
    /// The moves that the pre-moves and the first phase now take together.
    length: usize,
    /// A solution must be shorter than this.
    bound: usize,
    pub(super) best: Option<(View, Vec<Move>)>,
}

impl<'a, 'r> Hunt<'a, 'r> {
    pub(super) fn new(tables: &'a TwoPhase, views: &'a [View], run: &'a mut Run<'r>) -> Self {
        let bound = tables.max_moves.map_or(usize::MAX, |most| most.saturating_add(1));
        Hunt { tables, views, run, length: 0, bound, best: None }
    }

    /// Searches until it is content, or has tried everything that could be shorter.
    pub(super) fn search(&mut self) -> Result<(), Stop> {
        while self.length < self.bound.min(GODS_NUMBER + 1) {
            let most = self.length.saturating_sub(SHORTEST_AFTER_PRE_MOVES).min(MOST_PRE_MOVES);
            if let ControlFlow::Break(ending) = (0..=most).try_for_each(|count| self.start(count)) {
                return ending;
            }
            self.length += 1;
        }
        Ok(())
    }

    /// Tries every view with every `count` pre-moves.
    fn start(&mut self, count: usize) -> Flow {
        let first = &self.tables.first;
        let left = (self.length - count) as u8;
        let next = self.tables.moves.order.all();
        for group in first.pre_moves[count].chunks(4 * ABREAST) {
            let mut roots = Vec::with_capacity(group.len() * self.views.len());
            for pre_moves in group {
                for (view, seen) in (0..).zip(self.views) {
                    let cube = pre_moves.effect.then(&seen.cube);
                    let state = first.state(&cube);
                    let root = Node { cube, state, view, pre_moves, path: Trail::EMPTY, next };
                    roots.push((first.cell(state), root));
                }
            }
            self.count(roots.len());
            let near = roots.iter().filter(|(cell, _)| first.table.distance(*cell) <= left);
            self.descend(&near.map(|root| root.1).collect::<Vec<_>>(), left)?;
        }
        ControlFlow::Continue(())
    }

    /// Follows nodes that can reach the end of the phase in `left` moves.
    fn descend(&mut self, nodes: &[Node<'a>], left: u8) -> Flow {
        let Some(left) = left.checked_sub(1) else { return self.arrive(nodes) };
        let mut children = Vec::with_capacity(4 * ABREAST);
        for parents in nodes.chunks(ABREAST) {
            children.clear();
            let (tables, into) = (self.tables, &mut children);
            let tried = tables.cpu.run(
                #[inline(always)]
                || expand(tables, parents, left, into),
            );
            self.count(tried);
            self.descend(&children, left)?;
        }
        self.pause()
    }

    /// Tries to finish each cube that has ended the phase.
    fn arrive(&mut self, nodes: &[Node]) -> Flow {
        let TwoPhase { second, moves, .. } = self.tables;
        let mut endings = Vec::with_capacity(2 * nodes.len());
        for node in nodes {
            endings.push((second.cell(&node.cube), node.cube, node, false));
            if let Some(half_turn) = &node.pre_moves.half_turn {
                let cube = half_turn.then(&node.cube);
                endings.push((second.cell(&cube), cube, node, true));
            }
        }
        self.count(endings.len());

        for (cell, cube, node, other_way) in endings {
            let Some(most) = self.bound.checked_sub(self.length + 1) else {
                return ControlFlow::Break(Ok(()));
            };
            let least = second.distance(cell);
            if least > most {
                continue;
            }
            let (path, mut tried) = (node.path.to_vec(), 0);
            let ending = second.solve(&cube, path.last().copied(), (least, most), &mut tried);
            self.count(tried as usize);
            if let Some(ending) = ending {
                let mut pre_moves = node.pre_moves.moves.clone();
                if other_way {
                    pre_moves[0] = pre_moves[0].inverse();
                }
                self.keep(node.view, [moves.spell(&path), ending, pre_moves].concat())?;
            }
        }
        ControlFlow::Continue(())
    }

    fn keep(&mut self, view: u8, moves: Vec<Move>) -> Flow {
        self.bound = moves.len();
        self.best = Some((self.views[usize::from(view)], moves));
        match self.run.pass(Milestone::Shorter { moves: self.bound }) {
            Ok(()) if self.tables.max_moves.is_none() => ControlFlow::Continue(()),
            ending => ControlFlow::Break(ending),
        }
    }

    /// Each node costs one lookup.
    fn count(&mut self, nodes: usize) {
        self.run.nodes += nodes as u64;
        self.run.lookups += nodes as u64;
    }

    fn pause(&mut self) -> Flow {
        let content = self.best.is_some() && self.bound <= GODS_NUMBER;
        if content && self.run.nodes >= self.tables.effort {
            return ControlFlow::Break(Ok(()));
        }
        self.run.tick().map_or_else(|stop| ControlFlow::Break(Err(stop)), ControlFlow::Continue)
    }
}

/// Lists the children that can end the phase in `left` more moves, and counts all children.
#[inline(always)]
fn expand<'a>(
    tables: &TwoPhase,
    parents: &[Node<'a>],
    left: u8,
    into: &mut Vec<Node<'a>>,
) -> usize {
    let TwoPhase { first, moves, .. } = tables;
    let allowed = if left == 0 { first.last_steps } else { Steps::MAX };
    let mut cells = [[0; MOST_MOVES]; ABREAST];
    for (parent, cells) in parents.iter().zip(&mut cells) {
        for step in bits(parent.next & allowed) {
            cells[step] = first.cell(first.turn(parent.state, step)) as u32;
        }
    }

    let mut tried = 0;
    for (parent, cells) in parents.iter().zip(&cells) {
        let mut near = 0;
        for (step, &cell) in cells.iter().enumerate() {
            near |= Steps::from(first.table.distance(cell as usize) <= left) << step;
        }
        tried += (parent.next & allowed).count_ones() as usize;
        into.extend(bits(near & parent.next & allowed).map(|step| Node {
            cube: parent.cube.then(&moves.effects[step]),
            state: first.turn(parent.state, step),
            path: parent.path.and(step),
            next: moves.order.after(step),
            ..*parent
        }));
    }
    tried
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
