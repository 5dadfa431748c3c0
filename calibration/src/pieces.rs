//! The cheapest way to fill the slots of one orbit with its real pieces.

use cube::{Face, Orbit, OrbitKind, Size};
use pathfinding::prelude::{Matrix, kuhn_munkres_min};

use crate::model::{Cost, Costs};

/// Dearer than any scan, yet safe to add up.
pub(crate) const FORBIDDEN: Cost = 1 << 24;

/// Which of a cube's laws a filling must obey.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Laws {
    /// Each piece appears once: any cube that can be put together by hand.
    Pieces,
    /// Twists, flips and swaps add up too: any cube that moves can solve.
    All,
}

/// The pieces in an orbit's slots.
#[derive(Clone)]
pub(crate) struct Filling {
    pub(crate) cost: Cost,
    /// For each slot, the piece's home slot and its twist.
    pieces: Vec<(usize, usize)>,
}

/// An orbit, with the faces on which each of its pieces belongs.
pub(crate) struct PieceSet {
    pub(crate) orbit: Orbit,
    /// For each piece and twist, the faces that a slot's stickers then show.
    pub(crate) shown: Vec<Vec<Vec<Face>>>,
}

impl PieceSet {
    pub(crate) fn all(size: Size) -> Vec<PieceSet> {
        let set = |orbit: Orbit| {
            let twisted = |home: &Vec<usize>, twist| {
                let mut faces: Vec<Face> =
                    home.iter().map(|sticker| Face::ALL[sticker / size.per_face()]).collect();
                faces.rotate_right(twist);
                faces
            };
            let twists = |home| (0..orbit.twists()).map(|twist| twisted(home, twist)).collect();
            PieceSet { shown: orbit.slots.iter().map(twists).collect(), orbit }
        };
        cube::orbits(size).into_iter().map(set).collect()
    }

    /// The cheapest fillings by an even and by an odd permutation; the same one twice where
    /// parity is free. `costs` are those of each face, for each sticker.
    pub(crate) fn fill(&self, costs: &Costs, laws: Laws) -> [Filling; 2] {
        let filling = match (self.orbit.kind, laws) {
            (OrbitKind::Corners | OrbitKind::Edges, Laws::All) => return self.fill_lawfully(costs),
            (OrbitKind::Middles, _) => Filling {
                cost: (0..6).map(|slot| self.cost(costs, slot, slot, 0)).sum(),
                pieces: (0..6).map(|slot| (slot, 0)).collect(),
            },
            _ => self.fill_freely(costs),
        };
        [filling.clone(), filling]
    }

    /// Writes a filling's faces onto the stickers of this orbit.
    pub(crate) fn paint(&self, filling: &Filling, faces: &mut [Face]) {
        for (slot, &(piece, twist)) in self.orbit.slots.iter().zip(&filling.pieces) {
            for (&sticker, &face) in slot.iter().zip(&self.shown[piece][twist]) {
                faces[sticker] = face;
            }
        }
    }

    fn cost(&self, costs: &Costs, slot: usize, piece: usize, twist: usize) -> Cost {
        let stickers = self.orbit.slots[slot].iter().zip(&self.shown[piece][twist]);
        stickers.map(|(&sticker, face)| costs[sticker][face.index()]).sum()
    }

    fn fill_freely(&self, costs: &Costs) -> Filling {
        let (count, twists) = (self.orbit.slots.len(), self.orbit.twists());
        let best_twist = |slot, piece| {
            let options = (0..twists).map(|twist| (self.cost(costs, slot, piece, twist), twist));
            options.min().unwrap_or_default()
        };
        let matrix = Matrix::from_fn(count, count, |(slot, piece)| best_twist(slot, piece).0);
        let (cost, pieces) = kuhn_munkres_min(&matrix);
        let twisted = |(slot, piece)| (piece, best_twist(slot, piece).1);
        Filling { cost, pieces: pieces.into_iter().enumerate().map(twisted).collect() }
    }

    /// Fills the slots in order. All that matters of the slots so far is which pieces they hold,
    /// their total twist and their parity, so dynamic programming over those finds the best.
    fn fill_lawfully(&self, costs: &Costs) -> [Filling; 2] {
        let (count, twists) = (self.orbit.slots.len(), self.orbit.twists());
        let prices: Vec<Cost> = (0..count * count * twists)
            .map(|at| self.cost(costs, at / twists / count, at / twists % count, at % twists))
            .collect();
        let price = |slot, piece, twist| prices[(slot * count + piece) * twists + twist];
        let add = |a: usize, b: usize| if a + b < twists { a + b } else { a + b - twists };
        let swaps = |used: usize, piece: usize| (used >> piece).count_ones() as usize & 1;

        let mut best = vec![[[Cost::MAX / 2; 2]; 3]; 1 << count];
        best[0][0][0] = 0;
        for used in 0..best.len() {
            let (slot, before) = (used.count_ones() as usize, best[used]);
            for piece in (0..count).filter(|piece| used >> piece & 1 == 0) {
                let (after, swap) = (&mut best[used | 1 << piece], swaps(used, piece));
                for twist in 0..twists {
                    let price = price(slot, piece, twist);
                    for (total, costs) in before[..twists].iter().enumerate() {
                        let cell = &mut after[add(total, twist)];
                        cell[swap] = cell[swap].min(costs[0] + price);
                        cell[swap ^ 1] = cell[swap ^ 1].min(costs[1] + price);
                    }
                }
            }
        }

        [0, 1].map(|parity| {
            let mut state = (best.len() - 1, 0, parity);
            let cost = best[state.0][0][parity];
            let mut pieces = vec![(0, 0); count];
            for slot in (0..count).rev() {
                let (used, total, parity) = state;
                let held = (0..count).filter(|piece| used >> piece & 1 == 1);
                let steps = held
                    .flat_map(|piece| (0..twists).map(move |twist| (piece, twist)))
                    .map(|(piece, twist)| {
                        let rest = used ^ 1 << piece;
                        let from = (rest, add(total, twists - twist), parity ^ swaps(rest, piece));
                        let cost = best[rest][from.1][from.2] + price(slot, piece, twist);
                        (cost, from, (piece, twist))
                    });
                (_, state, pieces[slot]) = steps.min().unwrap_or_default();
            }
            Filling { cost, pieces }
        })
    }
}
