//! Making moves final before the search has ended.
//!
//! Each move that is handed over empties the pool of all candidates that began another way. An
//! observer that must never wait gets moves as it needs them, and any other by the plan's rules.

use cube::Move;

use super::pool::{self, Candidate, NextPool};
use super::starts::Projector;
use super::{MultiPhase, finish, ida};
use crate::phased::phases::captions;
use crate::phased::phases::hand_over::HandOver;
use crate::phased::plan::FinishBudget;
use crate::{SolveError, Solver, Stage};

/// A robot can plan a move well only if it knows the next.
const FIRST_MOVES: usize = 2;

/// These are kept back for a search that has overrun, and must start afresh.
const LAST_MOVES: usize = 8;

type Pool = Vec<Candidate>;

impl MultiPhase<'_, '_> {
    /// Hands over what is due after the run with this number, and returns the pool that is left.
    pub(super) fn hand_over(
        &mut self,
        projector: &mut Projector,
        mut pool: Pool,
        number: usize,
    ) -> Result<Pool, SolveError> {
        if self.nodes_a_move.is_some() {
            return self.keep_busy(projector, pool, number);
        }
        let (runs, refills) = match self.plan.hand_over(number) {
            None => return Ok(pool),
            Some(HandOver::AllBut(open)) => ((number + 1).saturating_sub(open), false),
            Some(HandOver::AllAndRefill) => (number, true),
        };
        let chosen = pool::most_promising(&pool, runs).clone();
        if chosen.prefix(runs).len() > self.fixed {
            self.replay(projector, &chosen)?;
            self.commit(&chosen, chosen.prefix(runs).len())?;
            pool.retain(|candidate| candidate.prefix(runs) == chosen.prefix(runs));
        }
        if refills { self.refill(projector, &pool, number) } else { Ok(pool) }
    }

    /// Hands over enough for the time of the next search.
    fn keep_busy(
        &mut self,
        projector: &mut Projector,
        mut pool: Pool,
        number: usize,
    ) -> Result<Pool, SolveError> {
        let Some(needed) = self.plan.nodes_needed(number + 1) else { return Ok(pool) };
        let mut undisputed = self.choose_favourite(projector, &pool)?;
        if number == 0 {
            // The first run was hasty, and is made again once the robot has set off.
            self.provide(&mut pool, self.plan.nodes_needed(0).unwrap_or(0) + needed / 2, 0)?;
            pool = self.refill(projector, &pool, number)?;
            undisputed = self.choose_favourite(projector, &pool)?;
        }
        self.provide(&mut pool, needed, undisputed)?;
        Ok(pool)
    }

    /// Returns how many of its moves hardly any other candidate disputes.
    fn choose_favourite(
        &mut self,
        projector: &mut Projector,
        pool: &Pool,
    ) -> Result<usize, SolveError> {
        let (favourite, undisputed) = pool::vote(pool, self.fixed);
        self.replay(projector, favourite)?;
        self.favourite = favourite.clone();
        Ok(undisputed)
    }

    /// Follows the favourite for long enough to spare `nodes`, and at least to its move `count`.
    fn provide(&mut self, pool: &mut Pool, nodes: u64, count: usize) -> Result<(), SolveError> {
        let lacking = nodes.saturating_sub(self.monitor.spare_nodes());
        let more = self.nodes_a_move.map_or(0, |each| lacking.div_ceil(each) as usize);
        let favourite = self.favourite.clone();
        let count = count.max(self.fixed + more).max(FIRST_MOVES).min(favourite.moves.len());
        pool.retain(|candidate| candidate.moves.starts_with(&favourite.moves[..count]));
        self.commit(&favourite, count)
    }

    /// IDA* that pauses for one more of the favourite's moves whenever the observer runs out. If it
    /// `may_stop`, it does so in time for the last of them to cover another search.
    pub(super) fn search_between_moves(
        &mut self,
        projector: &mut Projector,
        pool: &mut Pool,
        may_stop: bool,
    ) -> Result<Pool, SolveError> {
        let (origins, mut starts) = projector.starts(pool);
        let favourite = self.favourite.clone();
        loop {
            let (budget, spare) = (self.budget(projector.run), self.monitor.spare_nodes());
            let left = favourite.moves.len().saturating_sub(self.fixed);
            let allowed = if left > 0 { Some(spare) } else { may_stop.then_some(spare / 2) };
            self.monitor.limit =
                allowed.map_or(u64::MAX, |it| self.monitor.nodes().saturating_add(it));
            let mut next = NextPool::new(projector, pool, &origins, self.fixed, budget);
            let nodes = budget.nodes(projector.run.phase);
            ida::search(projector.engine, &mut starts, nodes, &mut next, &mut self.monitor)?;
            if !next.found.is_empty() {
                return Ok(next.found);
            }
            let stops = left <= LAST_MOVES;
            self.commit(&favourite, self.fixed + if stops { left } else { 1 })?;
            let made = &favourite.moves[..self.fixed.min(favourite.moves.len())];
            let is_open = |it: &Candidate| it.moves.starts_with(made);
            if stops {
                pool.retain(is_open);
                return Ok(Vec::new());
            }
            starts.retain(|it| is_open(&pool[origins[it.origin].candidate]));
        }
    }

    /// Where no run has given the robot a move, it sets off on a whole solution, and meanwhile a
    /// cheaper one is sought for the rest.
    pub(super) fn start_and_improve(
        &mut self,
        solver: &Solver,
        stages: Vec<Stage>,
    ) -> Result<Vec<Stage>, SolveError> {
        let moves = moves_of(&stages);
        if self.nodes_a_move.is_none() || !self.plan.runs.is_empty() || moves.len() <= FIRST_MOVES {
            return Ok(stages);
        }
        if !self.cube.after(&moves).is_solved() {
            return Err(SolveError::Astray { phase: stages.last().map_or("", |stage| stage.name) });
        }
        let first = moves[..FIRST_MOVES].to_vec();
        let (caption, nodes) = (captions::SETTING_OFF, self.monitor.nodes());
        self.monitor.commit(Stage { caption, moves: first, nodes, ..stages[0].clone() })?;
        let mut begun = Candidate::new(self.layout.read(self.cube));
        begun.extend(self.layout, &moves[..FIRST_MOVES], 0);
        let (budget, monitor) =
            (self.plan.finish(self.monitor.spare_nodes(), true), &mut self.monitor);
        let budget = budget.map(|budget| FinishBudget { must_find: false, ..budget });
        let search = |it| finish::search(solver, self.layout, &[begun], FIRST_MOVES, it, monitor);
        let other = budget.map(search).transpose()?.flatten().map(|(_, stages)| stages);
        let ways = [without_first(stages, FIRST_MOVES)].into_iter().chain(other);
        let mut best = ways.min_by_key(|it| monitor.cost(&moves_of(it))).unwrap_or_default();
        best.last_mut().into_iter().for_each(|last| last.nodes = monitor.nodes() - nodes);
        Ok(best)
    }

    /// Searches a run again from the first candidate's beginning.
    fn refill(
        &mut self,
        projector: &mut Projector,
        pool: &Pool,
        number: usize,
    ) -> Result<Pool, SolveError> {
        self.favourite.moves.truncate(self.fixed);
        self.run(projector, vec![pool[0].cut_back(self.layout, number, self.fixed)])
    }

    /// The proof owes nothing to the search's own moves: the sticker model replays them.
    fn replay(&self, projector: &mut Projector, candidate: &Candidate) -> Result<(), SolveError> {
        let state = self.layout.read(&self.cube.after(&candidate.moves));
        let is_at_goal = projector.is_at_goal(&Candidate { state, ..candidate.clone() });
        is_at_goal.then_some(()).ok_or(SolveError::Astray { phase: projector.run.phase.name })
    }

    /// Makes the first `count` moves of a replayed candidate final.
    fn commit(&mut self, chosen: &Candidate, count: usize) -> Result<(), SolveError> {
        if count > self.fixed {
            self.open_stages(chosen, count)
                .into_iter()
                .try_for_each(|it| self.monitor.commit(it))?;
            self.fixed = count;
        }
        Ok(())
    }
}

fn moves_of(stages: &[Stage]) -> Vec<Move> {
    stages.iter().flat_map(|stage| &stage.moves).copied().collect()
}

fn without_first(mut stages: Vec<Stage>, mut count: usize) -> Vec<Stage> {
    for stage in &mut stages {
        count -= stage.moves.drain(..count.min(stage.moves.len())).count();
    }
    stages
}
