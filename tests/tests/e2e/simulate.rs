//! `cuber simulate` and `cuber replay`.

use std::fs;
use std::process::Command;

use cube::{Cube, Size, parse_moves, scramble_moves};
use cuber_tests::original::Judge;
use cuber_tests::{Run, cuber, paths};
use robot::profile::RobotKind;
use serde_json::{Value, from_value};

fn simulate(args: &str) -> Command {
    let mut command = cuber();
    command.arg("simulate").args(args.split_whitespace());
    command
}

/// Both the moves and the motor targets must solve the cube that was put in.
#[track_caller]
fn assert_solves(run: &Value) {
    let start: Cube = run["start"].as_str().unwrap().parse().unwrap();
    let moves = parse_moves(run["moves"].as_str().unwrap(), start.size()).unwrap();
    assert!(run["solved"] == true && start.after(&moves).is_solved());
    if run["robot"] == "crane" {
        let mut judge = Judge::new(start);
        for motion in run["motions"].as_array().unwrap() {
            assert!(motion["stage"] == "scan" || motion["stage"] == "solve");
            judge.follow((
                from_value(motion["port"].clone()).unwrap(),
                from_value(motion["to"].clone()).unwrap(),
            ));
        }
        assert!(judge.cube.is_solved());
        let thinking = run["thinking_seconds"].as_f64().unwrap();
        let seconds = run["robot_seconds"].as_f64().unwrap() - thinking;
        // The judge's motors are ideal, and its camera takes no time.
        assert!(
            (1.0..1.7).contains(&(seconds / judge.seconds)),
            "{seconds} s, not {}",
            judge.seconds
        );
    }
}

#[test]
fn every_size_is_solved_from_rendered_pictures() {
    for n in 2..=7 {
        let (size, mut command) = (Size::new(n).unwrap(), simulate(&format!("--json --size {n}")));
        // A random state's search is most of the cost, and the solver's own tests have every size.
        if n > 4 {
            let cube = Cube::solved(size).after(&scramble_moves(size, 0)[..12]);
            command.arg("--facelets").arg(cube.to_string());
        }
        let run = command.json();
        assert_solves(&run);
        assert_eq!((&run["outcome"], &run["size"]), (&"done".into(), &n.into()));
    }
}

#[test]
fn the_beams_round_a_2x2x2_are_not_taken_for_a_row_that_the_frame_cuts() {
    let run = simulate("--json --size 2 --fault slip@40").json();
    assert_eq!(run["recoveries"].as_array().unwrap().len(), 1, "{}", run["recoveries"]);
}

#[test]
fn a_run_repeats_exactly_faults_and_all() {
    let args = "--json --robot mindcuber --seed 5 --fault jammed-flip --fault stiff-layer@10";
    let run = simulate(args).json();
    assert_solves(&run);
    assert_eq!(run["recoveries"].as_array().unwrap().len(), 2);
    assert_eq!(run, simulate(args).json());
}

#[test]
fn real_photos_solve_their_own_cube_and_no_other() {
    let Some(photos) = paths::shared("scans/photos/3x3x3-02") else { return };
    let expected: Cube = fs::read_to_string(photos.join("expected.txt")).unwrap().parse().unwrap();
    let run = simulate("--json --photos").arg(&photos).json();
    assert_solves(&run);
    assert_eq!(run["start"], expected.upright().unwrap().to_string());
    assert_eq!(run["outcome"], "unconfirmed");

    let other = Cube::random(Size::THREE, 1);
    let output =
        simulate(&format!("--json --facelets {other} --photos")).arg(&photos).output().unwrap();
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(run["solved"] == false && !output.status.success());
}

#[test]
fn a_turned_camera_is_found_once_unless_the_profile_has_it_right() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("crane.toml");
    fs::write(&file, RobotKind::Crane.shipped_toml().replace("turns = 0", "turns = 1")).unwrap();
    for (mut command, findings) in [
        (simulate("--json --size 2 --camera-turns 1"), 1),
        (simulate(&format!("--json --size 2 --camera-turns 1 --profile {}", file.display())), 0),
    ] {
        let output = command.output().unwrap();
        assert_solves(&serde_json::from_slice(&output.stdout).unwrap());
        let notes = String::from_utf8_lossy(&output.stderr);
        assert_eq!(notes.matches("the camera is mounted on its side").count(), findings);
    }
}

#[test]
fn a_faithful_build_solves_and_a_different_one_names_what_to_tune() {
    let run = simulate("--json --size 2 --build 1").json();
    assert_solves(&run);
    assert_ne!(run["build"]["end_stops"][0][0], 0.0);

    let output = simulate("--json --different 33").output().unwrap();
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!output.status.success() && run["collisions"].as_array().unwrap().is_empty());
    assert!(run["remedy"].as_str().unwrap().contains("`elevator.scan_clear`"), "{}", run["remedy"]);
}

#[test]
fn what_cannot_be_simulated_is_refused_with_a_remedy() {
    for (args, expected) in [
        ("--size 8", "add a [sizes.8] table"),
        ("--robot mindcuber --size 4", "give it a 3x3x3"),
        ("--robot mindcuber --photos .", "has no camera"),
        ("--robot arm", "choose crane or mindcuber"),
        ("--fault gremlin", "jammed-lift"),
        ("--fault slip@soon", "write seconds"),
        ("--make teapot", "chequerboard"),
        ("--speed 0", "from 0.1"),
        ("--size 2 --fault damaged-table", "cuber tables build"),
    ] {
        let message = simulate(args).refuses();
        assert!(message.contains(expected), "{args}: {message}");
    }
}

#[test]
fn a_replay_tells_the_run_as_it_was_told() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.jsonl");
    let told = simulate("--size 2 --fault jammed-turn@0 --record").arg(&file).succeeds();
    assert!(told.contains("The turntable (outC) stopped") && told.contains("Solved in"));
    assert_eq!(cuber().arg("replay").arg(&file).succeeds(), told);
}

#[test]
fn the_sample_recording_opens_however_it_was_saved_or_cut() {
    let sample = fs::read_to_string(paths::root().join("robot/samples/recording-1.jsonl")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let replay = |text: &str| {
        let (file, mut command) = (folder.path().join("run.jsonl"), cuber());
        fs::write(&file, text).unwrap();
        command.arg("replay").arg(file);
        command
    };
    let told = replay(&sample).succeeds();
    assert!(told.contains("Solved in 1 move"));
    assert_eq!(replay(&format!("\u{feff}{}", sample.replace('\n', "\r\n\r\n"))).succeeds(), told);
    assert!(!replay(&sample[..sample.len() - 9]).succeeds().contains("Solved"));
    assert!(replay(&sample.replacen(":1}", ":2}", 1)).refuses().contains("has version 2"));
    assert!(
        replay(&sample.replacen("\"ms\"", "ms", 1)).refuses().contains("line 2 is not an event")
    );
    assert!(replay("R U R'").refuses().contains("not a recording"));
}
