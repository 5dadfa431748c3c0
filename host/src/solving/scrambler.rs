//! Scrambles as competitions make them: random states up to the 4x4x4, and random moves above.

use anyhow::{Context, Result};
use cube::{Cube, Move, Route, Size, scramble_moves};
use solver::{Effort, Solver};

use crate::solving::tables;

const LARGEST_RANDOM_STATE: usize = 4;

/// The cube that the scramble of this seed leaves. It needs no tables.
pub(crate) fn scrambled(size: Size, seed: u64) -> Cube {
    if size.get() <= LARGEST_RANDOM_STATE {
        Cube::random(size, seed)
    } else {
        Cube::solved(size).after(&scramble_moves(size, seed))
    }
}

/// A scramble by hand, which is no longer than a whole one of random moves.
pub(crate) fn few_turns(size: Size, seed: u64, turns: usize) -> Vec<Move> {
    scramble_moves(size, seed).into_iter().take(turns).collect()
}

/// The moves that lead from the solved cube to [`scrambled`].
pub(crate) fn scramble(size: Size, seed: u64) -> Result<Vec<Move>> {
    if size.get() > LARGEST_RANDOM_STATE {
        return Ok(scramble_moves(size, seed));
    }
    // A scramble need not be short, and the brick's search is quick and has small tables.
    let solver = Solver::new(tables::ready(size, Effort::Brick)?, Effort::Brick);
    let route = Route::new(&Cube::solved(size), &scrambled(size, seed)).context("sizes differ")?;
    let (outward, homeward) = (solver.solve(&route.outward)?, solver.solve(&route.homeward)?);
    route
        .join(&outward.moves(), &homeward.moves())
        .context("the scramble misses its state; please report this seed as a bug")
}
