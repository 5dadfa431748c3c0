//! The observer's cost of a move, boiled down to a table that a search can afford to read.
//!
//! What a robot spends on a move depends mostly on its kind, which is its axis and whether it is a
//! half turn, and on the kinds of the two moves before it.

use cube::{Face, Move};

use crate::phased::score::UNITS_PER_MOVE;

const KINDS: usize = 6;
const PAIRS: usize = KINDS * KINDS;

fn kind(turn: Move) -> usize {
    2 * turn.face.axis().index() + usize::from(turn.quarters % 2 == 0)
}

/// What a path has cost so far.
#[derive(Clone, Copy, Default)]
pub(super) struct PathCost {
    /// By how much it is dearer than as many average moves, in the units of a beam's score.
    pub(super) excess: i16,
    /// The kinds of its last two moves, as digits in base [`KINDS`].
    recent: u8,
    moves: u8,
}

/// The excess cost of each kind of move after each two kinds.
pub(super) struct MoveCosts([[i16; KINDS]; PAIRS]);

impl MoveCosts {
    pub(super) const EQUAL: MoveCosts = MoveCosts([[0; KINDS]; PAIRS]);

    /// Asks the observer 252 times. All moves are equal to one that has no cost.
    pub(super) fn new(mut cost: impl FnMut(&[Move]) -> Option<u32>) -> MoveCosts {
        let sample = |kind: usize| Move::outer(Face::ALL[kind / 2], 1, 1 + kind as i8 % 2);
        let mut cost = |moves: &[Move]| i64::from(cost(moves).unwrap_or(0));
        let prices: [[i64; KINDS]; PAIRS] = std::array::from_fn(|recent| {
            let (first, second) = (sample(recent / KINDS), sample(recent % KINDS));
            let before = cost(&[first, second]);
            std::array::from_fn(|kind| cost(&[first, second, sample(kind)]) - before)
        });
        let mean = prices.as_flattened().iter().sum::<i64>() / (PAIRS * KINDS) as i64;
        // Later phases undo part of what a move saves, so half of it counts.
        let excess =
            |price: i64| ((price - mean) * i64::from(UNITS_PER_MOVE) / (2 * mean).max(1)) as i16;
        MoveCosts(prices.map(|prices| prices.map(excess)))
    }

    /// The cost after one more move. The first two go free, as what came before is not known.
    pub(super) fn add(&self, PathCost { excess, recent, moves }: PathCost, turn: Move) -> PathCost {
        let kind = kind(turn);
        let price = if moves < 2 { 0 } else { self.0[usize::from(recent)][kind] };
        PathCost {
            excess: excess.saturating_add(price),
            recent: (usize::from(recent) % KINDS * KINDS + kind) as u8,
            moves: moves.saturating_add(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use cube::{Size, parse_moves};

    use super::*;

    #[test]
    fn a_half_turn_that_costs_double_counts_as_a_third_of_a_move_more() {
        let half_turns_cost_double = |moves: &[Move]| {
            Some(moves.iter().map(|turn| if turn.quarters == 2 { 200 } else { 100 }).sum())
        };
        let costs = MoveCosts::new(half_turns_cost_double);
        let excess = |moves| {
            let moves = parse_moves(moves, Size::THREE).unwrap().into_iter();
            moves.fold(PathCost::default(), |cost, turn| costs.add(cost, turn)).excess
        };
        assert_eq!([excess("R2 U2"), excess("R U F'"), excess("R U F2")], [0, -42, 42]);
    }
}
