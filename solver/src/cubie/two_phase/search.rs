//! The search: ever longer first phases, each followed by the shortest second.

use std::ops::ControlFlow;

use cube::Move;

use super::first::{BATCH_SIZE, MAX_PRE_MOVES, Node};
use super::{TwoPhase, Variant};
use crate::SolveError;
use crate::cubie::GODS_NUMBER;
use crate::methods::{Milestone, Run};

/// Pre-moves must leave the first phase so many moves, or too few of them lead anywhere.
const SHORTEST_AFTER_PRE_MOVES: usize = 8;

/// Solutions this short take no time to rule out, so a cube that has one always gets it.
const ALWAYS_OPTIMAL: usize = 6;

/// `Break(Ok(()))` means that the best solution is good enough.
type Flow = ControlFlow<Result<(), SolveError>>;

/// A cube that the search may solve. Of several, it solves the one that comes out shortest.
pub(super) struct Start {
    pub(super) variants: Vec<Variant>,
    /// The moves that count against it before it begins.
    pub(super) handicap: usize,
}

/// The shortest solution so far, which is that of one variant of one start.
pub(super) struct Best {
    pub(super) start: usize,
    pub(super) variant: Variant,
    pub(super) moves: Vec<Move>,
    /// How many of the moves are the first phase's.
    pub(super) first_phase: usize,
    pub(super) has_pre_moves: bool,
}

/// Where the search stands.
pub(super) struct TwoPhaseSearch<'a, 'r> {
    tables: &'a TwoPhase,
    starts: &'a [Start],
    /// The number of the start that is being searched.
    current: usize,
    /// The nodes to spend on shortening, if there is no length to reach.
    shortening_nodes: u64,
    run: &'a mut Run<'r>,
    /// The moves that the handicap, the pre-moves and the first phase now take together.
    length: usize,
    /// A solution must be shorter than this.
    bound: usize,
    pub(super) best: Option<Best>,
}

impl<'a, 'r> TwoPhaseSearch<'a, 'r> {
    pub(super) fn new(
        tables: &'a TwoPhase,
        starts: &'a [Start],
        shortening_nodes: u64,
        run: &'a mut Run<'r>,
    ) -> Self {
        let bound = tables.max_moves.map_or(usize::MAX, |limit| limit.saturating_add(1));
        TwoPhaseSearch {
            tables,
            starts,
            current: 0,
            shortening_nodes,
            run,
            length: 0,
            bound,
            best: None,
        }
    }

    fn variants(&self) -> &'a [Variant] {
        &self.starts[self.current].variants
    }

    /// Searches until it is content, or has tried everything that could be shorter.
    pub(super) fn search(&mut self) -> Result<(), SolveError> {
        while self.length < self.bound.min(GODS_NUMBER + 1) {
            for (number, start) in self.starts.iter().enumerate() {
                let Some(own) = self.length.checked_sub(start.handicap) else { continue };
                self.current = number;
                let limit = own.saturating_sub(SHORTEST_AFTER_PRE_MOVES).min(MAX_PRE_MOVES);
                let flow = (0..=limit).try_for_each(|count| self.begin(count, (own - count) as u8));
                if let ControlFlow::Break(ending) = flow {
                    return ending;
                }
            }
            self.length += 1;
        }
        Ok(())
    }

    /// Tries every variant with every `count` pre-moves, and first phases of `left` moves.
    fn begin(&mut self, count: usize, left: u8) -> Flow {
        let (TwoPhase { first, cpu, .. }, variants) = (self.tables, self.variants());
        let mut roots = Vec::new();
        for group in first.pre_moves[count].chunks(4 * BATCH_SIZE) {
            roots.clear();
            cpu.run(
                #[inline(always)]
                |cpu| first.roots(cpu, variants, group, left, &mut roots),
            );
            self.count(group.len() * variants.len());
            self.descend(&roots, left)?;
        }
        ControlFlow::Continue(())
    }

    /// Follows nodes that can reach the end of the phase in `left` moves.
    fn descend(&mut self, nodes: &[Node<'a>], left: u8) -> Flow {
        if nodes.is_empty() {
            return ControlFlow::Continue(());
        }
        let Some(left) = left.checked_sub(1) else { return self.arrive(nodes) };
        let TwoPhase { first, moves, cpu, .. } = self.tables;
        let mut children = Vec::with_capacity(4 * BATCH_SIZE);
        for parents in nodes.chunks(BATCH_SIZE) {
            children.clear();
            let tried = cpu.run(
                #[inline(always)]
                |cpu| first.expand(cpu, moves, self.variants(), parents, left, &mut children),
            );
            self.count(tried);
            self.descend(&children, left)?;
        }
        self.poll()
    }

    /// Tries to finish each cube that has ended the phase.
    fn arrive(&mut self, nodes: &[Node]) -> Flow {
        let TwoPhase { second, moves, cpu, .. } = self.tables;
        let mut endings = Vec::with_capacity(2 * nodes.len());
        cpu.run(
            #[inline(always)]
            |cpu| {
                for node in nodes {
                    endings.push((second.cell(&node.cube), node.cube, node, false));
                    if let Some(half_turn) = &node.pre_moves.half_turn {
                        let cube = cpu.then(half_turn, &node.cube);
                        endings.push((second.cell(&cube), cube, node, true));
                    }
                }
            },
        );
        second.prefetch(endings.iter().map(|ending| ending.0));
        self.count(endings.len());

        for (cell, cube, node, other_way) in endings {
            let Some(limit) = self.bound.checked_sub(self.length + 1) else {
                return ControlFlow::Break(Ok(()));
            };
            let lower_bound = second.distance(cell);
            if lower_bound > limit {
                continue;
            }
            let mut tried = 0;
            let variant = &self.variants()[usize::from(node.variant)];
            let allowed = variant.second_moves;
            let ending =
                second.solve(&cube, allowed, node.path.last(), (lower_bound, limit), &mut tried);
            self.count(tried as usize);
            if let Some(ending) = ending {
                let mut pre_moves = node.pre_moves.moves.clone();
                if other_way {
                    pre_moves[0] = pre_moves[0].inverse();
                }
                let first = moves.to_moves(&node.path.to_vec());
                let (first_phase, moves) = (first.len(), [first, ending, pre_moves].concat());
                let (start, has_pre_moves) = (self.current, !node.pre_moves.moves.is_empty());
                self.record(Best { start, variant: *variant, moves, first_phase, has_pre_moves })?;
            }
        }
        ControlFlow::Continue(())
    }

    fn record(&mut self, best: Best) -> Flow {
        self.bound = self.starts[best.start].handicap + best.moves.len();
        self.best = Some(best);
        match self.run.pass(Milestone::Shorter { moves: self.bound }) {
            Ok(()) => self.poll(),
            ending => ControlFlow::Break(ending),
        }
    }

    /// Each node costs one lookup.
    fn count(&mut self, nodes: usize) {
        self.run.nodes += nodes as u64;
        self.run.lookups += nodes as u64;
    }

    fn poll(&mut self) -> Flow {
        let is_enough = match self.tables.max_moves {
            Some(_) => self.length > ALWAYS_OPTIMAL,
            None => {
                self.bound <= self.tables.usual_length() && self.run.nodes >= self.shortening_nodes
            }
        };
        if is_enough && self.best.is_some() {
            return ControlFlow::Break(Ok(()));
        }
        self.run.tick().map_or_else(|stop| ControlFlow::Break(Err(stop)), ControlFlow::Continue)
    }
}
