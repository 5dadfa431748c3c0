//! The solver as its callers meet it, on the brick's tables.

mod observing;
mod solving;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cube::{Cube, Move, Size, parse_moves};
use solver::{Effort, Solver};

/// The folder that `./run build` fills. What it lacks is built here.
static TABLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tables-text/data");
    let folder = std::env::var_os("CUBER_TABLES").map_or(beside, PathBuf::from);
    solver::tables::build(&folder, size(7), Effort::Brick, &|_| true).unwrap();
    folder
});

fn size(layers: usize) -> Size {
    Size::new(layers).unwrap()
}

fn brick() -> Solver {
    Solver::new(&*TABLES, Effort::Brick)
}

fn scrambled(layers: usize, moves: &str) -> Cube {
    Cube::solved(size(layers)).after(&parse_moves(moves, size(layers)).unwrap())
}

/// The brick's solution, once it has been seen to solve the cube in outer-block turns.
#[track_caller]
fn solve(cube: &Cube) -> Vec<Move> {
    let moves = brick().solve(cube).unwrap().moves();
    assert!(cube.after(&moves).is_solved(), "{cube}");
    let half = cube.size().get() / 2;
    assert!(
        moves.iter().all(|step| step.first == 1 && usize::from(step.last) <= half),
        "{moves:?}"
    );
    moves
}
