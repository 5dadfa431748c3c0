//! Whole runs, from the press to "solved".

use anyhow::{Result, ensure};
use cube::{Cube, Size, parse_moves};
use cuber_tests::trial::Trial;
use rayon::prelude::*;
use robot::event::Outcome;
use robot::profile::{Profile, RobotKind};
use sim::Summary;

use crate::report::{header, max, mean, row};

/// Cubes that look nearly solved to a pruning table, and are not.
const HARD_CUBES: [(&str, usize, &str); 3] = [
    ("Superflip", 3, "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"),
    ("One flipped edge", 4, "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2"),
    ("Two swapped edges", 4, "2R2 U2 2R2 Uw2 2R2 Uw2"),
];

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    header(&[
        "Robot",
        "Cube",
        "Runs",
        "Whole run, s",
        "Turning, s",
        "Moves",
        "Wait for the first move, s",
        "At worst",
        "Longest later wait, s",
    ]);
    for robot in RobotKind::ALL {
        for size in Profile::shipped(robot).sizes() {
            let count = options.sample(if size.get() <= 4 { 10 } else { 2 }, 20);
            let cubes: Vec<Cube> = (0..count).map(|seed| Cube::random(size, seed)).collect();
            measure(robot, &size.to_string(), &cubes)?;
        }
    }
    for (name, n, moves) in HARD_CUBES {
        let size = Size::new(n)?;
        let cube = Cube::solved(size).after(&parse_moves(moves, size)?);
        measure(RobotKind::Crane, &format!("{name}, {size}"), &[cube])?;
    }
    Ok(())
}

fn measure(robot: RobotKind, name: &str, cubes: &[Cube]) -> Result<()> {
    let solve = |cube: &Cube| {
        let trial = Trial::new(robot, cube.clone());
        let (outcome, run) = trial.press();
        let is_solved = outcome == Outcome::Done && trial.simulator.world().cube().is_solved();
        ensure!(is_solved, "{cube}: {outcome:?}");
        Ok(run)
    };
    let runs = cubes.par_iter().map(solve).collect::<Result<Vec<Summary>>>()?;
    let waits = runs.iter().flat_map(|run| &run.waits).map(|wait| wait.seconds);
    let figures = [
        mean(runs.iter().map(|run| run.robot_seconds)),
        mean(runs.iter().map(|run| run.turning_seconds)),
        mean(runs.iter().map(|run| run.moves.split(' ').count() as f64)),
        mean(runs.iter().map(|run| run.thinking_seconds)),
        max(runs.iter().map(|run| run.thinking_seconds)),
        max(waits.chain([0.0])),
    ];
    let labels = [robot.to_string(), name.to_owned(), runs.len().to_string()];
    row(&[&labels[..], &figures.map(|figure| format!("{figure:.1}"))].concat());
    Ok(())
}
