//! The laptop's two-phase search, beside the min2phase crate.

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use cube::{Cube, Size, parse_moves};
use cuber_tests::measure::{Usage, usage};
use cuber_tests::{Run, cuber};

use crate::report::{header, max, mean, row};

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    let cubes: Vec<Cube> =
        (0..options.sample(1000, 4000)).map(|seed| Cube::random(Size::THREE, seed)).collect();
    start_up(&cubes[0])?;
    // Any table that is missing gets built here, off the clock.
    solve(&cubes[..1], "")?;

    header(&["Search", "Cubes", "Moves", "CPU ms a cube", "Times as fast as min2phase"]);
    let start = ProcessTime::now();
    let answers: Vec<String> =
        cubes.iter().map(|cube| min2phase::solve(&cube.to_string(), 20)).collect();
    let peer_seconds = start.elapsed().as_secs_f64();
    let report = |name: &str, cubes: &[Cube], answers: &str, seconds: f64, is_like_peer: bool| {
        row(&[
            name.to_owned(),
            cubes.len().to_string(),
            format!("{:.2}", mean(lengths(cubes, answers)?.into_iter().map(|moves| moves as f64))),
            format!("{:.3}", 1e3 * seconds / cubes.len() as f64),
            if is_like_peer { format!("{:.1}", peer_seconds / seconds) } else { String::new() },
        ]);
        anyhow::Ok(())
    };
    report("min2phase, at most 20", &cubes, &answers.join("\n"), peer_seconds, true)?;
    let few = &cubes[..options.sample(50, 200)];
    for (flags, cubes) in [
        ("--max-moves 20", &cubes[..]),
        ("--max-moves 20 --portable", &cubes),
        ("--max-moves 19", few),
        ("", few),
    ] {
        let used = solve(cubes, &format!("--threads 1 {flags}"))?;
        let name =
            if flags.is_empty() { "Cuber, default".into() } else { format!("Cuber, `{flags}`") };
        report(&name, cubes, &used.stdout, used.cpu_seconds, flags.contains("20"))?;
    }

    let [one, all] =
        ["--threads 1", ""].map(|flags| solve(few, flags).map(|used| used.wall_seconds));
    let cores = std::thread::available_parallelism()?;
    println!("\nA batch on {cores} cores is {:.2} times as fast as on one.", one? / all?);
    Ok(())
}

/// One process for one cube: with no tables yet, and with them.
fn start_up(cube: &Cube) -> Result<()> {
    let tables = tempfile::tempdir()?;
    let solve =
        || usage(cuber().env("CUBER_TABLES", tables.path()).args(["solve", &cube.to_string()]));
    header(&["One `cuber solve`", "CPU s", "Wall s", "Peak MiB"]);
    for (name, runs) in [("First use", 1), ("Afterwards, mean of 10", 10)] {
        let runs = (0..runs).map(|_| solve()).collect::<Result<Vec<_>>>()?;
        row(&[
            name.to_owned(),
            format!("{:.2}", mean(runs.iter().map(|run| run.cpu_seconds))),
            format!("{:.2}", mean(runs.iter().map(|run| run.wall_seconds))),
            format!("{:.0}", max(runs.iter().map(|run| run.peak_mib))),
        ]);
    }
    Ok(())
}

/// Runs one `cuber solve -` on the cubes.
pub(crate) fn solve(cubes: &[Cube], flags: &str) -> Result<Usage> {
    let lines: String = cubes.iter().map(|cube| format!("{cube}\n")).collect();
    usage(cuber().args(["solve", "-"]).args(flags.split_whitespace()).input(lines))
}

/// The length of each answer, a line each, once it has been seen to solve its cube.
pub(crate) fn lengths(cubes: &[Cube], answers: &str) -> Result<Vec<usize>> {
    ensure!(answers.lines().count() == cubes.len(), "some cubes got no answer");
    let length = |(cube, line): (&Cube, &str)| {
        let moves = parse_moves(line, Size::THREE)?;
        ensure!(cube.after(&moves).is_solved(), "{line} does not solve {cube}");
        Ok(moves.len())
    };
    cubes.iter().zip(answers.lines()).map(length).collect()
}
