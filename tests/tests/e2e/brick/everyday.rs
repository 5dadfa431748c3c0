//! A brick's every day: switching on, its own recordings, and a series from the companion.

use std::fs;

use cube::{Cube, Size};
use cuber_tests::Run;
use robot::event::Event;
use robot::profile::RobotKind;
use serde_json::json;
use sim::World;

use super::process::Process;
use super::stand::{Stand, crane};
use crate::history::{Laptop, sample};

#[test]
fn nothing_moves_before_a_press_and_the_laptop_fetches_each_recording_once() {
    let mut world = World::new(RobotKind::MindCuber, Cube::solved(Size::THREE));
    world.take_cube_out();
    let (mut stand, laptop) = (Stand::new(world), Laptop::new());
    stand.ready();
    stand.pass(2);
    stand.ev3dev.world(|world| world.put_cube_in(Cube::solved(Size::THREE)));
    stand.pass(2);

    fs::create_dir(stand.file("recordings")).unwrap();
    fs::write(stand.file("recordings/run-0006.jsonl"), [0; 100]).unwrap();
    fs::write(stand.file("recordings/run-0007.jsonl"), sample()).unwrap();
    for _ in 0..2 {
        let history = laptop.running(stand.cuber("runs")).arg("--json").json();
        let [run] = &history["runs"].as_array().unwrap()[..] else { panic!("{history}") };
        assert_eq!([&run["outcome"], &run["watched"]], [&json!("done"), &json!(false)]);
    }
    assert!(laptop.report("report").contains(&("recording.jsonl".into(), sample().into())));

    assert!(stand.lcd().concat().contains("start it again in the File Browser"));
    assert!(stand.events.iter().all(|event| matches!(event, Event::Ready { .. })));
    assert!(stand.ev3dev.world(|world| world.last_driven().is_zero()));
}

#[test]
fn a_series_ends_at_a_low_battery_and_its_runs_are_kept_with_their_photos() {
    let (mut stand, laptop) = (Stand::new(crane(2, "")), Laptop::new());
    let mut companion = laptop.running(stand.companion(&stand.camera()));
    let mut companion = Process::start(companion.args(["--repeat", "2", "--pace", "Quick"]));
    stand.until(|event| matches!(event, Event::Turned { .. }));
    stand.ev3dev.world(|world| world.fit_battery(7050));
    assert!(companion.after("the series ended early: ").starts_with("the battery is low"));
    assert_eq!(companion.end().code(), Some(1));

    let history = laptop.cuber("runs --json").json();
    let [run] = &history["runs"].as_array().unwrap()[..] else { panic!("{history}") };
    assert_eq!([&run["job"], &run["outcome"], &run["pace"]], ["scramble", "done", "quick"]);
    let files = laptop.report("report");
    for name in ["robot.toml", "photos/scan-1/U.jpg", "photos/scan-1/B.jpg"] {
        assert!(files.iter().any(|(found, _)| found == name), "{name}");
    }
}
