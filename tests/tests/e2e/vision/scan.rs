use std::fs;

use cube::{Cube, Face};
use cuber_tests::{Run, cuber, paths};
use image::imageops;

use super::studio::{BLACK, jpeg, photo, random_cube, write_scan};
use super::{assert_says, sample};

#[test]
fn photos_are_found_by_any_usual_name_beside_stray_files() {
    let (folder, cube) = (tempfile::tempdir().unwrap(), random_cube(4));
    let names = ["u.JPG", "R.jpeg", "Front.png", "rubiks-side-D.png", "l.PNG", "B.jpg"];
    for (name, face) in names.into_iter().zip(Face::ALL) {
        photo(cube.face(face), BLACK).save(folder.path().join(name)).unwrap();
    }
    for stray in ["._U.jpg", "U.txt", "Thumbs.db", "holiday.jpg"] {
        fs::write(folder.path().join(stray), "stray").unwrap();
    }
    let scan = || {
        let mut command = cuber();
        command.arg("scan").arg(folder.path());
        command
    };
    assert_eq!(scan().succeeds(), cube.to_string());

    fs::write(folder.path().join("b.png"), "twin").unwrap();
    assert_says(&scan().refuses(), "B.jpg and b.png are both photos of face B");
    fs::remove_file(folder.path().join("R.jpeg")).unwrap();
    assert_says(&scan().refuses(), "face R has no photo");
}

#[test]
fn a_turned_photo_is_put_right_and_a_photo_of_no_cube_is_named() {
    let (folder, cube) = (tempfile::tempdir().unwrap(), random_cube(3));
    write_scan(folder.path(), &cube, BLACK);
    fs::write(
        folder.path().join("L.jpg"),
        jpeg(&imageops::rotate90(&photo(cube.face(Face::L), BLACK))),
    )
    .unwrap();
    let read = cuber().args(["scan", "--json"]).arg(folder.path()).json();
    assert_eq!(read["facelets"], cube.to_string());
    assert_eq!(read["turns"], serde_json::json!([0, 0, 0, 0, 3, 0]));
    assert_eq!(read["confidence"].as_array().unwrap().len(), 54);
    assert_says(
        &cuber().args(["scan", "--turns", "none"]).arg(folder.path()).refuses(),
        "in doubt",
    );

    fs::write(folder.path().join("D.jpg"), jpeg(&photo(&[], BLACK))).unwrap();
    assert_says(&cuber().arg("scan").arg(folder.path()).refuses(), "face D: no cube is in view");
    let json = cuber().args(["scan", "--json"]).arg(folder.path()).output().unwrap().stdout;
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_says(json["error"].as_str().unwrap(), "face D: no cube is in view");
}

#[test]
fn a_twisted_corner_is_refused_by_name() {
    let (folder, mut stickers) = (tempfile::tempdir().unwrap(), random_cube(3).stickers().to_vec());
    (stickers[8], stickers[9], stickers[20]) = (stickers[9], stickers[20], stickers[8]);
    write_scan(folder.path(), &Cube::from_stickers(stickers).unwrap(), BLACK);
    assert_says(&cuber().arg("scan").arg(folder.path()).refuses(), "one corner is twisted");
}

#[test]
fn a_scan_can_be_shown_pictured_and_saved_as_a_test() {
    let folder = tempfile::tempdir().unwrap();
    let mut scan = cuber();
    scan.arg("scan").arg(sample("scans/3x3x3-black")).current_dir(&folder);
    let output = scan.args(["--show", "--picture", "nets.png", "--save", "kept"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), format!("{}\n", random_cube(3)));
    assert_says(&String::from_utf8_lossy(&output.stderr), "Resolved");
    assert!(image::open(folder.path().join("nets.png")).is_ok());
    assert_says(
        &cuber().arg("check").arg(folder.path().join("kept")).succeeds(),
        "right       scan-0001",
    );
}

#[test]
fn readings_come_from_a_pipe_as_windows_saves_them() {
    let json = fs::read_to_string(sample("scans/2x2x2.json")).unwrap();
    let facelets = cuber()
        .args(["resolve", "-"])
        .input(format!("\u{feff}{}", json.replace(',', ",\r\n")))
        .succeeds();
    assert_eq!(facelets, fs::read_to_string(sample("scans/2x2x2.expected.txt")).unwrap().trim());
    assert_says(
        &cuber().args(["resolve", "-"]).input(&json[..99]).refuses(),
        "the readings are not valid",
    );
}

#[test]
fn readings_that_other_tools_got_wrong() {
    let Some(inputs) = paths::shared("inputs") else { return };
    assert_eq!(
        cuber().arg("resolve").arg(inputs.join("three-faces-turned.json")).succeeds(),
        "ULUUURBDULDLURFLUDRLBRFRRLBDFDFDBDDFRLUDLBBUFFBFRBBLFR"
    );
    let refusal = cuber().arg("resolve").arg(inputs.join("clipped-sensor.json")).refuses();
    assert_says(&refusal, "clipped");
    assert_says(&refusal, "cuber calibrate");
}
