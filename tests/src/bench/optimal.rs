//! The optimal search: its tables, the published cubes, and vcube as `--peer vcube=PATH`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cube::{Cube, Size, format_moves, parse_moves, scramble_moves};
use cuber_tests::measure::usage;
use cuber_tests::{Run, cuber, paths};

use crate::report::{header, row};
use crate::two_phase::{lengths, solve};

/// The `--memory` whose table is as large as vcube's table 108.
const LIKE_VCUBE: &str = "420";

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    tables(options.sample(&["80", LIKE_VCUBE][..], &["80", LIKE_VCUBE, "1000", "2000"]))?;
    published(options.sample(17, 20))
}

fn tables(settings: &[&str]) -> Result<()> {
    header(&["`--memory`", "On disk, MB", "CPU s to build", "Peak MB"]);
    for memory in settings {
        let folder = tempfile::tempdir()?;
        let args = ["solve", "--scramble", "R", "--method", "optimal", "--memory", memory];
        let used = usage(cuber().env("CUBER_TABLES", folder.path()).args(args))?;
        let files = fs::read_dir(folder.path().join("methods"))?;
        let bytes = files.map(|file| Ok(file?.metadata()?.len())).sum::<Result<u64>>()?;
        let figures = [bytes as f64 / 1e6, used.cpu_seconds, used.peak_mib * 1.048_576];
        row(&[vec![memory.to_string()], figures.map(|figure| format!("{figure:.0}")).into()]
            .concat());
    }
    Ok(())
}

/// Both searches at the same size of table, on scrambles of 16 moves.
pub(crate) fn beside_vcube(options: &crate::Options) -> Result<()> {
    header(&["Search", "Cubes", "CPU s a cube"]);
    let count = options.sample(4, 20);
    let scrambles = (0..count).map(|seed| scramble_moves(Size::THREE, seed)[..16].to_vec());
    let cubes: Vec<Cube> =
        scrambles.clone().map(|moves| Cube::solved(Size::THREE).after(&moves)).collect();
    let report = |search: String, seconds: f64| {
        row(&[search, count.to_string(), format!("{:.2}", seconds / count as f64)]);
    };
    let flags = format!("--memory {LIKE_VCUBE}");
    let (ours, seconds) = optimal(&cubes, &flags)?;
    report(format!("Cuber, `{flags}`"), seconds);

    let Some(path) = options.peer("vcube") else { return Ok(()) };
    let vcube = || {
        let mut command = Command::new(path);
        command.args(["--coord=108", "--workers=1", "--ordered"]);
        command
    };
    usage(vcube().arg("--no-input"))?;
    let lines: String = scrambles.map(|moves| format_moves(&moves) + "\n").collect();
    let used = usage(vcube().input(lines))?;
    let theirs = used
        .stdout
        .lines()
        .filter_map(|line| line.split_whitespace().nth(2)?.parse::<usize>().ok());
    ensure!(theirs.eq(ours), "vcube finds other lengths:\n{}", used.stdout);
    report("vcube, table 108".into(), used.cpu_seconds);
    Ok(())
}

/// The published cubes that need at most so many moves, quickest first.
fn published(most: usize) -> Result<()> {
    let Some(path) = paths::shared("inputs/optimal-lengths.tsv") else { return Ok(()) };
    let read = |(number, line): (usize, &str)| {
        let [scramble, length, seconds] =
            line.split('\t').collect::<Vec<_>>().try_into().ok().context("three columns")?;
        let cube = Cube::solved(Size::THREE).after(&parse_moves(scramble, Size::THREE)?);
        anyhow::Ok((number, cube, length.parse::<usize>()?, seconds.parse::<f64>()?))
    };
    let text = fs::read_to_string(path)?;
    let mut cubes = text.lines().enumerate().skip(1).map(read).collect::<Result<Vec<_>>>()?;
    cubes.sort_by(|a, b| a.3.total_cmp(&b.3));

    header(&["Published cube", "Moves, both", "Published hours", "Cuber, CPU s"]);
    for (number, cube, length, published) in cubes.into_iter().filter(|cube| cube.2 <= most) {
        let (found, seconds) = optimal(&[cube], "")?;
        ensure!(found == [length], "cube {number} needs {length} moves, not {found:?}");
        row(&[
            number.to_string(),
            length.to_string(),
            format!("{:.1}", published / 3600.0),
            format!("{seconds:.1}"),
        ]);
    }
    Ok(())
}

/// The lengths, and the CPU seconds of the process that finds them once its tables exist.
fn optimal(cubes: &[Cube], flags: &str) -> Result<(Vec<usize>, f64)> {
    let flags = format!("--method optimal --threads 1 {flags}");
    solve(&[Cube::solved(Size::THREE)], &flags)?;
    let used = solve(cubes, &flags)?;
    Ok((lengths(cubes, &used.stdout)?, used.cpu_seconds))
}
