//! The methods, through the interface that their callers use. `Prepared::solve` replays each answer.

use std::sync::LazyLock;

use cube::{Face, Move, invert, parse_moves, scramble_moves};

use super::*;

/// Reid's proof that the superflip needs 20 moves makes every part of this solution optimal too.
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

/// The cube that moves `from..from + length` of [`SUPERFLIP`] solve, as no fewer can.
pub(crate) fn at_distance(length: usize, from: usize) -> Cube {
    after(&invert(&parse_moves(SUPERFLIP, Size::THREE).unwrap()[from..from + length]))
}

fn after(moves: &[Move]) -> Cube {
    Cube::solved(Size::THREE).after(moves)
}

fn prepare(name: &str, options: Options) -> Prepared {
    prepare_in(tempfile::tempdir().unwrap().path(), name, options)
}

fn prepare_in(tables: &Path, name: &str, options: Options) -> Prepared {
    find(name).unwrap().prepare(Size::THREE, tables, &options, &mut |_| true).unwrap()
}

fn moves(prepared: &Prepared, cube: &Cube) -> Vec<Move> {
    prepared.solve(cube, &mut |_| true).unwrap().solution.moves()
}

/// The message, moves and milestones of a search that must get stuck.
fn stuck(prepared: &Prepared, cube: &Cube) -> (String, Vec<Move>, Vec<Milestone>) {
    let error = prepared.solve(cube, &mut |_| true).unwrap_err();
    let message = error.to_string();
    match error {
        MethodError::Stuck { moves, milestones, .. } => (message, moves, milestones),
        _ => panic!("{message}"),
    }
}

fn counts_by_depth(milestones: &[Milestone]) -> Vec<u64> {
    let count = |milestone: &Milestone| match *milestone {
        Milestone::Depth { nodes, .. } => Some(nodes),
        _ => None,
    };
    milestones.iter().filter_map(count).collect()
}

/// Every method for small cubes, with the smallest tables on offer.
static EACH: LazyLock<Vec<Prepared>> = LazyLock::new(|| {
    let options = Options { memory_mb: optimal::MIN_MEMORY_MB, ..Options::default() };
    // The phased solver has tests of its own, and reads its tables only when it needs them.
    let small = ALL.iter().filter(|method| method.sizes.len() <= 2);
    small.map(|method| prepare(method.name, options.clone())).collect()
});

fn usual(name: &str) -> &'static Prepared {
    EACH.iter().find(|prepared| prepared.method.name == name).unwrap()
}

#[test]
fn every_method_solves_a_cube_held_any_way_and_leaves_a_solved_one_alone() {
    for prepared in EACH.iter() {
        for (seed, held) in (0..).zip(cube::Symmetry::rotations().step_by(7)) {
            assert_eq!(moves(prepared, &after(&[]).rotated(held)), []);
            let cube = after(&scramble_moves(Size::THREE, seed)[..4]).rotated(held);
            assert!(cube.after(&moves(prepared, &cube)).is_solved());
        }
    }
}

#[test]
fn every_method_can_be_cancelled_and_refuses_what_it_cannot_solve() {
    let cube = Cube::random(Size::THREE, 1);
    let mut stickers = cube.stickers().to_vec();
    stickers.swap(7, 19);
    let flipped = Cube::from_stickers(stickers).unwrap();
    for prepared in EACH.iter() {
        let cancelled = prepared.solve(&cube, &mut |_| false);
        assert!(matches!(cancelled, Err(MethodError::Cancelled { .. })), "{cancelled:?}");
        assert!(matches!(prepared.solve(&flipped, &mut |_| true), Err(MethodError::Illegal(_))));
        let large = prepared.solve(&Cube::solved(Size::new(4).unwrap()), &mut |_| true);
        assert!(matches!(large, Err(MethodError::WrongSize { .. })));
    }
}

#[test]
fn names_are_read_as_people_type_them_and_bad_settings_are_named() {
    assert_eq!(find(" Two_Phase ").unwrap().name, "two-phase");
    assert!(find("korf").unwrap_err().to_string().contains("choose from two-phase, optimal"));

    let genetics = Genetics { population: 50, ..Genetics::default() };
    let refusal = Options { genetics, ..Options::default() }.check().unwrap_err();
    assert_eq!(refusal.to_string(), "elite cannot be 50; choose from 1 to 49");
}

#[test]
fn a_cancelled_build_leaves_no_file() {
    let tables = tempfile::tempdir().unwrap();
    let options = Options::default();
    let outcome = TWO_PHASE.prepare(Size::THREE, tables.path(), &options, &mut |at| at.done == 0);
    assert!(matches!(outcome, Err(MethodError::Cancelled { .. })));
    assert!(!TWO_PHASE.is_ready(tables.path(), &options));
    assert_eq!(tables.path().join("methods").read_dir().unwrap().count(), 0);
}

#[test]
fn two_phase_keeps_to_max_moves_and_is_the_same_without_vector_instructions() {
    let tables = tempfile::tempdir().unwrap();
    let within = |most, portable| {
        let options = Options { max_moves: Some(most), portable, ..Options::default() };
        prepare_in(tables.path(), "two-phase", options)
    };
    let (vector, portable) = (within(20, false), within(20, true));
    assert!(TWO_PHASE.is_ready(tables.path(), &Options::default()));
    for cube in (0..200).map(|seed| Cube::random(Size::THREE, seed)) {
        let found = moves(&vector, &cube);
        assert!(found.len() <= 20);
        assert_eq!(found, moves(&portable, &cube));
    }

    assert!((0..=6).all(|length| moves(&vector, &at_distance(length, 1)).len() == length));

    let nine = within(9, false);
    for from in 0..=8 {
        assert_eq!(moves(&nine, &at_distance(9, from)).len(), 9);
        assert!(stuck(&nine, &at_distance(10, from)).0.contains("more than 9 moves"));
    }
}

#[test]
fn two_phase_shortens_to_19_moves_and_gives_short_scrambles_their_best() {
    let length = |cube| moves(usual("two-phase"), &cube).len();
    assert!((0..10).map(|seed| length(Cube::random(Size::THREE, seed))).sum::<usize>() <= 190);
    assert!((0..=11).all(|distance| length(at_distance(distance, 3)) == distance));
}

#[test]
fn thistlethwaite_keeps_to_its_groups_and_wastes_no_move_at_their_joins() {
    for seed in 0..500 {
        let cube = Cube::random(Size::THREE, seed);
        let solution = usual("thistlethwaite").solve(&cube, &mut |_| true).unwrap().solution;
        let moves = solution.moves();
        assert!(moves.len() <= 46 && solution.nodes >= moves.len() as u64);
        assert_eq!(cube::simplify(&moves, Size::THREE), moves);
        for stage in &solution.stages {
            let phase =
                stage.name.strip_prefix("thistlethwaite-").unwrap().parse::<usize>().unwrap();
            let halves_only = &[Face::F, Face::R, Face::U][..phase - 1];
            let fits = |turn: &Move| turn.quarters == 2 || !halves_only.contains(&turn.face.axis());
            assert!(stage.moves.iter().all(fits));
        }
    }
}

#[test]
fn brute_force_counts_the_known_sequences_and_gives_up_at_its_budget() {
    let prepared =
        prepare("brute-force", Options { budget: Some(1_000_000), ..Options::default() });
    assert_eq!(moves(&prepared, &at_distance(5, 2)).len(), 5);
    let (message, _, milestones) = stuck(&prepared, &at_distance(9, 0));
    assert_eq!(counts_by_depth(&milestones), [1, 18, 243, 3240, 43_254, 577_368]);
    assert!(message.contains("budget of 1000000 nodes ran out (searching depth 6)"), "{message}");
}

#[test]
fn brute_force_counts_the_known_states_of_the_2x2x2() {
    let known = [1, 9, 54, 321, 1847, 9992, 50_136, 227_536, 870_072, 1_887_748, 623_800];
    // Two corners swapped across the top: one of the cubes that need all 11 moves.
    let swap = parse_moves("F R U' R' U' R U R' F' R U R' U' R' F R F'", Size::TWO).unwrap();
    let cube = Cube::solved(Size::TWO).after(&swap);
    let answer = usual("brute-force").solve(&cube, &mut |_| true).unwrap();
    assert_eq!(counts_by_depth(&answer.milestones), known);
    assert_eq!(answer.solution.moves().len(), 11);
}

#[test]
fn genetic_solves_random_cubes_by_its_seed_and_never_loses_fitness() {
    let cubes = || (0..20).map(|seed| Cube::random(Size::THREE, seed));
    for cube in cubes() {
        let answer = usual("genetic").solve(&cube, &mut |_| true).unwrap();
        let mut fitness = answer.milestones.iter().map(|milestone| match *milestone {
            Milestone::Generation { restart, misplaced, .. } => (restart, 48 - misplaced),
            other => panic!("{other}"),
        });
        assert!(fitness.clone().is_sorted());
        assert_eq!(fitness.next_back().unwrap().1, 48);
        assert_eq!(answer.solution.moves(), moves(usual("genetic"), &cube));
    }
    let reseeded = prepare("genetic", Options { seed: 1, ..Options::default() });
    assert!(cubes().all(|cube| moves(&reseeded, &cube) != moves(usual("genetic"), &cube)));
}

#[test]
fn a_stuck_method_says_truly_how_far_it_came() {
    let cube = Cube::random(Size::THREE, 2);
    let genetics = Genetics { generations: 5, restarts: 2, ..Genetics::default() };
    let genetic = prepare("genetic", Options { genetics, ..Options::default() });
    let (message, moves, milestones) = stuck(&genetic, &cube);
    let (reached, solved) = (cube.after(&moves), after(&[]));
    let misplaced = reached.stickers().iter().zip(solved.stickers()).filter(|(a, b)| a != b);
    assert!(
        message.contains(&format!("has {} stickers misplaced", misplaced.count())),
        "{message}"
    );
    assert_eq!(milestones.len(), 10);

    let greedy = prepare("greedy", Options { depth: Some(5), ..Options::default() });
    let (message, moves, _) = stuck(&greedy, &cube);
    let reached = crate::cubie::model::Cubies::of(&cube.after(&moves));
    let right = reached.pieces(0..20).filter(|piece| piece.is_solved()).count();
    assert!(message.contains(&format!("{right} of 20 pieces are right")), "{message}");
}

#[test]
fn the_table_lets_sandwich_solve_what_greedy_cannot_see() {
    let shallow = |name| prepare(name, Options { depth: Some(4), ..Options::default() });
    let three_edges = after(&parse_moves("U' B2 D2 L' F2 D2 B2 R' U'", Size::THREE).unwrap());
    assert!(stuck(&shallow("greedy"), &three_edges).0.contains("17 of 20"));
    assert!(moves(&shallow("sandwich"), &three_edges).len() <= 9);
}

#[test]
fn oriented_turns_neither_f_nor_b_once_the_edges_are_oriented() {
    let answer = usual("oriented").solve(&Cube::random(Size::THREE, 2), &mut |_| true).unwrap();
    let [orient, sandwich] = &answer.solution.stages[..] else { panic!("two stages") };
    assert!((1..=9).contains(&orient.moves.len()));
    assert!(sandwich.moves.iter().all(|turn| turn.face.axis() != Face::F));
}

#[test]
fn beginner_solves_any_cube_and_each_step_marks_the_piece_that_it_places() {
    const CUBES: usize = 200;
    let beginner = prepare("beginner", Options::default());
    for (size, most_on_average) in [(Size::TWO, 60), (Size::THREE, 130)] {
        let mut total = 0;
        for seed in 0..CUBES as u64 {
            let mut cube = Cube::random(size, seed);
            for stage in beginner.solve(&cube, &mut |_| true).unwrap().solution.stages {
                total += stage.moves.len();
                cube.apply_all(&stage.moves);
                let follow =
                    |&from| stage.moves.iter().fold(from, |at, turn| turn.destination(size, at));
                let ends: Vec<usize> = stage.stickers.iter().map(follow).collect();
                let (stickers, layer) = match stage.name {
                    _ if stage.caption.contains("but wrong") => continue,
                    "cross" => (2, 1),
                    "first-layer" => (3, 1),
                    "middle-layer" => (2, 2),
                    _ => continue,
                };
                assert_eq!(ends.len(), stickers, "{}", stage.caption);
                for end in ends {
                    let place = cube::Place::of(size, end);
                    assert_eq!(place.layer(size, Face::D), layer, "{}", stage.caption);
                    let centre = cube.face(place.face)[size.per_face() / 2];
                    assert!(size == Size::TWO || cube.stickers()[end] == centre);
                }
            }
            assert!(cube.is_solved());
        }
        assert!(total <= most_on_average * CUBES, "{total} moves for {CUBES} of the {size}");
    }
}

#[test]
fn beginner_does_not_start_again_after_a_slip_of_the_bottom() {
    let beginner = prepare("beginner", Options::default());
    for slip in ["D", "D2", "D'", "E", "U D"] {
        let cube = Cube::solved(Size::THREE).after(&cube::parse_moves(slip, Size::THREE).unwrap());
        let moves = beginner.solve(&cube, &mut |_| true).unwrap().solution.moves();
        assert!(moves.len() <= 2, "{slip} takes {} moves", moves.len());
    }
}
