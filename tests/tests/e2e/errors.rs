//! Failures as scripts read them.

use std::fs;

use cuber_tests::{Run, cuber};
use serde_json::Value;

const TWISTED: &str = "RDLFURFUURDFDRLLFFDBFBFBDUUBLBUDDRBDBRLULRBFLULDFBRRLU";

#[test]
fn with_json_every_failure_is_one_object_with_a_code() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("text.jpg"), "no picture").unwrap();
    fs::write(folder.path().join("cube.TXT"), TWISTED).unwrap();
    fs::write(folder.path().join("huge.toml"), "#".repeat(70_000)).unwrap();
    for (line, code, words) in [
        ("solve UUU", "facelets", "3 stickers"),
        ("solve .", "facelets", "cuber scan"),
        ("solve text.jpg", "facelets", "cuber scan"),
        ("resolve .", "file", "cuber scan"),
        ("scan cube.TXT", "photos", "cuber solve"),
        (&format!("solve {TWISTED}"), "impossible-cube", "twisted"),
        ("solve --scramble Q", "notation", "not a move"),
        ("solve --scramble R --to UUU", "facelets", "--to: 3 stickers"),
        ("solve --scramble R --size 4 --method optimal", "method", "4x4x4"),
        ("solve --scramble R --size 99", "usage", "out of range"),
        ("solve dots --size 2", "pattern", "too few pieces"),
        ("track text.jpg", "picture", "text.jpg"),
        ("track absent.jpg", "file", "check the path"),
        ("scan .", "photos", "no pictures"),
        ("scan . --profile huge.toml", "file", "64 KiB; check that it is the right file"),
        ("resolve text.jpg", "readings", "text.jpg"),
        ("replay text.jpg", "recording", "not a recording"),
        ("check .", "check-failed", "1 of 1"),
        ("simulate --robot mindcuber --size 4", "robot", "3x3x3"),
    ] {
        let output =
            cuber().current_dir(&folder).args(line.split(' ')).arg("--json").output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}");
        let json: Value = serde_json::from_slice(&output.stdout).expect(line);
        assert_eq!(json["code"], code, "{line}: {json}");
        assert!(json["error"].as_str().unwrap().contains(words), "{line}: {json}");
    }
}

#[test]
fn each_refused_line_of_a_list_has_its_code_and_no_line_is_added() {
    let output =
        cuber().args(["solve", "-", "--json"]).input(format!("UUU\n{TWISTED}\n")).output().unwrap();
    let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let codes: Vec<_> = objects.map(|json| json.unwrap()["code"].clone()).collect();
    assert_eq!(codes, ["facelets", "impossible-cube"]);
}
