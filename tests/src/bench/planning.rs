//! The robot's turning time against the original program's.

use std::sync::Arc;

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::original::{Judge, bring_each_face_up};
use cuber_tests::paths;
use cuber_tests::trial::{FixedSolution, Trial};
use robot::event::Stage;
use robot::profile::RobotKind;
use solver::{Effort, Solver};

use crate::report::{header, row};

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    header(&["Size", "Cubes", "Original, s", "Same moves, planned", "Ranked by time"]);
    let solver = Solver::new(paths::tables(), Effort::Brick);
    for n in 2..=7 {
        let size = Size::new(n)?;
        let count = if n <= 4 { options.sample(10, 40) } else { options.sample(2, 10) };
        let (mut original, mut planned, mut ranked) = (0.0, 0.0, 0.0);
        for seed in 0..count {
            let cube = Cube::random(size, seed);
            let shortest = solver.solve(&cube)?;
            let mut judge = Judge::new(cube.clone());
            bring_each_face_up(size, &shortest.moves()).into_iter().for_each(|it| judge.follow(it));
            ensure!(judge.cube.is_solved(), "the original motions do not solve {cube}");
            original += judge.seconds;
            let mut unranked = Trial::new(RobotKind::Crane, cube.clone());
            unranked.settings.search = Arc::new(FixedSolution(shortest));
            planned += turning_seconds(&cube, &unranked)?;
            ranked += turning_seconds(&cube, &Trial::new(RobotKind::Crane, cube.clone()))?;
        }
        row(&[
            size.to_string(),
            count.to_string(),
            format!("{:.1}", original / count as f64),
            format!("{:.3}", planned / original),
            format!("{:.3}", ranked / original),
        ]);
    }
    Ok(())
}

/// The judge follows the scan too, but does not count it.
fn turning_seconds(cube: &Cube, trial: &Trial) -> Result<f64> {
    let (mut judge, mut seconds) = (Judge::new(cube.clone()), 0.0);
    for motion in trial.press().1.motions {
        let before = judge.seconds;
        judge.follow((motion.port, motion.to));
        seconds += if motion.stage == Stage::Solve { judge.seconds - before } else { 0.0 };
    }
    ensure!(judge.cube.is_solved(), "the motions do not solve {cube}");
    Ok(seconds)
}
