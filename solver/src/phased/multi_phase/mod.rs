//! The multi-phase search. Each run of a plan takes a pool of candidates to its phase's goal, and
//! hands a new pool to the next.

mod batched;
mod beam;
mod choices;
mod finish;
mod handing_over;
mod ida;
mod monitor;
mod move_costs;
mod pool;
mod pre_moves;
mod reduced;
mod starts;

use std::mem::take;

use cube::{Cube, Face, Move, Size};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::beam::Beam;
pub(crate) use self::monitor::Monitor;
use self::move_costs::MoveCosts;
use self::pool::{Candidate, NextPool};
#[cfg(feature = "laptop")]
pub(crate) use self::reduced::Ending;
pub(crate) use self::reduced::Finisher;
use self::starts::Projector;
use super::model::{Layout, Orbit};
use super::phases::captions;
use super::phases::three::PERMUTE;
use super::plan::{PhaseRun, Plan};
use super::spec::{Budget, Strategy};
use crate::{Solution, SolveError, Solver, Stage};

/// A run that has failed this often has tables that are wrong, whatever their checksums say.
const MAX_ATTEMPTS: u32 = 200;
/// A wider beam, beside the largest tables, would leave a robot next to no memory.
const MAX_ROBOT_WIDTH: usize = 8000;

struct MultiPhase<'a, 'm> {
    cube: &'a Cube,
    layout: &'a Layout,
    plan: &'a Plan,
    monitor: Monitor<'m>,
    move_costs: MoveCosts,
    /// For each run so far, the nodes that no stage has yet accounted for.
    nodes: Vec<u64>,
    /// The number of moves that can no longer change.
    fixed: usize,
    /// See [`Observer::nodes_a_move`](crate::Observer::nodes_a_move).
    nodes_a_move: Option<u64>,
    /// A replayed candidate of the pool, whose moves can be handed over if a run takes too long.
    favourite: Candidate,
}

/// Solves a legal, upright cube by a plan for its size.
pub(crate) fn solve(
    solver: &Solver,
    plan: &Plan,
    cube: &Cube,
    finisher: Option<&dyn Finisher>,
    mut monitor: Monitor,
) -> Result<Solution, SolveError> {
    let layout = &Layout::new(cube.size());
    // Only a beam reads the costs, and they take a robot's planner a while to find.
    let has_beam = plan.runs.iter().any(|run| plan.budget(run).is_beam());
    let move_costs =
        if has_beam { MoveCosts::new(|it| monitor.cost(it)) } else { MoveCosts::EQUAL };
    let (nodes, nodes_a_move) = (Vec::new(), monitor.nodes_a_move());
    let (favourite, fixed) = (Candidate::new(layout.read(cube)), 0);
    let mut pool = vec![favourite.clone()];
    let mut search = MultiPhase {
        cube,
        layout,
        plan,
        monitor,
        move_costs,
        nodes,
        fixed,
        nodes_a_move,
        favourite,
    };

    for (number, run) in plan.runs.iter().enumerate() {
        let engine = solver.engine(run.phase)?;
        let (projector, before) =
            (&mut Projector::new(layout, &engine, run), search.monitor.nodes());
        search.nodes.push(0);
        pool = search.run(projector, pool)?;
        pool = search.hand_over(projector, pool, number)?;
        let (name, nodes) = (run.phase.name, search.monitor.nodes() - before);
        let (count, moves) = (pool.len(), pool[0].moves.len());
        log::debug!("{name}: {count} candidates from {moves} moves, {nodes} nodes");
    }
    // A finisher ends what other phases began, and knows no cost but length.
    let is_reduced = cube.size() > Size::THREE;
    let stages = match finisher.filter(|_| is_reduced && search.monitor.cost(&[]).is_none()) {
        Some(finisher) => search.finish_with(finisher, &pool)?,
        None => search.finish(solver, pool)?,
    };
    let stages = search.start_and_improve(solver, stages)?;
    search.monitor.conclude(stages)
}

impl MultiPhase<'_, '_> {
    /// The pool after one run, never empty and the shortest first.
    ///
    /// A beam can lose its way, and a small pool can lack a way into a phase. Then every candidate
    /// takes a short detour that spoils nothing, and the search is made again, wider.
    fn run(
        &mut self,
        projector: &mut Projector,
        mut pool: Vec<Candidate>,
    ) -> Result<Vec<Candidate>, SolveError> {
        let (engine, run, began_at) = (projector.engine, projector.run, self.monitor.nodes());
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut may_scatter = self.nodes_a_move.is_some() && self.nodes.len() > 1;
        for attempt in 0..MAX_ATTEMPTS {
            let budget = self.budget(run);
            let found = match budget.strategy {
                Strategy::Ida { .. } => {
                    self.search_between_moves(projector, &mut pool, may_scatter)?
                }
                Strategy::Beam { width, lookahead } => {
                    let widest = self.nodes_a_move.map_or(usize::MAX, |_| MAX_ROBOT_WIDTH);
                    let width = widest.min(if attempt == 0 { width } else { 2 * width });
                    let (moves, costs) = (engine.moves.named(run.moves), &self.move_costs);
                    // A robot that has yet to set off cannot wait as long for a lost beam.
                    let horizon = run.phase.usual_length();
                    let is_hasty = self.nodes_a_move.is_some() && self.fixed == 0 && attempt == 0;
                    let patience = if is_hasty { horizon * 4 / 3 } else { horizon * 3 };
                    let (origins, starts) = projector.starts(&pool);
                    let mut next = NextPool::new(projector, &pool, &origins, self.fixed, budget);
                    self.monitor.limit = u64::MAX;
                    Beam { engine, width, lookahead, patience, moves, costs }.search(
                        starts,
                        &mut next,
                        &mut self.monitor,
                    )?;
                    next.found
                }
            };
            if !found.is_empty() {
                let pool = pool::ranked(found, self.fixed, &mut self.monitor);
                let nodes = self.monitor.nodes() - began_at;
                self.nodes.last_mut().into_iter().for_each(|it| *it += nodes);
                return Ok(pool);
            }
            if self.monitor.nodes() >= self.monitor.limit {
                (pool, may_scatter) = (projector.scatter(&pool, self.fixed, &mut rng), false);
                continue;
            }
            self.favourite.moves.truncate(self.fixed);
            log::debug!("{}: nothing found, so a detour", run.phase.name);
            for candidate in &mut pool {
                let back = candidate.frame.inverse();
                let mut pick = |faces: &[Face]| {
                    back.face(faces[rng.random_range(0..faces.len() as u32) as usize])
                };
                // The last phase before the 3x3x3 allows these turns, and so do all before it.
                let detour = [
                    Move::outer(pick(&[Face::U, Face::D, Face::R, Face::L]), 1, 2),
                    Move::outer(pick(&[Face::F, Face::B]), 1, 1),
                ];
                candidate.extend(self.layout, &detour, self.fixed);
            }
        }
        Err(SolveError::Astray { phase: run.phase.name })
    }

    fn budget(&mut self, run: &PhaseRun) -> Budget {
        let spare = self.monitor.spare_nodes();
        self.plan.budget(run).fitted(run.phase, spare, self.nodes_a_move.is_some())
    }

    /// The stages of every move that is still open, to the solved cube.
    fn finish(&mut self, solver: &Solver, pool: Vec<Candidate>) -> Result<Vec<Stage>, SolveError> {
        let (fixed, monitor) = (self.fixed, &mut self.monitor);
        let (best, last_stages) =
            match self.plan.finish(monitor.spare_nodes(), self.nodes_a_move.is_some()) {
                Some(budget) => finish::search(solver, self.layout, &pool, fixed, budget, monitor)?
                    .ok_or(SolveError::Astray { phase: PERMUTE.name })?,
                None => (pool::cheapest(pool, fixed, monitor), Vec::new()),
            };
        Ok([self.open_stages(&best, best.moves.len()), last_stages].concat())
    }

    /// A candidate's open moves among its first `count`, run by run.
    fn open_stages(&mut self, candidate: &Candidate, count: usize) -> Vec<Stage> {
        let mut stages = Vec::new();
        for (number, run) in self.plan.runs.iter().enumerate().take(candidate.ends.len()) {
            let from = candidate.prefix(number).len().max(self.fixed);
            let to = candidate.prefix(number + 1).len().min(count);
            if from < to {
                let sub_cube = run.sub_cube(self.layout.size);
                let orbits = run.phase.orbits().into_iter().map(|it| sub_cube.real_orbit(it));
                let (stickers, nodes) =
                    (stickers_of_pieces(self.layout, orbits), take(&mut self.nodes[number]));
                let caption = match run.rings[..] {
                    [ring] if self.layout.size > run.phase.size => {
                        captions::on_ring(run.phase, ring)
                    }
                    _ => run.phase.caption,
                };
                let moves = candidate.moves[from..to].to_vec();
                stages.push(Stage { name: run.phase.name, caption, moves, nodes, stickers });
            }
        }
        stages
    }
}

/// The stickers of these orbits and all others on the same pieces, in order.
fn stickers_of_pieces(layout: &Layout, orbits: impl Iterator<Item = Orbit>) -> Vec<usize> {
    let mut is_named = vec![false; layout.size.stickers()];
    orbits.flat_map(|orbit| layout.stickers(orbit)).for_each(|sticker| is_named[sticker] = true);
    let pieces = cube::orbits(layout.size).into_iter().flat_map(|orbit| orbit.slots);
    let mut stickers: Vec<usize> = pieces.filter(|piece| is_named[piece[0]]).flatten().collect();
    stickers.sort_unstable();
    stickers
}
