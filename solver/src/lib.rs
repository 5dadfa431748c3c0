//! Phases declared as data, one search engine and one table generator.

#[cfg(feature = "laptop")]
pub mod methods;

mod search;
mod solution;

pub use solution::{Solution, Stage};
