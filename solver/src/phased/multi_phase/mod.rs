//! The multi-phase search. Each run of a plan takes a pool of candidates to its phase's goal, and
//! hands a new pool to the next.

mod beam;
mod choices;
mod finish;
mod ida;
mod monitor;
mod move_costs;
mod pool;
mod pre_moves;
mod starts;

use cube::{Cube, Face, Move};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::beam::Beam;
pub(crate) use self::monitor::Monitor;
use self::move_costs::MoveCosts;
use self::pool::{Candidate, NextPool};
use self::starts::Projector;
use super::model::{Layout, Orbit};
use super::phases::captions;
use super::phases::hand_over::HandOver;
use super::plan::{PhaseRun, Plan};
use super::spec::{Budget, Phase, Strategy};
use crate::{Solution, SolveError, Solver, Stage};

/// A run that has failed this often has tables that are wrong, whatever their checksums say.
const MAX_ATTEMPTS: u32 = 200;

struct MultiPhase<'a, 'm> {
    cube: &'a Cube,
    layout: &'a Layout,
    runs: &'a [PhaseRun],
    monitor: Monitor<'m>,
    move_costs: MoveCosts,
    /// The nodes that each finished run took.
    nodes: Vec<u64>,
    /// The number of runs, and of moves, that can no longer change.
    fixed_runs: usize,
    fixed_moves: usize,
}

/// Solves a legal, upright cube by a plan for its size.
pub(crate) fn solve(
    solver: &Solver,
    plan: &Plan,
    cube: &Cube,
    mut monitor: Monitor,
) -> Result<Solution, SolveError> {
    let (layout, runs) = (&Layout::new(cube.size()), &plan.runs[..]);
    // Only a beam reads the costs, and they take a robot's planner a while to find.
    let has_beam = runs.iter().any(|run| plan.budget(run, 0).is_beam());
    let move_costs =
        if has_beam { MoveCosts::new(|it| monitor.cost(it)) } else { MoveCosts::EQUAL };
    let (nodes, fixed_runs, fixed_moves) = (Vec::new(), 0, 0);
    let mut search =
        MultiPhase { cube, layout, runs, monitor, move_costs, nodes, fixed_runs, fixed_moves };

    let mut pool = vec![Candidate::new(layout.read(cube))];
    for (number, run) in runs.iter().enumerate() {
        let engine = solver.engine(run.phase)?;
        let (projector, before) =
            (&mut Projector::new(layout, &engine, run), search.monitor.nodes());
        let budget = plan.budget(run, search.monitor.spare_nodes());
        pool = search.run(projector, budget, pool)?;
        match plan.hand_over(number) {
            None => {}
            Some(HandOver::AllBut(open)) => {
                search.commit(projector, &mut pool, (number + 1).saturating_sub(open))?;
            }
            Some(HandOver::AllAndRefill) => {
                search.commit(projector, &mut pool, number)?;
                pool = search.run(projector, budget, vec![pool[0].cut_back(layout, number)])?;
            }
        }
        let (name, nodes) = (run.phase.name, search.monitor.nodes() - before);
        let (count, moves) = (pool.len(), pool[0].moves.len());
        log::debug!("{name}: {count} candidates from {moves} moves, {nodes} nodes");
        search.nodes.push(nodes);
    }
    let (fixed, monitor) = (search.fixed_moves, &mut search.monitor);
    let (best, last_stages) = match plan.finish(monitor.spare_nodes()) {
        Some(budget) => finish::search(solver, layout, &pool, fixed, budget, monitor)?,
        None => (pool::cheapest(pool, fixed, monitor), Vec::new()),
    };
    let stages = (search.fixed_runs..runs.len()).map(|number| search.stage(&best, number));
    let stages = stages.chain(last_stages).collect();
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
        budget: Budget,
        mut pool: Vec<Candidate>,
    ) -> Result<Vec<Candidate>, SolveError> {
        let (engine, run, monitor) = (projector.engine, projector.run, &mut self.monitor);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for attempt in 0..MAX_ATTEMPTS {
            monitor.limit = u64::MAX;
            let (origins, starts) = projector.starts(&pool);
            let mut next = NextPool::new(projector, &pool, &origins, self.fixed_moves, budget);
            match budget.strategy {
                Strategy::Ida { nodes } => ida::search(engine, starts, nodes, &mut next, monitor)?,
                Strategy::Beam { width, lookahead } => {
                    let width = if attempt == 0 { width } else { 2 * width };
                    let (moves, costs) = (engine.moves.named(run.moves), &self.move_costs);
                    Beam { engine, width, lookahead, moves, costs }
                        .search(starts, &mut next, monitor)?;
                }
            }
            if !next.found.is_empty() {
                return Ok(pool::ranked(next.found, self.fixed_moves, monitor));
            }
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
                candidate.extend(self.layout, &detour, self.fixed_moves);
            }
        }
        Err(SolveError::Astray { phase: run.phase.name })
    }

    /// Makes the first `runs` runs final, and drops the candidates that began another way.
    fn commit(
        &mut self,
        projector: &mut Projector,
        pool: &mut Vec<Candidate>,
        runs: usize,
    ) -> Result<(), SolveError> {
        if runs <= self.fixed_runs {
            return Ok(());
        }
        let mut chosen = pool::most_promising(pool, runs).clone();
        // The proof owes nothing to the search's own moves: the sticker model replays them.
        chosen.state = self.layout.read(&self.cube.after(&chosen.moves));
        if !projector.is_at_goal(&chosen) {
            return Err(SolveError::Astray { phase: projector.run.phase.name });
        }
        for number in self.fixed_runs..runs {
            let stage = self.stage(&chosen, number);
            self.monitor.commit(stage)?;
        }
        pool.retain(|candidate| candidate.prefix(runs) == chosen.prefix(runs));
        (self.fixed_runs, self.fixed_moves) = (runs, chosen.prefix(runs).len());
        Ok(())
    }

    fn stage(&self, candidate: &Candidate, number: usize) -> Stage {
        let (run, layout) = (&self.runs[number], self.layout);
        let sub_cube = run.sub_cube(layout.size);
        let orbits = run.phase.orbits().into_iter().map(|orbit| sub_cube.real_orbit(orbit));
        let moves = &candidate.prefix(number + 1)[candidate.prefix(number).len()..];
        let stage = stage(run.phase, moves, self.nodes[number], stickers_of_pieces(layout, orbits));
        match run.rings[..] {
            [ring] if layout.size > run.phase.size => {
                Stage { caption: captions::on_ring(run.phase, ring), ..stage }
            }
            _ => stage,
        }
    }
}

fn stage(phase: &Phase, moves: &[Move], nodes: u64, stickers: Vec<usize>) -> Stage {
    Stage { name: phase.name, caption: phase.caption, moves: moves.to_vec(), nodes, stickers }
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
