//! The one tree walk under every depth-first search.

use std::ops::ControlFlow;

use cube::Move;

/// The states that a search walks through, and what is known of their distance from the goal.
pub(crate) trait Space {
    /// One state.
    type Node: Copy;

    /// Makes move number `step`, unless the goal is then surely more than `left` moves away.
    fn advance(&self, node: &Self::Node, step: usize, left: u8) -> Result<Self::Node, TooFar>;

    /// Those of `steps` that may be worth making. A space that can judge them all in tight loops
    /// does so here, and leaves itself `notes` of what it read.
    #[inline]
    fn sift(&self, _node: &Self::Node, steps: Steps, _left: u8, _notes: &mut Notes) -> Steps {
        steps
    }

    /// As [`Space::advance`], for a move that [`Space::sift`] let through.
    #[inline]
    fn advance_sifted(
        &self,
        node: &Self::Node,
        step: usize,
        left: u8,
        _notes: &Notes,
    ) -> Result<Self::Node, TooFar> {
        self.advance(node, step, left)
    }
}

/// Why a move is not worth making.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TooFar {
    /// This move leads too far.
    Move,
    /// It misses by two or more, so other turns of the same layers, being one move from it, miss too.
    #[cfg_attr(
        not(feature = "laptop"),
        expect(dead_code, reason = "only the laptop's methods know this much")
    )]
    Layers,
}

/// For each move, what each of a space's tables reads after it.
pub(crate) type Notes = [[u8; 16]; Steps::BITS as usize];

/// A set of move numbers, one bit each.
pub(crate) type Steps = u64;

/// Which moves may follow which, so that no two paths differ only in the order of turns on one axis.
#[derive(Clone, Debug)]
pub(crate) struct MoveOrder {
    /// For each move: those that may follow it, and those that turn the same layers.
    rules: Vec<(Steps, Steps)>,
}

impl MoveOrder {
    /// The order for at most 64 moves, in which the turns of the same layers stand together.
    pub(crate) fn new(moves: &[Move]) -> MoveOrder {
        let select = |wanted: &dyn Fn(usize, &Move) -> bool| {
            moves
                .iter()
                .enumerate()
                .filter(|(at, step)| wanted(*at, step))
                .fold(0, |set, (at, _)| set | 1 << at)
        };
        let rules = moves.iter().enumerate().map(|(before, a)| {
            let same = select(&|_, b| (a.face, a.first, a.last) == (b.face, b.first, b.last));
            (select(&|at, b| a.face.axis() != b.face.axis() || at > before) & !same, same)
        });
        MoveOrder { rules: rules.collect() }
    }

    /// Every move.
    pub(crate) fn all(&self) -> Steps {
        Steps::MAX >> (Steps::BITS as usize - self.rules.len())
    }

    /// The moves that may follow move number `step`.
    #[inline]
    pub(crate) fn after(&self, step: usize) -> Steps {
        self.rules[step].0
    }
}

/// What a walk tells its caller. Either call can end the walk.
pub(crate) trait Visitor<Node> {
    /// A path of the full length was not cut off.
    fn arrive(&mut self, path: &[u8], node: &Node) -> ControlFlow<()>;

    /// Called every few thousand nodes, with the count so far.
    fn tick(&mut self, nodes: u64) -> ControlFlow<()>;
}

const NODES_PER_TICK: u64 = 4096;

/// A depth-first walk that counts its nodes. Deepening it step by step is IDA*.
pub(crate) struct Walk<'a, S> {
    space: &'a S,
    order: &'a MoveOrder,
    path: Vec<u8>,
    /// By the number of moves left.
    notes: Vec<Notes>,
    next_tick: u64,
    /// How many moves have been tried.
    pub(crate) nodes: u64,
}

impl<'a, S: Space> Walk<'a, S> {
    pub(crate) fn new(space: &'a S, order: &'a MoveOrder) -> Self {
        Walk {
            space,
            order,
            path: Vec::new(),
            notes: Vec::new(),
            next_tick: NODES_PER_TICK,
            nodes: 0,
        }
    }

    /// Visits every path of exactly `length` moves from `start` that begins with one of `first`.
    pub(crate) fn run(
        &mut self,
        start: &S::Node,
        first: Steps,
        length: u8,
        visitor: &mut impl Visitor<S::Node>,
    ) -> ControlFlow<()> {
        self.path.clear();
        self.path.resize(length.into(), 0);
        if self.notes.len() < self.path.len() {
            self.notes.resize(self.path.len(), [[0; 16]; Steps::BITS as usize]);
        }
        match length.checked_sub(1) {
            Some(left) => self.descend(start, first, left, visitor),
            None => visitor.arrive(&[], start),
        }
    }

    fn descend(
        &mut self,
        node: &S::Node,
        mut steps: Steps,
        left: u8,
        visitor: &mut impl Visitor<S::Node>,
    ) -> ControlFlow<()> {
        let worthwhile = self.space.sift(node, steps, left, &mut self.notes[usize::from(left)]);
        let mut tried = if worthwhile == steps { 0 } else { (steps ^ worthwhile).count_ones() };
        steps = worthwhile;
        while steps != 0 {
            let step = steps.trailing_zeros() as usize;
            steps &= steps - 1;
            tried += 1;
            match self.space.advance_sifted(node, step, left, &self.notes[usize::from(left)]) {
                Err(TooFar::Move) => {}
                Err(TooFar::Layers) => steps &= !self.order.rules[step].1,
                Ok(child) => {
                    let depth = self.path.len() - 1 - usize::from(left);
                    self.path[depth] = step as u8;
                    match left.checked_sub(1) {
                        Some(left) => {
                            self.descend(&child, self.order.after(step), left, visitor)?
                        }
                        None => visitor.arrive(&self.path, &child)?,
                    }
                }
            }
        }
        self.nodes += u64::from(tried);
        if self.nodes >= self.next_tick {
            self.next_tick = self.nodes + NODES_PER_TICK;
            visitor.tick(self.nodes)?;
        }
        ControlFlow::Continue(())
    }
}
