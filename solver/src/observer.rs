//! How a caller hears of progress, and cancels.

use cube::Move;

use crate::Stage;
use crate::tables::Progress;

/// Follows a solve or the building of tables, by any method, and can stop or steer it.
pub trait Observer {
    /// The next stage of the solution is final and has been replayed, so a robot may turn it.
    fn committed(&mut self, _stage: &Stage) {}

    /// The search has passed a point that is worth showing. [`Observer::keep_going`] comes next.
    #[cfg(feature = "laptop")]
    fn passed(&mut self, _milestone: crate::methods::Milestone) {}

    /// Words the end of a method that can do no more. The remedy names flags of `cuber`, so a
    /// program that has no such flags says something else.
    #[cfg(feature = "laptop")]
    fn word_stuck(&self, why: cube::Explanation) -> String {
        why.to_string()
    }

    /// The building of tables has come this far. [`Observer::keep_going`] comes next.
    fn building(&mut self, _progress: Progress) {}

    /// Called every few thousand nodes, with their number so far, and with 0 while tables are
    /// made. `false` stops the work.
    fn keep_going(&mut self, _nodes: u64) -> bool {
        true
    }

    /// What it would cost to make these moves after those committed. If there is an answer, the
    /// solver looks at many endings and takes the cheapest in place of the shortest.
    fn cost(&mut self, _moves: &[Move]) -> Option<u32> {
        None
    }

    /// How many more nodes can be searched before the committed moves run out. The more there
    /// are, the harder the next phase is searched.
    fn spare_nodes(&mut self) -> u64 {
        0
    }

    /// How many nodes can be searched while one move is made, if the observer must never run out
    /// of moves. The first then comes within [`Observer::spare_nodes`], and phases come in pieces.
    fn nodes_a_move(&mut self) -> Option<u64> {
        None
    }
}

impl Observer for () {}

/// The observer of a caller that gave a closure to follow a build.
pub(crate) struct OnBuild<F> {
    watch: F,
    is_cancelled: bool,
}

impl<F: FnMut(Progress) -> bool> OnBuild<F> {
    pub(crate) fn new(watch: F) -> Self {
        OnBuild { watch, is_cancelled: false }
    }
}

impl<F: FnMut(Progress) -> bool> Observer for OnBuild<F> {
    fn building(&mut self, progress: Progress) {
        self.is_cancelled = !(self.watch)(progress);
    }

    fn keep_going(&mut self, _: u64) -> bool {
        !self.is_cancelled
    }
}
