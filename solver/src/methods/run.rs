//! One search of one cube: its counts, its news for the caller, and how it ends.

use std::fmt;
use std::ops::ControlFlow;

use cube::{Move, Size, simplify};

use super::{Answer, MethodError};
use crate::search::{MoveOrder, Space, Visitor, Walk};
use crate::{Solution, Stage};

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// How many states it has looked at.
    pub nodes: u64,
    /// What it has just passed, if anything.
    pub milestone: Option<Milestone>,
}

/// A point in a search that is worth showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Milestone {
    /// It begins on the solutions of one length, having ruled out all shorter ones.
    Searching {
        /// That length.
        depth: usize,
    },
    /// It has found no solution of one length.
    Depth {
        /// That length.
        depth: usize,
        /// The sequences or states of that length; for `optimal`, all that it looked at for them.
        nodes: u64,
    },
    /// It has found its shortest solution so far.
    Shorter {
        /// The solution's length.
        moves: usize,
    },
    /// It has made a move.
    Score {
        /// How many it has made in all.
        moves: usize,
        /// How many pieces are now right.
        score: usize,
        /// How many it needs.
        of: usize,
    },
    /// It has ranked a generation.
    Generation {
        /// Which population this is, from 1.
        restart: usize,
        /// Which generation of it, from 1.
        generation: usize,
        /// The fittest cube's misplaced stickers.
        misplaced: usize,
    },
}

impl fmt::Display for Milestone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Milestone::Searching { depth } => write!(f, "searching depth {depth}"),
            Milestone::Depth { depth, nodes } => {
                write!(f, "no solution at depth {depth} ({nodes} nodes)")
            }
            Milestone::Shorter { moves } => write!(f, "found {moves} moves"),
            Milestone::Score { moves, score, of } => {
                write!(f, "{score} of {of} pieces right at move {moves}")
            }
            Milestone::Generation { restart, generation, misplaced } => write!(
                f,
                "{misplaced} stickers misplaced in generation {generation} of population {restart}"
            ),
        }
    }
}

/// Why a search ends with no solution.
#[derive(Debug)]
pub(super) enum Stop {
    Cancelled,
    OverBudget,
    /// The method can do no more: how far it came, and what may help.
    Stuck(String),
}

impl Stop {
    /// Every sequence of up to `most` moves has been ruled out.
    pub(super) fn too_long(most: usize) -> Stop {
        Stop::Stuck(format!("this cube needs more than {most} moves; raise --max-moves"))
    }
}

/// What a search reports to.
pub(super) struct Run<'a> {
    pub(super) nodes: u64,
    pub(super) lookups: u64,
    /// The size of the states that the search has stored.
    pub(super) bytes: usize,
    size: Size,
    budget: u64,
    stages: Vec<Stage>,
    milestones: Vec<Milestone>,
    watch: &'a mut dyn FnMut(&Progress) -> bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        size: Size,
        budget: u64,
        watch: &'a mut dyn FnMut(&Progress) -> bool,
    ) -> Self {
        let (stages, milestones) = Default::default();
        Run { nodes: 0, lookups: 0, bytes: 0, size, budget, stages, milestones, watch }
    }

    /// Asks whether to go on. A search calls this many times a second.
    pub(super) fn tick(&mut self) -> Result<(), Stop> {
        self.tell(None)?;
        if self.nodes > self.budget { Err(Stop::OverBudget) } else { Ok(()) }
    }

    pub(super) fn pass(&mut self, milestone: Milestone) -> Result<(), Stop> {
        self.milestones.push(milestone);
        self.tell(Some(milestone))
    }

    fn tell(&mut self, milestone: Option<Milestone>) -> Result<(), Stop> {
        let go_on = (self.watch)(&Progress { nodes: self.nodes, milestone });
        if go_on { Ok(()) } else { Err(Stop::Cancelled) }
    }

    /// Adds moves to the solution, or to the way that a stuck method came.
    pub(super) fn stage(
        &mut self,
        name: &'static str,
        caption: &'static str,
        mut moves: Vec<Move>,
    ) {
        while let Some(at) = self.hand_back(&moves) {
            moves.remove(at);
        }
        if moves.is_empty() {
            return;
        }
        let nodes = self.nodes - self.stages.iter().map(|stage| stage.nodes).sum::<u64>();
        let stickers = (0..self.size.stickers()).collect();
        self.stages.push(Stage { name, caption, moves, nodes, stickers });
    }

    /// Merges one of the first of `moves` into the last stage, if any can, and says which.
    ///
    /// A stage's moves keep the goal of the one before. So that one may as well end with F' as
    /// leave F for the next one's F2.
    fn hand_back(&mut self, moves: &[Move]) -> Option<usize> {
        let before = &mut self.stages.last_mut()?.moves;
        let axis = before.last()?.face.axis();
        let alongside = moves.iter().take_while(|turn| turn.face.axis() == axis);
        let merged = alongside.map(|&turn| simplify(&[&before[..], &[turn]].concat(), self.size));
        let (at, merged) = merged.enumerate().find(|(_, merged)| merged.len() <= before.len())?;
        *before = merged;
        self.stages.pop_if(|stage| stage.moves.is_empty());
        Some(at)
    }

    /// Walks the paths of `length` moves from `start`, until `arrive` finds something.
    pub(super) fn walk<S: Space, T>(
        &mut self,
        space: &S,
        order: &MoveOrder,
        start: &S::Node,
        length: usize,
        arrive: impl FnMut(&[u8], &S::Node, &mut Run) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut walk = Walk::new(space, order);
        let mut finder = Finder { run: self, counted: 0, arrive, ending: Ok(None) };
        let _ = walk.run(start, order.all(), length as u8, &mut finder);
        // A walk that is broken off has not counted the path that it was on.
        let uncounted = if let Ok(Some(_)) = finder.ending { length as u64 } else { 0 };
        finder.run.nodes += walk.nodes - finder.counted + uncounted;
        finder.ending
    }

    pub(super) fn finish(
        self,
        method: &'static str,
        ending: Result<(), Stop>,
        max_moves: Option<usize>,
        table_bytes: usize,
    ) -> Result<Answer, MethodError> {
        let Run { nodes, lookups, bytes, budget, stages, milestones, .. } = self;
        let solution = Solution { stages, nodes, lookups };
        let moves = solution.moves();
        let last = || milestones.last().map_or(String::new(), |last| format!(" ({last})"));
        let why = match (ending, max_moves.filter(|&most| moves.len() > most)) {
            (Ok(()), None) => {
                return Ok(Answer { solution, milestones, bytes: table_bytes + bytes });
            }
            (Ok(()), Some(most)) => format!(
                "that solves the cube, but in more than {most} moves; raise --max-moves or use two-phase"
            ),
            (Err(Stop::Cancelled), _) => {
                return Err(MethodError::Cancelled {
                    at: format!("after {nodes} nodes{}", last()),
                });
            }
            (Err(Stop::OverBudget), _) => {
                format!("its budget of {budget} nodes ran out{}; raise --budget", last())
            }
            (Err(Stop::Stuck(why)), _) => why,
        };
        Err(MethodError::Stuck { method, why, moves, nodes, milestones })
    }
}

struct Finder<'r, 'a, F, T> {
    run: &'r mut Run<'a>,
    /// The walk's nodes that `run` has been told of.
    counted: u64,
    arrive: F,
    ending: Result<Option<T>, Stop>,
}

impl<F, T> Finder<'_, '_, F, T> {
    #[inline]
    fn note(&mut self, outcome: Result<Option<T>, Stop>) -> ControlFlow<()> {
        if let Ok(None) = outcome {
            return ControlFlow::Continue(());
        }
        self.ending = outcome;
        ControlFlow::Break(())
    }
}

impl<Node, F, T> Visitor<Node> for Finder<'_, '_, F, T>
where
    F: FnMut(&[u8], &Node, &mut Run) -> Result<Option<T>, Stop>,
{
    #[inline]
    fn arrive(&mut self, path: &[u8], node: &Node) -> ControlFlow<()> {
        let outcome = (self.arrive)(path, node, self.run);
        self.note(outcome)
    }

    fn tick(&mut self, nodes: u64) -> ControlFlow<()> {
        self.run.nodes += nodes - std::mem::replace(&mut self.counted, nodes);
        let outcome = self.run.tick().map(|()| None);
        self.note(outcome)
    }
}
