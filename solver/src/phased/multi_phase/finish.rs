//! The two-phase search that solves a 3x3x3, and every bigger cube once it is reduced to one.
//!
//! Each way through the first phase goes straight into the second, which must beat the best
//! solution so far. Every candidate is tried on three axes, as it is and inverted, and after
//! pre-moves: more starts mean more short first phases.

use cube::{Move, invert, simplify};

use super::pool::Candidate;
use super::starts::{Origin, Projector};
use super::{Monitor, pre_moves, stickers_of_pieces};
use crate::phased::engine::{Engine, Node};
use crate::phased::model::{Layout, State};
use crate::phased::phases::EVERY_AXIS;
use crate::phased::phases::captions::{ORIENT_LAST, ORIENT_WITH_PRE_MOVES, PERMUTE_FIRST};
use crate::phased::phases::three::{ORIENT, PERMUTE};
use crate::phased::plan::{FinishBudget, run};
use crate::phased::pruning::MAX_DISTANCE;
use crate::phased::spec::Phase;
use crate::search::Walk;
use crate::{SolveError, Solver, Stage};

/// A longer second phase costs more to rule out than another way through the first.
const LONGEST_SECOND_PHASE: usize = 12;
/// The second phase is mostly half turns, which are what a robot is slowest at.
const LONGEST_RANKED_SECOND_PHASE: usize = 11;
/// No first phase needs more, nor any second.
const DIAMETERS: [usize; 2] = [12, 18];
/// An observer that ranks by cost is offered all solutions this much longer than the shortest.
const RANKED_SLACK: usize = 3;

struct Start {
    origin: Origin,
    inverted: bool,
    /// The candidate's length, its pre-moves included.
    length: usize,
    node: Node,
    /// The states that share `node`, each with its pre-moves.
    states: Vec<(State, Vec<Move>)>,
}

pub(super) struct Found {
    pub(super) candidate: Candidate,
    /// The number of moves at the end of the phase that is made first.
    pub(super) halfway: usize,
    /// Whether that is the second phase.
    pub(super) is_backwards: bool,
    pub(super) has_pre_moves: bool,
    /// The observer's cost, or else the length.
    pub(super) cost: u32,
}

struct FinalSearch<'a> {
    layout: &'a Layout,
    pool: &'a [Candidate],
    fixed: usize,
    engines: [&'a Engine; 2],
    /// The count of nodes at which it stops, once it has a solution.
    spent_by: u64,
    /// Only a solution of at most this length, the candidate's own included, is wanted.
    longest: usize,
    longest_second: usize,
    best: Option<Found>,
}

/// The stages that solve the best candidate, and that candidate; nothing if its patience ends first.
pub(super) fn search(
    solver: &Solver,
    layout: &Layout,
    pool: &[Candidate],
    fixed: usize,
    budget: FinishBudget,
    monitor: &mut Monitor,
) -> Result<Option<(Candidate, Vec<Stage>)>, SolveError> {
    let (first, second) = (solver.engine(&ORIENT)?, solver.engine(&PERMUTE)?);
    let (began_at, shortest) = (monitor.nodes(), pool[0].length());
    let (nodes, slack, longest_second) = match monitor.cost(&[]) {
        Some(_) => (budget.ranking_nodes, RANKED_SLACK, LONGEST_RANKED_SECOND_PHASE),
        None => (budget.nodes, 0, LONGEST_SECOND_PHASE),
    };
    let mut search = FinalSearch {
        layout,
        pool,
        fixed,
        engines: [&first, &second],
        spent_by: began_at + nodes,
        longest: shortest + budget.length + slack,
        longest_second,
        best: None,
    };
    let starts = starts(layout, &first, pool, budget.max_pre_moves);
    monitor.limit = began_at + budget.patience;
    search.run(&starts, monitor)?;
    // Each further try allows a longer second phase, and the last goes on until it has found one.
    for (longest_second, patience) in
        [(LONGEST_SECOND_PHASE, 4 * budget.patience), (DIAMETERS[1], u64::MAX)]
    {
        if search.best.is_none() && budget.must_find && longest_second > search.longest_second {
            monitor.limit = monitor.nodes().saturating_add(patience);
            search.longest = shortest + DIAMETERS[0] + longest_second;
            search.longest_second = longest_second;
            search.run(&starts, monitor)?;
        }
    }
    let Some(found) = search.best else { return Ok(None) };
    let stages = stages(layout, &found, fixed, monitor.nodes() - began_at);
    Ok(Some((found.candidate, stages)))
}

fn starts(layout: &Layout, engine: &Engine, pool: &[Candidate], max_pre: usize) -> Vec<Start> {
    let (groups, mut starts) = (pre_moves::groups(&engine.moves, max_pre), Vec::new());
    let preceded = |state: &State, (pre_moves, effect): &(Vec<Move>, State)| {
        let mut result = state.clone();
        effect.then(state, &mut result);
        (result, pre_moves.clone())
    };
    let run = run(&ORIENT, &[]).held(EVERY_AXIS);
    let mut seen = Vec::new();
    Projector::new(layout, engine, &run).for_each(pool, |origin, state| {
        seen.retain(|&(candidate, _)| candidate == origin.candidate);
        for (state, inverted) in [(state.clone(), false), (state.inverse(), true)] {
            // A symmetric cube looks the same in several views.
            if seen.iter().any(|(_, other)| *other == state) {
                continue;
            }
            seen.push((origin.candidate, state.clone()));
            for group in &groups {
                let states: Vec<_> = group.iter().map(|it| preceded(&state, it)).collect();
                let length = pool[origin.candidate].length() + states[0].1.len();
                let node = engine.node(&states[0].0, MAX_DISTANCE);
                starts.extend(node.map(|node| Start { origin, inverted, length, node, states }));
            }
        }
    });
    starts
}

impl FinalSearch<'_> {
    fn run(&mut self, starts: &[Start], monitor: &mut Monitor) -> Result<(), SolveError> {
        let [first, second] = self.engines;
        let mut walk = Walk::new(first, &first.order);
        let mut inner = Walk::new(second, &second.order);
        let mut total = self.pool[0].length();
        while total <= self.longest {
            let is_near = |start: &&Start| start.length + usize::from(start.node.bound()) <= total;
            for start in starts.iter().filter(is_near) {
                let from = (&start.node, first.order.all(), (total - start.length) as u8);
                let arrive = |monitor: &mut Monitor, path: &[u8]| {
                    self.permute(start, path, &mut inner, monitor).map(|()| total > self.longest)
                };
                if monitor.walk(&mut walk, from, arrive)? {
                    return Ok(());
                }
            }
            total += 1;
        }
        Ok(())
    }

    /// Offers every second phase that is short enough after this first one.
    fn permute(
        &mut self,
        start: &Start,
        oriented: &[u8],
        walk: &mut Walk<Engine>,
        monitor: &mut Monitor,
    ) -> Result<(), SolveError> {
        let [first, second] = self.engines;
        let so_far = start.length + oriented.len();
        for (state, pre) in &start.states {
            let left = self.longest.saturating_sub(so_far).min(self.longest_second) as u8;
            let Some(node) = second.node(&replay(first, state, oriented), left) else { continue };
            for length in node.bound()..=left {
                let total = so_far + usize::from(length);
                if total > self.longest {
                    break;
                }
                let arrive = |monitor: &mut Monitor, permuted: &[u8]| {
                    self.offer(start, [oriented, permuted], pre, monitor);
                    Ok(total > self.longest)
                };
                monitor.walk(walk, (&node, second.order.all(), length), arrive)?;
            }
        }
        Ok(())
    }

    /// Takes a solution, as a path through each phase, if it is the best so far.
    fn offer(&mut self, start: &Start, paths: [&[u8]; 2], pre: &[Move], monitor: &mut Monitor) {
        let back = start.origin.frame.inverse();
        let [first, second] = [0, 1].map(|at| self.engines[at].moves.along(paths[at]));
        let moves = first.chain(second).chain(pre.iter().copied());
        let moves: Vec<Move> = moves.map(|turn| back.transform(turn)).collect();
        let moves = if start.inverted { invert(&moves) } else { moves };

        let reduced = &self.pool[start.origin.candidate];
        let mut candidate = reduced.clone();
        candidate.append(self.layout, &simplify(&moves, self.layout.size), self.fixed);
        let (length, cost) = (candidate.length(), monitor.cost(&candidate.moves[self.fixed..]));
        self.longest = match cost {
            Some(_) => self.longest.min(length + RANKED_SLACK),
            None => length.saturating_sub(1),
        };
        let cost = cost.unwrap_or(length as u32);
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            let is_backwards = start.inverted && !paths[0].is_empty();
            let made_first =
                if is_backwards { moves.len() - paths[0].len() } else { paths[0].len() };
            // Moves may cancel where the phases meet, so they are counted after that.
            let mut half = reduced.clone();
            half.append(self.layout, &simplify(&moves[..made_first], self.layout.size), self.fixed);
            let (halfway, has_pre_moves) = (half.moves.len(), !pre.is_empty());
            self.best = Some(Found { candidate, halfway, is_backwards, has_pre_moves, cost });
        }
        monitor.limit = self.spent_by;
    }
}

fn replay(engine: &Engine, state: &State, path: &[u8]) -> State {
    let (mut state, mut next) = (state.clone(), state.clone());
    for &index in path {
        state.then(&engine.moves.effects[usize::from(index)], &mut next);
        std::mem::swap(&mut state, &mut next);
    }
    state
}

/// The two phases' moves. Their searches are interleaved, so the nodes all go to the second.
pub(super) fn stages(layout: &Layout, found: &Found, fixed: usize, nodes: u64) -> Vec<Stage> {
    let Candidate { moves, ends, .. } = &found.candidate;
    let reduced_by = ends.last().map_or(fixed, |&end| end);
    let halfway = found.halfway.clamp(reduced_by, moves.len());
    let rim = layout.orbits.iter().copied().filter(|&(row, _)| row == 0);
    let stickers = stickers_of_pieces(layout, rim);
    let [first, second] = match (found.is_backwards, found.has_pre_moves) {
        (false, false) => [(&ORIENT, ORIENT.caption), (&PERMUTE, PERMUTE.caption)],
        (false, true) => [(&ORIENT, ORIENT_WITH_PRE_MOVES), (&PERMUTE, PERMUTE.caption)],
        (true, _) => [(&PERMUTE, PERMUTE_FIRST), (&ORIENT, ORIENT_LAST)],
    };
    let stage = |(phase, caption): (&Phase, _), moves: &[Move], nodes| Stage {
        name: phase.name,
        caption,
        moves: moves.to_vec(),
        nodes,
        stickers: stickers.clone(),
    };
    vec![stage(first, &moves[reduced_by..halfway], 0), stage(second, &moves[halfway..], nodes)]
}
