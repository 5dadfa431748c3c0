//! A phase with its tables loaded: the space that every search of that phase walks.

use std::sync::Arc;

use super::coordinates::{Key, MoveTable};
use super::model::{Projection, State};
use super::moves::{MAX_MOVES, MoveIndex, MoveMap, PhaseMoves};
use super::position_or_push;
use super::pruning::{PruningTable, Read, Words};
use super::score::Score;
use super::spec::{Coordinate, Phase, Pruning, View};
use crate::Effort;
use crate::search::{MoveMask, MoveOrder, Notes, Space, TooFar};

/// A node has room for this many words of coordinates, and this many distances. Its last word
/// stays zero. Indices are taken modulo this, which changes none and spares a check of bounds.
pub(crate) const NODE_WIDTH: usize = 16;

/// A state as one phase sees it: its coordinates, and what each pruning table reads for them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub(crate) words: [u32; NODE_WIDTH],
    pub(crate) distances: [u8; NODE_WIDTH],
}

impl Node {
    /// The goal is at least this many moves away, and reached if it is zero.
    pub(crate) fn bound(&self) -> u8 {
        self.distances.into_iter().fold(0, u8::max)
    }
}

/// What each of an engine's coordinates sees of a state.
pub(crate) type Keys = [Key; NODE_WIDTH];

/// One coordinate in one view.
pub(crate) struct CoordinateView {
    pub(crate) coordinate: Coordinate,
    pub(crate) move_table: MoveTable,
    /// Where its value lies among a node's words.
    pub(crate) offset: usize,
    /// Which of the engine's projections shows the view, unless it is the cube as held.
    projection: Option<usize>,
    map: MoveMap,
}

/// One pruning table in one view.
pub(crate) struct TableView {
    pub(crate) table: Arc<PruningTable>,
    pub(crate) sees_flips: bool,
    /// Which of the engine's coordinates it reads, and where their words lie in a node.
    pub(crate) coordinates: Vec<usize>,
    offsets: [usize; 4],
    map: MoveMap,
}

impl TableView {
    #[inline(always)]
    fn words(&self, node: &Node) -> Words {
        self.offsets.map(|offset| node.words[offset % NODE_WIDTH])
    }
}

pub(crate) struct Engine {
    pub(crate) phase: &'static Phase,
    pub(crate) effort: Effort,
    pub(crate) moves: PhaseMoves,
    pub(crate) order: MoveOrder,
    pub(crate) coordinates: Vec<CoordinateView>,
    pub(crate) tables: Vec<TableView>,
    pub(crate) score: Score,
    projections: Vec<(View, Projection)>,
}

impl Engine {
    pub(crate) fn new(phase: &'static Phase, effort: Effort) -> Engine {
        let (moves, score) = (PhaseMoves::new(phase), Score::default());
        let (order, coordinates, tables) = (MoveOrder::new(&moves.all), Vec::new(), Vec::new());
        Engine { phase, effort, moves, order, coordinates, tables, score, projections: Vec::new() }
    }

    /// Consults `table` in each view that its declaration names.
    pub(crate) fn add(&mut self, declared: &Pruning, table: Arc<PruningTable>) {
        for &view in declared.views {
            let map = self.moves.under(view.symmetry()).expect("a test checks every view");
            let projection = (view != View::AS_HELD).then(|| {
                let new = || (view, Projection::symmetric(&self.moves.layout, view.symmetry()));
                position_or_push(&mut self.projections, |(known, _)| *known == view, new)
            });
            let (mut coordinates, mut words) = (Vec::new(), Vec::new());
            for (&coordinate, move_table) in declared.coordinates.iter().zip(&table.move_tables) {
                let (move_table, offset) = (move_table.clone(), self.words());
                let count = move_table.words();
                let number = position_or_push(
                    &mut self.coordinates,
                    |known| (known.coordinate, known.projection) == (coordinate, projection),
                    || CoordinateView { coordinate, move_table, offset, projection, map },
                );
                coordinates.push(number);
                words.extend((self.coordinates[number].offset..).take(count));
            }
            let offsets = std::array::from_fn(|at| *words.get(at).unwrap_or(&(NODE_WIDTH - 1)));
            let (table, sees_flips) = (table.clone(), declared.sees_flips());
            self.tables.push(TableView { table, sees_flips, coordinates, offsets, map });
        }
    }

    pub(crate) fn sees_flips(&self) -> bool {
        self.tables.iter().any(|table| table.sees_flips)
    }

    /// How many of a node's words are in use.
    pub(crate) fn words(&self) -> usize {
        self.coordinates.last().map_or(0, |last| last.offset + last.move_table.words())
    }

    pub(crate) fn keys(&self, state: &State) -> Keys {
        let views: Vec<State> = self.projections.iter().map(|(_, view)| view.of(state)).collect();
        let mut keys = Keys::default();
        for (key, coordinate) in keys.iter_mut().zip(&self.coordinates) {
            *key = coordinate.move_table.key(coordinate.projection.map_or(state, |at| &views[at]));
        }
        keys
    }

    /// Sets one table's coordinates in `node` from `keys`, and its distance, which it returns.
    /// `None` if the phase's moves cannot reach its goal from there.
    #[inline]
    pub(crate) fn look_up(&self, table: usize, keys: &Keys, node: &mut Node) -> Option<u8> {
        let view = &self.tables[table];
        for &number in &view.coordinates {
            let CoordinateView { move_table, offset, .. } = &self.coordinates[number];
            move_table.write(keys[number], &mut node.words[*offset..])?;
        }
        node.distances[table] = view.table.distance(&view.words(node))?;
        Some(node.distances[table])
    }

    /// The node of a state, unless the goal is surely more than `within` moves away.
    pub(crate) fn node(&self, state: &State, within: u8) -> Option<Node> {
        let (keys, mut node) = (self.keys(state), Node::default());
        let is_near = |table| self.look_up(table, &keys, &mut node).is_some_and(|it| it <= within);
        (0..self.tables.len()).all(is_near).then_some(node)
    }

    /// Calls `visit` with each of `moves` and what one table reads after it.
    #[inline(always)]
    pub(crate) fn distances_after(
        &self,
        table: usize,
        node: &Node,
        moves: MoveMask,
        visit: impl FnMut(MoveIndex, u8),
    ) {
        let (view, distance) = (&self.tables[table], node.distances[table % NODE_WIDTH]);
        view.table.distances_after(&view.words(node), distance, moves, &view.map, visit);
    }

    /// Makes a move on the coordinates alone.
    #[inline]
    pub(crate) fn apply(&self, words: &mut [u32; NODE_WIDTH], index: MoveIndex) {
        for CoordinateView { move_table, offset, map, .. } in &self.coordinates {
            move_table.apply(&mut words[*offset..], map[index]);
        }
    }

    pub(crate) fn child(&self, node: &Node, index: MoveIndex) -> Node {
        let mut child = *node;
        for table in 0..self.tables.len() {
            let distance = &mut child.distances[table % NODE_WIDTH];
            self.distances_after(table, node, index.mask(), |_, after| *distance = after);
        }
        self.apply(&mut child.words, index);
        child
    }

    /// As [`Space::sift`], for many nodes at once: all their entries in one table are found before
    /// any is read. `masks` holds each node's moves, and is left with the survivors.
    pub(crate) fn sift_all<'a>(
        &self,
        node: impl Fn(usize) -> &'a Node,
        masks: &mut [MoveMask],
        left: u8,
        notes: &mut [Notes],
        reads: &mut Vec<Read>,
    ) {
        if left == 0 {
            masks.iter_mut().for_each(|moves| *moves &= !self.moves.goal_mask);
        }
        for can_prune in [true, false] {
            for (table, view) in self.tables.iter().enumerate() {
                reads.clear();
                for (at, &moves) in masks.iter().enumerate() {
                    let distance = node(at).distances[table % NODE_WIDTH];
                    if moves != 0 && (distance >= left) == can_prune {
                        let from = (at as u8, distance);
                        view.table.plan_reads(&view.words(node(at)), from, moves, &view.map, reads);
                    }
                }
                view.table.read_all(reads, |at, index, distance| {
                    notes[at][index.get() % MAX_MOVES][table % NODE_WIDTH] = distance;
                    masks[at] &= !(MoveMask::from(distance > left) << index.get());
                });
            }
        }
    }

    /// The tables in the order in which to read them, as bits to be taken from the lowest up.
    ///
    /// A move raises a distance by at most one, so a table that reads less than `left` can prune
    /// nothing. Its bit goes in the high half: it is read last, for the surviving moves alone.
    #[inline(always)]
    fn reading_order(&self, node: &Node, left: u8) -> u32 {
        let (mut first, mut last) = (0u32, 0u32);
        for (table, &distance) in node.distances.iter().enumerate().take(self.tables.len()) {
            *(if distance >= left { &mut first } else { &mut last }) |= 1 << table;
        }
        first | last << NODE_WIDTH
    }
}

impl Space for Engine {
    type Node = Node;

    fn advance(&self, node: &Node, index: usize, left: u8) -> Result<Node, TooFar> {
        let child = self.child(node, MoveIndex(index as u8));
        if child.bound() <= left { Ok(child) } else { Err(TooFar::Move) }
    }

    /// Prunes all of a node's moves with one table, then those that survive with the next. So the
    /// reads of one table overlap, and most moves never meet a second. `notes` keeps the distances.
    fn sift(&self, node: &Node, moves: MoveMask, left: u8, notes: &mut Notes) -> MoveMask {
        // A path that ends in a move that keeps the goal was there a move sooner.
        let mut moves = if left == 0 { moves & !self.moves.goal_mask } else { moves };
        let mut unread = self.reading_order(node, left);
        while unread != 0 && moves != 0 {
            let table = unread.trailing_zeros() as usize % NODE_WIDTH;
            unread &= unread - 1;
            // The survivors are gathered in halves, as the brick is slow to shift 64 bits.
            let (mut low, mut high) = (0u32, 0u32);
            self.distances_after(table, node, moves, |index, distance| {
                notes[index.get() % MAX_MOVES][table] = distance;
                let half = if index.get() < 32 { &mut low } else { &mut high };
                *half |= u32::from(distance <= left) << (index.get() % 32);
            });
            moves = MoveMask::from(low) | MoveMask::from(high) << 32;
        }
        moves
    }

    #[inline]
    fn advance_sifted(
        &self,
        node: &Node,
        index: usize,
        _left: u8,
        notes: &Notes,
    ) -> Result<Node, TooFar> {
        let mut child = Node { words: node.words, distances: notes[index % MAX_MOVES] };
        self.apply(&mut child.words, MoveIndex(index as u8));
        Ok(child)
    }
}
