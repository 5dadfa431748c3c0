//! Whole processes that do little, so that their start is most of their time.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::measure::{self, Usage};
use cuber_tests::{Run, cuber, paths};

use crate::Options;
use crate::report::{header, max, mean, row};

pub(crate) fn run(options: &Options) -> Result<()> {
    let count = options.sample(20, 100);
    let cubes = Vec::from_iter((0..count).map(|seed| Cube::random(Size::THREE, seed).to_string()));
    let each_cube = |words: &[&str]| {
        Vec::from_iter(cubes.iter().map(|cube| command(&[words, &[cube]].concat())))
    };
    let solve = ["solve", "--threads", "1"];
    command(&solve).arg(&cubes[0]).succeeds();

    header(&["Whole process", "Runs", "Seconds", "CPU seconds", "Peak MiB"]);
    report("`--help`", cubes.iter().map(|_| command(&["--help"])), 1)?;
    report("`show`", each_cube(&["show"]), 1)?;
    report("`apply`", each_cube(&["apply", "R U F2"]), 1)?;
    report("`solve` of one 3x3x3, on one thread", each_cube(&solve), 1)?;
    let mut batch = command(&solve);
    batch.arg("-").input(cubes.join("\n"));
    report("The same cubes in one list, each", [batch], count)?;

    let Some(photos) = paths::shared("scans/photos") else { return Ok(()) };
    let mut scans = Vec::new();
    for scan in fs::read_dir(photos)? {
        let scan = scan?.path();
        if image::image_dimensions(scan.join("F.jpg")).ok() == Some((1920, 1080)) {
            scans.push(command(&["scan", &scan.to_string_lossy()]));
        }
    }
    report("`scan` of six 1080p JPEGs", scans, 1)
}

fn command(words: &[&str]) -> Command {
    let mut command = cuber();
    command.args(words);
    command
}

/// The mean times of the commands, each of which does so many `jobs`.
fn report(name: &str, commands: impl IntoIterator<Item = Command>, jobs: u64) -> Result<()> {
    let mut runs = Vec::new();
    for mut command in commands {
        let used = measure::usage(&mut command)?;
        ensure!(used.status.success(), "{command:?} ended with {}", used.status);
        runs.push(used);
    }
    let seconds = |of: fn(&Usage) -> f64| format!("{:.3}", mean(runs.iter().map(of)) / jobs as f64);
    row(&[
        name.into(),
        runs.len().to_string(),
        seconds(|used| used.wall_seconds),
        seconds(|used| used.cpu_seconds),
        format!("{:.0}", max(runs.iter().map(|used| used.peak_mib))),
    ]);
    Ok(())
}
