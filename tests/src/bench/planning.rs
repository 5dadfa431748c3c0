//! The robot's turning time against the original program's, and its waits for the search.

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::original::{Judge, Target, bring_each_face_up};
use cuber_tests::paths;
use cuber_tests::trial::Trial;
use robot::event::{Outcome, Stage};
use robot::profile::RobotKind;
use solver::{Effort, Solver};

use crate::report::{header, max, mean, row};

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    header(&[
        "Size",
        "Cubes",
        "Original, s",
        "Planned, s",
        "Ratio",
        "Moves",
        "Whole run, s",
        "Wait for the first move, s",
        "Longest later wait, s",
    ]);
    let solver = Solver::new(paths::tables(), Effort::Brick);
    for n in 2..=7 {
        let size = Size::new(n)?;
        let count = if n <= 4 { options.sample(10, 50) } else { options.sample(2, 10) };
        let (mut original, mut planned, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for seed in 0..count {
            let cube = Cube::random(size, seed);
            original.push(seconds(&cube, bring_each_face_up(size, &solver.solve(&cube)?.moves()))?);
            let (outcome, run) = Trial::new(RobotKind::Crane, cube.clone()).press();
            ensure!(outcome == Outcome::Done, "{size}, seed {seed}: {outcome:?}");
            // A scan leaves the turntable four quarters on, and the cube as it was.
            let turning = run.motions.iter().filter(|motion| motion.stage == Stage::Solve);
            let rewound = turning
                .map(|motion| (motion.port, motion.to - [0, 0, 1680, 200][motion.port as usize]));
            planned.push(seconds(&cube, rewound.collect())?);
            runs.push(run);
        }
        let (original, planned) = (mean(original), mean(planned));
        let waits = runs.iter().flat_map(|run| &run.waits).map(|wait| wait.seconds);
        row(&[
            size.to_string(),
            count.to_string(),
            format!("{original:.1}"),
            format!("{planned:.1}"),
            format!("{:.3}", planned / original),
            format!("{:.1}", mean(runs.iter().map(|run| run.moves.split(' ').count() as f64))),
            format!("{:.0}", mean(runs.iter().map(|run| run.robot_seconds))),
            format!("{:.1}", mean(runs.iter().map(|run| run.thinking_seconds))),
            format!("{:.1}", max(waits.chain([0.0]))),
        ]);
    }
    Ok(())
}

/// The time of motions that must solve the cube.
fn seconds(cube: &Cube, targets: Vec<Target>) -> Result<f64> {
    let mut judge = Judge::new(cube.clone());
    targets.into_iter().for_each(|target| judge.follow(target));
    ensure!(judge.cube.is_solved(), "the motions do not solve {cube}");
    Ok(judge.seconds)
}
