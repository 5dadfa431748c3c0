//! Kociemba's two-phase search, with tables that know both phases almost exactly.

mod first;
mod hunt;
mod second;

use cube::{Cube, Face, Move, invert, simplify};

use super::cpu::Cpu;
use super::cubies::{Cubies, Mirror, axes};
use super::move_set::MoveSet;
use super::patterns::axis::ORIENTATION;
use super::patterns::store::Store;
use super::run::{Run, Stop};
use super::{GODS_NUMBER, Method, MethodError, Options, Search};
use first::FirstPhase;
use hunt::Hunt;
use second::SecondPhase;

/// The method that `cuber solve` uses on a 3x3x3.
pub const TWO_PHASE: Method = Method {
    name: "two-phase",
    summary: "Kociemba: orient every piece, then finish with U, D and half turns; keeps shortening",
    sizes: &[3],
    stored: |_| vec![ORIENTATION.spec.name, second::TABLE.name],
    prepare: |options, store| Ok(Box::new(TwoPhase::new(options, store)?)),
};

/// With no length to reach, the search shortens its solution for so many nodes.
const EFFORT: u64 = 2_000_000;

/// With a length to reach, it gives up after so many.
const PATIENCE: u64 = 5_000_000_000;

struct TwoPhase {
    moves: MoveSet,
    axes: [Mirror; 3],
    first: FirstPhase,
    second: SecondPhase,
    cpu: Cpu,
    max_moves: Option<usize>,
    /// The nodes to spend on shortening, if there is no `max_moves`.
    effort: u64,
}

/// The cube seen along one axis, or its inverse. Each is as hard, but has other ways to be solved.
#[derive(Clone, Copy)]
struct View {
    cube: Cubies,
    axis: usize,
    inverted: bool,
}

impl TwoPhase {
    fn new(options: &Options, store: &mut Store) -> Result<TwoPhase, MethodError> {
        let moves = MoveSet::all();
        let mirrors = moves.mirrors();
        Ok(TwoPhase {
            first: FirstPhase::new(&moves, &mirrors, store)?,
            second: SecondPhase::new(&moves, &mirrors, store)?,
            axes: axes().map(Mirror::new),
            moves,
            cpu: Cpu::detect(options.portable),
            max_moves: options.max_moves,
            effort: options.budget.unwrap_or(EFFORT),
        })
    }

    /// The six views, less those that a symmetric cube makes the same.
    fn views(&self, cube: Cubies) -> Vec<View> {
        let mut views: Vec<View> = Vec::new();
        for (inverted, cube) in [(false, cube), (true, cube.inverse())] {
            for (axis, mirror) in self.axes.iter().enumerate() {
                let cube = mirror.image(&cube);
                if views.iter().all(|view| view.cube != cube) {
                    views.push(View { cube, axis, inverted });
                }
            }
        }
        views
    }

    /// Turns the solution of a view into that of the cube.
    fn restore(&self, view: View, moves: &[Move]) -> Vec<Move> {
        let back = self.axes[view.axis].symmetry.inverse();
        let moves: Vec<Move> = moves.iter().map(|&turn| back.transform(turn)).collect();
        if view.inverted { invert(&moves) } else { moves }
    }
}

impl Search for TwoPhase {
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), Stop> {
        let views = self.views(Cubies::of(cube));
        let mut hunt = Hunt::new(self, &views, run);
        let ending = hunt.search();
        match (hunt.best, ending) {
            (_, Err(Stop::Cancelled)) => Err(Stop::Cancelled),
            (Some((view, moves)), _) => {
                let moves = simplify(&self.restore(view, &moves), cube.size());
                run.stage("two-phase", "Orient every piece, then put each in its place", moves);
                Ok(())
            }
            (None, Ok(())) => Err(Stop::too_long(self.max_moves.unwrap_or(GODS_NUMBER))),
            (None, Err(stop)) => Err(stop),
        }
    }

    fn budget(&self) -> u64 {
        // A few symmetric cubes take far longer than others to come down to 20 moves.
        if self.max_moves.is_some() { PATIENCE } else { 100 * EFFORT }
    }

    fn bytes(&self) -> usize {
        self.first.bytes() + self.second.bytes()
    }
}

/// Whether a move keeps what the first phase has done.
fn keeps_orientation(turn: &Move) -> bool {
    turn.face.axis() == Face::U || turn.quarters == 2
}
