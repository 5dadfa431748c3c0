//! Pruning tables: how coordinates find their entry, and what distance the entry holds.

mod encoding;
mod generate;
mod mask;
mod near;
#[cfg(feature = "laptop")]
mod pages;
mod pairing;
mod product;
mod symmetry;

use std::sync::Arc;

use tables_text::{Blocks, TableError, Writer};

use self::encoding::Distances;
use self::mask::MaskIndex;
use self::near::NearIndex;
pub(crate) use self::near::mix;
use self::pairing::PairingIndex;
use self::product::ProductIndex;
use self::symmetry::SymmetryReduction;
use super::coordinates::{EnumeratedMoves, MaskMoves, MoveTable, apply_all};
use super::moves::{MoveIndex, MoveMap, PhaseMoves, SAME_MOVES, batches, for_each_move};
use super::spec::{Pruning, PruningKind};
use crate::search::MoveMask;

/// No table is deeper than this.
pub(crate) const MAX_DISTANCE: u8 = 31;
/// One turn mends at most this many of the slots in which two masks differ.
const MAX_SLOTS_MENDED: u32 = 8;
/// Tables with more entries hold their distances modulo 3.
const MAX_UNPACKED_ENTRIES: usize = 1_500_000;

/// The values of one table's coordinates, end to end.
pub(crate) type Words = [u32; 4];

/// Gives the states of some coordinates their entries in a table.
trait Rank {
    /// The number of entries.
    fn count(&self) -> usize;

    /// Calls `visit` with each of `moves` and the entry to which it leads in the view of `map`.
    fn after(&self, words: &Words, moves: MoveMask, map: &MoveMap, visit: impl VisitEntry);
}

trait VisitEntry: FnMut(MoveIndex, usize) {}
impl<F: FnMut(MoveIndex, usize)> VisitEntry for F {}

/// Turns entries back into states, so that the generator can go from entry to entry.
trait Unrank: Rank {
    /// A state in this entry.
    fn unrank(&self, entry: usize) -> Words;

    /// Calls `visit` with the other entries that hold images of this one's states. Symmetry
    /// reduction leaves such duplicates where the first coordinate is itself symmetric.
    fn duplicates(&self, _entry: usize, _visit: impl FnMut(usize)) {}

    /// How many states share this entry.
    fn weight(&self, _entry: usize) -> u64 {
        1
    }
}

enum Index {
    Product(ProductIndex),
    Mask(Box<MaskIndex>),
    Pairing(PairingIndex),
    Near(NearIndex),
    Mismatches([Arc<MaskMoves>; 2]),
}

impl Index {
    fn new(spec: &Pruning, tables: &[MoveTable], reduction: Option<SymmetryReduction>) -> Index {
        match (spec.kind, tables) {
            (PruningKind::Mismatches, [MoveTable::Mask(a), MoveTable::Mask(b)]) => {
                Index::Mismatches([a.clone(), b.clone()])
            }
            (PruningKind::Near { depth }, _) => {
                Index::Near(NearIndex::new(tables.to_vec(), depth, spec.states))
            }
            (_, [MoveTable::Pairing(pairing)]) => {
                Index::Pairing(PairingIndex::new(pairing.clone()))
            }
            (_, [MoveTable::Mask(mask), ..]) => {
                Index::Mask(Box::new(MaskIndex::new(mask.clone(), enumerated(tables).pop())))
            }
            _ => Index::Product(ProductIndex::new(enumerated(tables), reduction)),
        }
    }

    fn count(&self) -> usize {
        match self {
            Index::Product(index) => index.count(),
            Index::Mask(index) => index.count(),
            Index::Pairing(index) => index.count(),
            Index::Near(index) => index.count(),
            Index::Mismatches(_) => 0,
        }
    }
}

/// An entry that is yet to be read: where a move leads from one of a batch of states.
#[derive(Clone, Copy)]
pub(crate) struct Read {
    /// In a table without entries, the distance itself.
    entry: u32,
    state: u8,
    index: MoveIndex,
    /// The distance before the move.
    before: u8,
}

/// A lower bound on the distance from a phase's goal.
pub(crate) struct PruningTable {
    pub(crate) move_tables: Vec<MoveTable>,
    index: Index,
    distances: Distances,
    no_move: MoveIndex,
}

impl PruningTable {
    /// Finds every distance. Returns the table and the number of states at each distance.
    pub(crate) fn generate(
        moves: &PhaseMoves,
        spec: &Pruning,
        move_tables: Vec<MoveTable>,
    ) -> (PruningTable, Vec<u64>) {
        let (goals, no_move) = (generate::goals(moves, &move_tables), moves.no_move());
        let factors = enumerated(&move_tables);
        let is_product = spec.kind == PruningKind::Exact && factors.len() == move_tables.len();
        let reduction = is_product.then(|| SymmetryReduction::find(moves, &factors, &goals));
        let index = Index::new(spec, &move_tables, reduction.flatten());
        let (distances, counts) = match &index {
            Index::Product(index) => generate::breadth_first(index, &goals, no_move),
            Index::Mask(index) => generate::breadth_first(&**index, &goals, no_move),
            Index::Pairing(index) => generate::breadth_first(index, &goals, no_move),
            Index::Near(index) => index.generate(&goals, no_move),
            Index::Mismatches(_) => Default::default(),
        };
        // Masks are read a thousand at a time with no neighbour to go by, so they stay unpacked.
        let packed = matches!(index, Index::Product(_) | Index::Pairing(_))
            && distances.len() > MAX_UNPACKED_ENTRIES;
        let distances = Distances::encode(&distances, packed);
        (PruningTable { move_tables, index, distances, no_move }, counts)
    }

    pub(crate) fn write(&self, writer: &mut Writer) -> Result<(), TableError> {
        writer.characters(b'd', &self.distances.text)?;
        match &self.index {
            Index::Product(ProductIndex { reduction: Some(it), .. }) => it.write(writer),
            _ => Ok(()),
        }
    }

    /// Reads the table from `blocks`. One that counts mismatches has no file, and needs none.
    pub(crate) fn read(
        blocks: Option<Blocks>,
        moves: &PhaseMoves,
        spec: &Pruning,
        move_tables: Vec<MoveTable>,
    ) -> Result<PruningTable, TableError> {
        let (index, distances) = match blocks {
            None => (Index::new(spec, &move_tables, None), Distances::default()),
            Some(mut blocks) => {
                let reduction = SymmetryReduction::read(&mut blocks, &enumerated(&move_tables))?;
                let index = Index::new(spec, &move_tables, reduction);
                let distances = Distances::new(blocks.characters(b'd'), index.count());
                blocks.ensure(distances.fills(index.count()))?;
                (index, distances)
            }
        };
        Ok(PruningTable { move_tables, index, distances, no_move: moves.no_move() })
    }

    /// Whether it knows distances far from the goal, and so can guide a beam.
    pub(crate) fn is_exact(&self) -> bool {
        !matches!(self.index, Index::Near(_) | Index::Mismatches(_))
    }

    /// Calls `visit` with each of `moves` and the distance after it. `distance` is that before it.
    #[inline(always)]
    pub(crate) fn distances_after(
        &self,
        words: &Words,
        distance: u8,
        moves: MoveMask,
        map: &MoveMap,
        mut visit: impl FnMut(MoveIndex, u8),
    ) {
        let read = self.distances.beside(distance);
        let entry = |index, entry| visit(index, read(entry));
        match &self.index {
            Index::Product(index) => index.after(words, moves, map, entry),
            Index::Mask(index) => index.after(words, moves, map, entry),
            Index::Pairing(index) => index.after(words, moves, map, entry),
            Index::Near(index) => index.after(words, moves, map, entry),
            Index::Mismatches([a, b]) => {
                let (a, b) = (a.row(words[0]), b.row(words[1]));
                for_each_move(moves, |index| {
                    let differing = a(map[index]) ^ b(map[index]);
                    visit(index, differing.count_ones().div_ceil(MAX_SLOTS_MENDED) as u8);
                });
            }
        }
    }

    /// The first half of [`PruningTable::distances_after`], for the state with this number and
    /// distance: lists the entries, and leaves them to [`PruningTable::read_all`].
    pub(crate) fn plan_reads(
        &self,
        words: &Words,
        (state, before): (u8, u8),
        moves: MoveMask,
        map: &MoveMap,
        reads: &mut Vec<Read>,
    ) {
        let mut add =
            |index, entry: usize| reads.push(Read { entry: entry as u32, state, index, before });
        match &self.index {
            Index::Product(index) => index.after(words, moves, map, add),
            Index::Mask(index) => index.after(words, moves, map, add),
            Index::Pairing(index) => index.after(words, moves, map, add),
            Index::Near(index) => index.after(words, moves, map, add),
            Index::Mismatches(_) => {
                self.distances_after(words, before, moves, map, |by, after| add(by, after.into()));
            }
        }
    }

    /// Calls `visit` with each read's state, its move and the distance after that.
    #[inline(always)]
    pub(crate) fn read_all(&self, reads: &[Read], mut visit: impl FnMut(usize, MoveIndex, u8)) {
        let has_entries = !matches!(self.index, Index::Mismatches(_));
        if has_entries {
            self.distances.touch(reads.iter().map(|read| read.entry as usize));
        }
        for &Read { entry, state, index, before } in reads {
            let read = self.distances.beside(before);
            visit(
                state.into(),
                index,
                if has_entries { read(entry as usize) } else { entry as u8 },
            );
        }
    }

    /// Raises each of `bounds` to what the table reads for the masks at the same index, if this is
    /// a table of masks alone. Bounds already past `within` are passed over.
    pub(crate) fn raise_bounds(&self, bounds: &mut [u8], within: u8, masks: &[&[u32]]) {
        let read = self.distances.beside(0);
        let open = bounds.iter_mut().enumerate().filter(|(_, bound)| **bound <= within);
        match (&self.index, &self.move_tables[..], masks) {
            (Index::Mask(index), [_], [masks]) if !self.distances.packed => {
                open.for_each(|(at, bound)| *bound = read(index.rank(masks[at])).max(*bound));
            }
            (Index::Near(index), [MoveTable::Mask(_), MoveTable::Mask(_)], [first, second]) => {
                let entry = |at: usize| index.entry(&[first[at], second[at], 0, 0]);
                open.for_each(|(at, bound)| *bound = read(entry(at)).max(*bound));
            }
            _ => {}
        }
    }

    /// The distance of a state, with no neighbour to go by. `None` if it cannot reach the goal.
    ///
    /// A packed table knows only the distance modulo 3. That is enough to tell which neighbours
    /// are nearer, so the distance is counted by walking downhill until none is.
    pub(crate) fn distance(&self, words: &Words) -> Option<u8> {
        // Beside a distance of 2, a packed table reads 1, 2 or 3: whichever has the right remainder.
        let (mut words, mut read) = (*words, 0);
        self.distances_after(&words, 2, self.no_move.mask(), &SAME_MOVES, |_, own| read = own);
        if !self.distances.packed {
            return (read <= MAX_DISTANCE).then_some(read);
        }
        for walked in 0..MAX_DISTANCE {
            let Some(index) = self.downhill(&words, read) else { return Some(walked) };
            apply_all(&self.move_tables, &mut words, index);
            // One less, modulo 3. It stays above 0, so that a nearer state can still read less.
            read = if read == 1 { 3 } else { read - 1 };
        }
        None
    }

    /// The first move that leads nearer to the goal.
    fn downhill(&self, words: &Words, distance: u8) -> Option<MoveIndex> {
        batches(self.no_move.get(), 4).find_map(|moves| {
            let mut nearer = None;
            self.distances_after(words, distance, moves, &SAME_MOVES, |index, after| {
                nearer = nearer.or((after < distance).then_some(index));
            });
            nearer
        })
    }
}

fn enumerated(tables: &[MoveTable]) -> Vec<Arc<EnumeratedMoves>> {
    let enumerated = |table: &MoveTable| match table {
        MoveTable::Enumerated(table) => Some(table.clone()),
        _ => None,
    };
    tables.iter().filter_map(enumerated).collect()
}
