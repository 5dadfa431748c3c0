//! Glances between moves, and the last look.

use cube::Cube;
use cuber_tests::trial::{Trial, press_when_ready, scrambled, sum_up};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use robot::event::{Event, Outcome, Record, State};
use robot::profile::RobotKind::{self, Crane, MindCuber};
use sim::Fault;

use super::{nearly_solved, size};

/// A run in which each handling of these numbers slips, counting from the end of the first scan.
fn run_with_slips(robot: RobotKind, cube: &Cube, slips: &[usize]) -> Vec<Record> {
    let (trial, mut handlings) = (Trial::new(robot, cube.clone()).without_search(), None);
    let records = trial.run(|event, simulator| match (event, &mut handlings) {
        (Event::Scanned(_), None) => handlings = Some(0),
        (Event::Handling { .. }, Some(count)) => {
            if slips.contains(count) {
                simulator.world().inject(Fault::Slip);
            }
            *count += 1;
        }
        _ => press_when_ready(event, simulator),
    });
    let is_solved = trial.simulator.world().cube().is_solved();
    assert!(is_solved || sum_up(&records).0 != Outcome::Done, "{robot}, {cube}, {slips:?}");
    records
}

fn after_scan(records: &[Record]) -> impl Iterator<Item = &Event> + Clone {
    records.iter().map(|it| &it.event).skip_while(|it| !matches!(it, Event::Scanned(_)))
}

fn is_handling(event: &Event) -> bool {
    matches!(event, Event::Handling { .. })
}

/// Only a whole look tells of each face.
fn has_whole_last_look(records: &[Record]) -> bool {
    let last_look =
        records.iter().rev().take_while(|it| it.event != Event::State { state: State::Checking });
    last_look.filter(|it| matches!(it.event, Event::Face { .. })).count() == 6
}

#[test]
fn a_slip_is_caught_within_ten_moves() {
    let cube = Cube::random(size(3), 2);
    for slip in 0..12 {
        let records = run_with_slips(Crane, &cube, &[slip]);
        let mut handlings = 0;
        let unnoticed = after_scan(&records)
            .skip_while(|it| {
                handlings += usize::from(is_handling(it));
                handlings <= slip
            })
            .take_while(|it| !matches!(it, Event::Recovering { .. }));
        let moves = unnoticed.filter(|it| matches!(it, Event::Turned { .. })).count();
        assert!(moves <= 10, "slip {slip} went unnoticed for {moves} moves");
        assert_eq!(sum_up(&records).0, Outcome::Done);
    }
}

#[test]
fn no_slips_pass_for_a_solved_cube() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for (robot, n) in [(Crane, 2), (Crane, 3), (Crane, 5), (MindCuber, 3)] {
        let cube = scrambled(size(n), 5, 1);
        let handlings =
            after_scan(&run_with_slips(robot, &cube, &[])).filter(|it| is_handling(it)).count();
        for count in [1, 1, 2, 2, 2, 3, 3, 4] {
            let slips: Vec<_> = (0..count).map(|_| random.random_range(0..handlings)).collect();
            run_with_slips(robot, &cube, &slips);
        }
    }
}

#[test]
fn the_last_look_is_whole_only_after_a_setback() {
    for robot in RobotKind::ALL {
        let run = |slips| run_with_slips(robot, &nearly_solved(3), slips);
        let (smooth, slipped) = (run(&[]), run(&[1]));
        assert_eq!([sum_up(&smooth).0, sum_up(&slipped).0], [Outcome::Done, Outcome::Done]);
        assert!(!has_whole_last_look(&smooth) && has_whole_last_look(&slipped), "{robot}");
    }
}
