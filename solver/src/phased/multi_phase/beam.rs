//! Beam search: at each depth, only the states with the best scores go on.

use super::Monitor;
use super::move_costs::{MoveCosts, PathCost};
use super::pool::NextPool;
use super::starts::Start;
use crate::SolveError;
use crate::phased::engine::{Engine, Node};
use crate::phased::moves::{ByMove, MAX_MOVES, MoveIndex, for_each_move};
use crate::phased::pruning::mix;
use crate::search::{MoveMask, Walk};

/// The search goes on for this many depths after it first reaches the goal.
const DEPTHS_TO_SPARE: usize = 2;

pub(super) struct Beam<'a> {
    pub(super) engine: &'a Engine,
    pub(super) width: usize,
    /// From each state in the beam, an exact search looks this far for the goal.
    pub(super) lookahead: u8,
    /// After so many moves it is lost.
    pub(super) patience: usize,
    /// The moves that it may make.
    pub(super) moves: MoveMask,
    /// A path that is dear to the observer counts as that much farther from the goal.
    pub(super) costs: &'a MoveCosts,
}

/// A state in the beam.
#[derive(Clone, Copy)]
struct Member {
    node: Node,
    /// The moves that may follow.
    next: MoveMask,
    link: u32,
    cost: PathCost,
}

/// How a state was reached: by a move after an earlier link. There is one for each state that was
/// ever in the beam, so they are packed.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Link {
    before: u32,
    index: u8,
}

/// In place of a move, this says that `before` is the number of an origin.
const NO_MOVE: u8 = u8::MAX;

/// A child that may be in the next beam. The fields are in order of merit; the hash breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    score: i32,
    hash: u32,
    parent: u32,
    index: MoveIndex,
}

/// A set of hashes in fixed memory. Forgetting one now and then only lets a state in twice.
struct Seen {
    hashes: Vec<u32>,
    shift: u32,
}

impl Seen {
    fn new(room: usize) -> Seen {
        let room = room.next_power_of_two();
        Seen { hashes: vec![0; room], shift: u32::BITS - room.ilog2() }
    }

    fn contains(&self, hash: u32) -> bool {
        self.hashes[(hash >> self.shift) as usize] == hash
    }

    /// Returns whether it is new.
    fn insert(&mut self, hash: u32) -> bool {
        std::mem::replace(&mut self.hashes[(hash >> self.shift) as usize], hash) != hash
    }
}

impl Beam<'_> {
    pub(super) fn search(
        &self,
        starts: Vec<Start>,
        pool: &mut NextPool,
        monitor: &mut Monitor,
    ) -> Result<(), SolveError> {
        let Some(shortest) = starts.iter().map(|start| start.length).min() else { return Ok(()) };
        let (engine, mut visited) = (self.engine, Seen::new(32 * self.width));
        let mut last = shortest + self.patience;
        let (mut beam, mut links) = (Vec::new(), Vec::new());
        let mut walk = Walk::new(engine, &engine.order);
        for total in shortest.. {
            let carried = beam.len();
            // A longer candidate joins the beam when the others have made as many moves.
            let joining = starts.iter().filter(|start| start.length == total);
            // A brick has no room for lists that grow by doubling.
            let count = joining.clone().count();
            beam.reserve_exact(count);
            links.reserve_exact(count + self.width);
            for start in joining {
                let (next, link) = (engine.order.all(), links.len() as u32);
                beam.push(Member { node: start.node, next, link, cost: PathCost::default() });
                links.push(Link { before: start.origin as u32, index: NO_MOVE });
            }
            for (number, Member { node, next, link, .. }) in beam.iter().enumerate() {
                // Shorter ways to the goal from a carried state were found from its parent.
                let nearest = node.bound().max(if number < carried { self.lookahead } else { 0 });
                for length in nearest..=self.lookahead {
                    let arrive = |_: &mut Monitor, ending: &[u8]| {
                        let (origin, path) = retrace(&links, *link);
                        Ok(pool.add(origin, &[&path, ending].concat()))
                    };
                    if monitor.walk(&mut walk, (node, *next, length), arrive)? {
                        return Ok(());
                    }
                }
            }
            if pool.will_do() {
                last = last.min(total + DEPTHS_TO_SPARE);
            }
            if total >= last {
                break;
            }
            let children = self.best_children(&beam, &mut visited, monitor)?;
            let advance = |Child { parent, index, .. }| {
                let parent = &beam[parent as usize];
                links.push(Link { before: parent.link, index: index.0 });
                let (node, next) =
                    (engine.child(&parent.node, index), engine.order.after(index.get()));
                let cost = self.costs.add(parent.cost, engine.moves.all[index.get()]);
                Member { node, next, link: links.len() as u32 - 1, cost }
            };
            beam = children.into_iter().map(advance).collect();
        }
        Ok(())
    }

    /// The best `width` children that have not been seen before, the best first.
    fn best_children(
        &self,
        beam: &[Member],
        visited: &mut Seen,
        monitor: &mut Monitor,
    ) -> Result<Vec<Child>, SolveError> {
        let (engine, mut children) = (self.engine, Vec::with_capacity(2 * self.width + MAX_MOVES));
        let (mut worst, mut scores) = (i32::MAX, ByMove([0; MAX_MOVES]));
        let (mut offered, used) = (Seen::new(8 * self.width), engine.words());
        for (member, parent) in beam.iter().zip(0..).filter(|(member, _)| member.node.bound() > 0) {
            let moves = member.next & self.moves;
            engine.score.after(engine, &member.node, moves, &mut scores);
            for_each_move(moves, |index| {
                let cost = self.costs.add(member.cost, engine.moves.all[index.get()]);
                let score = scores[index] + i32::from(cost.excess);
                if score < worst {
                    let mut words = member.node.words;
                    engine.apply(&mut words, index);
                    let hash = mix(&words[..used]);
                    if offered.insert(hash) && !visited.contains(hash) {
                        children.push(Child { score, hash, parent, index });
                    }
                }
            });
            // Halving the list now and then gives a score that later children must beat.
            if children.len() >= 2 * self.width {
                worst = children.select_nth_unstable(self.width).1.score;
                children.truncate(self.width);
            }
            monitor.spend(moves.count_ones().into())?;
        }
        children.sort_unstable();
        children.truncate(self.width);
        children.iter().for_each(|child| _ = visited.insert(child.hash));
        Ok(children)
    }
}

/// The origin from which a link was reached, and the path from there.
fn retrace(links: &[Link], mut link: u32) -> (usize, Vec<u8>) {
    let mut path = Vec::new();
    loop {
        let Link { before, index } = links[link as usize];
        if index == NO_MOVE {
            return (before as usize, path.into_iter().rev().collect());
        }
        path.push(index);
        link = before;
    }
}
