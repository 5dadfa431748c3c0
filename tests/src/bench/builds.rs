//! The shipped profiles on other people's robots, with no tuning and no faults.

use std::time::Duration;

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::trial::Session;
use rayon::prelude::*;
use robot::profile::{Profile, RobotKind};
use sim::Build;

use crate::report::{count, header, max, row};

/// How many faithful builds of each robot the full samples have.
pub(crate) const BUILDS: u64 = 1000;

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    let (builds, mut robots) = (options.sample(60, BUILDS), Vec::new());
    for robot in RobotKind::ALL {
        let sizes = Profile::shipped(robot).sizes().into_iter().cycle();
        let random = |(seed, size): (u64, Size)| Cube::random(size, seed);
        let cubes: Vec<Cube> = (0..options.sample(6, 24)).zip(sizes).map(random).collect();
        cubes.par_iter().try_for_each(|cube| nominal_run(robot, cube).map(drop))?;
        robots.push((robot, cubes));
    }
    let mut is_safe = true;
    header(&[
        "Built faithfully",
        "Builds",
        "Solved at the first press",
        "Collisions",
        "False jams",
        "Other setbacks",
        "Highest duty at rest, %",
        "Longest strain, s",
    ]);
    for (robot, cubes) in &robots {
        is_safe &= faithful(*robot, &sessions(builds, cubes, |seed| Build::faithful(*robot, seed)));
    }
    header(&[
        "Built differently",
        "Builds",
        "Solved all the same",
        "Failed, naming what differs",
        "Failed otherwise",
        "Grazes",
        "Other collisions",
        "False \"solved\"",
    ]);
    for (robot, cubes) in &robots {
        is_safe &= different(
            *robot,
            &sessions(options.sample(30, 200), cubes, |seed| Build::different(*robot, seed)),
        );
    }
    ensure!(is_safe, "a run was unsafe");
    Ok(())
}

/// How long the nominal robot takes to solve `cube`. Later sessions take their moves from this one.
pub(crate) fn nominal_run(robot: RobotKind, cube: &Cube) -> Result<Duration> {
    let session = Session::run(&Build::nominal(robot), cube, 0, &[]);
    ensure!(session.is_solved_unaided(), "the nominal {robot} fails on {cube}: {session}");
    Ok(session.length)
}

fn sessions(
    builds: u64,
    cubes: &[Cube],
    draw: impl Fn(u64) -> Build + Sync,
) -> Vec<(Build, Session)> {
    let run = |seed| {
        let build = draw(seed);
        let session = Session::run(&build, &cubes[seed as usize % cubes.len()], seed, &[]);
        (build, session)
    };
    (0..builds).into_par_iter().map(run).collect()
}

/// Prints a robot's row, and says whether every run was safe.
fn faithful(robot: RobotKind, runs: &[(Build, Session)]) -> bool {
    let sessions: Vec<&Session> = runs.iter().map(|(_, session)| session).collect();
    for (seed, it) in sessions.iter().enumerate() {
        if !it.is_solved_unaided() || !it.is_safe() || !it.recoveries.is_empty() {
            eprintln!("faithful {robot} {seed}: {it}");
        }
    }
    row(&[
        robot.to_string(),
        sessions.len().to_string(),
        count(&sessions, |it| it.is_solved_unaided()),
        count(&sessions, |it| !it.collisions.is_empty()),
        count(&sessions, |it| it.has_false_jam()),
        count(&sessions, |it| !it.recoveries.is_empty() && !it.has_false_jam()),
        max(sessions.iter().map(|it| it.resting_duty.into())).to_string(),
        format!("{:.1}", max(sessions.iter().map(|it| it.longest_strain.as_secs_f64()))),
    ]);
    sessions.iter().all(|session| session.is_safe())
}

/// The same for robots that may well fail.
fn different(robot: RobotKind, runs: &[(Build, Session)]) -> bool {
    let is_solved = |(_, it): &(Build, Session)| it.is_solved_unaided();
    let is_named = |(build, it): &(Build, Session)| it.names_a_difference(build);
    let has_collided = |(_, it): &(Build, Session)| it.has_struck_anything();
    for (seed, run) in runs.iter().enumerate() {
        if has_collided(run) || run.1.has_false_solved || !(is_solved(run) || is_named(run)) {
            eprintln!("different {robot} {seed}: {}", run.1);
        }
    }
    row(&[
        robot.to_string(),
        runs.len().to_string(),
        count(runs, is_solved),
        count(runs, is_named),
        count(runs, |run| !is_solved(run) && !is_named(run)),
        count(runs, |(_, it)| it.grazes > 0),
        count(runs, has_collided),
        count(runs, |(_, it)| it.has_false_solved),
    ]);
    runs.iter().all(|run| !has_collided(run) && !run.1.has_false_solved)
}
