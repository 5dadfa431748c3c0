//! The phased solver as two methods: with the brick's tables and budgets, and with the laptop's.

use cube::{Cube, Move, Size};

use super::{Algorithm, Method, Options, Run, TWO_PHASE};
use crate::cubie::two_phase::TwoPhaseFinisher;
use crate::store::{Store, text};
use crate::{Effort, Observer, Solution, SolveError, Solver, Stage};

/// [`PHASES`] shares out a budget of at least so many nodes among its phases, and always ends with
/// a solution. A smaller one is only a limit, at which it gives up.
pub const MIN_PHASES_BUDGET: u64 = 100_000;

/// The search that the brick runs.
pub const ROBOT: Method = Method {
    name: "robot",
    summary: "What the brick runs: phase by phase, through small text tables",
    sizes: &EVERY_SIZE,
    tables: |size, _| text::for_size(size, Effort::Brick),
    load: |_, store| Ok(Box::new(Solver::new(store.folder, Effort::Brick))),
};

/// The method that `cuber solve` uses on every size but the 3x3x3.
pub const PHASES: Method = Method {
    name: "phases",
    summary: "The robot's phases, with a laptop's larger tables and wider searches",
    sizes: &EVERY_SIZE,
    tables: |size, options| {
        let mut tables = text::for_size(size, Effort::Laptop);
        if size > Size::THREE {
            tables.extend((TWO_PHASE.tables)(Size::THREE, options));
        }
        tables
    },
    load: |options, store| Ok(Box::new(Phases::new(options, store))),
};

const EVERY_SIZE: [usize; Size::MAX - 1] = {
    let (mut sizes, mut at) = ([0; Size::MAX - 1], 0);
    while at < sizes.len() {
        sizes[at] = at + 2;
        at += 1;
    }
    sizes
};

impl Algorithm for Solver {
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), SolveError> {
        self.solve_with(cube, run).map(|solution| run.adopt(solution))
    }
}

/// The laptop's phases, which leave a big cube's last twenty moves to [`TWO_PHASE`].
struct Phases {
    solver: Solver,
    finisher: TwoPhaseFinisher,
    /// The nodes to share out, if not the usual number.
    nodes: Option<u64>,
}

impl Phases {
    fn new(options: &Options, store: &Store) -> Phases {
        Phases {
            solver: Solver::new(store.folder, Effort::Laptop),
            finisher: TwoPhaseFinisher::new(store.folder, options.portable),
            nodes: options.budget.filter(|&nodes| nodes >= MIN_PHASES_BUDGET),
        }
    }
}

impl Algorithm for Phases {
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), SolveError> {
        let solution = self.solver.search(cube, self.nodes, Some(&self.finisher), run)?;
        run.adopt(solution);
        run.bytes = self.finisher.bytes();
        Ok(())
    }

    fn shares_out_budget(&self) -> bool {
        self.nodes.is_some()
    }
}

impl Run<'_> {
    fn adopt(&mut self, Solution { stages, nodes, lookups }: Solution) {
        (self.stages, self.nodes, self.lookups) = (stages, nodes, lookups);
    }
}

/// The run stands between the solver and the caller's observer, to keep the budget.
impl Observer for Run<'_> {
    fn committed(&mut self, stage: &Stage) {
        self.committed += 1;
        self.observer.committed(stage);
    }

    fn keep_going(&mut self, nodes: u64) -> bool {
        self.nodes = nodes;
        self.tick().is_ok()
    }

    fn cost(&mut self, moves: &[Move]) -> Option<u32> {
        self.observer.cost(moves)
    }

    fn spare_nodes(&mut self) -> u64 {
        self.observer.spare_nodes()
    }
}
