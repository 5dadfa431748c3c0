//! A walk that expands nodes a batch at a time, from any number of starts.
//!
//! With a laptop's tables a search waits on memory, not on arithmetic. The reads of a batch do not
//! depend on each other, so they overlap. The brick's processor would gain nothing by that.

use super::Monitor;
use crate::SolveError;
use crate::phased::engine::{Engine, Node};
use crate::phased::moves::MAX_MOVES;
use crate::phased::pruning::{MAX_DISTANCE, Read};
use crate::search::{MoveMask, Notes, Space, bits};

const BATCH_SIZE: usize = 32;
const MAX_LENGTH: usize = MAX_DISTANCE as usize;

/// A node on its way from a start to the goal.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    /// The moves that may follow.
    next: MoveMask,
    start: usize,
    path: [u8; MAX_LENGTH],
    length: u8,
}

pub(super) struct BatchedWalk<'a> {
    engine: &'a Engine,
    /// By the number of moves left.
    waiting: [Vec<Visit>; MAX_LENGTH + 1],
    notes: Vec<Notes>,
    reads: Vec<Read>,
}

impl<'a> BatchedWalk<'a> {
    pub(super) fn new(engine: &'a Engine) -> Self {
        let notes = vec![[Default::default(); MAX_MOVES]; BATCH_SIZE];
        BatchedWalk { engine, waiting: Default::default(), notes, reads: Vec::new() }
    }

    /// Asks for every path of exactly `length` moves from `node`, which is of the start with this
    /// number.
    pub(super) fn add(&mut self, start: usize, node: Node, length: u8) {
        let (next, path) = (self.engine.order.all(), [0; MAX_LENGTH]);
        self.waiting[usize::from(length)].push(Visit { node, next, start, path, length: 0 });
    }

    /// Goes on while there are full batches, or to the end if no more starts are to come. `arrive`
    /// and the result are as for [`Monitor::walk`], but that a path comes with its start.
    pub(super) fn run<'m>(
        &mut self,
        to_the_end: bool,
        monitor: &mut Monitor<'m>,
        mut arrive: impl FnMut(&mut Monitor<'m>, usize, &[u8]) -> Result<bool, SolveError>,
    ) -> Result<bool, SolveError> {
        loop {
            for Visit { start, path, length, .. } in self.waiting[0].drain(..) {
                if arrive(monitor, start, &path[..length.into()])? {
                    return Ok(true);
                }
            }
            if monitor.nodes() >= monitor.limit {
                return Ok(true);
            }
            // The deepest batch first keeps few nodes waiting; the shallowest rest fills others.
            let full = self.waiting.iter().position(|visits| visits.len() >= BATCH_SIZE);
            let rest = || self.waiting.iter().rposition(|visits| to_the_end && !visits.is_empty());
            let Some(left) = full.or_else(rest) else { return Ok(false) };
            monitor.spend(self.expand(left))?;
        }
    }

    /// Expands a batch of the nodes that have `left` moves to go, and counts the moves tried.
    fn expand(&mut self, left: usize) -> u64 {
        let (deeper, others) = self.waiting.split_at_mut(left);
        let (children, waiting, engine) = (&mut deeper[left - 1], &mut others[0], self.engine);
        let (first, left) = (waiting.len().saturating_sub(BATCH_SIZE), left as u8 - 1);
        let (parents, mut masks) = (&waiting[first..], [0; BATCH_SIZE]);
        let masks = &mut masks[..parents.len()];
        masks.iter_mut().zip(parents).for_each(|(moves, parent)| *moves = parent.next);
        let tried = masks.iter().map(|moves| u64::from(moves.count_ones())).sum();

        engine.sift_all(|at| &parents[at].node, masks, left, &mut self.notes, &mut self.reads);
        for ((parent, &moves), notes) in parents.iter().zip(&*masks).zip(&self.notes) {
            for index in bits(moves) {
                let Ok(node) = engine.advance_sifted(&parent.node, index, left, notes) else {
                    continue;
                };
                let (next, length) = (engine.order.after(index), parent.length + 1);
                let mut child = Visit { node, next, length, ..*parent };
                child.path[usize::from(parent.length)] = index as u8;
                children.push(child);
            }
        }
        waiting.truncate(first);
        tried
    }
}

#[cfg(test)]
mod tests {
    use cube::{Cube, Size, scramble_moves};

    use super::*;
    use crate::Effort::Laptop;
    use crate::phased::collapse::Collapsed;
    use crate::phased::phases::three::ORIENT;
    use crate::phased::tables::{TableFile, TableStore};
    use crate::search::Walk;
    use crate::store::{Store, Table};

    #[test]
    fn it_finds_the_paths_of_the_plain_walk_with_as_many_nodes() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Vec::from_iter(TableFile::of(&ORIENT, Laptop).map(Table::Text));
        Store::new(folder.path(), &mut ()).build(&tables).unwrap();
        let engine = TableStore::new(folder.path().into()).engine(&ORIENT, Laptop).unwrap();
        let (cube, mut observer) = (Cube::solved(Size::THREE), ());
        let collapsed = Collapsed::new(&cube);
        let mut monitor = Monitor::new(&mut observer, &cube, &collapsed);

        let (mut walk, mut batched) =
            (Walk::new(&engine, &engine.order), BatchedWalk::new(&engine));
        let (mut expected, mut found) = (Vec::new(), Vec::new());
        for (start, length) in (0..=10).enumerate() {
            let scramble = &scramble_moves(Size::THREE, start as u64)[..start];
            let node = engine.node(&engine.moves.layout.after(scramble), length).unwrap();
            batched.add(start, node, length);
            let arrive = |_: &mut Monitor, path: &[u8]| {
                expected.push((start, path.to_vec()));
                Ok(false)
            };
            monitor.walk(&mut walk, (&node, engine.order.all(), length), arrive).unwrap();
        }
        let plain_nodes = monitor.nodes();
        let arrive = |_: &mut Monitor, start, path: &[u8]| {
            found.push((start, path.to_vec()));
            Ok(false)
        };
        assert!(!batched.run(true, &mut monitor, arrive).unwrap());
        found.sort();
        assert!(expected.len() > 10 && plain_nodes > 100 * BATCH_SIZE as u64);
        assert_eq!((found, monitor.nodes()), (expected, 2 * plain_nodes));
    }
}
