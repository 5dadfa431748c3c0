//! Uniformly random legal cubes.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Cube, OrbitKind, Size, is_odd_permutation, orbits};

impl Cube {
    /// A legal cube, each equally likely. A seed gives the same cube on every machine.
    pub fn random(size: Size, seed: u64) -> Cube {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let solved = Cube::solved(size);
        let mut cube = solved.clone();
        let mut corners_are_odd = false;
        for orbit in orbits(size).iter().filter(|orbit| orbit.kind != OrbitKind::Middles) {
            let mut homes: Vec<usize> = (0..orbit.slots.len()).collect();
            homes.shuffle(&mut rng);
            match orbit.kind {
                OrbitKind::Corners => corners_are_odd = is_odd_permutation(&homes),
                OrbitKind::Edges if is_odd_permutation(&homes) != corners_are_odd => {
                    homes.swap(0, 1)
                }
                _ => {}
            }

            let ways = orbit.twists();
            let mut twists: Vec<usize> =
                (1..homes.len()).map(|_| rng.random_range(0..ways as u32) as usize).collect();
            twists.push((ways - twists.iter().sum::<usize>() % ways) % ways);

            for ((slot, home), twist) in orbit.slots.iter().zip(homes).zip(twists) {
                for (side, &sticker) in orbit.slots[home].iter().enumerate() {
                    cube.stickers[slot[(side + twist) % slot.len()]] = solved.stickers[sticker];
                }
            }
        }
        cube
    }
}
