//! The length and cost of solutions for every size, on the modelled brick and on this machine.
//!
//! A peer is a program that reads a cube a line, as facelets, and answers a line of moves each:
//! `--peer 4x4x4=PATH`, `--peer 5x5x5=PATH`.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Result, ensure};
use cube::{Cube, Size, parse_moves};
use cuber_tests::measure::{Usage, on_brick, usage};
use cuber_tests::paths;

use crate::Options;
use crate::report::{header, max, mean, row};

/// Each size with its quick and its full number of cubes.
type Samples = [(usize, u64, u64)];

const ON_BRICK: &Samples =
    &[(2, 5, 20), (3, 5, 50), (4, 2, 20), (5, 1, 20), (6, 1, 20), (7, 1, 20)];
const ON_LAPTOP: &Samples =
    &[(2, 100, 1000), (3, 20, 200), (4, 10, 100), (5, 3, 40), (6, 2, 20), (7, 2, 20)];
const WITH_BUDGETS: &Samples = &[(3, 5, 50), (4, 2, 40), (5, 1, 8), (6, 0, 3), (7, 0, 3)];
/// The usual budget of each of those sizes, in millions of nodes.
const USUAL_MILLIONS: [u64; 5] = [2, 3, 32, 63, 101];
const GIANTS: &Samples = &[(8, 1, 3), (9, 1, 3), (10, 1, 3), (17, 0, 1), (33, 0, 1)];

fn samples(options: &Options, samples: &Samples) -> Result<Vec<Vec<Cube>>> {
    let mut sets = Vec::new();
    for &(layers, quick, full) in samples {
        let size = Size::new(layers)?;
        sets.push(
            (0..options.sample(quick, full))
                .map(|seed| Cube::random(size, seed))
                .collect::<Vec<_>>(),
        );
    }
    sets.retain(|cubes| !cubes.is_empty());
    Ok(sets)
}

/// The number of moves in a line that must solve the cube.
pub(crate) fn length(cube: &Cube, line: &str) -> Result<f64> {
    let moves = parse_moves(line, cube.size())?;
    ensure!(cube.after(&moves).is_solved(), "`{line}` does not solve {cube}");
    Ok(moves.len() as f64)
}

pub(crate) fn mean_and_worst(values: &[f64], decimals: usize) -> String {
    let (mean, worst) = (mean(values.iter().copied()), max(values.iter().copied()));
    format!("{mean:.decimals$} ({})", (worst * 100.0).round() / 100.0)
}

pub(crate) fn on_the_brick(options: &Options) -> Result<()> {
    header(&[
        "Size",
        "Cubes",
        "Moves (worst)",
        "Seconds (worst)",
        "To the first move (worst)",
        "Heap, MiB",
    ]);
    for cubes in samples(options, ON_BRICK)? {
        let [mut moves, mut seconds, mut first, mut heap] = [const { Vec::new() }; 4];
        for cube in &cubes {
            let whole = on_brick(["solve", &cube.to_string()])?;
            let start = on_brick(["solve", "--first-phase", &cube.to_string()])?;
            ensure!(
                whole.stdout.starts_with(start.stdout.trim()),
                "the first phase is not the start"
            );
            moves.push(length(cube, &whole.stdout)?);
            seconds.push(whole.brick_seconds);
            first.push(start.brick_seconds);
            heap.push(whole.peak_heap_mib);
        }
        let figures = [moves, seconds, first].map(|values| mean_and_worst(&values, 2));
        let sample = [cubes[0].size().to_string(), cubes.len().to_string()];
        row(&[&sample[..], &figures, &[format!("{:.1}", max(heap))]].concat());
    }
    Ok(())
}

pub(crate) fn on_the_laptop(options: &Options) -> Result<()> {
    compare(options, ON_LAPTOP)
}

pub(crate) fn giants(options: &Options) -> Result<()> {
    compare(options, GIANTS)
}

/// What ten times the usual budget gives.
pub(crate) fn budgets(options: &Options) -> Result<()> {
    header(&["Size", "`--budget`", "Cubes", "Moves (worst)", "CPU seconds a cube", "Memory, MiB"]);
    for (cubes, usual) in samples(options, WITH_BUDGETS)?.iter().zip(USUAL_MILLIONS) {
        batch("none", cuber_solve().arg("-"), cubes)?;
        let nodes = (10 * usual * 1_000_000).to_string();
        batch(&nodes, cuber_solve().args(["-", "--budget", &nodes]), cubes)?;
    }
    Ok(())
}

pub(crate) fn cuber_solve() -> Command {
    let mut command = Command::new(paths::cuber());
    command.args(["solve", "--threads", "1"]).env("CUBER_TABLES", paths::tables());
    command
}

fn compare(options: &Options, sizes: &Samples) -> Result<()> {
    header(&["Size", "Solver", "Cubes", "Moves (worst)", "CPU seconds a cube", "Memory, MiB"]);
    for cubes in samples(options, sizes)? {
        batch("Cuber", cuber_solve().arg("-"), &cubes)?;
        if let Some(peer) = options.peer(&cubes[0].size().to_string()) {
            batch(
                &peer.file_name().unwrap_or_default().to_string_lossy(),
                &mut Command::new(peer),
                &cubes,
            )?;
        }
    }
    Ok(())
}

/// Solves all the cubes in one process, whose start-up counts.
fn batch(name: &str, command: &mut Command, cubes: &[Cube]) -> Result<()> {
    let list = tempfile::NamedTempFile::new()?;
    fs::write(&list, cubes.iter().map(|cube| format!("{cube}\n")).collect::<String>())?;
    let Usage { status, stdout, cpu_seconds, peak_mib, .. } =
        usage(command.stdin(File::open(&list)?))?;
    ensure!(
        status.success() && stdout.lines().count() == cubes.len(),
        "{name} did not solve them all"
    );
    let moves: Vec<f64> = cubes
        .iter()
        .zip(stdout.lines())
        .map(|(cube, line)| length(cube, line))
        .collect::<Result<_>>()?;
    row(&[
        cubes[0].size().to_string(),
        name.to_owned(),
        cubes.len().to_string(),
        mean_and_worst(&moves, 2),
        format!("{:.3}", cpu_seconds / cubes.len() as f64),
        format!("{peak_mib:.0}"),
    ]);
    Ok(())
}
