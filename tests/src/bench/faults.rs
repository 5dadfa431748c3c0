//! Seeded faulty runs over faithful builds of both robots, and all sizes.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::trial::{Session, TimedFault, scrambled};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use robot::profile::RobotKind::{self, Crane, MindCuber};
use sim::{Build, Fault};

use crate::builds::{BUILDS, nominal_run};
use crate::report::{count, header, row};

const ROBOTS: [(RobotKind, usize); 8] = [
    (Crane, 2),
    (Crane, 3),
    (Crane, 4),
    (Crane, 5),
    (Crane, 6),
    (Crane, 7),
    (MindCuber, 3),
    (MindCuber, 3),
];

/// The scramble of a larger cube. More moves would only lengthen the part of a run that has no fault.
const MOVES: usize = 12;
/// About how long the last five moves take.
const LAST_MOVES: Duration = Duration::from_secs(25);

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    let mut cases = Vec::new();
    for (seed, (robot, n)) in (0..).zip(ROBOTS) {
        let size = Size::new(n)?;
        let cube = if n <= 3 { Cube::random(size, seed) } else { scrambled(size, MOVES, seed) };
        cases.push((robot, nominal_run(robot, &cube)?, cube));
    }
    let run = |seed: u64| {
        let (robot, length, cube) = &cases[seed as usize % cases.len()];
        let (build, faults) = (seed / cases.len() as u64 % BUILDS, draw(seed, *robot, *length));
        let session = Session::run(&Build::faithful(*robot, build), cube, seed, &faults);
        let needed_help = is_one_passing(&faults) && !session.is_solved_unaided();
        if needed_help || !session.is_safe() || !session.ended_solved {
            eprintln!("seed {seed}, {robot} {build}, {}, {faults:?}: {session}", cube.size());
        }
        (*robot, faults, session)
    };
    let runs: Vec<_> = (0..options.sample(400, 10_000)).into_par_iter().map(run).collect();

    let mut groups: BTreeMap<String, Vec<&Session>> = BTreeMap::new();
    for (_, faults, session) in &runs {
        let group = match faults[..] {
            [TimedFault { lasts: true, .. }] => "one lasting fault".to_owned(),
            [TimedFault { fault, .. }] => fault.to_string(),
            [_, _, _] => "three passing faults".to_owned(),
            _ => "two or four slips".to_owned(),
        };
        groups.entry(group).or_default().push(session);
    }
    let all: Vec<&Session> = runs.iter().map(|(.., session)| session).collect();
    header(&[
        "Fault",
        "Runs",
        "Noticed",
        "Solved unaided",
        "Solved by the next press",
        "Collisions",
        "False \"solved\"",
    ]);
    groups.iter().for_each(|(name, sessions)| tally(name, sessions));
    let passing = |robots: &[RobotKind]| -> Vec<&Session> {
        let runs =
            runs.iter().filter(|(robot, it, _)| robots.contains(robot) && is_one_passing(it));
        runs.map(|(.., session)| session).collect()
    };
    for robot in RobotKind::ALL {
        tally(&format!("one passing fault, {robot}"), &passing(&[robot]));
    }
    tally("one passing fault, in all", &passing(&RobotKind::ALL));
    tally("every run", &all);
    let slowest_stop = all.iter().filter_map(|it| it.stop_delay).max().unwrap_or_default();
    println!("\nLongest time from a stop press to the brakes: {} ms", slowest_stop.as_millis());
    let resting_duty = all.iter().map(|it| it.resting_duty).max().unwrap_or(0);
    println!("Highest duty at rest: {resting_duty} %");
    ensure!(all.iter().all(|session| session.is_safe()), "a run was unsafe");
    Ok(())
}

/// A stop is obeyed, and damaged tables do not pass.
fn is_one_passing(faults: &[TimedFault]) -> bool {
    matches!(faults, [TimedFault { fault, lasts: false, .. }]
        if ![Fault::StopPress, Fault::DamagedTable].contains(fault))
}

/// The faults of a run that would take about `length` without them.
fn draw(seed: u64, robot: RobotKind, length: Duration) -> Vec<TimedFault> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (count, lasts) = match random.random_range(0..10_u32) {
        0 => (1, true),
        1 => (3, false),
        // Slips that come together, and late, are the ones that a short last look could miss.
        2 => {
            let count = 2 * random.random_range(1..=2_u32);
            let slip = |_| {
                let after = length.saturating_sub(LAST_MOVES.mul_f64(random.random()));
                TimedFault { fault: Fault::Slip, after, lasts: false }
            };
            return (0..count).map(slip).collect();
        }
        _ => (1, false),
    };
    let possible = Fault::possible_on(robot);
    let draw = |_| {
        let fault = possible[random.random_range(0..possible.len() as u32) as usize];
        let share = if fault == Fault::DamagedTable { 0.0 } else { random.random() };
        TimedFault { fault, after: length.mul_f64(share), lasts }
    };
    (0..count).map(draw).collect()
}

fn tally(name: &str, sessions: &[&Session]) {
    row(&[
        name.to_owned(),
        sessions.len().to_string(),
        count(sessions, |it| !it.recoveries.is_empty() || !it.is_solved_unaided()),
        count(sessions, |it| it.is_solved_unaided()),
        count(sessions, |it| it.ended_solved && !it.is_solved_unaided()),
        count(sessions, |it| !it.collisions.is_empty()),
        count(sessions, |it| it.has_false_solved),
    ]);
}
