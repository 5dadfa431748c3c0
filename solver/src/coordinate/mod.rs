//! Coordinates: parts of the state as numbers, and how moves change them.

mod listed;
mod mask;
mod pairing;
mod sight;

use std::sync::Arc;

pub(crate) use listed::Listed;
pub(crate) use mask::Mask;
pub(crate) use pairing::{EDGES, Pairing, Shuffle};
pub(crate) use sight::Sight;

use crate::model::State;

/// A coordinate that is ready to be read off states and moved.
#[derive(Clone)]
pub(crate) enum Stepper {
    Listed(Arc<Listed>),
    Mask(Arc<Mask>),
    Pairing(Arc<Pairing>),
}

impl Stepper {
    /// How many words hold a value.
    pub(crate) fn words(&self) -> usize {
        if matches!(self, Stepper::Pairing(_)) { 2 } else { 1 }
    }

    /// What the coordinate sees of a state.
    pub(crate) fn key(&self, state: &State) -> u64 {
        match self {
            Stepper::Listed(listed) => listed.sight.key(state),
            Stepper::Mask(mask) => mask.sight.key(state),
            Stepper::Pairing(pairing) => pairing.key(state),
        }
    }

    /// Writes the value that has this key; `None` if the phase's moves cannot reach it.
    #[inline]
    pub(crate) fn write(&self, key: u64, words: &mut [u32]) -> Option<()> {
        match self {
            Stepper::Listed(listed) => words[0] = listed.value(key)?,
            Stepper::Mask(_) => words[0] = key as u32,
            Stepper::Pairing(_) => [words[0], words[1]] = [key as u32, (key >> 32) as u32],
        }
        Some(())
    }

    /// Makes move number `step` on the value at the start of `words`.
    #[inline]
    pub(crate) fn advance(&self, words: &mut [u32], step: usize) {
        match self {
            Stepper::Listed(listed) => words[0] = listed.row(words[0])[step].into(),
            Stepper::Mask(mask) => words[0] = mask.moves_of(words[0])(step),
            Stepper::Pairing(pairing) => {
                [words[0], words[1]] = pairing.after([words[0], words[1]], step)
            }
        }
    }
}

/// Makes one move on the values of several coordinates, laid end to end.
pub(crate) fn advance_all(steppers: &[Stepper], words: &mut [u32], step: usize) {
    steppers.iter().fold(0, |at, stepper| {
        stepper.advance(&mut words[at..], step);
        at + stepper.words()
    });
}
