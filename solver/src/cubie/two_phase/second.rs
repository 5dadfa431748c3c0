//! The second phase: with every piece oriented, solve the cube with U, D and half turns.

use cube::Move;

use super::keeps_orientation;
use crate::SolveError;
use crate::cubie::model::{CORNERS, Cubies, SLICE_EDGES, UP_DOWN_EDGES};
use crate::cubie::move_set::MoveSet;
use crate::cubie::patterns::coordinate::{Coordinate, MoveTable};
use crate::cubie::patterns::{Cell, Database, Generator, OrderTable, PatternSpec, keys};
use crate::search::{Event, MoveMask, Notes, Space, TooFar, Walk};
use crate::store::Store;
use crate::store::binary::{BinaryTable, Generate};

/// Everything but the order of the four slice edges.
const TABLE: PatternSpec<4> = PatternSpec { name: "two-phase-2", depth: 11, stored: true };
const SLICE_TABLE: PatternSpec<4> =
    PatternSpec { name: "two-phase-2-slice", depth: 11, stored: false };

/// [`TABLE`] as a file.
pub(super) struct SecondTable;

impl BinaryTable for SecondTable {
    fn name(&self) -> &'static str {
        TABLE.name
    }

    fn generator(&self) -> Box<dyn Generate> {
        let moves = MoveSet::of(keeps_orientation);
        let [corners, edges] = orders(&moves);
        Box::new(Generator::new(TABLE, &moves, &corners, &edges))
    }
}

/// The move tables of the 8! orders of the corners, and of the U and D edges.
fn orders(moves: &MoveSet) -> [OrderTable; 2] {
    [CORNERS, UP_DOWN_EDGES].map(|slots| OrderTable::new(moves, slots.start))
}

/// The second phase never needs more moves.
const MAX_LENGTH: usize = 18;

pub(super) struct SecondPhase {
    pub(super) moves: MoveSet,
    corners: OrderTable,
    edges: OrderTable,
    slices: MoveTable,
    with_edges: Database<4>,
    with_slice: Database<4>,
    /// The moves that may follow each of the first phase's.
    after: Vec<MoveMask>,
}

/// The order of the corners, of the U and D edges, and of the slice edges.
#[derive(Clone, Copy)]
pub(super) struct Orders([u16; 3]);

impl SecondPhase {
    pub(super) fn new(all: &MoveSet, store: &mut Store) -> Result<SecondPhase, SolveError> {
        let moves = MoveSet::of(keeps_orientation);
        let [corners, edges] = orders(&moves);
        let slices = MoveTable::new(&moves, 24, |cube| keys::order(cube, SLICE_EDGES));
        let after =
            |index| moves.mask(|turn| all.order.after(index) & all.mask(|same| same == turn) != 0);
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
    pub(super) fn cell(&self, cube: &Cubies) -> Cell {
        let edges = keys::order(cube, UP_DOWN_EDGES);
        self.with_edges.cell(keys::order(cube, CORNERS), |at| self.edges.conjugate(edges, at))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cells: impl Iterator<Item = Cell>) {
        self.with_edges.prefetch(cells);
    }

    /// The least number of moves that can be left.
    #[inline(always)]
    pub(super) fn distance(&self, cell: Cell) -> usize {
        self.with_edges.distance(cell).into()
    }

    /// The shortest ending of `lower_bound..=limit` moves, all of them `allowed`, that may follow
    /// the first phase's `last`.
    pub(super) fn solve(
        &self,
        cube: &Cubies,
        allowed: MoveMask,
        last: Option<u8>,
        (lower_bound, limit): (usize, usize),
        nodes: &mut u64,
    ) -> Option<Vec<Move>> {
        let start = Orders(
            [CORNERS, UP_DOWN_EDGES, SLICE_EDGES].map(|slots| keys::order(cube, slots) as u16),
        );
        let first = last.map_or(self.moves.order.all(), |last| self.after[usize::from(last)]);
        let lower_bound = lower_bound.max(self.slice_distance(start).into());
        let endings = Endings { phase: self, allowed };
        let (mut walk, mut ending) = (Walk::new(&endings, &self.moves.order), None);
        for length in lower_bound..=limit.min(MAX_LENGTH) {
            // The two tables cover every piece, so any path that is not cut off is a solution.
            let _ = walk.run(&start, first, length as u8, |event| {
                match event {
                    Event::Arrived(path, _) => ending = Some(self.moves.to_moves(path)),
                    Event::Searched(more) => *nodes += more,
                }
                Ok(ending.is_some())
            });
            if ending.is_some() {
                break;
            }
        }
        *nodes += walk.take_nodes();
        ending
    }

    #[inline(always)]
    fn slice_distance(&self, Orders([corners, _, slice]): Orders) -> u8 {
        let cell =
            self.with_slice.cell(corners.into(), |at| self.slices.conjugate(slice.into(), at));
        self.with_slice.distance(cell)
    }

    pub(super) fn bytes(&self) -> usize {
        self.with_edges.bytes() + self.with_slice.bytes()
    }
}

/// The ways through the phase with some of its moves.
struct Endings<'a> {
    phase: &'a SecondPhase,
    allowed: MoveMask,
}

impl Space for Endings<'_> {
    type Node = Orders;

    #[inline]
    fn sift(&self, _: &Orders, moves: MoveMask, _: u8, _: &mut Notes) -> MoveMask {
        moves & self.allowed
    }

    #[inline]
    fn advance(
        &self,
        &Orders([corners, edges, slice]): &Orders,
        index: usize,
        left: u8,
    ) -> Result<Orders, TooFar> {
        let phase = self.phase;
        let corners = phase.corners.turn(corners.into(), index);
        let edges = phase.edges.turn(edges.into(), index);
        let next = Orders(
            [corners, edges, phase.slices.turn(slice.into(), index)].map(|order| order as u16),
        );
        TooFar::check(phase.slice_distance(next), left)?;
        let cell = phase.with_edges.cell(corners, |at| phase.edges.conjugate(edges, at));
        TooFar::check(phase.with_edges.distance(cell), left)?;
        Ok(next)
    }
}
