//! One thread's search below one node.
//!
//! Three facts cut the tree, each about a node with `left` moves to go:
//!
//! 1. No view may be more than `left` from solved.
//! 2. The last move leaves its own axis's view solved. So that view is within `left - 1`, and only
//!    an axis with such *slack* can hold the last move.
//! 3. The inverse's last move undoes the cube's first. So the inverse views limit the first move,
//!    and the search may go on from whichever end has fewer moves to try.
//!
//! Hundreds of children pass through each test together, so that their lookups overlap.

use std::array;

use cube::{Move, invert};

use super::Optimal;
use super::views::{INVERSE, Views};
use crate::methods::cpu::Cpu;
use crate::methods::cubies::Cubies;
use crate::methods::move_set::{MOST_MOVES, Trail, bits};
use crate::methods::patterns::axis::Table;
use crate::search::Steps;

/// How many nodes are expanded together.
const ABREAST: usize = 24;
const MOST_CHILDREN: usize = ABREAST * MOST_MOVES;

/// Sets of views, a bit for each.
const FORWARD_VIEWS: u8 = 0b111;
const INVERSE_VIEWS: u8 = FORWARD_VIEWS << INVERSE;

/// Added to a step that is made from the solution's far end.
const FAR_END: usize = 32;

#[derive(Clone, Copy)]
struct Node {
    views: Views,
    cube: Cubies,
    path: Trail,
    /// The steps to try.
    next: u32,
    /// The steps that may follow the last one made at the other end.
    next_at_other_end: u32,
    inverted: bool,
}

#[derive(Clone, Copy)]
struct Child {
    parent: u8,
    step: u8,
    /// The views that may have slack.
    slack: u8,
}

/// The children of some nodes, and which of them are still in the running.
struct Brood {
    views: Vec<Views>,
    children: Vec<Child>,
    alive: Vec<u16>,
    cells: Vec<usize>,
}

/// What the search below one node has found, and what it took.
pub(super) struct Descent {
    pub(super) solution: Option<Vec<Move>>,
    pub(super) nodes: u64,
    pub(super) lookups: u64,
}

impl Descent {
    /// Looks for `left` moves that solve `cube`, which `path` has led to.
    pub(super) fn search(optimal: &Optimal, path: &[u8], cube: Cubies, left: usize) -> Descent {
        let root = Node {
            views: optimal.viewer.views(&cube),
            cube,
            path: Trail::of(path),
            next: optimal.moves.after(path) as u32,
            next_at_other_end: optimal.moves.order.all() as u32,
            inverted: false,
        };
        let mut brood = Brood {
            views: Vec::with_capacity(MOST_CHILDREN),
            children: Vec::with_capacity(MOST_CHILDREN),
            alive: Vec::with_capacity(MOST_CHILDREN),
            cells: vec![0; 3 * MOST_CHILDREN],
        };
        let mut descent = Descent { solution: None, nodes: 0, lookups: 0 };
        // The nodes that wait to be expanded, by the number of moves left.
        let mut levels = vec![Vec::new(); left + 1];
        levels[left].push(root);
        while let Some(level) = next_level(&levels) {
            let (lower, waiting) = levels.split_at_mut(level);
            let from = waiting[0].len().saturating_sub(ABREAST);
            let (parents, into) = (&waiting[0][from..], &mut lower[level - 1]);
            optimal.cpu.run(
                #[inline(always)]
                |cpu| descent.expand(optimal, cpu, parents, level as u8 - 1, &mut brood, into),
            );
            waiting[0].truncate(from);
        }
        let solved = levels[0].iter().find(|node| node.cube == Cubies::SOLVED);
        descent.solution = solved.map(|node| spell(optimal, node.path));
        descent
    }

    /// Lists the children of `parents` that `left` more moves may solve.
    #[inline(always)]
    fn expand(
        &mut self,
        optimal: &Optimal,
        cpu: Cpu,
        parents: &[Node],
        left: u8,
        brood: &mut Brood,
        into: &mut Vec<Node>,
    ) {
        brood.breed(optimal, parents);
        self.nodes += brood.children.len() as u64;
        if left > 0 {
            for sieve in optimal.sieves.iter().rev().filter(|sieve| left <= sieve.database.depth())
            {
                self.lookups += brood.sift_each(sieve, left);
            }
            for sieve in optimal.sieves.iter().filter(|sieve| left == sieve.database.depth() + 1) {
                self.lookups += brood.sift_ends(sieve, left);
            }
            if left <= optimal.distances.database.depth() + 1 {
                self.lookups += brood.sift_ends(&optimal.distances, left);
            }
        }
        for at in brood.alive.iter().map(|&at| usize::from(at)) {
            let child = brood.children[at];
            into.push(grow(
                optimal,
                cpu,
                &parents[usize::from(child.parent)],
                child,
                &brood.views[at],
            ));
        }
    }
}

impl Brood {
    #[inline(always)]
    fn breed(&mut self, optimal: &Optimal, parents: &[Node]) {
        self.views.clear();
        self.children.clear();
        for (at, parent) in (0..).zip(parents) {
            let codes = array::from_fn(|slot| parent.cube.code(slot) as u8);
            for step in bits(parent.next.into()) {
                self.views.push(optimal.viewer.turn(parent.views, &codes, step));
                let slack = FORWARD_VIEWS | INVERSE_VIEWS;
                self.children.push(Child { parent: at, step: step as u8, slack });
            }
        }
        self.alive.clear();
        self.alive.extend(0..self.children.len() as u16);
    }

    /// Tests view after view, for a table in which any one may well be too far.
    #[inline(always)]
    fn sift_each(&mut self, table: &Table<1>, left: u8) -> u64 {
        // A move scrambles two inverse views, so they fail most often. It leaves the third alone.
        let inverse = [[1, 2, 0], [2, 0, 1]].map(|by_axis| by_axis.map(|view| INVERSE + view));
        let mut lookups = 0;
        for by_axis in [inverse[0], inverse[1], [0; 3], [1; 3], [2; 3]] {
            lookups += self.sift(table, left, |step| [by_axis[axis(step)]]);
        }
        lookups
    }

    /// Tests three views at a time, for a table that can only show that none has slack.
    #[inline(always)]
    fn sift_ends<const BITS: usize>(&mut self, table: &Table<BITS>, left: u8) -> u64 {
        let mut lookups = 0;
        for first in [0, INVERSE] {
            lookups += self.sift(table, left, |_| [first, first + 1, first + 2]);
        }
        lookups
    }

    /// Looks up the `views` for each child's step, drops those that fail, and counts the lookups.
    #[inline(always)]
    fn sift<const BITS: usize, const N: usize>(
        &mut self,
        table: &Table<BITS>,
        left: u8,
        views: impl Fn(u8) -> [usize; N],
    ) -> u64 {
        let (alive, children, cells) =
            (&mut self.alive[..], &mut self.children[..], &mut self.cells[..]);
        let cells = &mut cells[..N * alive.len()];
        for (&at, cells) in alive.iter().zip(cells.chunks_exact_mut(N)) {
            for (view, cell) in views(children[usize::from(at)].step).into_iter().zip(cells) {
                *cell = self.views[usize::from(at)].cell(view, table);
            }
        }
        table.database.prefetch(cells.iter().copied());

        // Which children pass is a toss-up, so nothing here branches on it.
        let mut kept = 0;
        for (place, cells) in cells.chunks_exact(N).enumerate() {
            let child = &mut children[usize::from(alive[place])];
            let mut passes = true;
            for (view, &cell) in views(child.step).into_iter().zip(cells) {
                passes &= table.database.is_within(cell, left);
                child.slack &= !(u8::from(!table.database.is_within(cell, left - 1)) << view);
            }
            passes &= (child.slack & FORWARD_VIEWS != 0) & (child.slack & INVERSE_VIEWS != 0);
            alive[kept] = alive[place];
            kept += usize::from(passes);
        }
        let lookups = N * alive.len();
        self.alive.truncate(kept);
        lookups as u64
    }
}

/// The steps come three to a face, in the order U R F D L B.
#[inline(always)]
fn axis(step: u8) -> usize {
    usize::from(step) / 3 % 3
}

/// The lowest level with a full batch of nodes, else the highest with any. Level 0 needs no work.
fn next_level(levels: &[Vec<Node>]) -> Option<usize> {
    let full = (1..levels.len()).find(|&level| levels[level].len() >= ABREAST);
    full.or_else(|| (1..levels.len()).rfind(|&level| !levels[level].is_empty()))
}

/// Makes a node of a child, facing the end at which it has fewer moves to try.
#[inline(always)]
fn grow(optimal: &Optimal, cpu: Cpu, parent: &Node, child: Child, views: &Views) -> Node {
    let step = usize::from(child.step);
    let cube = cpu.then(&parent.cube, &optimal.moves.effects[step]);
    let path = parent.path.and(step + FAR_END * usize::from(parent.inverted));
    let (here, there) = (optimal.moves.order.after(step), Steps::from(parent.next_at_other_end));
    let on_axes = |views: u8| optimal.on_axes[usize::from(views & FORWARD_VIEWS)];
    let (from_here, from_there) =
        (here & on_axes(child.slack >> INVERSE), there & on_axes(child.slack));
    if from_here.count_ones() <= from_there.count_ones() {
        let (next, next_at_other_end) = (from_here as u32, there as u32);
        Node { views: *views, cube, path, next, next_at_other_end, inverted: parent.inverted }
    } else {
        Node {
            views: views.inverse(),
            cube: cube.inverse(),
            path,
            next: from_there as u32,
            next_at_other_end: here as u32,
            inverted: !parent.inverted,
        }
    }
}

/// The moves made at the near end, then those at the far end, undone.
fn spell(optimal: &Optimal, path: Trail) -> Vec<Move> {
    let (near, far): (Vec<u8>, Vec<u8>) =
        path.to_vec().iter().partition(|&&step| usize::from(step) < FAR_END);
    let far: Vec<u8> = far.iter().map(|step| step - FAR_END as u8).collect();
    [optimal.moves.spell(&near), invert(&optimal.moves.spell(&far))].concat()
}
