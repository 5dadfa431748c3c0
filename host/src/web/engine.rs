//! The page's searches: each on threads of its own, with its build shown in every tab.

use std::sync::Arc;

use anyhow::Result;
use cube::{Cube, Explanation, Size};
use rayon::ThreadPoolBuilder;
use solver::methods::{self, Milestone, Options, Prepared, ROBOT};
use solver::tables::Progress;
use solver::{Observer, Solution};

use super::allowance::Search;
use super::library::Library;
use crate::errors::Reader;
use crate::solving::solvers::Solvers;

pub(super) struct Engine {
    pub(super) library: Arc<Library>,
    solvers: Solvers,
}

impl Engine {
    pub(super) fn new(library: Arc<Library>) -> Engine {
        let solvers = Solvers::new(library.folder().into(), Options::default(), Reader::Page);
        Engine { library, solvers }
    }

    pub(super) fn prepare(
        &self,
        name: &str,
        size: Size,
        search: &Search,
        observer: &mut (dyn Observer + Send),
    ) -> Result<Arc<Prepared>> {
        let method = methods::find(name)?;
        if method.name == ROBOT.name {
            // Its tables are being built already, if they are missing.
            self.library.ready(size)?;
        }
        let mut page = PageObserver { library: &self.library, method: method.name, observer };
        let prepare = || self.solvers.prepare(Some(method), size, &mut page);
        let pool = ThreadPoolBuilder::new().num_threads(search.threads()).build()?;
        // Another search may be building the same tables, and waiting for it must hold no core.
        let prepared = search.out_of_turn(|| pool.install(prepare));
        self.library.report_building(method.name, None);
        prepared
    }

    /// Searches on `threads` threads of its own, or on as many as there are cores for 0.
    /// In a shared pool a long search would hold up the others, and their cancelling too.
    pub(super) fn solve(
        &self,
        prepared: &Prepared,
        cube: &Cube,
        threads: usize,
        observer: &mut (dyn Observer + Send),
    ) -> Result<Solution> {
        let mut page =
            PageObserver { library: &self.library, method: prepared.method().name, observer };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(pool.install(|| prepared.solve_with(cube, &mut page))?.solution)
    }
}

/// Does what all of the page's searches need, and passes their progress on.
struct PageObserver<'a> {
    library: &'a Library,
    method: &'static str,
    observer: &'a mut (dyn Observer + Send),
}

impl Observer for PageObserver<'_> {
    fn building(&mut self, progress: Progress) {
        self.library.report_building(self.method, Some(progress.percent()));
        self.observer.building(progress);
    }

    fn passed(&mut self, milestone: Milestone) {
        self.observer.passed(milestone);
    }

    fn keep_going(&mut self, nodes: u64) -> bool {
        self.observer.keep_going(nodes)
    }

    /// The page has no settings that would take a search further.
    fn word_stuck(&self, why: Explanation) -> String {
        why.cause
    }
}
