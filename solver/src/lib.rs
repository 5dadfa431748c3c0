//! Phases declared as data, one search engine and one table generator.

mod search;
mod solution;

pub use solution::{Solution, Stage};
