//! The two-phase search that solves a 3x3x3, and every bigger cube once it is reduced to one.
//!
//! Each ending of the first phase goes straight into the second, which must beat the best solution
//! so far. Every candidate is tried on three axes, as it is and inverted, and with each quarter turn
//! set aside as its last move: more starts mean more short endings.

use std::cell::Cell;

use cube::{Face, Move, invert};

use super::entry::{Entrance, Origin};
use super::pool::Candidate;
use super::{Monitor, whole_pieces};
use crate::engine::{Engine, Node};
use crate::gauge::FARTHEST;
use crate::model::{Layout, State};
use crate::phases::EVERY_AXIS;
use crate::phases::three::{ORIENT, PERMUTE};
use crate::plan::{Finish, Step};
use crate::search::Walk;
use crate::{SolveError, Solver, Stage};

/// A longer second phase costs more to rule out than another ending of the first.
const LONGEST_SECOND_PHASE: usize = 12;
/// No first phase needs more, nor any second.
const DIAMETERS: [usize; 2] = [12, 18];
/// After this many nodes without a solution within the aim, any solution will do.
const NODES_BEFORE_RELENTING: u64 = 60_000_000;
/// An observer that ranks by cost is offered up to this many solutions, each this much over the best.
const MOST_RANKED: usize = 120;
const RANKED_SLACK: usize = 2;

struct Start {
    origin: Origin,
    inverted: bool,
    /// The moves before the first phase, and the one set aside.
    length: usize,
    node: Node,
    /// The states that share `node`, each with the move that was set aside.
    states: Vec<(State, Option<Move>)>,
}

struct Found {
    candidate: Candidate,
    /// The number of moves at the end of the first phase, unless that comes last.
    oriented_by: Option<usize>,
    /// The observer's cost, or else the length.
    cost: u32,
}

struct Finisher<'a> {
    layout: &'a Layout,
    pool: &'a [Candidate],
    fixed: usize,
    engines: [&'a Engine; 2],
    /// The count of nodes at which it stops, once it has a solution.
    spent_by: u64,
    /// Only a solution of at most this many moves, the candidate's own included, is wanted.
    longest: usize,
    ranked: usize,
    best: Option<Found>,
}

/// The best candidate, and the stages that solve it.
pub(super) fn search(
    solver: &Solver,
    layout: &Layout,
    pool: Vec<Candidate>,
    fixed: usize,
    budget: Finish,
    monitor: &mut Monitor,
) -> Result<(Candidate, Vec<Stage>), SolveError> {
    let (first, second) = (solver.engine(&ORIENT)?, solver.engine(&PERMUTE)?);
    let (began_at, shortest) = (monitor.nodes(), pool[0].moves.len());
    let ranks = monitor.cost(&[]).is_some();
    let longest = shortest + budget.aim + if ranks { RANKED_SLACK } else { 0 };
    let spent_by = began_at + if ranks { budget.ranking_nodes } else { budget.nodes };
    let engines = [&*first, &*second];
    let mut finisher =
        Finisher { layout, pool: &pool, fixed, engines, spent_by, longest, ranked: 0, best: None };
    let starts = finisher.starts();
    finisher.run(&starts, LONGEST_SECOND_PHASE, monitor)?;
    if finisher.best.is_none() {
        finisher.longest = shortest + DIAMETERS[0] + DIAMETERS[1];
        finisher.run(&starts, DIAMETERS[1], monitor)?;
    }

    let Found { candidate, oriented_by, .. } =
        finisher.best.ok_or(SolveError::Astray { phase: PERMUTE.name })?;
    let reduced_by = candidate.ends.last().map_or(0, |&end| end);
    let oriented_by = oriented_by.unwrap_or(0).clamp(reduced_by, candidate.moves.len());
    let rim =
        layout.spots.iter().filter(|(row, _)| *row == 0).flat_map(|&spot| layout.stickers(spot));
    let stickers = whole_pieces(layout.size, rim);
    let nodes = monitor.nodes() - began_at;
    let parts = [
        (&ORIENT, reduced_by..oriented_by, 0),
        (&PERMUTE, oriented_by..candidate.moves.len(), nodes),
    ];
    let stages = parts.map(|(phase, range, nodes)| {
        let moves = candidate.moves[range].to_vec();
        Stage { name: phase.name, caption: phase.caption, moves, nodes, stickers: stickers.clone() }
    });
    Ok((candidate, stages.into()))
}

impl Finisher<'_> {
    fn starts(&self) -> Vec<Start> {
        let engine = self.engines[0];
        let layout = &engine.rules.layout;
        // Turned either way, a face leaves the first phase the same work.
        let asides = [Face::R, Face::F, Face::L, Face::B].map(|face| {
            [1, -1]
                .map(|quarters| Move::outer(face, 1, quarters))
                .map(|aside| (layout.turned(aside), aside))
        });
        let mut starts = Vec::new();
        Entrance::new(self.layout, engine, &Step::new(&ORIENT, &[]).held(EVERY_AXIS))
            .for_each_view(self.pool, |origin, state| {
                let length = self.pool[origin.candidate].moves.len();
                for (state, inverted) in [(state.clone(), false), (state.inverse(), true)] {
                    let after = |(turned, aside): &(State, Move)| {
                        let mut result = state.clone();
                        turned.then(&state, &mut result);
                        (result, Some(*aside))
                    };
                    let with_asides =
                        asides.iter().map(|ways| (length + 1, ways.iter().map(after).collect()));
                    for (length, states) in
                        [(length, vec![(state.clone(), None)])].into_iter().chain(with_asides)
                    {
                        let node = engine.enter(&states[0].0, FARTHEST);
                        starts.extend(node.map(|node| Start {
                            origin,
                            inverted,
                            length,
                            node,
                            states,
                        }));
                    }
                }
            });
        starts
    }

    fn run(
        &mut self,
        starts: &[Start],
        longest_second: usize,
        monitor: &mut Monitor,
    ) -> Result<(), SolveError> {
        let [first, second] = self.engines;
        let limit = Cell::new(monitor.nodes() + NODES_BEFORE_RELENTING);
        let (mut walk, mut inner) =
            (Walk::new(first, &first.order), Walk::new(second, &second.order));
        let mut total = self.pool[0].moves.len();
        while total <= self.longest {
            for start in starts
                .iter()
                .filter(|start| start.length + usize::from(start.node.bound()) <= total)
            {
                let arrive = |monitor: &mut Monitor, path: &[u8]| {
                    for (state, aside) in &start.states {
                        let Some(left) = self.longest.checked_sub(total) else { return Ok(true) };
                        let oriented = replay(first, state, path);
                        if let Some(ending) = solve_second(
                            second,
                            &mut inner,
                            &oriented,
                            left.min(longest_second),
                            monitor,
                        )? {
                            self.offer(start, [path, &ending], *aside, monitor);
                            limit.set(self.spent_by);
                        }
                    }
                    Ok(self.ranked >= MOST_RANKED)
                };
                let from = (&start.node, first.order.all(), (total - start.length) as u8);
                if monitor.walk(&mut walk, from, &limit, arrive)? {
                    return Ok(());
                }
            }
            total += 1;
        }
        Ok(())
    }

    /// Takes a solution, as a path through each phase, if it is the best so far.
    fn offer(
        &mut self,
        start: &Start,
        paths: [&[u8]; 2],
        aside: Option<Move>,
        monitor: &mut Monitor,
    ) {
        let back = start.origin.frame.inverse();
        let steps = self.engines.iter().zip(paths);
        let steps = steps.flat_map(|(engine, path)| {
            path.iter().map(|&step| engine.rules.moves[usize::from(step)])
        });
        let moves: Vec<Move> = steps.chain(aside).map(|step| back.transform(step)).collect();
        let moves =
            cube::simplify(&if start.inverted { invert(&moves) } else { moves }, self.layout.size);

        let mut candidate = self.pool[start.origin.candidate].clone();
        let oriented_by = (!start.inverted).then_some(candidate.moves.len() + paths[0].len());
        candidate.append(self.layout, &moves, self.fixed);
        let length = candidate.moves.len();
        let cost = monitor.cost(&candidate.moves[self.fixed..]);
        match cost {
            Some(_) => {
                (self.ranked, self.longest) =
                    (self.ranked + 1, self.longest.min(length + RANKED_SLACK))
            }
            None => self.longest = length.saturating_sub(1),
        }
        let cost = cost.unwrap_or(length as u32);
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.best = Some(Found { candidate, oriented_by, cost });
        }
    }
}

fn replay(engine: &Engine, state: &State, path: &[u8]) -> State {
    let (mut state, mut next) = (state.clone(), state.clone());
    for &step in path {
        state.then(&engine.rules.turned[usize::from(step)], &mut next);
        std::mem::swap(&mut state, &mut next);
    }
    state
}

/// A shortest second phase, if there is one of at most `longest` moves.
fn solve_second(
    engine: &Engine,
    walk: &mut Walk<Engine>,
    state: &State,
    longest: usize,
    monitor: &mut Monitor,
) -> Result<Option<Vec<u8>>, SolveError> {
    let Some(node) = engine.enter(state, longest as u8) else { return Ok(None) };
    let mut ending = None;
    for length in node.bound()..=longest as u8 {
        let arrive = |_: &mut Monitor, path: &[u8]| {
            ending = Some(path.to_vec());
            Ok(true)
        };
        if monitor.walk(walk, (&node, engine.order.all(), length), &Cell::new(u64::MAX), arrive)? {
            break;
        }
    }
    Ok(ending)
}
