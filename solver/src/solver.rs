//! The way in to the phased solver, which is all that the brick runs.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use cube::{Cube, Illegal};

use crate::phased::collapse::Collapsed;
use crate::phased::engine::Engine;
use crate::phased::multi_phase::{self, Finisher, Monitor};
use crate::phased::plan::Plan;
use crate::phased::spec::Phase;
use crate::phased::tables::TableStore;
use crate::phased::tables::nearest::Nearest;
use crate::phased::undo::undo;
use crate::{Observer, Solution, SolveError};

/// How hard to search. Budgets count nodes, not seconds, so an answer is the same on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effort {
    /// Small tables, each dropped when its phase ends, and an early start for the motors.
    Brick,
    /// More tables, kept between cubes, and wider searches.
    Laptop,
}

impl Effort {
    pub(crate) fn pick<T>(self, brick: T, laptop: T) -> T {
        if self == Effort::Brick { brick } else { laptop }
    }
}

/// Solves cubes of any size from the tables in one folder.
pub struct Solver {
    store: TableStore,
    effort: Effort,
    loaded: Mutex<HashMap<&'static str, Arc<Engine>>>,
}

impl Solver {
    /// Reads nothing yet: a table is opened when its phase begins.
    pub fn new(tables: impl Into<PathBuf>, effort: Effort) -> Solver {
        Solver { store: TableStore::new(tables.into()), effort, loaded: Mutex::default() }
    }

    /// Finds moves that solve `cube`, and replays them.
    pub fn solve(&self, cube: &Cube) -> Result<Solution, SolveError> {
        self.solve_with(cube, &mut ())
    }

    /// As [`Solver::solve`], with an observer that is handed every stage in order.
    pub fn solve_with(
        &self,
        cube: &Cube,
        observer: &mut dyn Observer,
    ) -> Result<Solution, SolveError> {
        self.search(cube, None, None, observer)
    }

    /// As [`Solver::solve_with`], with about so many `nodes` in place of the usual number, and
    /// another search for the 3x3x3 that a big cube is reduced to.
    pub(crate) fn search(
        &self,
        cube: &Cube,
        nodes: Option<u64>,
        finisher: Option<&dyn Finisher>,
        observer: &mut dyn Observer,
    ) -> Result<Solution, SolveError> {
        cube.check()?;
        if cube.is_solved() {
            return Ok(Solution::default());
        }
        let collapsed = Collapsed::new(cube);
        let small = collapsed.cube.upright().ok_or(Illegal::Middles)?;
        let mut monitor = Monitor::new(observer, cube, &collapsed);
        let mut nearest = Nearest::open(&self.store, small.size())?;
        if let Some(nearest) = &mut nearest
            && let Some(stage) = nearest.solve(&small, &mut monitor)?
        {
            return monitor.conclude(vec![stage]);
        }
        match undo(&self.store, &small, self.effort, nearest, &mut monitor)? {
            Some(stage) => monitor.conclude(vec![stage]),
            None => {
                let plan = Plan::new(small.size(), self.effort).spending(nodes);
                multi_phase::solve(self, &plan, &small, finisher, monitor)
            }
        }
    }

    pub(crate) fn engine(&self, phase: &'static Phase) -> Result<Arc<Engine>, SolveError> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(engine) = loaded.get(phase.name) {
            return Ok(engine.clone());
        }
        let engine = Arc::new(self.store.engine(phase, self.effort)?);
        if self.effort == Effort::Laptop {
            loaded.insert(phase.name, engine.clone());
        }
        Ok(engine)
    }
}
