//! One call for every way of solving: the robot's own search, and the laptop's methods.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use cube::{Cube, Size};
use rayon::ThreadPoolBuilder;
use solver::methods::{self, Building, Method, Options, Prepared, Progress};
use solver::{Effort, Observer, Solution, Solver};

use super::library::Library;
use super::lock;

/// The name of the brick's search. It answers within a lesson's patience at every size.
pub(super) const ROBOT: &str = "robot";
pub(super) const ROBOT_SUMMARY: &str =
    "What the brick runs: phase by phase, through small text tables";

pub(super) enum News<'a> {
    Building(Building),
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
        let answer =
            pool.install(|| prepared.solve(cube, &mut |now| watch(News::Searching(now))))?;
        Ok(answer.solution)
    }

    fn prepare(&self, method: &'static Method, size: Size, watch: Watch) -> Result<Arc<Prepared>> {
        if let Some(prepared) = lock(&self.prepared).get(&(method.name, size)) {
            return Ok(prepared.clone());
        }
        let (folder, options) = (self.library.folder(), Options::default());
        let prepare =
            || method.prepare(size, folder, &options, &mut |now| watch(News::Building(now)));
        let prepared = Arc::new(ThreadPoolBuilder::new().build()?.install(prepare)?);
        lock(&self.prepared).insert((method.name, size), prepared.clone());
        self.library.publish();
        Ok(prepared)
    }
}

struct Watcher<'a>(Watch<'a>);

impl Observer for Watcher<'_> {
    fn keep_going(&mut self, nodes: u64) -> bool {
        (self.0)(News::Searching(&Progress { nodes, milestone: None }))
    }
}
