use cube::{Cube, Face, Move, Pattern, Route, Size, invert, parse_moves, scramble_moves};
use proptest::prelude::*;

use crate::{seeded, size, sizes};

#[test]
fn every_pattern_is_legal_and_can_be_aimed_at() {
    for (pattern, n) in Pattern::ALL.iter().flat_map(|&p| [3, 4, 5, 6, 7, 12].map(|n| (p, n))) {
        let target = pattern.cube(size(n)).unwrap();
        let scramble = scramble_moves(size(n), 1);
        let relative = target.after(&scramble).relative_to(&target).unwrap();
        assert_eq!(relative, Cube::solved(size(n)).after(&scramble), "{pattern} on size {n}");
        assert_eq!(pattern.name().to_uppercase().parse(), Ok(pattern));
    }
}

#[test]
fn a_chequerboard_alternates() {
    let pattern: Pattern = "Checkerboard".parse().unwrap();
    for cube in [3, 5, 7].map(|n| pattern.cube(size(n)).unwrap()) {
        for face in Face::ALL {
            assert!(cube.face(face).windows(2).all(|pair| pair[0] == pair[1].opposite()));
        }
    }
    assert!(pattern.cube(Size::TWO).unwrap_err().to_string().contains("too few pieces"));
}

#[test]
fn a_route_refuses_moves_that_miss_the_target() {
    let start = Cube::solved(Size::THREE);
    let route = Route::new(&start, &Cube::random(Size::THREE, 1)).unwrap();
    assert_eq!(route.join(&parse_moves("R U", Size::THREE).unwrap(), &[]), None);
    assert!(Route::new(&start, &Cube::solved(Size::TWO)).is_none());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_route_ends_exactly_at_any_target(size in sizes(), seed: u64, from_solved: bool) {
        let solved = Cube::solved(size);
        let to_start = if from_solved { Vec::new() } else { scramble_moves(size, seed) };
        let to_target = scramble_moves(size, !seed);
        let (start, target) = (solved.after(&to_start), solved.after(&to_target));
        let route = Route::new(&start, &target).unwrap();

        // Stands in for a solver, and like one leaves an even cube any way up.
        let solve = |cube: &Cube| -> Vec<Move> {
            let (undo_start, undo_target) = (invert(&to_start), invert(&to_target));
            let across = [undo_start.clone(), to_target.clone()].concat();
            let mut moves = [Vec::new(), undo_start, undo_target, across]
                .into_iter()
                .find(|moves| cube.after(moves).is_solved())
                .unwrap();
            if let Some(last) = moves.last_mut().filter(|_| !size.is_odd()) {
                *last = Move::outer(last.face.opposite(), size.get() as u8 - last.last, last.quarters);
            }
            moves
        };
        let moves = route.join(&solve(&route.outward), &solve(&route.homeward)).unwrap();
        prop_assert_eq!(start.after(&moves), target);
        prop_assert!(moves.len() <= to_start.len() + to_target.len());
    }
}
