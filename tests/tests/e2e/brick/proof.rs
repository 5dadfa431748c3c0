//! A press goes in, and a solved cube comes out.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Instant;

use cube::{Cube, Size, Symmetry};
use cuber_tests::trial::Trial;
use cuber_tests::{Run, cuber, paths};
use robot::event::{Event, Outcome};
use robot::profile::RobotKind;
use robot::recording;
use sim::World;

use super::cables::SerialCable;
use super::process::{PATIENCE, Process, eventually};
use super::stand::{Stand, crane};

/// Shows the robot the photos of one scan while it holds the cube of another, or of the same.
fn cube_after_a_run(photos: &str, held: &str, cable: Option<SerialCable>) -> Option<Cube> {
    let scans = paths::shared("scans/photos")?;
    let cube = fs::read_to_string(scans.join(held).join("expected.txt")).unwrap().parse().unwrap();
    let world = World::new(RobotKind::Crane, cube);
    let mut stand = match cable.as_ref().map(SerialCable::names) {
        None => Stand::new(world),
        Some([brick, laptop]) => {
            let mut stand = Stand::with_settings(world, &format!("serial = {brick:?}"));
            stand.route = ["--serial".to_owned(), laptop];
            stand
        }
    };
    let _companion = stand.accompany(stand.companion(&scans.join(photos)));
    assert!(!stand.cube().is_solved());
    stand.press();
    // Saved photos cannot show the result, and the robot does not claim to have seen it.
    assert_eq!(stand.outcome(), Outcome::Unconfirmed);
    Some(stand.cube())
}

#[test]
fn real_photos_over_tcp_end_in_solved_cubes() {
    for scan in ["2x2x2-02", "3x3x3-02"] {
        assert!(cube_after_a_run(scan, scan, None).is_none_or(|cube| cube.is_solved()), "{scan}");
    }
}

#[test]
fn real_photos_over_a_serial_port_end_in_solved_cubes() {
    for scan in ["2x2x2-01", "3x3x3-07"] {
        let cube = cube_after_a_run(scan, scan, Some(SerialCable::new()));
        assert!(cube.is_none_or(|cube| cube.is_solved()), "{scan}");
    }
}

#[test]
fn photos_of_another_cube_leave_this_one_unsolved() {
    assert!(cube_after_a_run("2x2x2-01", "2x2x2-02", None).is_none_or(|cube| !cube.is_solved()));
}

#[test]
fn the_rendered_camera_sees_a_cube_solved_and_the_companion_keeps_the_evidence() {
    let cube = Cube::random(Size::TWO, 1);
    let mut stand = Stand::new(World::new(RobotKind::Crane, cube));
    let (scans, runs) = (stand.file("scans"), stand.file("runs"));
    let mut companion = stand.companion(&stand.camera());
    companion.arg("--save-scans").arg(&scans).arg("--record").arg(&runs);
    let _companion = stand.accompany(companion);
    stand.ev3dev.world(World::touch);
    stand.solves();

    let start = stand.events.iter().position(|it| matches!(it, Event::Started { .. })).unwrap();
    eventually("the run is recorded", || {
        let file = fs::File::open(runs.join("run-0001.jsonl")).ok()?;
        let records = recording::read(BufReader::new(file)).ok()?;
        records.iter().map(|it| &it.event).eq(&stand.events[start..]).then_some(())
    });
    cuber().arg("check").arg(&scans).succeeds();

    assert!(stand.lcd().concat().to_lowercase().contains("solved"));
    let led = |file| fs::read_to_string(stand.ev3dev.path(&format!("sys/class/leds/led0:{file}")));
    assert_eq!(led("green:brick-status/trigger").unwrap(), "none\n");
    eventually("the light is green", || {
        (led("red:brick-status/brightness").ok()? == "0\n").then_some(())
    });
    assert!(stand.switch_off().success());
}

fn as_a_scan_leaves_it() -> Symmetry {
    let solved = Cube::solved(Size::TWO);
    let trial = Trial::new(RobotKind::Crane, solved.clone());
    trial.press();
    let left = trial.simulator.world().cube();
    Symmetry::rotations().find(|&turn| solved.rotated(turn) == left).unwrap()
}

#[test]
fn the_companions_page_starts_a_run_rescues_its_scan_and_follows_it() {
    let cube = crane(2, "R").cube();
    let mut twisted = cube.stickers().to_vec();
    // The three stickers of the corner URF.
    twisted.swap(3, 4);
    twisted.swap(3, 9);
    let mut stand = Stand::new(World::new(RobotKind::Crane, Cube::from_stickers(twisted).unwrap()));
    let mut companion = stand.cuber("companion");
    companion.args(["--no-open", "--port", "0", "--photos"]).arg(stand.camera());
    let mut companion = stand.accompany(companion);
    let address = companion.after("is at http://").replace('/', "");
    let ask = |request: &str, body: &str| {
        let mut page = TcpStream::connect(&address).unwrap();
        page.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        write!(page, "{request} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n{body}").unwrap();
        // The stream of events never ends, and is never silent for long.
        let asked = Instant::now();
        BufReader::new(page)
            .lines()
            .map(Result::unwrap)
            .take_while(move |_| asked.elapsed() < PATIENCE)
    };
    eventually("the page has the brick", || {
        ask("POST /api/robot", r#"{"order":"start"}"#).next().filter(|line| line.contains("200"))
    });
    stand.fails();
    assert!(ask("GET /api/events", "").any(|line| line.contains(r#""rescue":{"#)));
    let rescue = format!(r#"{{"order":"rescue","facelets":"{cube}"}}"#);
    stand.ev3dev.world(|world| world.put_cube_in(cube.rotated(as_a_scan_leaves_it())));
    assert!(ask("POST /api/robot", &rescue).next().unwrap().contains("200"));
    stand.solves();
    assert!(ask("GET /api/events", "").any(|line| line.contains(r#""notation":"R'""#)));
}

/// The other tests follow the firmware by its debug log, which a brick's menu does not turn on.
#[test]
fn the_firmware_meets_its_laptop_and_solves_with_no_logging_too() {
    let mut stand = Stand::new(crane(2, "R"));
    stand.restart_logging(None);
    let mut companion = Process::start(&mut stand.companion(&stand.camera()));
    companion.after("Connected to the brick");
    stand.press();
    eventually("the cube is solved", || stand.cube().is_solved().then_some(()));
}

#[test]
fn a_short_scramble_of_the_4x4x4_gets_a_short_solution() {
    let mut stand = Stand::new(crane(4, "Rw U' Fw2"));
    let _companion = stand.watch();
    stand.press();
    stand.solves();
    assert_eq!(stand.events.iter().filter(|it| matches!(it, Event::Turned { .. })).count(), 3);
}

#[test]
fn the_mindcub3r_solves_a_cube_as_it_arrives_with_no_laptop() {
    let cube = Cube::random(Size::THREE, 2);
    let mut stand = Stand::new(World::new(RobotKind::MindCuber, Cube::solved(Size::THREE)));
    // Only a press starts the first run after switching on.
    stand.ready();
    stand.press();
    stand.solves();
    stand.ev3dev.world(World::take_cube_out);
    stand.pass(5);
    stand.ev3dev.world(|world| world.put_cube_in(cube));
    stand.solves();
}
