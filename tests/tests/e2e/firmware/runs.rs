//! Runs in which nothing goes wrong, and robots that are not fit to start one.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use cube::{Cube, Face, Pattern, Size, Symmetry, parse_moves, scramble_moves};
use cuber_tests::original::{Judge, bring_each_face_up};
use cuber_tests::trial::{FixedSolution, Trial, press_when_ready, sum_up};
use robot::event::{Event, Job, Outcome, Record, Stage, State};
use robot::hardware::{Button, Port, SensorKind};
use robot::profile::RobotKind::{self, Crane, MindCuber};
use robot::{Tables, recording};
use sim::{Fault, Summary};
use solver::Solution;

use super::{nearly_solved, size, trouble};

fn targets(run: &Summary, stage: Stage, ports: &[Port]) -> Vec<i32> {
    let motions = run.motions.iter().filter(|it| it.stage == stage && ports.contains(&it.port));
    motions.map(|motion| motion.to).collect()
}

#[test]
fn every_size_is_turned_as_planned_and_within_the_original_rules() {
    for n in 2..=7 {
        let mut trial = Trial::new(Crane, Cube::solved(size(n)));
        trial.settings.job = Job::Scramble { seed: 1 };
        let (outcome, run) = trial.press();
        let mut judge = Judge::new(Cube::solved(size(n)));
        run.motions.iter().for_each(|motion| judge.follow((motion.port, motion.to)));
        let wanted = Cube::solved(size(n)).after(&scramble_moves(size(n), 1));
        let world = trial.simulator.world();
        assert_eq!((outcome, run.recoveries), (Outcome::Done, vec![]));
        assert_eq!((world.cube(), world.collisions()), (judge.cube, &[][..]));
        assert!(Symmetry::rotations().any(|turn| wanted.rotated(turn) == world.cube()));
    }
}

#[test]
fn a_plan_is_quicker_than_bringing_each_face_up() {
    for n in [3, 4, 7] {
        let (solved, moves) = (Cube::solved(size(n)), scramble_moves(size(n), 2));
        let mut original = Judge::new(solved.clone());
        bring_each_face_up(size(n), &moves).into_iter().for_each(|target| original.follow(target));
        let mut trial = Trial::new(Crane, solved.clone());
        trial.settings.job = Job::Scramble { seed: 2 };
        // One model times both, so the scan is followed but not counted.
        let (mut judge, mut planned) = (Judge::new(solved), 0.0);
        for motion in trial.press().1.motions {
            let before = judge.seconds;
            judge.follow((motion.port, motion.to));
            planned += if motion.stage == Stage::Solve { judge.seconds - before } else { 0.0 };
        }
        let original = original.seconds;
        assert!(planned < 0.95 * original, "{n}: {planned} s against {original} s");
    }
}

#[test]
fn the_cranes_scan_is_quicker_than_the_original_programs() {
    let cube = Cube::solved(size(4));
    let (outcome, run) = Trial::new(Crane, cube.clone()).press();
    assert_eq!((outcome, run.moves.as_str()), (Outcome::Done, ""));
    let (mut ours, mut original) = (Judge::new(cube.clone()), Judge::new(cube));
    run.motions.iter().for_each(|motion| ours.follow((motion.port, motion.to)));
    #[rustfmt::skip]
    let targets = [
        -287, 500, 420, 0, -287, 920, 840, 0, -287, 1340, 1260, 0, -287, 1760, 1680, -140, 0, 0,
        -140, -160, 0, 0, -140, -160, 0, 0, -160, -140, 0, 0,
    ];
    for (port, to) in "ACCAACCAACCAACCBABBABABABAABAB".chars().zip(targets) {
        original.follow((Port::ALL[port as usize - 'A' as usize], to));
        if port == 'C' {
            original.follow((Port::D, to * 50 / 420));
        }
    }
    assert!(ours.seconds < 0.9 * original.seconds, "{} s, {} s", ours.seconds, original.seconds);
}

#[test]
fn the_robot_sets_off_at_once_and_never_waits_again() {
    let superflip = "superflip".parse::<Pattern>().unwrap().cube(Size::THREE).unwrap();
    for cube in [superflip, Cube::random(size(4), 0)] {
        let (outcome, run) = Trial::new(Crane, cube).press();
        assert_eq!((outcome, run.waits), (Outcome::Done, vec![]));
        assert!(run.thinking_seconds < 6.0, "{} s", run.thinking_seconds);
    }
}

#[test]
fn both_robots_solve_and_then_wait_for_the_next_cube() {
    for robot in RobotKind::ALL {
        let mut trial = Trial::new(robot, Cube::random(Size::THREE, 1));
        trial.settings.runs = Some(2);
        let (mut states, mut solved) = (Vec::new(), 0);
        trial.run(|event, simulator| {
            press_when_ready(event, simulator);
            let mut world = simulator.world();
            match event {
                Event::Started { robot: found, .. } => assert_eq!(*found, robot),
                Event::State { state } => states.push(*state),
                Event::Finished(outcome) => {
                    solved += usize::from(*outcome == Outcome::Done && world.cube().is_solved());
                    world.put_cube_in(Cube::random(Size::THREE, 2));
                }
                _ => {}
            }
        });
        let run = [State::Scanning, State::Thinking, State::Turning, State::Checking];
        assert_eq!(states, [&[State::Homing][..], &run, &run].concat());
        assert_eq!((solved, trial.simulator.world().collisions()), (2, &[][..]));
    }
}

#[test]
fn the_time_left_is_within_a_tenth_of_the_time_taken() {
    for robot in RobotKind::ALL {
        let records = Trial::new(robot, Cube::random(Size::THREE, 3)).run(press_when_ready);
        let last_move =
            records.iter().rfind(|it| matches!(it.event, Event::Turned { .. })).unwrap();
        let (promised, taken) = (records.iter())
            .find_map(|Record { ms, event }| match event {
                Event::Turning { complete: true, seconds_left, .. } => {
                    Some((f64::from(*seconds_left), (last_move.ms - ms) as f64 / 1000.0))
                }
                _ => None,
            })
            .unwrap();
        assert!((promised / taken - 1.0).abs() < 0.1, "{robot}: {promised} s for {taken} s");
    }
}

/// Solves a nearly solved cube in two stages, the second of which takes a brick this many nodes.
fn slow_search(nodes: u64) -> FixedSolution {
    let stages = [("F U2", 0), ("R'", nodes)].map(|(moves, nodes)| {
        let moves = parse_moves(moves, Size::THREE).unwrap();
        solver::Stage { name: "", caption: "", moves, nodes, stickers: vec![] }
    });
    FixedSolution(Solution { stages: stages.into(), ..Solution::default() })
}

#[test]
fn the_robot_turns_while_it_thinks_and_reports_a_wait() {
    let run_with = |nodes| {
        let mut trial = Trial::new(Crane, nearly_solved(3));
        trial.settings.search = Arc::new(slow_search(nodes));
        let (outcome, run) = trial.press();
        assert_eq!((outcome, run.moves.as_str()), (Outcome::Done, "F U2 R'"));
        run
    };
    let (quick, slow) = (run_with(1_000_000), run_with(100_000_000));
    assert!(quick.waits.is_empty() && quick.thinking_seconds == slow.thinking_seconds);
    assert!(matches!(slow.waits[..], [wait] if wait.after_moves == 2 && wait.seconds > 30.0));
}

#[test]
fn a_press_stops_the_robot_while_it_waits_for_the_search() {
    let mut trial = Trial::new(Crane, nearly_solved(3));
    trial.settings.search = Arc::new(slow_search(u64::MAX));
    trial.simulator.world().schedule(Duration::from_secs(100), Fault::StopPress);
    assert_eq!(trial.press().0, Outcome::Stopped);
    assert!(trial.simulator.world().now() < Duration::from_secs(101));
}

#[test]
fn presses_on_the_heels_of_a_stop_start_nothing() {
    let mut trial = Trial::new(Crane, nearly_solved(3));
    trial.settings.runs = Some(2);
    for ms in [28_000, 32_000, 32_300, 32_800, 40_000] {
        trial.simulator.world().schedule(Duration::from_millis(ms), Fault::StopPress);
    }
    let records = trial.run(|_, _| {});
    let starts = records.iter().filter(|it| matches!(it.event, Event::Started { .. }));
    assert_eq!(starts.map(|start| start.ms / 1000).collect::<Vec<_>>(), [28, 40]);
}

#[test]
fn a_shaft_that_was_moved_by_hand_is_homed_again() {
    let trial = Trial::new(Crane, nearly_solved(3));
    trial.run(|event, simulator| {
        if let Event::Ready { .. } = event {
            simulator.world().nudge(Port::D, 60.0);
        }
        press_when_ready(event, simulator);
    });
    let world = trial.simulator.world();
    assert!(world.cube().is_solved() && world.collisions().is_empty());
}

#[test]
fn the_keys_pick_a_pattern_and_the_touch_sensor_starts_it() {
    let trial = Trial::new(Crane, Cube::random(Size::THREE, 4));
    let records = trial.run(|event, simulator| match event {
        Event::Ready { job: Job::Pattern { .. }, .. } => simulator.world().touch(),
        Event::Ready { .. } => simulator.world().press(Button::Down),
        _ => {}
    });
    assert_eq!(sum_up(&records).0, Outcome::Done);
    let made = trial.simulator.world().cube().upright();
    assert_eq!(made, Pattern::ALL[0].cube(Size::THREE).unwrap().upright());
}

#[test]
fn mindcuber_starts_when_either_sensor_sees_a_cube_arrive() {
    for sensor in [SensorKind::Infrared, SensorKind::Ultrasonic] {
        let trial = Trial::new(MindCuber, nearly_solved(3));
        trial.simulator.world().fit_sensors(&[SensorKind::Colour, sensor]);
        trial.simulator.world().schedule(Duration::from_secs(30), Fault::CubeTakenOut);
        let records = trial.run(|_, _| {});
        let start = records.iter().find(|it| matches!(it.event, Event::Started { .. })).unwrap();
        assert!(start.ms > 32_000, "a cube that was there all along must not start a run");
        assert!(trial.simulator.world().cube().is_solved());
    }
}

#[test]
fn after_a_stop_only_a_press_starts_mindcuber() {
    let mut trial = Trial::new(MindCuber, nearly_solved(3));
    trial.settings.runs = Some(2);
    let (press, out) = (Fault::StopPress, Fault::CubeTakenOut);
    for (seconds, fault) in [(10, press), (15, press), (30, out), (100, press)] {
        trial.simulator.world().schedule(Duration::from_secs(seconds), fault);
    }
    let records = trial.run(|_, _| {});
    let starts = records.iter().filter(|it| matches!(it.event, Event::Started { .. }));
    assert_eq!(starts.map(|start| start.ms / 1000).collect::<Vec<_>>(), [10, 100]);
}

#[test]
fn each_press_for_a_scramble_gives_another() {
    let mut trial = Trial::new(Crane, Cube::solved(size(2)));
    (trial.settings.runs, trial.settings.job) = (Some(2), Job::Scramble { seed: 1 });
    let jobs = trial.run(press_when_ready).into_iter().filter_map(|record| match record.event {
        Event::Started { job, .. } => Some(job),
        _ => None,
    });
    assert_eq!(jobs.collect::<Vec<_>>(), [1, 2].map(|seed| Job::Scramble { seed }));
}

#[test]
fn a_spoilt_colour_profile_stops_only_the_robot_that_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("colours.toml"), "version = 9").unwrap();
    let outcome = |robot| {
        let mut trial = Trial::new(robot, nearly_solved(3));
        trial.settings.profiles = Some(folder.path().into());
        trial.press().0
    };
    assert_eq!(outcome(Crane), Outcome::Done);
    assert!(trouble(outcome(MindCuber)).cause.starts_with("colours.toml: "));
}

#[test]
fn a_robot_that_is_not_fit_says_why_and_turns_nothing() {
    type Harm = fn(&mut Trial);
    let cases: [(RobotKind, Harm, &str); 5] = [
        (
            Crane,
            |it| it.simulator.world().inject_for_good(Fault::Unplugged(Port::D)),
            "large motor answers on outD",
        ),
        (Crane, |it| it.simulator.world().fit_battery(6700), "the battery is flat"),
        (Crane, |it| it.simulator.world().inject_for_good(Fault::CompanionDies), "cuber companion"),
        (Crane, |it| it.settings.search = Arc::new(Tables("nowhere".into())), "cuber tables build"),
        (MindCuber, |it| it.simulator.world().fit_sensors(&[]), "no colour sensor"),
    ];
    for (robot, harm, expected) in cases {
        let mut trial = Trial::new(robot, nearly_solved(3));
        harm(&mut trial);
        let (outcome, run) = trial.press();
        assert!(trouble(outcome).to_string().contains(expected), "{expected}");
        assert!(targets(&run, Stage::Solve, &Port::ALL).is_empty());
        let left = trial.simulator.world().cube();
        assert!(Symmetry::rotations().any(|turn| nearly_solved(3).rotated(turn) == left));
    }
}

#[test]
fn the_cards_profile_is_obeyed_or_refused_by_name() {
    let (shipped, folder) = (Crane.shipped_toml(), tempfile::tempdir().unwrap());
    let outcome_with = |profile: &str| {
        fs::write(folder.path().join("crane.toml"), profile).unwrap();
        let mut trial = Trial::new(Crane, nearly_solved(7));
        trial.settings.profiles = Some(folder.path().into());
        trial.press().0
    };
    let no_heights = trouble(outcome_with(shipped.split_once("[sizes.7]").unwrap().0));
    assert!(no_heights.cause.contains("7x7x7") && no_heights.remedy.contains("[sizes.7]"));
    let too_high = trouble(outcome_with(&shipped.replace("-278]", "-400]")));
    assert!(too_high.cause.starts_with("crane.toml: `sizes.7.rows[7]` is -400"));
}

#[test]
fn a_signal_or_a_panic_stops_the_motors() {
    for panics in [false, true] {
        let trial = Trial::new(Crane, nearly_solved(3));
        let run = std::panic::AssertUnwindSafe(|| {
            trial.run(|event, simulator| {
                press_when_ready(event, simulator);
                if let Event::Motion { stage: Stage::Solve, .. } = event {
                    assert!(simulator.world().snapshot().is_running && !panics);
                    trial.settings.quit.store(true, Ordering::Relaxed);
                }
            })
        });
        assert_eq!(std::panic::catch_unwind(run).is_err(), panics);
        assert!(!trial.simulator.world().snapshot().is_running);
    }
}

#[test]
fn the_brick_keeps_recordings_of_its_last_runs() {
    let folder = tempfile::tempdir().unwrap();
    let file = |number: u32| folder.path().join(format!("run-{number:04}.jsonl"));
    [1, 20].into_iter().for_each(|number| fs::write(file(number), "").unwrap());
    let mut trial = Trial::new(Crane, nearly_solved(2));
    trial.settings.recordings = Some(folder.path().into());
    let records = trial.run(press_when_ready);
    let kept = recording::read(&fs::read(file(21)).unwrap()[..]).unwrap();
    assert!(records.ends_with(&kept) && matches!(kept[0].event, Event::Started { .. }));
    assert!(file(20).exists() && !file(1).exists());
}

#[test]
fn the_turns_that_are_announced_are_those_that_the_cube_gets() {
    for robot in RobotKind::ALL {
        let mut twin = Cube::random(Size::THREE, 5);
        let trial = Trial::new(robot, twin.clone());
        let mut announced = cube::Move::outer(Face::U, 1, 0);
        trial.run(|event, simulator| match *event {
            Event::Handling { face, layers, quarters } => {
                announced = cube::Move::outer(face, layers.unwrap_or(3), quarters);
            }
            Event::Handled => {
                twin.apply(announced);
                assert_eq!(twin, simulator.world().cube());
            }
            _ => press_when_ready(event, simulator),
        });
        assert!(twin.is_solved());
    }
}
