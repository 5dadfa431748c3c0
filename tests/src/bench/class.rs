//! A class of devices on loopback, each watching the robot and solving a 3x3x3 now and then.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cube::{Cube, Size};
use cuber_tests::class::{Browser, Lesson};
use serde_json::{Value, json};

use crate::{Options, report};

const DEVICES: u32 = 30;
const INTERVAL: Duration = Duration::from_secs(10);
const PROMPT_SECONDS: f64 = 2.0;
/// Faster than life, so that even a short sample has scans in it.
const ROBOT_SPEED: f64 = 5.0;
const RACE: [&str; 6] =
    ["two-phase", "thistlethwaite", "genetic", "greedy", "beginner", "brute-force"];

struct Load {
    name: &'static str,
    method: &'static str,
    /// Whether all devices ask at the same instant.
    is_together: bool,
    /// Further devices, which race, search and scan without a pause.
    hogs: usize,
}

const LOADS: [Load; 4] = [
    Load { name: "Evenly spread", method: "robot", is_together: false, hogs: 0 },
    Load { name: "All at once", method: "robot", is_together: true, hogs: 0 },
    Load { name: "All at once, two-phase", method: "two-phase", is_together: true, hogs: 0 },
    Load { name: "Evenly spread, beside 10 hogs", method: "robot", is_together: false, hogs: 10 },
];

pub(crate) fn run(options: &Options) -> Result<()> {
    report::header(&[
        "Load",
        "Answers",
        "Within 2 s",
        "Median s",
        "95th percentile s",
        "Stop, s",
        "Peak MiB",
        "CPU s",
        "Events, kB/s a device",
    ]);
    LOADS.iter().try_for_each(|load| measure(load, options.sample(1, 6)))
}

fn measure(load: &Load, rounds: u32) -> Result<()> {
    let lesson = Lesson::demo()?;
    let robot = |order: Value| lesson.teacher.order("/api/robot", order);
    let pupils = (0..DEVICES).map(|_| lesson.join()).collect::<Result<Vec<_>>>()?;
    let hogs = (0..load.hogs).map(|_| lesson.join()).collect::<Result<Vec<_>>>()?;
    lesson.teacher.wait_for("library", |library| library["sizes"][5]["ready"] == true)?;
    // This builds the method's tables, if they are missing.
    solve(&lesson.teacher, load.method, Size::THREE, u64::MAX)?;
    let watch = |pupil: &Browser| {
        let events = pupil.events()?;
        Ok(thread::spawn(move || events.map(|(_, text)| text.len()).sum::<usize>()))
    };
    let watchers = pupils.iter().chain(&hogs).map(watch).collect::<Result<Vec<_>>>()?;
    robot(json!({ "order": "speed", "speed": ROBOT_SPEED }))?;
    robot(json!({ "order": "repeat", "rounds": 1000 }))?;

    let (start, is_over) = (Instant::now(), &AtomicBool::new(false));
    let (mut waits, stop) = thread::scope(|scope| {
        hogs.iter().for_each(|device| hog(scope, device, is_over));
        let work = |(number, pupil): (u32, _)| {
            let offset =
                if load.is_together { Duration::ZERO } else { INTERVAL * number / DEVICES };
            let answer = move |round: u32| {
                let due = start + INTERVAL * round + offset;
                thread::sleep(due.saturating_duration_since(Instant::now()));
                solve(pupil, load.method, Size::THREE, u64::from(round * DEVICES + number))?;
                Ok(due.elapsed().as_secs_f64())
            };
            scope.spawn(move || (0..rounds).map(answer).collect::<Result<Vec<_>>>())
        };
        let working: Vec<_> = (0..).zip(&pupils).map(work).collect();
        let waits: Result<Vec<_>> = working.into_iter().flat_map(|it| it.join()).collect();
        let stop = time_a_stop(&lesson.teacher);
        is_over.store(true, Ordering::Relaxed);
        lesson.teacher.order("/api/class", json!({ "order": "close" }))?;
        anyhow::Ok((waits?.concat(), stop?))
    })?;
    let seconds = start.elapsed().as_secs_f64();
    let bytes = watchers.into_iter().take(pupils.len()).flat_map(|it| it.join());
    let rate = report::mean(bytes.map(|bytes| bytes as f64 / 1000.0 / seconds));
    let (peak_mib, cpu_seconds) = lesson.end()?;

    waits.sort_by(f64::total_cmp);
    let percentile = |share: usize| waits[(waits.len() * share).div_ceil(100) - 1];
    report::row(&[
        load.name.into(),
        waits.len().to_string(),
        report::count(&waits, |&wait| wait <= PROMPT_SECONDS),
        format!("{:.2}", percentile(50)),
        format!("{:.2}", percentile(95)),
        format!("{stop:.2}"),
        format!("{peak_mib:.0}"),
        format!("{cpu_seconds:.0}"),
        format!("{rate:.0}"),
    ]);
    Ok(())
}

fn solve(browser: &Browser, method: &str, size: Size, seed: u64) -> Result<()> {
    let facelets = Cube::random(size, seed).to_string();
    let reply = browser.order("/api/solve", json!({ "facelets": facelets, "method": method }))?;
    let last = reply["turns"].as_array().and_then(|turns| turns.last()?["after"].as_str());
    ensure!(last.unwrap_or_default().parse::<Cube>()?.is_solved(), "{facelets} is not solved");
    Ok(())
}

/// Keeps a device at every limit of its work. Refusals are part of that.
fn hog<'s>(scope: &'s thread::Scope<'s, '_>, device: &'s Browser, is_over: &'s AtomicBool) {
    let cube = |size| Size::new(size).map(|size| Cube::random(size, 1).to_string()).ok();
    for (path, body) in [
        ("/api/race/start", json!({ "facelets": cube(3), "methods": RACE })),
        ("/api/solve", json!({ "facelets": cube(7), "method": "robot" })),
        ("/api/scan/sample", json!({ "facelets": cube(7) })),
    ] {
        scope.spawn(move || {
            while !is_over.load(Ordering::Relaxed) && device.post(path, &body).is_ok() {
                thread::sleep(Duration::from_millis(100));
            }
        });
    }
}

/// The seconds from the order until the robot is at rest.
fn time_a_stop(teacher: &Browser) -> Result<f64> {
    ensure!(teacher.state("panel")?["series"]["running"] == true, "the robot has given up");
    let pressed = Instant::now();
    teacher.order("/api/robot", json!({ "order": "stop" }))?;
    Ok(pressed.elapsed().as_secs_f64())
}
