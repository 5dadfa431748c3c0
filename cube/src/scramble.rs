//! Scrambles of random moves.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Face, Move, Size};

/// Random outer-block turns, none of which merges with another: 60 for a 5x5x5, and 20 more for
/// each further layer, as in competitions. A seed gives the same moves on every machine.
pub fn scramble_moves(size: Size, seed: u64) -> Vec<Move> {
    let n = size.get();
    let length = (20 * (n - 2)).max(25);
    // The half of an even cube is named from one end only, as the other half is the same turn.
    let depths = |face: Face| 1..=if face == face.axis() { n / 2 } else { (n - 1) / 2 } as u8;
    let blocks: Vec<(Face, u8)> = Face::ALL
        .into_iter()
        .flat_map(|face| depths(face).map(move |depth| (face, depth)))
        .collect();

    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut moves: Vec<Move> = Vec::with_capacity(length);
    while moves.len() < length {
        let (face, depth) = blocks[rng.random_range(0..blocks.len() as u32) as usize];
        let mut same_axis = moves.iter().rev().take_while(|step| step.face.axis() == face.axis());
        if !same_axis.any(|step| (step.face, step.last) == (face, depth)) {
            moves.push(Move::outer(face, depth, [1, 2, -1][rng.random_range(0..3u32) as usize]));
        }
    }
    moves
}
