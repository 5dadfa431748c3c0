//! A partial table: the states near the goal, hashed into cells.
//!
//! A cell holds the least distance of any state that falls into it, and one more than the table's
//! depth if none does. A collision can only make a state seem nearer, so the bound stays true.

use std::collections::HashSet;

use super::{Cells, Words, for_each_step};
use crate::coordinate::{Stepper, advance_all};
use crate::search::Steps;

const CELL_BITS: u32 = 22;

pub(super) struct Near {
    steppers: Vec<Stepper>,
    depth: u8,
}

/// Mixes some words into one whose high bits depend on them all.
#[inline(always)]
pub(crate) fn mix(words: &[u32]) -> u32 {
    words.iter().fold(0, |hash, &word| (hash ^ hash >> 15 ^ word).wrapping_mul(0x9e37_79b1))
}

impl Near {
    pub(super) fn new(steppers: Vec<Stepper>, depth: u8) -> Near {
        Near { steppers, depth }
    }

    #[inline(always)]
    fn moved(&self, mut words: Words, step: usize) -> Words {
        advance_all(&self.steppers, &mut words, step);
        words
    }

    #[inline(always)]
    fn cell(&self, words: &Words) -> usize {
        (mix(words) >> (u32::BITS - CELL_BITS)) as usize
    }

    /// The cells, and the number of states at each distance.
    pub(super) fn generate(&self, goals: &[Words], moves: usize) -> (Vec<u8>, Vec<u64>) {
        let mut distances = vec![self.depth + 1; self.count()];
        let mut seen: HashSet<Words> = goals.iter().copied().collect();
        let (mut frontier, mut counts) = (goals.to_vec(), Vec::new());
        for depth in 0..=self.depth {
            if depth > 0 {
                let children = frontier
                    .iter()
                    .flat_map(|&words| (0..moves).map(move |step| self.moved(words, step)));
                frontier = children.filter(|&child| seen.insert(child)).collect();
            }
            counts.push(frontier.len() as u64);
            for cell in frontier.iter().map(|words| self.cell(words)) {
                distances[cell] = distances[cell].min(depth);
            }
        }
        (distances, counts)
    }
}

impl Cells for Near {
    fn count(&self) -> usize {
        1 << CELL_BITS
    }

    #[inline(always)]
    fn after(&self, words: &Words, steps: Steps, turn: &[u8], mut visit: impl FnMut(usize, usize)) {
        for_each_step(steps, |step| visit(step, self.cell(&self.moved(*words, turn[step].into()))));
    }
}
