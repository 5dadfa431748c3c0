//! A quick sample of what `./run bench faults` does ten thousand times.

use std::time::Duration;

use cube::Cube;
use cuber_tests::trial::{Session, TimedFault, Trial, press_when_ready, scrambled};
use robot::event::{Event, Outcome};
use robot::hardware::Port;
use robot::profile::Profile;
use robot::profile::RobotKind::{self, Crane, MindCuber};
use sim::{Build, Fault};

use super::{nearly_solved, size};

/// Whatever else happens: no collision, no false "solved", and the next press solves the cube.
#[track_caller]
fn safely(robot: RobotKind, cube: &Cube, fault: Fault, ms: u64, lasts: bool) -> Session {
    let faults = [TimedFault { fault, after: Duration::from_millis(ms), lasts }];
    let session = Session::run(&Build::nominal(robot), cube, ms, &faults);
    let is_sound = session.is_safe() && session.ended_solved && session.resting_duty == 0;
    assert!(is_sound, "{robot}, {}, {fault} at {ms} ms: {session}", cube.size());
    session
}

fn run_ms(robot: RobotKind, cube: &Cube) -> u64 {
    (Trial::new(robot, cube.clone()).without_search().press().1.robot_seconds * 1000.0) as u64
}

/// The milliseconds from the press to each motion of the motor that drives `role`.
fn motions_ms(robot: RobotKind, cube: &Cube, role: &str) -> Vec<u64> {
    let records = Trial::new(robot, cube.clone()).without_search().run(press_when_ready);
    let run: Vec<_> =
        records.iter().skip_while(|it| !matches!(it.event, Event::Started { .. })).collect();
    let wanted = port_of(robot, role);
    let motions =
        run.iter().filter(|it| matches!(it.event, Event::Motion { port, .. } if port == wanted));
    motions.map(|motion| motion.ms - run[0].ms).collect()
}

fn port_of(robot: RobotKind, role: &str) -> Port {
    Profile::shipped(robot).axes().iter().find(|axis| axis.role == role).unwrap().port
}

#[test]
fn every_passing_fault_is_got_over_unaided() {
    for (robot, n) in [(Crane, 2), (MindCuber, 3)] {
        let cube = Cube::random(size(n), 1);
        let [flips, turns] = ["flipper", "turntable"].map(|role| motions_ms(robot, &cube, role));
        for fault in Fault::possible_on(robot) {
            let mut moments = vec![flips[2] + 100];
            // The next test has the one case that needs a hand.
            if (robot, fault) != (MindCuber, Fault::Unplugged(port_of(robot, "turntable"))) {
                moments.extend([flips[flips.len() / 2] + 100, turns[turns.len() * 2 / 3] + 150]);
            }
            for ms in moments {
                if !matches!(fault, Fault::StopPress | Fault::DamagedTable) {
                    let session = safely(robot, &cube, fault, ms, false);
                    assert!(session.is_solved_unaided(), "{fault} at {ms} ms: {session:?}");
                }
            }
        }
    }
}

#[test]
fn a_flip_that_jams_near_its_end_is_not_taken_for_one_that_met_its_stop() {
    let cube = scrambled(size(6), 12, 4);
    let jam =
        TimedFault { fault: Fault::JammedFlip, after: Duration::from_millis(16_187), lasts: true };
    let session = Session::run(&Build::faithful(Crane, 640), &cube, 5124, &[jam]);
    assert!(session.is_safe() && session.ended_solved, "{session}");
    assert!(session.failure().is_some_and(|it| it.cause.contains("flipper")), "{session}");
}

#[test]
fn only_mindcubers_turntable_needs_a_hand_after_an_unplugging_in_mid_turn() {
    for (robot, lasts) in [(Crane, false), (Crane, true), (MindCuber, false), (MindCuber, true)] {
        let (cube, fault) = (nearly_solved(3), Fault::Unplugged(port_of(robot, "turntable")));
        let ms = motions_ms(robot, &cube, "turntable")[0] + 150;
        let session = safely(robot, &cube, fault, ms, lasts);
        let asks = session.failure().is_some_and(|it| it.remedy.contains("square the turntable"));
        assert_eq!(asks, robot == MindCuber, "{session:?}");
        assert_eq!(session.is_solved_unaided(), robot == Crane && !lasts, "{session:?}");
    }
}

#[test]
fn a_turntable_that_is_unplugged_while_it_settles_is_found_again() {
    let (build, cube) = (Build::faithful(Crane, 386), nearly_solved(2));
    let records = Trial::built(&build, cube.clone()).without_search().run(press_when_ready);
    let start = records.iter().find(|it| matches!(it.event, Event::Started { .. })).unwrap();
    for turned in records.iter().filter(|it| matches!(it.event, Event::Turned { .. })) {
        for later_ms in [8, 20, 40] {
            let after = Duration::from_millis(turned.ms - start.ms + later_ms);
            let faults = [TimedFault { fault: Fault::Unplugged(Port::C), after, lasts: false }];
            let session = Session::run(&build, &cube, 0, &faults);
            assert!(session.is_solved_unaided() && session.is_safe(), "{after:?}: {session}");
        }
    }
}

#[test]
fn jams_and_slips_are_noticed_at_every_size() {
    for n in 2..=7 {
        for (fault, cause) in [
            (Fault::JammedLift, "elevator"),
            (Fault::JammedFlip, "flipper"),
            (Fault::JammedTurn, "turntable"),
            (Fault::StiffLayer, "turntable"),
        ] {
            let Session { outcomes, recoveries, .. } =
                safely(Crane, &nearly_solved(n), fault, 0, false);
            assert_eq!((outcomes, recoveries.len()), (vec![Outcome::Done], 1), "{n}, {fault}");
            assert!(recoveries[0].contains(cause));
        }
    }
    let cube = Cube::random(size(3), 2);
    let slipped = safely(Crane, &cube, Fault::Slip, run_ms(Crane, &cube) / 2, false);
    assert_eq!(slipped.recoveries, ["the cube did not end up as planned"]);
}

#[test]
fn a_lasting_fault_ends_with_its_cause_and_the_next_press_starts_cleanly() {
    for (robot, fault, cause) in [
        (Crane, Fault::JammedLift, "the elevator (outA) stopped"),
        (Crane, Fault::JammedFlip, "the flipper (outB) stopped"),
        (Crane, Fault::JammedTurn, "the turntable (outC) stopped"),
        (Crane, Fault::Unplugged(Port::B), "no medium motor answers on outB"),
        (Crane, Fault::SaggingBattery, "the battery sags"),
        (Crane, Fault::CompanionDies, "the laptop does not answer"),
        (Crane, Fault::DamagedTable, ".txt"),
        (MindCuber, Fault::JammedFlip, "the flipper (outA) stopped"),
        (MindCuber, Fault::JammedTurn, "the turntable (outB) stopped"),
        (MindCuber, Fault::CubeTakenOut, "no cube is in the robot"),
    ] {
        let session = safely(robot, &nearly_solved(3), fault, 500, true);
        let told = session.failure().unwrap_or_else(|| panic!("{robot}, {fault}: {session:?}"));
        assert!(told.cause.contains(cause), "{robot}, {fault}: {told}");
    }
}

#[test]
fn a_bad_scan_is_repeated_once() {
    let session = safely(Crane, &nearly_solved(3), Fault::BadPhoto, 0, true);
    assert_eq!(session.recoveries, [session.failure().unwrap().cause.as_str()]);
}

#[test]
fn a_stop_or_an_unplugging_at_any_moment_is_safe() {
    for (robot, n) in [(Crane, 2), (MindCuber, 3)] {
        let cube = nearly_solved(n);
        let length = run_ms(robot, &cube);
        // The end of a run is its last look.
        for (step, ms) in (1..length * 9 / 10).step_by(length as usize / 40).enumerate() {
            let stopped = safely(robot, &cube, Fault::StopPress, ms, false);
            assert_eq!(stopped.outcomes[0], Outcome::Stopped);
            assert!(stopped.stop_delay.unwrap() <= Duration::from_millis(10));
            safely(robot, &cube, Fault::Unplugged(Port::ALL[step % 4]), ms, false);
        }
    }
}
