//! Every kind of legal cube is solved, and no other.

use cube::{Cube, Illegal, Move, OrbitKind, Symmetry, orbits, scramble_moves};
use solver::SolveError;

use crate::{brick, scrambled, size, solve};

/// A solved cube in which some pairs of slots of one orbit have traded pieces.
fn with_swapped(layers: usize, kind: OrbitKind, pairs: &[(usize, usize)]) -> Cube {
    let orbit = orbits(size(layers)).into_iter().find(|orbit| orbit.kind == kind).unwrap();
    let mut stickers = Cube::solved(size(layers)).stickers().to_vec();
    for &(a, b) in pairs {
        orbit.slots[a].iter().zip(&orbit.slots[b]).for_each(|(&a, &b)| stickers.swap(a, b));
    }
    Cube::from_stickers(stickers).unwrap()
}

#[test]
fn random_cubes_of_sizes_2_to_9_are_solved_briefly() {
    let sizes = [
        (2, 40, 11),
        (3, 40, 20),
        (4, 8, 50),
        (5, 3, 82),
        (6, 2, 135),
        (7, 2, 185),
        (8, 1, 290),
        (9, 1, 370),
    ];
    for (layers, cubes, most) in sizes {
        for seed in 0..cubes {
            let moves = solve(&Cube::random(size(layers), seed));
            assert!(moves.len() <= most, "size {layers}, seed {seed}: {} moves", moves.len());
        }
    }
}

#[test]
fn a_2x2x2_gets_no_more_moves_than_scrambled_it() {
    for seed in 0..60 {
        let scramble = &scramble_moves(size(2), seed)[..8 + seed as usize % 3];
        assert!(solve(&Cube::solved(size(2)).after(scramble)).len() <= scramble.len());
    }
}

#[test]
fn the_superflip_is_solved() {
    let superflip = scrambled(3, "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
    assert!((20..=24).contains(&solve(&superflip).len()));
}

#[test]
fn each_parity_case_is_solved() {
    let wings = |offset| OrbitKind::Wings { offset };
    // Slots 2 and 8 are the two wings of the edge between U and F.
    let cases = [
        with_swapped(4, wings(1), &[(2, 8)]),
        with_swapped(4, OrbitKind::Corners, &[(0, 1)]),
        with_swapped(4, wings(1), &[(0, 5)]),
        with_swapped(5, wings(1), &[(2, 8)]),
        with_swapped(6, wings(1), &[(2, 8)]),
        with_swapped(6, wings(2), &[(2, 8)]),
        with_swapped(7, wings(2), &[(2, 8)]),
    ];
    for cube in cases {
        assert!(!solve(&cube).is_empty());
        solve(&cube.after(&scramble_moves(cube.size(), 1)[..20]));
    }
}

#[test]
fn a_solved_cube_held_any_way_up_gets_no_moves() {
    for (layers, rotation) in
        (2..=8).flat_map(|layers| Symmetry::rotations().map(move |r| (layers, r)))
    {
        assert_eq!(solve(&Cube::solved(size(layers)).rotated(rotation)), []);
    }
}

#[test]
fn a_few_turns_from_solved_get_those_few_turns() {
    for (layers, turns) in [(2, 7), (3, 5), (4, 5), (5, 5), (6, 4), (7, 4), (9, 3), (20, 2)] {
        for (seed, rotation) in (0..6).zip(Symmetry::rotations().step_by(3)) {
            let cube =
                Cube::solved(size(layers)).after(&scramble_moves(size(layers), seed)[..turns]);
            assert!(solve(&cube.rotated(rotation)).len() <= turns, "size {layers}, seed {seed}");
        }
    }
}

#[test]
fn nine_hand_scrambles_in_ten_are_undone_in_at_most_two_more_moves() {
    for (layers, turns) in [(3, 11), (4, 11), (5, 15), (6, 17), (7, 19), (9, 20), (12, 20)] {
        let is_undone = |&seed: &u64| {
            let scramble = &scramble_moves(size(layers), seed)[..turns];
            solve(&Cube::solved(size(layers)).after(scramble)).len() <= turns + 2
        };
        assert!((0..10).filter(is_undone).count() >= 9, "size {layers}");
    }
}

#[test]
fn a_turn_of_an_inner_slice_is_undone_as_two_blocks() {
    let cube = scrambled(6, "2R U 3F2 Dw' 2L' B 3U R2 2F D");
    assert!(solve(&cube).len() <= 15);
}

#[test]
fn most_scrambles_of_nothing_but_slices_are_undone() {
    let is_undone = |&seed: &u64| {
        let blocks = scramble_moves(size(7), seed).into_iter().filter(|turn| turn.last > 1);
        let slices = Vec::from_iter(blocks.take(9).map(|turn| Move { first: turn.last, ..turn }));
        solve(&Cube::solved(size(7)).after(&slices)).len() <= 20
    };
    assert!((0..10).filter(is_undone).count() >= 7);
}

#[test]
fn a_big_cube_scrambled_as_a_3x3x3_is_solved_as_one() {
    for layers in [4, 7, 12] {
        let cube = Cube::solved(size(layers)).after(&scramble_moves(size(3), 3));
        assert!(solve(&cube).len() <= 20);
    }
}

#[test]
fn a_cube_always_gets_the_same_answer() {
    let cube = Cube::random(size(5), 9);
    assert_eq!(brick().solve(&cube).unwrap(), brick().solve(&cube).unwrap());
}

#[test]
fn an_impossible_cube_is_refused_before_any_table_is_opened() {
    let solver = solver::Solver::new("no such folder", solver::Effort::Brick);
    let swapped = with_swapped(5, OrbitKind::Edges, &[(0, 1)]);
    assert!(matches!(solver.solve(&swapped), Err(SolveError::Illegal(Illegal::Swap))));
}
