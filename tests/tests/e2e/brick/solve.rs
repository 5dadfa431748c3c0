//! `cuber-brick solve`, on the emulated ARM926.

use std::fs;
use std::process::Command;

use cube::{Cube, Size, parse_moves};
use cuber_tests::{Run, cuber_brick, paths};

/// The number of moves in the answer, which must solve the cube.
fn solve(mut firmware: Command, facelets: &str) -> usize {
    let cube: Cube = facelets.parse().unwrap();
    let moves = parse_moves(&firmware.args(["solve", facelets]).succeeds(), cube.size()).unwrap();
    assert!(cube.after(&moves).is_solved(), "{facelets}");
    moves.len()
}

#[test]
fn every_row_of_the_awkward_facelets_does_what_it_says() {
    let Some(file) = paths::shared("inputs/facelets.tsv") else { return };
    for row in fs::read_to_string(file).unwrap().lines().skip(1) {
        let (facelets, expected) = row.split_once('\t').unwrap();
        if expected.starts_with("refused") {
            let message = cuber_brick().args(["solve", facelets]).refuses();
            let mut laws = ["twisted", "flipped", "swapped", "53"].into_iter();
            assert!(laws.all(|law| !expected.contains(law) || message.contains(law)), "{message}");
        } else {
            let moves = solve(cuber_brick(), facelets);
            assert!(!expected.contains("empty") || moves == 0, "{row}");
            assert!(!expected.contains("of 1 move") || moves == 1, "{row}");
        }
    }
}

#[test]
fn the_first_phase_is_the_start_of_the_whole_line() {
    let facelets = Cube::random(Size::new(4).unwrap(), 1).to_string();
    let whole = cuber_brick().args(["solve", &facelets]).succeeds();
    let start = cuber_brick().args(["solve", &facelets, "--first-phase"]).succeeds();
    assert!(!start.is_empty() && whole.starts_with(&format!("{start} ")), "{start} / {whole}");
}

/// A brick has 30 MiB free. `ulimit -v` would limit qemu and not its guest, so instead a stack
/// takes up all of the guest's 4 GiB of addresses but those 30 MiB, for code and heap.
#[test]
fn the_largest_cube_is_solved_within_the_brick_s_memory() {
    let mut limited = cuber_brick();
    limited.env("QEMU_STACK_SIZE", format!("{}M", 4096 - 30));
    solve(limited, &Cube::random(Size::new(7).unwrap(), 1).to_string());
}

#[test]
fn arguments_that_mean_nothing_point_to_the_help() {
    for arguments in [&["solve"][..], &["--first-phase"], &["solve", "UUUU", "--fast"], &["go"]] {
        assert!(cuber_brick().args(arguments).refuses().contains("--help"));
    }
    assert!(cuber_brick().arg("--help").succeeds().contains("--first-phase"));
}
