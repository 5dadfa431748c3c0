//! The second phase: with every piece oriented, solve the cube with U, D and half turns.

use std::ops::ControlFlow;

use cube::Move;

use super::keeps_orientation;
use crate::methods::MethodError;
use crate::methods::cubies::{CORNERS, Cubies, Mirror, SLICE_EDGES, UP_DOWN_EDGES};
use crate::methods::move_set::MoveSet;
use crate::methods::patterns::coordinate::{Coordinate, Listed};
use crate::methods::patterns::store::Store;
use crate::methods::patterns::{Database, Spec, keys};
use crate::search::{Space, Steps, TooFar, Visitor, Walk};

/// Everything but the order of the four slice edges.
pub(super) const TABLE: Spec = Spec { name: "two-phase-2", depth: 11, stored: true };
const SLICE_TABLE: Spec = Spec { name: "two-phase-2-slice", depth: 11, stored: false };

/// The second phase never needs more moves.
const LONGEST: usize = 18;

pub(super) struct SecondPhase {
    moves: MoveSet,
    corners: Listed,
    edges: Listed,
    slices: Listed,
    with_edges: Database<4>,
    with_slice: Database<4>,
    /// The steps that may follow each of the first phase's.
    after: Vec<Steps>,
}

/// The order of the corners, of the U and D edges, and of the slice edges.
#[derive(Clone, Copy)]
pub(super) struct Orders([u16; 3]);

impl SecondPhase {
    pub(super) fn new(
        all: &MoveSet,
        mirrors: &[Mirror],
        store: &mut Store,
    ) -> Result<SecondPhase, MethodError> {
        let moves = MoveSet::of(keeps_orientation);
        let corners = Listed::new(&moves, mirrors, 40_320, |cube| keys::order(cube, CORNERS));
        let edges = Listed::new(&moves, mirrors, 40_320, |cube| keys::order(cube, UP_DOWN_EDGES));
        let slices = Listed::new(&moves, mirrors, 24, |cube| keys::order(cube, SLICE_EDGES));
        let after =
            |step| moves.steps(|turn| all.order.after(step) & all.steps(|same| same == turn) != 0);
        Ok(SecondPhase {
            with_edges: Database::open(TABLE, &moves, &corners, &edges, store)?,
            with_slice: Database::open(SLICE_TABLE, &moves, &corners, &slices, store)?,
            after: (0..all.len()).map(after).collect(),
            moves,
            corners,
            edges,
            slices,
        })
    }

    /// The cell that [`SecondPhase::distance`] needs.
    #[inline(always)]
    pub(super) fn cell(&self, cube: &Cubies) -> usize {
        let edges = keys::order(cube, UP_DOWN_EDGES);
        self.with_edges.cell(keys::order(cube, CORNERS), |at| self.edges.mirror(edges, at))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cells: impl Iterator<Item = usize>) {
        self.with_edges.prefetch(cells);
    }

    /// The least number of moves that can be left.
    #[inline(always)]
    pub(super) fn distance(&self, cell: usize) -> usize {
        self.with_edges.distance(cell).into()
    }

    /// The shortest ending of `least..=most` moves that may follow step `last` of the first phase.
    pub(super) fn solve(
        &self,
        cube: &Cubies,
        last: Option<u8>,
        (least, most): (usize, usize),
        nodes: &mut u64,
    ) -> Option<Vec<Move>> {
        let start = Orders(
            [CORNERS, UP_DOWN_EDGES, SLICE_EDGES].map(|slots| keys::order(cube, slots) as u16),
        );
        let first = last.map_or(self.moves.order.all(), |last| self.after[usize::from(last)]);
        let least = least.max(self.slice_distance(start).into());
        let mut walk = Walk::new(self, &self.moves.order);
        let mut ending = Ending(None);
        let _ = (least..=most.min(LONGEST))
            .try_for_each(|length| walk.run(&start, first, length as u8, &mut ending));
        *nodes += walk.nodes;
        ending.0.map(|path| self.moves.spell(&path))
    }

    #[inline(always)]
    fn slice_distance(&self, Orders([corners, _, slice]): Orders) -> u8 {
        let cell = self.with_slice.cell(corners.into(), |at| self.slices.mirror(slice.into(), at));
        self.with_slice.distance(cell)
    }

    pub(super) fn bytes(&self) -> usize {
        self.with_edges.bytes() + self.with_slice.bytes()
    }
}

impl Space for SecondPhase {
    type Node = Orders;

    #[inline]
    fn advance(
        &self,
        &Orders([corners, edges, slice]): &Orders,
        step: usize,
        left: u8,
    ) -> Result<Orders, TooFar> {
        let within = |distance: u8| match distance.saturating_sub(left) {
            0 => Ok(()),
            1 => Err(TooFar::Move),
            _ => Err(TooFar::Layers),
        };
        let corners = self.corners.turn(corners.into(), step);
        let edges = self.edges.turn(edges.into(), step);
        let next = Orders(
            [corners, edges, self.slices.turn(slice.into(), step)].map(|order| order as u16),
        );
        within(self.slice_distance(next))?;
        within(
            self.with_edges
                .distance(self.with_edges.cell(corners, |at| self.edges.mirror(edges, at))),
        )?;
        Ok(next)
    }
}

/// Keeps the first path. The two tables cover every piece, so it is a solution.
struct Ending(Option<Vec<u8>>);

impl Visitor<Orders> for Ending {
    fn arrive(&mut self, path: &[u8], _: &Orders) -> ControlFlow<()> {
        self.0 = Some(path.to_vec());
        ControlFlow::Break(())
    }

    fn tick(&mut self, _: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
