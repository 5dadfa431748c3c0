//! One call for every way of solving: the robot's own search, and the laptop's methods.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use cube::{Cube, Size};
use rayon::ThreadPoolBuilder;
use solver::methods::{self, Building, Method, MethodError, Options, Prepared, Progress};
use solver::{Effort, Observer, Solution, Solver};

use super::library::Library;
use super::lock;

/// The name of the brick's search. It answers within a lesson's patience at every size.
pub(super) const ROBOT: &str = "robot";
pub(super) const ROBOT_SUMMARY: &str =
    "What the brick runs: phase by phase, through small text tables";

pub(super) enum News<'a> {
    Building {
        percent: u64,
    },
    /// The tables are loaded, and the search proper begins.
    Started,
    Searching(&'a Progress),
}

/// Hears the news, and cancels the search by returning false.
type Watch<'a> = &'a mut (dyn FnMut(News) -> bool + Send);

pub(super) struct Engine {
    pub(super) library: Arc<Library>,
    prepared: Mutex<HashMap<(&'static str, Size), Arc<Prepared>>>,
}

impl Engine {
    pub(super) fn new(library: Arc<Library>) -> Engine {
        Engine { library, prepared: Mutex::default() }
    }

    /// Searches on `threads` threads of its own, or on as many as there are cores for 0.
    /// In a shared pool a long search would hold up the others, and their cancelling too.
    pub(super) fn solve(
        &self,
        name: &str,
        cube: &Cube,
        threads: usize,
        watch: Watch,
    ) -> Result<Solution> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        if name == ROBOT {
            let solver = Solver::new(self.library.ready(cube.size())?, Effort::Brick);
            watch(News::Started);
            return Ok(pool.install(|| solver.solve_with(cube, &mut Watcher(watch)))?);
        }
        let prepared = self.prepare(methods::find(name)?, cube.size(), watch)?;
        watch(News::Started);
        let answer = pool.install(|| prepared.solve(cube, &mut |now| watch(News::Searching(now))));
        Ok(answer.map_err(without_flags)?.solution)
    }

    fn prepare(&self, method: &'static Method, size: Size, watch: Watch) -> Result<Arc<Prepared>> {
        if let Some(prepared) = lock(&self.prepared).get(&(method.name, size)) {
            return Ok(prepared.clone());
        }
        let (folder, options) = (self.library.folder(), Options::default());
        let mut report = |Building { done, total, .. }| {
            let percent = 100 * done / total.max(1);
            self.library.report_building(method.name, Some(percent));
            watch(News::Building { percent })
        };
        let prepare = || method.prepare(size, folder, &options, &mut report);
        let prepared = ThreadPoolBuilder::new().build()?.install(prepare);
        self.library.report_building(method.name, None);
        let prepared = Arc::new(prepared?);
        lock(&self.prepared).insert((method.name, size), prepared.clone());
        Ok(prepared)
    }
}

/// The remedy for a stuck search names flags of the command line, which the page does not have.
fn without_flags(mut error: MethodError) -> MethodError {
    if let MethodError::Stuck { why, .. } = &mut error {
        why.truncate(why.rfind("; ").unwrap_or(why.len()));
    }
    error
}

struct Watcher<'a>(Watch<'a>);

impl Observer for Watcher<'_> {
    fn keep_going(&mut self, nodes: u64) -> bool {
        (self.0)(News::Searching(&Progress { nodes, milestone: None }))
    }
}
