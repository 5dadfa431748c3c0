//! Robots that are built differently: safe with the shipped profile, and at home with their own.

use cube::Cube;
use cuber_tests::trial::{Session, Trial};
use robot::event::Outcome;
use robot::hardware::Port;
use robot::profile::Profile;
use robot::profile::RobotKind::{self, Crane, MindCuber};
use sim::Build;

use super::first_day::assert_solves_smoothly;
use super::{nearly_solved, size, trouble};

/// The shipped profile fails with no collision and a remedy that has `named` in it.
#[track_caller]
fn assert_fails_safely(build: &Build, named: &str) {
    let trial = Trial::built(build, nearly_solved(3));
    let told = trouble(trial.press().0);
    assert!(told.remedy.contains(named), "{told}");
    // A photo of the cradle's back breaks one of the simulator's rules, but no LEGO.
    let world = trial.simulator.world();
    assert!(world.collisions().iter().all(|it| it.rule.contains("photograph")), "{told}");
}

#[track_caller]
fn assert_solves_with(build: &Build, edits: &[(&str, &str)]) {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    let text = edits.iter().fold(build.robot.shipped_toml().to_owned(), edit);
    let mut trial = Trial::built(build, nearly_solved(3));
    trial.settings.profile = Some(Profile::parse(&text, "mine.toml").unwrap());
    assert_solves_smoothly(&trial);
}

fn with_reversed(robot: RobotKind, port: Port) -> Build {
    let mut build = Build::nominal(robot);
    build.reversed_gear = Some(port);
    build
}

#[test]
fn a_reversed_gear_is_named_and_the_profile_can_follow_it() {
    for robot in RobotKind::ALL {
        for axis in Profile::shipped(robot).axes() {
            let (build, name) = (with_reversed(robot, axis.port), format!("\"{}\"", axis.table()));
            if (robot, axis.role) == (MindCuber, "turntable") {
                // It scans the cube's mirror image, and makes the mirror image of its solution.
                assert_eq!(Trial::built(&build, nearly_solved(3)).press().0, Outcome::Done);
            } else {
                assert_fails_safely(&build, &name);
            }
            assert_solves_with(&build, &[("# reversed = ", &format!("reversed = [{name}] #"))]);
        }
    }
}

#[test]
fn a_negative_quarter_turn_is_a_reversed_turntable() {
    assert_solves_with(&with_reversed(Crane, Port::C), &[("turn = 420", "turn = -420")]);
    assert_solves_with(&with_reversed(MindCuber, Port::B), &[("turn = 270", "turn = -270")]);
}

#[test]
fn other_heights_are_named_and_the_profile_can_follow_them() {
    let mut build = Build::nominal(Crane);
    build.offsets.heights = -20.0;
    assert_fails_safely(&build, "`elevator.scan_clear`");
    build.offsets.heights = 12.0;
    assert_fails_safely(&build, "`sizes.3.rows`");
    assert_solves_with(
        &build,
        &[
            ("scan_top = -287", "scan_top = -275"),
            ("scan_clear = -160", "scan_clear = -148"),
            ("-195, -239, -296", "-183, -227, -284"),
        ],
    );
}

#[test]
fn other_arm_positions_are_named_and_the_profile_can_follow_them() {
    let mut build = Build::nominal(MindCuber);
    build.offsets.flipper = -35.0;
    assert_fails_safely(&build, "`flipper.pulled`");
    assert_solves_with(
        &build,
        &[("holding = 85", "holding = 50"), ("pulled = 190", "pulled = 155")],
    );

    let mut build = Build::nominal(MindCuber);
    build.offsets.colour_arm = -75.0;
    assert_fails_safely(&build, "`colour_arm.centre`");
    assert_solves_with(
        &build,
        &[
            ("centre = -750", "centre = -825"),
            (
                "-590, -660, -610, -680, -600, -660, -580, -640",
                "-670, -720, -670, -720, -670, -720, -670, -720",
            ),
        ],
    );
}

#[test]
fn a_drawn_build_solves_or_names_what_differs_and_strikes_nothing() {
    // A cradle caught under the cube, a squish below the top, a turntable that bends its obstacle,
    // and reversed gears that look like the pose that a run left.
    let seeds = [(Crane, [33, 59, 78, 124]), (MindCuber, [5, 28, 35, 93])];
    for (robot, seed) in seeds.into_iter().flat_map(|(robot, it)| it.map(|seed| (robot, seed))) {
        let size = size(if robot == Crane { 2 + seed as usize % 6 } else { 3 });
        let cube = Cube::solved(size).after(&cube::scramble_moves(size, seed % 6)[..3]);
        let build = Build::different(robot, seed);
        let session = Session::run(&build, &cube, seed, &[]);
        let is_helpful = session.is_solved_unaided() || session.names_a_difference(&build);
        assert!(is_helpful && session.collisions.is_empty(), "{robot} {seed}: {session}");
    }
}

#[test]
fn swapped_cables_are_a_matter_of_ports() {
    let mut build = Build::nominal(Crane);
    build.swapped_cables = Some([Port::A, Port::D]);
    assert_solves_with(&build, &[("\"outD\"", "\"outA\" "), ("\"outA\"\n", "\"outD\"\n")]);
}
