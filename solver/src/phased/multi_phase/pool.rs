//! Candidates: the beginnings of solutions that are carried from phase to phase.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cube::{Face, Move, Symmetry, invert, simplify};

use super::Monitor;
use super::starts::{Origin, Projector};
use crate::phased::model::{Layout, State};
use crate::phased::position_or_push;
use crate::phased::pruning::mix;
use crate::phased::spec::Budget;

const QUARTERS: usize = 4;
/// A move with this share of the votes is undisputed.
const QUORUM_PERCENT: u64 = 85;

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// The real cube after `moves`.
    pub(super) state: State,
    /// How the phases hold the cube, and how they rename its colours.
    pub(super) frame: Symmetry,
    pub(super) colours: Symmetry,
    pub(super) moves: Vec<Move>,
    /// The number of moves at the end of each run.
    pub(super) ends: Vec<usize>,
    /// By how many quarters of a move it is dearer than its length says, beside others in its pool.
    pub(super) penalty: usize,
}

impl Candidate {
    pub(super) fn new(state: State) -> Candidate {
        let (frame, colours) = (Symmetry::IDENTITY, Symmetry::IDENTITY);
        Candidate { state, frame, colours, moves: Vec::new(), ends: Vec::new(), penalty: 0 }
    }

    /// What searches keep short: the number of moves, or their cost counted in moves.
    pub(super) fn length(&self) -> usize {
        self.fine_length() / QUARTERS
    }

    /// The same in quarters of a move.
    fn fine_length(&self) -> usize {
        QUARTERS * self.moves.len() + self.penalty
    }

    /// The moves of the first `runs` runs.
    pub(super) fn prefix(&self, runs: usize) -> &[Move] {
        &self.moves[..runs.checked_sub(1).map_or(0, |last| self.ends[last])]
    }

    /// Makes more moves, and cancels them against all but the first `fixed` of those before.
    pub(super) fn extend(&mut self, layout: &Layout, moves: &[Move], fixed: usize) {
        layout.apply(&mut self.state, moves);
        self.append(layout, moves, fixed);
    }

    /// As [`Candidate::extend`], but leaves the state behind.
    pub(super) fn append(&mut self, layout: &Layout, moves: &[Move], fixed: usize) {
        let join = self.moves.last().zip(moves.first());
        let may_cancel = join.is_some_and(|(a, b)| a.face.axis() == b.face.axis());
        self.moves.extend(moves);
        if may_cancel {
            let open = simplify(&self.moves.split_off(fixed), layout.size);
            self.moves.extend(open);
            self.ends.iter_mut().for_each(|end| *end = self.moves.len().min(*end));
        }
    }

    /// The candidate as it was after `runs` runs, or `fixed` moves if later, but held as it is now.
    pub(super) fn cut_back(&self, layout: &Layout, runs: usize, fixed: usize) -> Candidate {
        let mut earlier = self.clone();
        let undone = earlier.moves.split_off(self.prefix(runs).len().max(fixed));
        layout.apply(&mut earlier.state, &invert(&undone));
        earlier.ends.truncate(runs);
        earlier
    }

    /// Equal for candidates that differ only in how they came here.
    fn hash(&self) -> u32 {
        let held = mix(&Face::ALL
            .map(|face| self.frame.face(face) as u32 * 6 + self.colours.face(face) as u32));
        let (words, _) = self.state.0.as_flattened().as_chunks();
        words.iter().fold(held, |hash, &word| mix(&[hash, u32::from_le_bytes(word)]))
    }
}

/// Puts the shortest first. If the observer puts a cost on moves, that is what counts as length.
pub(super) fn ranked(
    mut pool: Vec<Candidate>,
    fixed: usize,
    monitor: &mut Monitor,
) -> Vec<Candidate> {
    let costs = pool.iter().map(|candidate| monitor.cost(&candidate.moves[fixed..]).map(u64::from));
    let costs: Vec<u64> = costs.collect::<Option<_>>().unwrap_or_default();
    let moves: usize = pool.iter().map(|candidate| candidate.moves.len() - fixed).sum();
    let longest = pool.iter().map(|candidate| candidate.moves.len()).max().unwrap_or(0);
    let per_move = (costs.iter().sum::<u64>() / moves.max(1) as u64).max(1);
    // A length becomes the cost in average moves, plus `longest` so that no penalty is negative.
    for (candidate, cost) in pool.iter_mut().zip(costs) {
        let quarters = ((QUARTERS as u64 * cost + per_move / 2) / per_move) as usize;
        candidate.penalty = quarters + QUARTERS * (longest - candidate.moves.len());
    }
    pool.sort_by_key(Candidate::fine_length);
    pool
}

/// The candidate that costs the observer least, or else the first.
pub(super) fn cheapest(mut pool: Vec<Candidate>, fixed: usize, monitor: &mut Monitor) -> Candidate {
    let costs = pool.iter().map(|candidate| monitor.cost(&candidate.moves[fixed..]));
    let (_, cheapest) = costs.zip(0..).min().unwrap_or_default();
    pool.swap_remove(cheapest)
}

/// Of the shortest candidates, one whose first `runs` runs the most others share.
pub(super) fn most_promising(pool: &[Candidate], runs: usize) -> &Candidate {
    let name = |candidate: &Candidate| {
        let word =
            |turn: &Move| u32::from_le_bytes([turn.face as u8, turn.last, turn.quarters as u8, 1]);
        mix(&candidate.prefix(runs).iter().map(word).collect::<Vec<_>>())
    };
    let shortest = || pool.iter().take_while(|candidate| candidate.length() == pool[0].length());
    let mut shares = BTreeMap::new();
    shortest().for_each(|candidate| *shares.entry(name(candidate)).or_insert(0) += 1);
    shortest().min_by_key(|candidate| Reverse(shares[&name(candidate)])).unwrap_or(&pool[0])
}

/// The candidate that wins a vote on each move after the first `fixed`, and the number of its moves
/// that nearly the whole pool would make.
pub(super) fn vote(pool: &[Candidate], fixed: usize) -> (&Candidate, usize) {
    // A move more makes a candidate about 16 times less likely to lead to the best solution.
    let shortest = pool[0].fine_length();
    let promise = |it: &Candidate| 1_u64 << (shortest + 16).saturating_sub(it.fine_length());
    let quorum = pool.iter().map(promise).sum::<u64>() * QUORUM_PERCENT / 100;
    let (mut voters, mut undisputed) = (Vec::from_iter(pool), fixed);
    for at in fixed.. {
        let mut votes: Vec<(Move, u64)> = Vec::new();
        for (voter, &turn) in voters.iter().filter_map(|it| Some((it, it.moves.get(at)?))) {
            let place = position_or_push(&mut votes, |it| it.0 == turn, || (turn, 0));
            votes[place].1 += promise(voter);
        }
        let Some(&(turn, won)) = votes.iter().min_by_key(|it| Reverse(it.1)) else { break };
        voters.retain(|voter| voter.moves.get(at) == Some(&turn));
        undisputed += usize::from(won >= quorum);
    }
    (voters[0], undisputed)
}

/// Gathers the paths that a search finds into the next pool.
pub(super) struct NextPool<'a> {
    projector: &'a Projector<'a>,
    pool: &'a [Candidate],
    origins: &'a [Origin],
    fixed: usize,
    budget: Budget,
    seen: BTreeSet<u32>,
    pub(super) found: Vec<Candidate>,
}

impl<'a> NextPool<'a> {
    pub(super) fn new(
        projector: &'a Projector<'a>,
        pool: &'a [Candidate],
        origins: &'a [Origin],
        fixed: usize,
        budget: Budget,
    ) -> NextPool<'a> {
        let (seen, found) = Default::default();
        NextPool { projector, pool, origins, fixed, budget, seen, found }
    }

    /// Takes a path from the origin with this number. Returns whether there are now enough.
    pub(super) fn add(&mut self, origin: usize, path: &[u8]) -> bool {
        let Origin { candidate, frame, colours } = self.origins[origin];
        let Projector { layout, engine, .. } = self.projector;
        let moves = self.projector.real_moves(engine.moves.along(path), frame);
        let mut candidate = Candidate { frame, colours, ..self.pool[candidate].clone() };
        candidate.extend(layout, &moves, self.fixed);
        candidate.ends.push(candidate.moves.len());
        // Where the goal is the solved cube, all candidates are one state and differ only in moves.
        if engine.moves.goal.is_empty() || self.seen.insert(candidate.hash()) {
            self.found.push(candidate);
        }
        self.found.len() >= self.budget.pool
    }

    pub(super) fn will_do(&self) -> bool {
        self.found.len() >= self.budget.min_pool
    }
}
