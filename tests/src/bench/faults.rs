//! Seeded faulty runs over both robots and all sizes.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::trial::{Ordeal, Trial, ordeal};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use robot::event::Outcome;
use robot::profile::RobotKind::{self, Crane, MindCuber};
use sim::Fault;

use crate::report::{header, row};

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

pub(crate) fn run(options: &crate::Options) -> Result<()> {
    let mut clean_runs = Vec::new();
    for (seed, (robot, n)) in (0..).zip(ROBOTS) {
        let cube = Cube::random(Size::new(n)?, seed);
        let (outcome, run) = Trial::new(robot, cube.clone()).press();
        ensure!(outcome == Outcome::Done, "with no fault, a {} ends {outcome:?}", cube.size());
        clean_runs.push((robot, cube, Duration::from_secs_f64(run.robot_seconds)));
    }

    let mut groups: BTreeMap<String, Vec<Ordeal>> = BTreeMap::new();
    for (seed, (robot, cube, length)) in
        (0..options.sample(100, 1000)).zip(clean_runs.iter().cycle())
    {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (count, lasts) = match random.random_range(0..10_u32) {
            0 => (1, true),
            1 => (3, false),
            _ => (1, false),
        };
        let possible = Fault::possible_on(*robot);
        let mut draw = |_| {
            let fault = possible[random.random_range(0..possible.len() as u32) as usize];
            let share = if fault == Fault::DamagedTable { 0.0 } else { random.random() };
            (length.mul_f64(share), fault, lasts)
        };
        let faults: Vec<_> = (0..count).map(&mut draw).collect();
        let ordeal = ordeal(*robot, cube, seed, &faults);
        if ordeal.lied || !ordeal.collisions.is_empty() || !ordeal.ended_solved {
            eprintln!("seed {seed}, {robot}, {}, {faults:?}: {ordeal:?}", cube.size());
        }
        let group = match faults[..] {
            [(.., true)] => "one lasting fault".to_owned(),
            [(_, fault, _)] => fault.to_string(),
            _ => "three passing faults".to_owned(),
        };
        groups.entry(group).or_default().push(ordeal);
    }

    header(&[
        "Fault",
        "Runs",
        "Noticed",
        "Solved unaided",
        "Solved by the next press",
        "Collisions",
        "False \"solved\"",
    ]);
    groups.iter().for_each(|(name, ordeals)| tally(name, ordeals));
    // A stop is obeyed, and damaged tables do not pass.
    let passes = |name: &str| {
        name.parse().is_ok_and(|fault| ![Fault::StopPress, Fault::DamagedTable].contains(&fault))
    };
    tally(
        "one passing fault, in all",
        groups.iter().filter(|(name, _)| passes(name)).flat_map(|(_, ordeals)| ordeals),
    );
    let all = || groups.values().flatten();
    tally("every run", all());
    let slowest_stop = all().filter_map(|ordeal| ordeal.stop_delay).max().unwrap_or_default();
    println!("\nLongest time from a stop press to the brakes: {} ms", slowest_stop.as_millis());
    ensure!(all().all(|ordeal| !ordeal.lied && ordeal.collisions.is_empty()), "a run was unsafe");
    Ok(())
}

fn tally<'a>(name: &str, ordeals: impl IntoIterator<Item = &'a Ordeal>) {
    let ordeals: Vec<&Ordeal> = ordeals.into_iter().collect();
    let count = |test: fn(&Ordeal) -> bool| {
        ordeals.iter().filter(|&&ordeal| test(ordeal)).count().to_string()
    };
    row(&[
        name.to_owned(),
        ordeals.len().to_string(),
        count(|ordeal| !ordeal.recoveries.is_empty() || ordeal.outcome != Outcome::Done),
        count(|ordeal| ordeal.outcome == Outcome::Done),
        count(|ordeal| ordeal.outcome != Outcome::Done && ordeal.ended_solved),
        count(|ordeal| !ordeal.collisions.is_empty()),
        count(|ordeal| ordeal.lied),
    ]);
}
