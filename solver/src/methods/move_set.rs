//! The face turns that a search may make, numbered.

use std::iter;

use cube::{Face, Move, Symmetry};

use super::cubies::{Cubies, Mirror};
use crate::search::{MoveOrder, Space, Steps, TooFar};

/// No set has more moves.
pub(super) const MOST_MOVES: usize = 18;

/// Some of the 18 face turns. A move's number in its set is a *step*.
#[derive(Clone, Debug)]
pub(super) struct MoveSet {
    pub(super) moves: Vec<Move>,
    pub(super) effects: Vec<Cubies>,
    pub(super) order: MoveOrder,
}

impl MoveSet {
    pub(super) fn all() -> MoveSet {
        MoveSet::of(|_| true)
    }

    pub(super) fn of(allowed: impl Fn(&Move) -> bool) -> MoveSet {
        let turns = |face| [1, 2, -1].map(|quarters| Move::outer(face, 1, quarters));
        let moves: Vec<Move> = Face::ALL.into_iter().flat_map(turns).filter(allowed).collect();
        let effects = moves.iter().map(|&turn| Cubies::of_moves(&[turn])).collect();
        MoveSet { order: MoveOrder::new(&moves), moves, effects }
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// The steps whose moves are `wanted`.
    pub(super) fn steps(&self, wanted: impl Fn(&Move) -> bool) -> Steps {
        self.moves.iter().rev().fold(0, |steps, turn| steps << 1 | Steps::from(wanted(turn)))
    }

    pub(super) fn spell(&self, path: &[u8]) -> Vec<Move> {
        path.iter().map(|&step| self.moves[usize::from(step)]).collect()
    }

    /// The sequences of 0 moves, then those of 1, and so on, each with its effect.
    pub(super) fn sequences(&self) -> impl Iterator<Item = Vec<(Vec<u8>, Cubies)>> {
        let longer = move |(path, effect): &(Vec<u8>, Cubies)| -> Vec<_> {
            let extended = |step: usize| {
                ([path, &[step as u8][..]].concat(), effect.then(&self.effects[step]))
            };
            bits(self.after(path)).map(extended).collect()
        };
        let mut layer: Option<Vec<_>> = None;
        iter::from_fn(move || {
            layer = Some(match &layer {
                None => vec![(Vec::new(), Cubies::SOLVED)],
                Some(shorter) => shorter.iter().flat_map(longer).collect(),
            });
            layer.clone()
        })
    }

    /// The steps that may follow `path`.
    pub(super) fn after(&self, path: &[u8]) -> Steps {
        path.last().map_or(self.order.all(), |&last| self.order.after(last.into()))
    }

    /// The symmetries that keep these moves and the up-down axis, the identity first.
    pub(super) fn mirrors(&self) -> Vec<Mirror> {
        let keeps = |symmetry: &Symmetry| {
            symmetry.face(Face::U).axis() == Face::U
                && self.moves.iter().all(|&turn| self.moves.contains(&symmetry.transform(turn)))
        };
        Symmetry::all().filter(keeps).map(Mirror::new).collect()
    }
}

/// Every sequence of the moves, with nothing cut off.
impl Space for MoveSet {
    type Node = Cubies;

    #[inline]
    fn advance(&self, cube: &Cubies, step: usize, _left: u8) -> Result<Cubies, TooFar> {
        Ok(cube.then(&self.effects[step]))
    }
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Up to 21 numbers below 64, in a value that is cheap to copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail(u128);

impl Trail {
    /// A lone 1 marks where the numbers begin.
    pub(super) const EMPTY: Trail = Trail(1);

    pub(super) fn of(path: &[u8]) -> Trail {
        path.iter().fold(Trail::EMPTY, |trail, &step| trail.and(step.into()))
    }

    #[inline(always)]
    pub(super) fn and(self, step: usize) -> Trail {
        Trail(self.0 << 6 | step as u128)
    }

    pub(super) fn last(self) -> Option<u8> {
        (self.0 > 1).then_some(self.0 as u8 & 63)
    }

    pub(super) fn to_vec(self) -> Vec<u8> {
        (0..self.0.ilog2() / 6).rev().map(|back| (self.0 >> (6 * back)) as u8 & 63).collect()
    }
}
