//! The score that guides a beam: a guess at the distance, as a sum of fitted weights.
//!
//! There is a weight for each table's reading, and one for each pattern that two masks make
//! together on a face. They are fitted to random walks from the goal, with the number of moves
//! walked as the answer.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tables_text::{Blocks, TableError, Writer};

use super::coordinates::MoveTable;
use super::engine::{Engine, Node};
use super::moves::{ByMove, MAX_MOVES, MoveIndex, for_each_move};
use super::pruning::MAX_DISTANCE;
use super::spec::{Coordinate, PruningKind};
use crate::search::{MoveMask, bits};

/// Weights are whole numbers in this fraction of a move, as the brick has no floating point.
pub(crate) const UNITS_PER_MOVE: i16 = 256;
const PER_TABLE: usize = MAX_DISTANCE as usize + 1;
/// Opposite faces share their weights.
const PER_PAIR: usize = 3 * 256;
pub(crate) const MAX_MASKS: usize = 4;
const WALKS: u32 = 150_000;
const FIRST_RATE: f32 = 0.01;
/// See [`Score::correct`]: a quarter of a move each.
const MIN_RISE: i16 = 64;
const PER_MISMATCH: i16 = 64;

#[derive(Default)]
pub(crate) struct Score {
    by_table: Vec<[i16; PER_TABLE]>,
    by_pair: Vec<[i16; PER_PAIR]>,
    /// The coordinates whose patterns count: all masks, or only those that are to be joined.
    masks: Vec<usize>,
    joins: bool,
}

/// Where masks are to be joined, the slots in which they already agree are all alike. A score that
/// told them apart would send the beam after lucky patterns.
#[inline(always)]
fn agreed(masks: impl Iterator<Item = u32>) -> u32 {
    masks.fold(u32::MAX, |all, mask| all & mask)
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
}

/// The number of the pattern on each face, among one pair's weights. A face has four bits of each
/// mask, and each axis is a byte: `near` gathers both masks' bits on U, F and R, `far` on D, B, L.
#[inline(always)]
fn patterns(first: u32, second: u32) -> [usize; 6] {
    const LOW: u32 = 0x0f0f0f;
    let near = first & LOW | (second & LOW) << 4;
    let far = first >> 4 & LOW | second & LOW << 4;
    let on = |faces: u32, axis: usize| axis * 256 + (faces >> (8 * axis) & 255) as usize;
    [on(near, 0), on(far, 0), on(near, 1), on(far, 1), on(near, 2), on(far, 2)]
}

impl Score {
    /// The sum of the tables' distances, for a phase whose weights have not been fitted.
    pub(crate) fn unfitted(engine: &Engine) -> Score {
        let weights = std::array::from_fn(|distance| distance as i16 * UNITS_PER_MOVE * 2 / 3);
        Score { by_table: vec![weights; engine.tables.len()], ..Score::default() }
    }

    /// Writes to `scores` the score after each of `moves`.
    pub(crate) fn after(
        &self,
        engine: &Engine,
        node: &Node,
        moves: MoveMask,
        scores: &mut ByMove<i32>,
    ) {
        scores.0.fill(0);
        for (table, weights) in self.by_table.iter().enumerate() {
            if engine.tables[table].table.is_exact() {
                engine.distances_after(table, node, moves, |index, distance| {
                    scores[index] += i32::from(weights[usize::from(distance) % PER_TABLE]);
                });
            }
        }
        if self.by_pair.is_empty() {
            return;
        }
        let (mut moved, count) = ([ByMove([0; MAX_MOVES]); MAX_MASKS], self.masks.len());
        for (mask, moved) in self.masks.iter().map(|&at| &engine.coordinates[at]).zip(&mut moved) {
            let MoveTable::Mask(table) = &mask.move_table else { continue };
            let after = table.row(node.words[mask.offset]);
            for_each_move(moves, |index| moved[index] = after(index));
        }
        if self.joins {
            for_each_move(moves, |index| {
                let agreed = agreed(moved[..count].iter().map(|masks| masks[index]));
                moved[..count].iter_mut().for_each(|masks| masks[index] &= !agreed);
            });
        }
        for ((first, second), weights) in pairs(count).zip(&self.by_pair) {
            let (first, second) = (&moved[first], &moved[second]);
            for_each_move(moves, |index| {
                let patterns = patterns(first[index], second[index]);
                scores[index] += patterns.iter().map(|&at| i32::from(weights[at])).sum::<i32>();
            });
        }
    }

    /// Which weights add up to a node's score, if all are laid end to end.
    fn terms(&self, engine: &Engine, node: &Node) -> Vec<usize> {
        let exact = (0..engine.tables.len()).filter(|&at| engine.tables[at].table.is_exact());
        let mut terms: Vec<_> =
            exact.map(|at| at * PER_TABLE + usize::from(node.distances[at])).collect();
        let mask = |at: usize| node.words[engine.coordinates[self.masks[at]].offset];
        let shown = if self.joins { !agreed((0..self.masks.len()).map(mask)) } else { u32::MAX };
        for (pair, (first, second)) in pairs(self.masks.len()).enumerate() {
            let start = engine.tables.len() * PER_TABLE + pair * PER_PAIR;
            terms.extend(patterns(mask(first) & shown, mask(second) & shown).map(|at| start + at));
        }
        terms
    }

    /// Fits the weights by stochastic gradient descent. Only exact arithmetic of IEEE 754 is used,
    /// in a fixed order, so every machine gets the same table.
    pub(crate) fn fit(engine: &Engine, horizon: u8) -> Score {
        let (blank, moves) = (Score::split(&[], engine), &engine.moves);
        let count = engine.tables.len() * PER_TABLE + pairs(blank.masks.len()).count() * PER_PAIR;
        let (mut weights, mut goal) = (vec![0f32; count], moves.layout.solved());
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for walk in 0..WALKS {
            let rate = FIRST_RATE * (WALKS - walk) as f32 / WALKS as f32;
            // Each walk starts from another state of the goal, up to two moves from the last.
            for _ in 0..2 {
                let at = rng.random_range(0..=moves.goal.len() as u32) as usize;
                moves.layout.apply(&mut goal, moves.goal.get(at..=at).unwrap_or_default());
            }
            let Some(mut node) = engine.node(&goal, 0) else { continue };
            let mut allowed = engine.order.all() & !moves.goal_mask;
            for walked in 0..=horizon {
                let terms = blank.terms(engine, &node);
                let error = f32::from(walked) - terms.iter().map(|&at| weights[at]).sum::<f32>();
                terms.iter().for_each(|&at| weights[at] += rate * error);

                let pick = rng.random_range(0..allowed.count_ones()) as usize;
                let index = MoveIndex(bits(allowed).nth(pick).unwrap_or(0) as u8);
                (node, allowed) = (engine.child(&node, index), engine.order.after(index.get()));
            }
        }
        let whole: Vec<i16> =
            weights.iter().map(|weight| (weight * f32::from(UNITS_PER_MOVE)) as i16).collect();
        let mut score = Score::split(&whole, engine);
        score.correct();
        score
    }

    /// Random walks seldom visit the dead ends that a beam seeks out, so the fit alone can rate one
    /// above the goal. Nearer is made always better, and every slot still to be joined costs more.
    fn correct(&mut self) {
        for weights in &mut self.by_table {
            let fitted = (0..PER_TABLE).filter(|&distance| weights[distance] != 0);
            let peak = fitted.max_by_key(|&distance| weights[distance]).unwrap_or(0);
            (0..peak).rev().for_each(|nearer| {
                weights[nearer] = weights[nearer].min(weights[nearer + 1] - MIN_RISE)
            });
            (peak..PER_TABLE).for_each(|farther| weights[farther] = weights[peak]);
        }
        for weights in self.by_pair.iter_mut().filter(|_| self.joins) {
            for (pattern, weight) in weights.iter_mut().enumerate() {
                *weight += PER_MISMATCH * ((pattern ^ pattern >> 4) & 15).count_ones() as i16;
            }
        }
    }

    /// A score from its weights laid end to end.
    fn split(weights: &[i16], engine: &Engine) -> Score {
        let (by_table, by_pair) =
            weights.split_at((engine.tables.len() * PER_TABLE).min(weights.len()));
        let joins = engine.phase.tables.iter().filter(|it| it.kind == PruningKind::Mismatches);
        let joined: Vec<Coordinate> = joins.flat_map(|table| table.coordinates).copied().collect();
        let counts = |&at: &usize| match engine.coordinates[at].coordinate {
            mask @ Coordinate::Mask(..) => joined.is_empty() || joined.contains(&mask),
            _ => false,
        };
        Score {
            by_table: by_table.as_chunks().0.to_vec(),
            by_pair: by_pair.as_chunks().0.to_vec(),
            masks: (0..engine.coordinates.len()).filter(counts).collect(),
            joins: !joined.is_empty(),
        }
    }

    pub(crate) fn write(&self, writer: &mut Writer) -> Result<(), TableError> {
        let weights = self.by_table.as_flattened().iter().chain(self.by_pair.as_flattened());
        writer.numbers(b'w', &weights.map(|&weight| weight as u16).collect::<Vec<_>>())
    }

    pub(crate) fn read(blocks: &mut Blocks, engine: &Engine) -> Result<Score, TableError> {
        let weights: Vec<i16> =
            blocks.numbers::<u16>(b'w')?.into_iter().map(|weight| weight as i16).collect();
        Ok(Score::split(&weights, engine))
    }
}
