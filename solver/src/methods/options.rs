//! The settings of the methods.

use std::ops::RangeInclusive;

use super::MethodError;
use crate::cubie::optimal;

/// The settings of all methods. Each method reads those that concern it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Refuse any longer solution. `two-phase` stops at the first that is this short.
    pub max_moves: Option<usize>,
    /// How many states a search may look at, in place of the method's own limit. `two-phase`
    /// and `phases` spend them on a shorter solution.
    pub budget: Option<u64>,
    /// `optimal` takes the largest table that fits in this many megabytes.
    pub memory_mb: usize,
    /// How many moves `greedy`, `sandwich` and `oriented` may look ahead.
    pub depth: Option<usize>,
    /// Decides every random choice of `genetic`.
    pub seed: u64,
    /// The other settings of `genetic`.
    pub genetics: Genetics,
    /// Leave out the vector instructions that only some processors have. Answers stay the same.
    pub portable: bool,
}

/// The settings of the genetic method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Genetics {
    /// How many cubes live in each generation.
    pub population: usize,
    /// How many of the fittest survive and breed.
    pub elite: usize,
    /// How many generations a population gets.
    pub generations: usize,
    /// How many populations are tried in all.
    pub restarts: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            max_moves: None,
            budget: None,
            memory_mb: 1000,
            depth: None,
            seed: 0,
            genetics: Genetics::default(),
            portable: false,
        }
    }
}

impl Default for Genetics {
    fn default() -> Self {
        Genetics { population: 500, elite: 50, generations: 300, restarts: 10 }
    }
}

impl Options {
    pub(super) fn check(&self) -> Result<(), MethodError> {
        let Genetics { population, elite, generations, restarts } = self.genetics;
        within("memory", self.memory_mb, optimal::MIN_MEMORY_MB..=1_000_000)?;
        within("depth", self.depth.unwrap_or(1), 1..=12)?;
        within("population", population, 2..=100_000)?;
        within("elite", elite, 1..=population - 1)?;
        within("generations", generations, 1..=10_000)?;
        within("restarts", restarts, 1..=100)
    }
}

fn within(
    setting: &'static str,
    value: usize,
    allowed: RangeInclusive<usize>,
) -> Result<(), MethodError> {
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(MethodError::OutOfRange { setting, value, allowed })
    }
}
