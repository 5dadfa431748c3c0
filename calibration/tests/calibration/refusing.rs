use calibration::{Cause, Readings, Turns};
use cube::{Cube, Face, Illegal, Size, orbits, parse_moves};

use crate::*;

fn refusal(cube: &Cube, seed: u64, spoil: impl FnOnce(&mut [Rgb])) -> Refusal {
    let mut colours = photograph(cube, WESTERN, ORDINARY, seed);
    spoil(&mut colours);
    read(colours, if cube.size().get() <= 3 { Turns::Search } else { UPRIGHT }).unwrap_err()
}

#[test]
fn clear_colours_that_break_a_law_are_never_repaired() {
    for (cube, seed) in cubes() {
        let orbits = orbits(cube.size());
        let broken = |swaps: &[(usize, usize)]| {
            refusal(&cube, seed, |colours| swaps.iter().for_each(|&(a, b)| colours.swap(a, b)))
                .cause
        };
        let corner = &orbits[0].slots[seed as usize % 8];
        assert_eq!(
            broken(&[(corner[0], corner[1]), (corner[0], corner[2])]),
            Cause::Impossible(Illegal::TwistedCorner)
        );
        if cube.size().is_odd() {
            let (edge, other) = (&orbits[1].slots[seed as usize % 11], &orbits[1].slots[11]);
            assert_eq!(broken(&[(edge[0], edge[1])]), Cause::Impossible(Illegal::FlippedEdge));
            assert_eq!(
                broken(&[(edge[0], other[0]), (edge[1], other[1])]),
                Cause::Impossible(Illegal::Swap)
            );
        }
    }
}

#[test]
fn one_clear_sticker_of_the_wrong_colour_is_named() {
    for (cube, seed) in cubes() {
        let twin = (0..).find(|&at| {
            let wanted = if cube.stickers()[0] == Face::B { Face::D } else { Face::B };
            cube.stickers()[at] == wanted
        });
        let refusal = refusal(&cube, seed, |colours| colours[0] = colours[twin.unwrap()]);
        assert!(refusal.stickers.contains(&0), "{refusal}");
        assert!(refusal.to_string().contains("(in doubt: U1"), "{refusal}");
    }
}

#[test]
fn a_tie_between_turnings_is_refused() {
    let cube = Cube::solved(Size::THREE).after(&parse_moves("U2", Size::THREE).unwrap());
    let readings = Readings::new(photograph(&cube, WESTERN, ORDINARY, 0)).unwrap();
    let colours = readings.turned([0, 1, 0, 0, 2, 3]).colours().to_vec();
    assert_eq!(read(colours, Turns::Search).unwrap_err().cause, Cause::Turns);
}

#[test]
fn a_face_scanned_twice_is_refused() {
    for n in 2..=4 {
        for cube in [random_cube(n, 1), Cube::solved(Size::new(n).unwrap())] {
            let cause = refusal(&cube, 1, |colours| colours.copy_within(..n * n, n * n)).cause;
            assert!(!matches!(cause, Cause::Impossible(_)), "{cause}");
        }
    }
}

#[test]
fn poor_light_is_named_as_the_cause() {
    let cube = random_cube(3, 2);
    let cause = |spoil: fn(&mut [Rgb])| refusal(&cube, 2, spoil).cause;
    assert_eq!(
        cause(|all| all
            .as_flattened_mut()
            .iter_mut()
            .for_each(|level| *level = level.saturating_mul(9))),
        Cause::Clipped
    );
    assert_eq!(cause(|all| all[..18].fill([3, 3, 4])), Cause::Dark);
    assert_eq!(cause(|all| all[..5].fill([240, 240, 240])), Cause::Glare);
}

#[test]
fn the_worst_light_gives_refusals_but_no_misreads() {
    let harsh = Conditions { exposure: 0.5, tint: 0.2, shade: 0.35, noise: 22.0 };
    let mut refused = 0;
    for seed in 0..80 {
        let cube = random_cube(2 + seed as usize % 4, seed);
        match read(photograph(&cube, WESTERN, harsh, seed), UPRIGHT) {
            Ok(read) => assert_eq!(read.cube, cube, "seed {seed}"),
            Err(_) => refused += 1,
        }
    }
    assert!((1..70).contains(&refused), "{refused} refused");
}

#[test]
fn readings_of_no_cube_at_all_are_refused() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for count in [24, 54, 96] {
        for level in [0, 128, 255] {
            assert!(read(vec![[level; 3]; count], Turns::Search).is_err());
        }
    }
    for trial in 0..60 {
        let colours = (0..if trial < 4 { 54 } else { 24 }).map(|_| random.random()).collect();
        assert!(read(colours, Turns::Search).is_err(), "trial {trial}");
    }
}

/// A colour sensor that is aimed beside the middles sees only the cube's black plastic there.
#[test]
fn a_cube_whose_middles_were_not_seen_is_refused() {
    for seed in 0..40 {
        let mut colours = photograph(&random_cube(3, seed), WESTERN, ORDINARY, seed);
        for face in 0..6 {
            colours[9 * face + 4] =
                [0, 1, 2].map(|channel| ((seed * 37) >> (face + channel)) as u8 & 1);
        }
        assert!(read(colours, UPRIGHT).is_err(), "seed {seed}");
    }
}
