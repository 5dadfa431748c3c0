//! Phases declared as data, one search engine and one table generator.

mod search;
