//! The firmware on the simulator, in this process.

mod builds;
mod everyday;
mod faults;
mod first_day;
mod glances;
mod orders;
mod patterns;
mod runs;
mod set_up;

use cube::{Cube, Size, parse_moves};
use robot::event::{Outcome, Trouble};

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

/// A cube that is quick to solve.
fn nearly_solved(n: usize) -> Cube {
    Cube::solved(size(n)).after(&parse_moves("R U2 F'", size(n)).unwrap())
}

#[track_caller]
fn trouble(outcome: Outcome) -> Trouble {
    match outcome {
        Outcome::Failed(trouble) => trouble,
        other => panic!("the run ended {other:?}"),
    }
}
