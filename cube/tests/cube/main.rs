//! The cube model, against other libraries' answers and against its own laws.

mod facelets;
mod laws;
mod notation;
mod routes;

use cube::Size;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn size(layers: usize) -> Size {
    Size::new(layers).unwrap()
}

fn sizes() -> impl Strategy<Value = Size> {
    (2..=9usize).prop_map(size)
}

/// The same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The rows of a fixture: a size, some moves, and another library's answer.
fn rows(fixture: &str) -> Vec<(Size, String, &str)> {
    let rows: Vec<_> = (fixture.lines().skip(1))
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .map(|cells| (size(cells[0].parse().unwrap()), cells[1].replace("\\n", "\n"), cells[2]))
        .collect();
    assert!(rows.len() > 50);
    rows
}
