use std::fs;

use cube::Face;
use cuber_tests::{Run, cuber, paths};

use super::studio::{BLACK, STICKERLESS, WHITE, jpeg, photo, random_cube, write_scan};
use super::{assert_says, sample};

#[test]
fn every_real_scan_is_read() {
    let Some(scans) = paths::shared("scans") else { return };
    let report = cuber().args(["check", "--json"]).arg(scans).json();
    assert!(report["right"].as_u64().unwrap() >= 27 + 35 + 37, "{report}");
}

#[test]
fn the_shipped_samples_are_read() {
    let table = cuber().arg("check").arg(sample("scans")).succeeds();
    assert!(table.ends_with("5 right, 0 refused, 0 misread, 0 unanswered"), "{table}");
}

#[test]
fn every_size_is_found_on_every_kind_of_plastic() {
    let (folder, mut answers) =
        (tempfile::tempdir().unwrap(), String::from("\u{feff}file\tsize\tcolors\r\n\r\n"));
    for n in 2..=7 {
        for (kind, pose) in [BLACK, WHITE, STICKERLESS].into_iter().enumerate() {
            let (name, cube) = (format!("{n}-{kind}.jpg"), random_cube(n));
            fs::write(folder.path().join(&name), jpeg(&photo(cube.face(Face::U), pose))).unwrap();
            answers += &format!("{name}\t{n}\t{}\r\n", &cube.to_string()[..n * n]);
        }
    }
    fs::write(folder.path().join("expected.tsv"), answers).unwrap();
    assert_eq!(cuber().args(["check", "--json"]).arg(folder.path()).json()["right"], 18);
}

#[test]
fn failures_are_reported_until_they_are_recorded() {
    let (folder, cube) = (tempfile::tempdir().unwrap(), random_cube(2));
    let (wrong, hidden) =
        (folder.path().join("scans/wrong & co"), folder.path().join("scans/hidden"));
    write_scan(&wrong, &cube, BLACK);
    fs::write(wrong.join("expected.txt"), "uuuu rrrr ffff dddd llll bbbb").unwrap();
    write_scan(&hidden, &cube, BLACK);
    fs::write(hidden.join("F.jpg"), jpeg(&photo(&[], BLACK))).unwrap();
    fs::copy(wrong.join("U.jpg"), folder.path().join("scans/new.jpg")).unwrap();
    let check = |flags: &[&str]| {
        let mut command = cuber();
        command.args(["check", "scans"]).args(flags).current_dir(&folder);
        command
    };

    assert_says(&check(&["--html", "report.html"]).refuses(), "2 of 3 cases failed");
    let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert_says(&report, "0 right, 1 refused, 1 misread, 1 unanswered");
    assert_says(&report, "<h2>wrong &amp; co: <span class=\"misread\">");
    assert_eq!(report.matches("<img").count(), 6 + 7 + 1);

    check(&["--record"]).succeeds();
    assert_eq!(fs::read_to_string(wrong.join("expected.txt")).unwrap(), format!("{cube}\n"));
    assert_eq!(check(&["--json"]).json()["right"], 3);
}

#[test]
fn a_photo_named_like_a_face_is_one_face_and_an_unreadable_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    let face = jpeg(&photo(random_cube(3).face(Face::U), BLACK));
    for name in ["front.jpg", "other.jpg"] {
        fs::write(folder.path().join(name), &face).unwrap();
    }
    fs::write(folder.path().join("empty.jpg"), "").unwrap();
    let output = cuber().arg("check").arg(folder.path()).output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), "1 refused, 0 misread, 2 unanswered");
    assert!(!output.status.success());
}

#[test]
fn a_broken_answer_in_the_reference_trackers_layout_is_named() {
    let folder = tempfile::tempdir().unwrap();
    write_scan(&folder.path().join("cube.1"), &random_cube(2), BLACK);
    fs::remove_file(folder.path().join("cube.1/expected.txt")).unwrap();
    fs::write(folder.path().join("cube.1.txt"), "{").unwrap();
    assert_says(&cuber().arg("check").arg(folder.path()).refuses(), "cube.1.txt is no answer");
}

#[test]
fn a_folder_with_nothing_to_check_is_no_success() {
    let folder = tempfile::tempdir().unwrap();
    assert_says(&cuber().arg("check").arg(folder.path()).refuses(), "holds no scans");
}
