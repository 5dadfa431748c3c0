//! Solves cubes of any size: phases declared as data, one search engine and one table generator.
//!
//! A cube's way through this crate:
//!
//! 1. `solver` shrinks it if some layers were never turned apart, and looks it up among the cubes
//!    nearest to solved.
//! 2. `plan` lists the steps for its size. Each runs a phase from `phases` on a part of the cube.
//! 3. `tables` loads a phase's `coordinate`s and `gauge`s into an `engine`.
//! 4. `drive` searches the engine from a pool of candidates, and hands the best endings on.

#[cfg(feature = "laptop")]
pub mod methods;
pub mod tables;

mod collapse;
mod coordinate;
mod drive;
mod engine;
mod error;
mod gauge;
mod model;
mod phase;
mod phases;
mod plan;
mod score;
mod search;
mod solution;
mod solver;

pub use error::SolveError;
pub use solution::{Solution, Stage};
pub use solver::{Effort, Observer, Solver};
