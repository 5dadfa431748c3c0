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
    /// The views that may be within the large table's horizon.
    near: u8,
    inverted: bool,
}

#[derive(Clone, Copy)]
struct Child {
    parent: u8,
    step: u8,
    /// The views that may be within the horizon.
    near: u8,
}

/// The children of some nodes, and which of them are still in the running.
struct Brood {
    views: Vec<Views>,
    children: Vec<Child>,
    alive: Vec<u16>,
    cells: Box<[[usize; 3]; MOST_CHILDREN]>,
}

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
            near: FORWARD_VIEWS | INVERSE_VIEWS,
            inverted: false,
        };
        let mut brood = Brood {
            views: Vec::with_capacity(MOST_CHILDREN),
            children: Vec::with_capacity(MOST_CHILDREN),
            alive: Vec::with_capacity(MOST_CHILDREN),
            cells: Box::new([[0; 3]; MOST_CHILDREN]),
        };
        let mut descent = Descent { solution: None, nodes: 0, lookups: 0 };
        // The nodes that wait at each level. A level is taken up once it has enough, or is the highest.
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
        // A move leaves the inverse view along its own axis as it was.
        let other_inverse_views =
            |child: &Child| [1, 2].map(|turn| INVERSE + (axis(child) + turn) % 3);

        if left == optimal.horizon + 2 {
            self.look(optimal, brood, |_| [INVERSE, INVERSE + 1, INVERSE + 2], |_| true);
        } else if left == optimal.horizon + 1 {
            self.look(optimal, brood, other_inverse_views, |near| near & INVERSE_VIEWS != 0);
            self.look(optimal, brood, |_| [0, 1, 2], |near| near & FORWARD_VIEWS != 0);
        } else if left <= optimal.horizon {
            let all_near = |near| near == FORWARD_VIEWS | INVERSE_VIEWS;
            for turn in 0..2 {
                self.look(optimal, brood, |child| [other_inverse_views(child)[turn]], all_near);
            }
            for view in 0..3 {
                self.look(optimal, brood, |_| [view], all_near);
            }
        }

        for at in brood.alive.iter().map(|&at| usize::from(at)) {
            let (child, views) = (brood.children[at], &brood.views[at]);
            let slack = if left > optimal.horizon + 1 {
                Some(FORWARD_VIEWS | INVERSE_VIEWS)
            } else if left > optimal.horizon {
                Some(child.near)
            } else {
                self.exact_slack(optimal, views, left)
            };
            if let Some(slack) = slack {
                into.push(grow(
                    optimal,
                    cpu,
                    &parents[usize::from(child.parent)],
                    child,
                    views,
                    slack,
                ));
            }
        }
    }

    /// Looks up some views of each living child in the large table, and keeps those that `pass`.
    #[inline(always)]
    fn look<const N: usize>(
        &mut self,
        optimal: &Optimal,
        brood: &mut Brood,
        views: impl Fn(&Child) -> [usize; N],
        pass: impl Fn(u8) -> bool,
    ) {
        self.lookups += (N * brood.alive.len()) as u64;
        for (&at, cells) in brood.alive.iter().zip(brood.cells.iter_mut()) {
            for (view, cell) in views(&brood.children[usize::from(at)]).into_iter().zip(cells) {
                *cell = optimal.large.cell(&brood.views[usize::from(at)], view);
            }
        }
        // Which children pass is a toss-up, so nothing here branches on it.
        let mut kept = 0;
        for (place, cells) in brood.cells[..brood.alive.len()].iter().enumerate() {
            let at = brood.alive[place];
            let child = &mut brood.children[usize::from(at)];
            for (view, &cell) in views(child).into_iter().zip(cells) {
                child.near &= !(u8::from(!optimal.large.database.is_near(cell)) << view);
            }
            brood.alive[kept] = at;
            kept += usize::from(pass(child.near));
        }
        brood.alive.truncate(kept);
    }

    /// The views that have slack by the small table, unless one of them is too far.
    fn exact_slack(&mut self, optimal: &Optimal, views: &Views, left: u8) -> Option<u8> {
        bits((FORWARD_VIEWS | INVERSE_VIEWS).into()).try_fold(0, |slack, view| {
            self.lookups += 1;
            let distance = optimal.small.database.distance(optimal.small.cell(views, view));
            (distance <= left).then_some(slack | u8::from(distance < left) << view)
        })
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
                let mut child =
                    Child { parent: at, step: step as u8, near: FORWARD_VIEWS | INVERSE_VIEWS };
                child.near &= parent.near | !(1 << (INVERSE + axis(&child)));
                self.children.push(child);
            }
        }
        self.alive.clear();
        self.alive.extend(0..self.children.len() as u16);
    }
}

/// The steps come three to a face, in the order U R F D L B.
#[inline(always)]
fn axis(child: &Child) -> usize {
    usize::from(child.step) / 3 % 3
}

/// The lowest level with a full batch of nodes, else the highest with any. Level 0 needs no work.
fn next_level(levels: &[Vec<Node>]) -> Option<usize> {
    let full = (1..levels.len()).find(|&level| levels[level].len() >= ABREAST);
    full.or_else(|| (1..levels.len()).rfind(|&level| !levels[level].is_empty()))
}

/// Makes a node of a child, facing the end at which it has fewer moves to try.
#[inline(always)]
fn grow(
    optimal: &Optimal,
    cpu: Cpu,
    parent: &Node,
    child: Child,
    views: &Views,
    slack: u8,
) -> Node {
    let step = usize::from(child.step);
    let cube = cpu.then(&parent.cube, &optimal.moves.effects[step]);
    let path = parent.path.and(step + FAR_END * usize::from(parent.inverted));
    let (here, there) = (optimal.moves.order.after(step), Steps::from(parent.next_at_other_end));
    let on_axes = |views: u8| optimal.on_axes[usize::from(views & FORWARD_VIEWS)];
    let (from_here, from_there) = (here & on_axes(slack >> INVERSE), there & on_axes(slack));
    if from_here.count_ones() <= from_there.count_ones() {
        let (next, next_at_other_end) = (from_here as u32, there as u32);
        Node {
            views: *views,
            cube,
            path,
            next,
            next_at_other_end,
            near: child.near,
            inverted: parent.inverted,
        }
    } else {
        Node {
            views: views.inverse(),
            cube: cube.inverse(),
            path,
            next: from_there as u32,
            next_at_other_end: here as u32,
            near: child.near.rotate_left(INVERSE as u32),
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
