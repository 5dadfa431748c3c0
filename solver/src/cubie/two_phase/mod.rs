//! Kociemba's two-phase search, with tables that know both phases almost exactly.

mod finisher;
mod first;
mod search;
mod second;

use cube::{Cube, Face, Move, invert, simplify};

use crate::SolveError;
use crate::cubie::GODS_NUMBER;
use crate::cubie::cpu::Cpu;
use crate::cubie::model::{Conjugation, Cubies, axes};
use crate::cubie::move_set::MoveSet;
use crate::cubie::patterns::axis::ORIENTATION;
use crate::methods::{Algorithm, Method, Options, Run, too_long};
use crate::search::MoveMask;
use crate::store::{Store, Table};
pub(crate) use finisher::TwoPhaseFinisher;
use first::FirstPhase;
use search::{Start, TwoPhaseSearch};
use second::SecondPhase;

/// The method that `cuber solve` uses on a 3x3x3.
pub const TWO_PHASE: Method = Method {
    name: "two-phase",
    summary: "Kociemba: orient every piece, then finish with U, D and half turns; keeps shortening",
    sizes: &[3],
    tables: |_, _| vec![Table::Binary(&ORIENTATION), Table::Binary(&second::SecondTable)],
    load: |options, store| Ok(Box::new(TwoPhase::new(options, store, None)?)),
};

/// [`TWO_PHASE`] for a robot with five motors: its solutions never turn `face`.
pub fn two_phase_without(face: Face) -> &'static Method {
    const fn without<const FACE: usize>() -> Method {
        Method {
            load: |options, store| {
                Ok(Box::new(TwoPhase::new(options, store, Some(Face::ALL[FACE]))?))
            },
            ..TWO_PHASE
        }
    }
    static METHODS: [Method; 6] = [
        without::<0>(),
        without::<1>(),
        without::<2>(),
        without::<3>(),
        without::<4>(),
        without::<5>(),
    ];
    &METHODS[face.index()]
}

/// With five faces, it does not settle for a longer solution than this.
const FIVE_FACE_MOVES: usize = 23;

/// With no length to reach, the search shortens its solution for so many nodes.
const SHORTENING_NODES: u64 = 2_000_000;

/// With a length to reach, it gives up after so many.
const MAX_NODES: u64 = 5_000_000_000;

struct TwoPhase {
    moves: MoveSet,
    axes: [Conjugation; 3],
    first: FirstPhase,
    second: SecondPhase,
    cpu: Cpu,
    max_moves: Option<usize>,
    /// The nodes to spend on shortening, if there is no `max_moves`.
    shortening_nodes: u64,
    /// The face that may not turn. The tables, which know all six, still give lower bounds.
    spared: Option<Face>,
}

/// The cube seen along one axis, or its inverse. Each is as hard, but has other ways to be solved.
#[derive(Clone, Copy)]
struct Variant {
    cube: Cubies,
    axis: usize,
    inverted: bool,
    /// The moves that each phase may make.
    first_moves: MoveMask,
    second_moves: MoveMask,
}

impl TwoPhase {
    fn new(
        options: &Options,
        store: &mut Store,
        spared: Option<Face>,
    ) -> Result<TwoPhase, SolveError> {
        let moves = MoveSet::all();
        Ok(TwoPhase {
            first: FirstPhase::new(&moves, store)?,
            second: SecondPhase::new(&moves, store)?,
            axes: axes().map(Conjugation::new),
            moves,
            cpu: Cpu::detect(options.portable),
            max_moves: options.max_moves,
            shortening_nodes: options.budget.unwrap_or(SHORTENING_NODES),
            spared,
        })
    }

    /// The six variants, less those that a symmetric cube makes the same.
    fn variants(&self, cube: Cubies) -> Vec<Variant> {
        let mut variants: Vec<Variant> = Vec::new();
        for (inverted, cube) in [(false, cube), (true, cube.inverse())] {
            for (axis, conjugation) in self.axes.iter().enumerate() {
                let cube = conjugation.image(&cube);
                let spared = self.spared.map(|face| conjugation.symmetry.face(face));
                let [first_moves, second_moves] = [&self.moves, &self.second.moves]
                    .map(|moves| moves.mask(|turn| Some(turn.face) != spared));
                if variants.iter().all(|it| (it.cube, it.first_moves) != (cube, first_moves)) {
                    variants.push(Variant { cube, axis, inverted, first_moves, second_moves });
                }
            }
        }
        variants
    }

    /// With no length to reach, the search goes on at least until it has a solution this short.
    fn usual_length(&self) -> usize {
        if self.spared.is_some() { FIVE_FACE_MOVES } else { GODS_NUMBER }
    }

    /// Turns the solution of a variant into that of the cube.
    fn restore(&self, variant: Variant, moves: &[Move]) -> Vec<Move> {
        let back = self.axes[variant.axis].symmetry.inverse();
        let moves: Vec<Move> = moves.iter().map(|&turn| back.transform(turn)).collect();
        if variant.inverted { invert(&moves) } else { moves }
    }
}

impl Algorithm for TwoPhase {
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), SolveError> {
        let starts = [Start { variants: self.variants(Cubies::of(cube)), handicap: 0 }];
        let mut search = TwoPhaseSearch::new(self, &starts, self.shortening_nodes, run);
        let ending = search.search();
        match (search.best, ending) {
            (_, Err(stop)) if !run.is_over_budget => Err(stop),
            (Some(best), _) => {
                let moves = simplify(&self.restore(best.variant, &best.moves), cube.size());
                run.stage("two-phase", "Orient every piece, then put each in its place", moves);
                Ok(())
            }
            (None, Ok(())) => Err(too_long(self.max_moves.unwrap_or(GODS_NUMBER))),
            (None, Err(stop)) => Err(stop),
        }
    }

    fn budget(&self) -> u64 {
        // A few symmetric cubes take far longer than others to come down to 20 moves.
        if self.max_moves.is_some() { MAX_NODES } else { 100 * SHORTENING_NODES }
    }

    fn bytes(&self) -> usize {
        self.first.bytes() + self.second.bytes()
    }
}

/// Whether a move keeps what the first phase has done.
fn keeps_orientation(turn: &Move) -> bool {
    turn.face.axis() == Face::U || turn.quarters == 2
}
