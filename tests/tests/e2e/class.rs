//! Class mode: what a pupil's device can and cannot do.

use std::collections::BTreeSet;
use std::io::Read;
use std::net::TcpStream;
use std::{fs, thread};

use anyhow::Result;
use cube::{Cube, Size, Symmetry, parse_moves};
use cuber_tests::class::{Answer, Browser, Lesson};
use cuber_tests::{Run, cuber, paths};
use serde_json::{Value, json};

const PHOTOS: &str = "tests/samples/scans/3x3x3-black";
const SMALL_CUBE: &str = "UUFFUBRRRRFDDBDBFDLLLLUB";

/// The start of each request that is the teacher's alone. A pupil may make every other.
const TEACHERS: [&str; 9] = [
    "/api/robot ",
    "/api/history",
    "/api/setup",
    "/api/class ",
    r#"/api/scan {"order": "film""#,
    r#"/api/scan {"order": "insist""#,
    r#"/api/scan {"order": "off""#,
    r#"/api/scan {"order": "save""#,
    r#"/api/scan {"order": "use""#,
];
/// Routes that `routes.txt` cannot call, and other spellings of one that it does.
const FURTHER: &str = r#"
POST /api/setup/attend {}
POST /api/setup/aim {}
POST /api/class {"order": "close"}
POST /api/robot {"order": "make", "facelets": "UUFFUBRRRRFDDBDBFDLLLLUB"}
POST /api/class/send {"kind": "pattern", "size": 3, "pattern": "dots"}
POST /api/film/../robot {"order": "start"} -> 403
POST /api/%72obot {"order": "start"} -> 403"#;

fn photo() -> Vec<u8> {
    fs::read(paths::root().join(PHOTOS).join("F.jpg")).unwrap()
}

#[track_caller]
fn assert_refused(answer: Result<Answer>, status: u16, words: &str) {
    let answer = answer.unwrap();
    assert!(answer.status == status && answer.text.contains(words), "{answer:?}");
}

#[test]
fn of_all_released_routes_a_stranger_has_none_and_a_pupil_only_their_own() -> Result<()> {
    let lesson = Lesson::demo()?;
    let (pupil, neighbour) = (lesson.join()?, lesson.join()?);
    let mut count = 0;
    for line in include_str!("interfaces/routes.txt").lines().chain(FURTHER.lines()) {
        if let Some(path) = line.strip_prefix("GET ") {
            assert_eq!(lesson.stranger.ask("GET", path, &[])?.status, 200, "{line}");
        }
        let Some(request) = line.strip_prefix("POST ") else { continue };
        let (request, usual) = request.split_once(" -> ").unwrap_or((request, "200"));
        let (path, body) = request.split_once(' ').unwrap();
        let body = if body == "PHOTO" { photo() } else { body.into() };
        let unread = if path.contains("photo") { &[][..] } else { &body };
        assert_refused(lesson.stranger.ask("POST", path, unread), 403, "has not joined");
        let answer = pupil.ask("POST", path, &body)?;
        if TEACHERS.iter().any(|start| request.starts_with(start)) {
            assert_refused(Ok(answer), 403, "only the teacher's computer");
        } else {
            assert_eq!(answer.status.to_string(), usual, "{line}: {}", answer.text);
        }
        count += 1;
    }
    assert!(count > 50 && lesson.stranger.events().is_err());

    // None of that has touched the robot, the teacher's views and files, or the neighbour's.
    assert_eq!(lesson.teacher.state("run")?["step"], "ready");
    assert_eq!(pupil.state("desk")?["canUndo"], true);
    for other in [&lesson.teacher, &neighbour] {
        assert_eq!(other.state("desk")?["canUndo"], false);
        assert_eq!(other.state("race")?, Value::Null);
    }
    assert!(!lesson.home.path().join("cuber/colours").exists());

    let mut misled = pupil.clone();
    misled.headers.push(("origin", "http://site.example".into()));
    assert_refused(misled.post("/api/film", &json!({ "size": 3 })), 403, "Cuber's own page");
    Ok(())
}

#[test]
fn a_pupil_watches_the_robot_make_their_cube_but_sees_no_photo_and_no_name() -> Result<()> {
    let lesson = Lesson::demo()?;
    let (teacher, pupil) = (&lesson.teacher, lesson.join()?);
    let events = pupil.events()?;
    let watching = thread::spawn(move || Vec::from_iter(events));
    teacher.order("/api/scan/sample", json!({ "facelets": SMALL_CUBE }))?;
    teacher.order("/api/scan", json!({ "order": "save", "name": "classroom" }))?;

    let scramble =
        json!({ "kind": "scramble", "size": 2, "moves": "y R U2 F'", "name": " Ada\nL " });
    assert_eq!(pupil.order("/api/class/send", scramble)?, json!({ "place": 1 }));
    let wanted = Cube::solved(Size::TWO).after(&parse_moves("y R U2 F'", Size::TWO)?);
    let entry = &teacher.state("queue")?[0];
    assert_eq!([&entry["name"], &entry["facelets"]], ["Ada L", &wanted.to_string()]);

    teacher.order("/api/robot", json!({ "order": "speed", "speed": 1000 }))?;
    teacher.order("/api/robot", json!({ "order": "make", "facelets": entry["facelets"] }))?;
    pupil.wait_for("run", |run| run["step"] == "done")?;
    let made = teacher.state("mechanism")?;
    let colour = |label: char| made["scheme"][label.to_string()].as_str().unwrap().to_owned();
    let made: Vec<_> = made["facelets"].as_str().unwrap().chars().map(colour).collect();
    let names = ["white", "red", "green", "yellow", "orange", "blue"];
    let colours = |held: Cube| Vec::from_iter(held.stickers().iter().map(|it| names[it.index()]));
    assert!(Symmetry::rotations().any(|turn| colours(wanted.rotated(turn)) == made), "{made:?}");

    assert!(teacher.state("sight")?["photos"]["F"].as_str().unwrap().contains("image/jpeg"));
    assert_eq!(pupil.state("desk")?["profiles"], json!([]));
    teacher.order("/api/class", json!({ "order": "close" }))?;
    let events = watching.join().unwrap();
    let topics = BTreeSet::from_iter(events.iter().map(|(topic, _)| topic.as_str()));
    let allowed = ["alive", "desk", "library", "mechanism", "race", "run", "sight"];
    assert!(topics.is_subset(&allowed.into()) && topics.len() >= 6, "{topics:?}");
    for (topic, text) in &events {
        // The one picture is the brick's screen.
        assert_eq!(text.matches("data:").count(), usize::from(topic == "run" && text != "null"));
        assert!(!text.contains("Ada L") && !text.contains("\"optimal\""), "{topic}");
    }
    let last_job = || teacher.order("/api/history", json!({})).unwrap()["runs"][0]["job"].clone();
    teacher.wait_for("panel", |_| !last_job().is_null())?;
    assert_eq!(last_job(), "pattern");
    for file in glob::glob(&format!("{}/**/*.*", lesson.home.path().display()))?.flatten() {
        let bytes = fs::read(&file).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains("Ada L"), "{}", file.display());
    }
    Ok(())
}

#[test]
fn a_class_fills_up_closes_opens_with_a_new_code_and_slows_guesses() -> Result<()> {
    let mut lesson = Lesson::demo()?;
    assert_ne!(lesson.code, Lesson::demo()?.code);
    let join =
        |browser: &Browser, code: &str| browser.post("/api/class/join", &json!({ "code": code }));
    let seat = |browser: &Browser| browser.order("/api/class/seat", Value::Null).unwrap();
    let pupils = (0..40).map(|_| lesson.join()).collect::<Result<Vec<_>>>()?;
    assert_refused(join(&lesson.stranger, &lesson.code), 503, "class is full");
    assert_eq!(join(&pupils[0], &lesson.code)?.status, 200);
    assert_eq!([seat(&pupils[0]), seat(&lesson.stranger)], ["joined", "outside"]);
    let class = lesson.teacher.state("class")?;
    assert_eq!([&class["devices"], &class["maxDevices"]], [40, 40]);

    lesson.teacher.order("/api/class", json!({ "order": "close" }))?;
    assert_eq!(seat(&pupils[0]), "closed");
    assert_refused(pupils[0].post("/api/film", &json!({ "size": 3 })), 403, "class is closed");
    assert_refused(join(&lesson.stranger, &lesson.code), 403, "class is closed");

    lesson.teacher.order("/api/class", json!({ "order": "open" }))?;
    assert_refused(join(&pupils[0], &lesson.code), 403, "not this class's code");
    lesson.code = lesson.teacher.state("class")?["code"].as_str().unwrap().to_owned();
    let pupil = lesson.join()?;
    let mut guesses = (0..100).map(|_| join(&lesson.stranger, "AAAAAA").unwrap().status);
    assert!(guesses.any(|status| status == 429));
    assert_eq!(seat(&pupil), "joined");
    Ok(())
}

#[test]
fn one_device_meets_its_limits_while_its_neighbour_and_the_teacher_are_served() -> Result<()> {
    let lesson = Lesson::demo()?;
    let (pupil, neighbour) = (lesson.join()?, lesson.join()?);
    let facelets = Cube::random(Size::THREE, 1).to_string();
    let race = |methods: &[&str]| {
        pupil.post("/api/race/start", &json!({ "facelets": facelets, "methods": methods }))
    };
    assert_refused(race(&["Optimal"]), 403, "only the teacher");
    assert_refused(race(&["greedy", "GREEDY"]), 422, "twice");
    let solve = |method| json!({ "facelets": facelets, "method": method });
    assert_refused(pupil.post("/api/solve", &solve("phases")), 403, "only the teacher");

    let send = |name: &str, moves: &str| {
        let body = json!({ "kind": "scramble", "size": 3, "moves": moves, "name": name });
        pupil.post("/api/class/send", &body)
    };
    assert_refused(send(&"n".repeat(25), "R"), 422, "name is too long");
    assert_refused(send("", "(R U)101"), 422, "202 moves");
    assert_refused(send("", "R R'"), 422, "is solved");
    (0..3).for_each(|_| assert_eq!(send("", "R").unwrap().status, 200));
    assert_refused(send("", "R"), 422, "3 of your cubes");
    let id = &lesson.teacher.state("queue")?[1]["id"];
    lesson.teacher.order("/api/class", json!({ "order": "remove", "id": id }))?;
    assert_eq!(send("", "R")?.text, r#"{"place":3}"#);

    let upload = |bytes: &[u8]| pupil.ask("POST", "/api/scan/photo?name=a.jpg&batch=1", bytes);
    assert_refused(upload(&vec![0; (8 << 20) + 1]), 413, "under 8 MiB");
    let mut header = Vec::new();
    png::Encoder::new(&mut header, 5000, 4000).write_header()?;
    assert_refused(upload(&header), 422, "16 megapixels");
    (0..8).for_each(|_| assert_eq!(upload(&photo()).unwrap().status, 200));
    assert_refused(upload(&photo()), 422, "one photo too many");

    let [oldest, _, _, _] = [(); 4].map(|()| pupil.events().unwrap());
    oldest.for_each(drop);

    // Brute force would take seconds over this cube. Two of these search, and six wait.
    let (sender, answers) = std::sync::mpsc::channel();
    for _ in 0..9 {
        let (pupil, body, sender) = (pupil.clone(), solve("brute-force"), sender.clone());
        thread::spawn(move || sender.send(pupil.post("/api/solve", &body)).is_ok());
    }
    assert_refused(answers.recv()?, 429, "8 requests waiting");
    neighbour.order("/api/solve", solve("robot"))?;

    let address = lesson.stranger.url.trim_start_matches("http://");
    let mut sockets =
        (0..257).map(|_| TcpStream::connect(address)).collect::<Result<Vec<_>, _>>()?;
    sockets[256].set_read_timeout(Some(std::time::Duration::from_secs(20)))?;
    assert_eq!(sockets[256].read(&mut [0])?, 0);
    lesson.teacher.order("/api/robot", json!({ "order": "stop" }))?;
    Ok(())
}

#[test]
fn the_companion_has_a_class_too_and_keeps_its_camera_from_it() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut companion = cuber();
    companion.args(["companion", "--photos"]).arg(paths::root().join(PHOTOS));
    let lesson = Lesson::start(companion.arg("--serial").arg(folder.path().join("absent")))?;
    let pupil = lesson.join()?;
    pupil.wait_for("run", |run| run["source"] == "brick")?;
    assert_refused(pupil.post("/api/scan", &json!({ "order": "film" })), 403, "its camera");
    let make = json!({ "order": "make", "facelets": SMALL_CUBE });
    assert_refused(lesson.teacher.post("/api/robot", &make), 422, "no brick is connected");
    // A page takes silence for a server that hangs.
    assert!(pupil.events()?.any(|(name, _)| name == "alive"));

    let taken = lesson.stranger.url.trim_start_matches("http://");
    let refusal = cuber().args(["demo", "--no-open", "--port", "0", "--class", taken]).refuses();
    assert!(refusal.contains("cannot serve the class at"), "{refusal}");
    Ok(())
}
