//! A beam over whole cubes and every outer-block turn, and if asked every inner slice too.

use cube::{Face, Move, Size};

use super::cuts::Cut;
use super::score::UndoScore;
use crate::SolveError;

/// A cube's cuts, with what their turns do to its stickers.
pub(super) struct Turns {
    pub(super) cuts: Vec<Cut>,
    /// The inner and the outer cut of each slice.
    slices: Vec<[usize; 2]>,
    /// Three for each cut, then for each slice: the move, and from where each sticker comes.
    moves: Vec<(Move, Vec<u16>)>,
}

impl Turns {
    pub(super) fn new(size: Size, cuts: Vec<Cut>) -> Turns {
        let mut moves = Vec::new();
        for &Cut { turn, .. } in &cuts {
            // Geometry is slow on the brick, so the other turns are composed from the first.
            let back = turn.inverse();
            let once: Vec<u16> =
                (0..size.stickers()).map(|at| back.destination(size, at) as u16).collect();
            let again = |from: &[u16]| once.iter().map(|&at| from[usize::from(at)]).collect();
            let twice: Vec<u16> = again(&once);
            let thrice = again(&twice);
            moves.extend([(turn, once), (Move { quarters: 2, ..turn }, twice), (back, thrice)]);
        }
        let mut turns = Turns { cuts, slices: Vec::new(), moves };
        turns.add_slices();
        turns
    }

    fn add_slices(&mut self) {
        for (inner, &Cut { turn, .. }) in self.cuts.iter().enumerate() {
            let above = Move { last: turn.last - 1, ..turn };
            let Some(outer) = self.cuts.iter().position(|cut| cut.turn == above) else { continue };
            self.slices.push([inner, outer]);
            for amount in 0..3 {
                let (block, forth) = &self.moves[3 * inner + amount];
                let (_, back) = &self.moves[3 * outer + 2 - amount];
                let sources = forth.iter().map(|&at| back[usize::from(at)]).collect();
                self.moves.push((Move { first: block.last, ..*block }, sources));
            }
        }
    }
}

/// The one or two outer blocks that make a move.
fn as_blocks(turn: Move) -> impl Iterator<Item = Move> {
    let blocks = [(turn.last, turn), (turn.first - 1, turn.inverse())];
    let block = |(last, turn)| (last > 0).then_some(Move { first: 1, last, ..turn });
    blocks.into_iter().filter_map(block)
}

/// How a state was reached. The best sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    /// Its score, less that of the first state.
    score: i32,
    parent: u16,
    turn: u16,
}

pub(super) struct Beam<'a> {
    turns: &'a Turns,
    /// Those that it takes as one step.
    slices: &'a [[usize; 2]],
    /// The states of the present depth, end to end and the best first.
    stickers: Vec<Face>,
    per_state: usize,
    /// The states of each depth so far.
    depths: Vec<Vec<Child>>,
}

impl<'a> Beam<'a> {
    pub(super) fn new(turns: &'a Turns, start: &[Face]) -> Beam<'a> {
        let depths = vec![vec![Child { score: 0, parent: 0, turn: u16::MAX }]];
        Beam { turns, slices: &[], stickers: start.to_vec(), per_state: start.len(), depths }
    }

    /// Half way through a slice, a cube may score too badly to stay in the beam. But slices also
    /// crowd out other children, so not every beam should take them.
    pub(super) fn with_slices(self) -> Beam<'a> {
        Beam { slices: &self.turns.slices, ..self }
    }

    pub(super) fn depth(&self) -> usize {
        self.depths.len() - 1
    }

    /// The states of the present depth with their scores, the best first.
    pub(super) fn states(&self) -> impl Iterator<Item = (&[Face], i32)> {
        let scores = self.depths[self.depth()].iter().map(|child| child.score);
        self.stickers.chunks_exact(self.per_state).zip(scores)
    }

    /// The moves that lead to the state of this rank.
    pub(super) fn path(&self, mut rank: usize) -> Vec<Move> {
        let mut path = Vec::new();
        for depth in self.depths[1..].iter().rev() {
            path.extend(as_blocks(self.turns.moves[usize::from(depth[rank].turn)].0));
            rank = depth[rank].parent.into();
        }
        path.reverse();
        path
    }

    /// Goes one move deeper, and keeps the `width` best states. `spend` counts those scored.
    pub(super) fn advance(
        &mut self,
        score: &UndoScore,
        width: u16,
        mut spend: impl FnMut(u64) -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        // Turns on one axis commute, so up to half of the best children are repeats.
        let mut best = Best::new(2 * usize::from(width));
        let parents = self.stickers.chunks_exact(self.per_state).zip(&self.depths[self.depth()]);
        let mut changes: Vec<[i32; 3]> = Vec::new();
        for ((stickers, from), parent) in parents.zip(0..) {
            changes.clear();
            changes.extend(self.turns.cuts.iter().map(|cut| score.changes(cut, stickers)));
            // Parallel cuts share no window, so a slice changes the score as its two blocks do.
            for &[inner, outer] in self.slices {
                changes.push([0, 1, 2].map(|at| changes[inner][at] + changes[outer][2 - at]));
            }
            for (changes, number) in changes.iter().zip(0..).filter(|it| it.1 != from.turn / 3) {
                for (change, turn) in changes.iter().zip(3 * number..) {
                    best.offer(Child { score: from.score + change, parent, turn });
                }
            }
            spend(3 * changes.len() as u64)?;
        }
        self.make(best.sorted(), width.into());
        Ok(())
    }

    /// Makes the first `width` different states among `children` the present depth.
    fn make(&mut self, children: Vec<Child>, width: usize) {
        let mut kept: Vec<Child> = Vec::with_capacity(width);
        let mut stickers: Vec<Face> = Vec::with_capacity(width * self.per_state);
        for child in children {
            let parent = &self.stickers[usize::from(child.parent) * self.per_state..];
            let (sources, end) = (&self.turns.moves[usize::from(child.turn)].1, stickers.len());
            stickers.extend(sources.iter().map(|&at| parent[usize::from(at)]));
            // A repeat has the same score, so it is among the last.
            let ties = kept.iter().rev().take_while(|other| other.score == child.score).count();
            let (earlier, new) = stickers.split_at(end);
            if earlier.rchunks_exact(self.per_state).take(ties).any(|other| other == new) {
                stickers.truncate(end);
                continue;
            }
            kept.push(child);
            if kept.len() == width {
                break;
            }
        }
        self.stickers = stickers;
        self.depths.push(kept);
    }
}

/// The best so many of the children that are offered, in twice as much memory.
struct Best {
    children: Vec<Child>,
    count: usize,
    /// No child with this score can still be among them.
    too_high: i32,
}

impl Best {
    fn new(count: usize) -> Best {
        Best { children: Vec::with_capacity(2 * count), count, too_high: i32::MAX }
    }

    #[inline(always)]
    fn offer(&mut self, child: Child) {
        if child.score < self.too_high {
            self.children.push(child);
            if self.children.len() == 2 * self.count {
                self.too_high = self.children.select_nth_unstable(self.count).1.score;
                self.children.truncate(self.count);
            }
        }
    }

    fn sorted(mut self) -> Vec<Child> {
        self.children.sort_unstable();
        self.children.truncate(self.count);
        self.children
    }
}
