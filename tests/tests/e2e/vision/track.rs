use std::fs;

use cube::Face;
use cuber_tests::{Run, cuber};
use image::imageops;
use serde_json::Value;

use super::studio::{BLACK, PAINTS, jpeg, photo, random_cube};
use super::{assert_says, sample};

#[track_caller]
fn assert_shows(track: &Value, stickers: &[Face]) {
    assert_eq!(track["size"], stickers.len().isqrt());
    assert_colours(track, stickers);
}

#[track_caller]
pub(super) fn assert_colours(track: &Value, stickers: &[Face]) {
    let colours: Vec<[u8; 3]> = serde_json::from_value(track["stickers"].clone()).unwrap();
    assert_eq!(colours.len(), stickers.len());
    for (colour, label) in colours.iter().zip(stickers) {
        assert!((0..3).all(|k| colour[k].abs_diff(PAINTS[label.index()][k]) < 16), "{track}");
    }
}

#[test]
fn a_phone_photo_is_turned_as_its_exif_says() {
    let (folder, cube) = (tempfile::tempdir().unwrap(), random_cube(3));
    let upright = photo(cube.face(Face::F), BLACK);
    let sideways = imageops::resize(&imageops::rotate270(&upright), 1440, 1920, imageops::Nearest);
    let mut bytes = jpeg(&sideways);
    bytes.splice(2..2, exif(6));
    fs::write(folder.path().join("IMG.JPG"), bytes).unwrap();

    let track = cuber().args(["track", "--json"]).arg(folder.path().join("IMG.JPG")).json();
    assert_shows(&track, cube.face(Face::F));
    assert_eq!([&track["width"], &track["height"]], [1920, 1440]);
    let [x, y]: [f32; 2] = serde_json::from_value(track["corners"][0].clone()).unwrap();
    assert!((x - 534.0).hypot(y - 247.0) < 25.0, "{track}");
}

#[test]
fn each_of_the_eight_exif_orientations_is_obeyed() {
    let (folder, cube) = (tempfile::tempdir().unwrap(), random_cube(3));
    // Each orientation undoes itself, but for the two plain quarter turns.
    for (tag, undoing) in (1..=8).zip([1, 2, 3, 4, 5, 8, 7, 6]) {
        let mut stored = image::DynamicImage::from(photo(cube.face(Face::F), BLACK));
        stored.apply_orientation(image::metadata::Orientation::from_exif(undoing).unwrap());
        let (mut bytes, path) = (jpeg(&stored.into_rgb8()), folder.path().join("IMG.JPG"));
        bytes.splice(2..2, exif(tag));
        fs::write(&path, bytes).unwrap();
        assert_shows(&cuber().args(["track", "--json"]).arg(path).json(), cube.face(Face::F));
    }
}

fn exif(orientation: u8) -> Vec<u8> {
    let head = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&head[..], &[orientation], &[0; 6]].concat()
}

#[test]
fn every_stage_is_pictured_even_when_no_cube_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let stages = |photo: &str| {
        let mut command = cuber();
        command
            .arg("track")
            .arg(sample("scans").join(photo))
            .arg("--debug")
            .arg(folder.path().join(photo));
        command
    };
    assert!(stages("5x5x5-white.jpg").succeeds().starts_with("5x5x5\n#"));
    assert_says(&stages("no-cube.jpg").refuses(), "no-cube.jpg: no cube is in view; show");
    let count = |photo: &str| fs::read_dir(folder.path().join(photo)).unwrap().count();
    assert_eq!([count("5x5x5-white.jpg"), count("no-cube.jpg")], [15, 14]);
    assert!(image::open(folder.path().join("5x5x5-white.jpg/15-grid.png")).is_ok());
}

#[test]
fn part_of_a_face_does_not_pass_for_a_smaller_cube() {
    let refusal =
        cuber().args(["track", "--size", "3"]).arg(sample("scans/5x5x5-white.jpg")).refuses();
    assert_says(&refusal, "a 5x5x5 is in view, not a 3x3x3");
}

#[test]
fn unreadable_empty_and_huge_pictures_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let png = |side: u32| {
        [
            &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..],
            &side.to_be_bytes(),
            &side.to_be_bytes(),
            &[8, 2, 0, 0, 0],
        ]
        .concat()
    };
    let whole = fs::read(sample("scans/3x3x3-black/U.jpg")).unwrap();
    for (bytes, words) in [
        (Vec::new(), "not a whole JPEG or PNG"),
        (b"not a picture, whatever its name".to_vec(), "not a whole JPEG or PNG"),
        (png(500), "not a whole JPEG or PNG"),
        (whole[..whole.len() * 2 / 3].to_vec(), "not a whole JPEG or PNG"),
        (
            png(30_000),
            "30000x30000; use one of at least 32 pixels a side and at most 70 megapixels",
        ),
        (png(1), "the picture is 1x1"),
    ] {
        fs::write(folder.path().join("bad.png"), bytes).unwrap();
        assert_says(&cuber().arg("track").arg(folder.path().join("bad.png")).refuses(), words);
    }
    assert_says(
        &cuber().arg("track").arg(folder.path().join("absent.png")).refuses(),
        "absent.png",
    );
}
