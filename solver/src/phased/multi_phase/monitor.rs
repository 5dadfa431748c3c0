//! The search's side of the [`Observer`]: counts, stops, and the stages handed out.

use cube::{Cube, Move};

use crate::phased::collapse::Collapsed;
use crate::search::{Event, MoveMask, Space, Walk};
use crate::{Observer, Solution, SolveError, Stage};

const NODES_PER_CALL: u64 = 2048;
/// Planning a move for a robot takes about as long as making this many nodes.
const NODES_PER_COSTED_MOVE: u64 = 20;

pub(crate) struct Monitor<'a> {
    observer: &'a mut dyn Observer,
    cube: &'a Cube,
    collapsed: &'a Collapsed,
    solution: Solution,
    /// The count of nodes that the observer was last given, and at which it is next asked.
    told: u64,
    next_call: u64,
    /// A walk stops once the count of all nodes has reached this.
    pub(super) limit: u64,
}

impl<'a> Monitor<'a> {
    pub(crate) fn new(
        observer: &'a mut dyn Observer,
        cube: &'a Cube,
        collapsed: &'a Collapsed,
    ) -> Monitor<'a> {
        let solution = Solution::default();
        Monitor { observer, cube, collapsed, solution, told: 0, next_call: 0, limit: u64::MAX }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.solution.nodes
    }

    /// Counts nodes, and now and then asks whether to go on.
    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), SolveError> {
        self.solution.nodes += nodes;
        if self.solution.nodes < self.next_call { Ok(()) } else { self.ask() }
    }

    fn ask(&mut self) -> Result<(), SolveError> {
        (self.told, self.next_call) = (self.solution.nodes, self.solution.nodes + NODES_PER_CALL);
        self.observer.keep_going(self.solution.nodes).then_some(()).ok_or(SolveError::Cancelled)
    }

    pub(crate) fn count_lookup(&mut self) -> Result<(), SolveError> {
        self.solution.lookups += 1;
        self.spend(1)
    }

    pub(crate) fn cost(&mut self, moves: &[Move]) -> Option<u32> {
        let cost = self.observer.cost(&self.collapsed.real_moves(moves))?;
        self.solution.nodes += NODES_PER_COSTED_MOVE * moves.len() as u64;
        Some(cost)
    }

    pub(crate) fn spare_nodes(&mut self) -> u64 {
        // The observer reckons from the last count that it was given.
        self.observer.spare_nodes().saturating_sub(self.solution.nodes - self.told)
    }

    pub(crate) fn nodes_a_move(&mut self) -> Option<u64> {
        self.observer.nodes_a_move().map(|nodes| nodes.max(1))
    }

    /// A first stage that looks at every sticker, and has taken all nodes so far.
    pub(crate) fn whole_cube_stage(
        &self,
        name: &'static str,
        caption: &'static str,
        moves: Vec<Move>,
    ) -> Stage {
        let stickers = (0..self.collapsed.cube.size().stickers()).collect();
        Stage { name, caption, moves, nodes: self.nodes(), stickers }
    }

    /// Hands out a stage that the caller has replayed to its goal.
    pub(crate) fn commit(&mut self, stage: Stage) -> Result<(), SolveError> {
        self.hand_out(self.collapsed.real_stage(stage))
    }

    /// Replays the whole solution on the cube as it was given, then hands out its last stages.
    pub(crate) fn conclude(mut self, stages: Vec<Stage>) -> Result<Solution, SolveError> {
        let stages: Vec<Stage> =
            stages.into_iter().map(|stage| self.collapsed.real_stage(stage)).collect();
        let mut cube = self.cube.after(&self.solution.moves());
        stages.iter().for_each(|stage| cube.apply_all(&stage.moves));
        if !cube.is_solved() {
            return Err(SolveError::Astray { phase: stages.last().map_or("", |stage| stage.name) });
        }
        stages.into_iter().try_for_each(|stage| self.hand_out(stage))?;
        Ok(self.solution)
    }

    fn hand_out(&mut self, stage: Stage) -> Result<(), SolveError> {
        if !stage.moves.is_empty() {
            self.ask()?;
            self.observer.committed(&stage);
            self.solution.stages.push(stage);
        }
        Ok(())
    }

    /// Runs a walk and counts its nodes. `arrive` is given each path that reaches the goal, and
    /// says whether that was enough. Returns whether the walk was cut short, by that or the limit.
    pub(crate) fn walk<S: Space>(
        &mut self,
        walk: &mut Walk<S>,
        (start, first, length): (&S::Node, MoveMask, u8),
        mut arrive: impl FnMut(&mut Monitor<'a>, &[u8]) -> Result<bool, SolveError>,
    ) -> Result<bool, SolveError> {
        let is_enough = walk.run(start, first, length, |event| match event {
            Event::Arrived(path, _) => arrive(self, path),
            Event::Searched(nodes) => self.spend(nodes).map(|()| self.nodes() >= self.limit),
        })?;
        self.spend(walk.take_nodes())?;
        Ok(is_enough || self.nodes() >= self.limit)
    }
}
