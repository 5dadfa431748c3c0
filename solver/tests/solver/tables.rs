//! The tables hold what others have counted, are the same each time, and never mislead.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use cube::{Cube, Size};
use solver::tables::{build, check, files, verify};
use solver::{Effort, SolveError, Solver};
use tables_text::Table;
use tempfile::TempDir;

use crate::{TABLES, scrambled, size};

fn by_depth(file: &str) -> String {
    let table = Table::open(&TABLES.join(file)).unwrap();
    table.title().split_once("by-depth=").unwrap().1.to_owned()
}

fn copy_for(size: Size) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files(size, Effort::Brick) {
        fs::create_dir_all(folder.path().join(&file).parent().unwrap()).unwrap();
        fs::copy(TABLES.join(&file), folder.path().join(&file)).unwrap();
    }
    folder
}

fn refusal(folder: &Path, cube: &Cube) -> String {
    Solver::new(folder, Effort::Brick).solve(cube).unwrap_err().to_string()
}

#[test]
fn the_counts_by_depth_are_the_published_ones() {
    let pocket = "1,9,54,321,1847,9992,50136,227536,870072,1887748,623800,2644";
    assert_eq!(by_depth("2x2x2/solve-corners.all.txt"), pocket);
    assert!(pocket.starts_with(&by_depth("2x2x2/nearest.txt")));
    assert_eq!(by_depth("3x3x3/nearest.txt"), "1,18,243,3240,43239,574908");
}

#[test]
fn the_bricks_set_is_sorted_whole_and_small_enough() {
    verify(&TABLES, size(7), Effort::Brick).unwrap();
    let all = files(size(7), Effort::Brick);
    let lengths: Vec<u64> =
        all.iter().map(|file| TABLES.join(file).metadata().unwrap().len()).collect();
    assert!(lengths.iter().sum::<u64>() < 200_000_000);
    assert!(lengths.iter().all(|&length| length < 100_000_000));
    let mut sort = std::process::Command::new("sh");
    sort.args(["-ec", "for file; do LC_ALL=C sort -c \"$file\"; done", "sh"]);
    assert!(sort.args(&all).current_dir(&*TABLES).status().unwrap().success());
}

/// Users keep their tables, so a release that writes other bytes must mean to.
/// To refresh: `grep -m1 '' */*.txt | cut -d' ' -f1,5,6` on the brick's tables.
#[test]
fn every_table_is_byte_for_byte_that_of_the_release() {
    let mut all = files(size(7), Effort::Brick);
    all.sort();
    let line = |file: &std::path::PathBuf| {
        let text = fs::read_to_string(TABLES.join(file)).unwrap();
        let fields: Vec<&str> = text.lines().next().unwrap().split(' ').collect();
        format!("{}:{} {} {}", file.display(), fields[0], fields[4], fields[5])
    };
    let mut released: Vec<&str> = include_str!("checksums.txt").lines().collect();
    released.sort_unstable();
    let mut built: Vec<String> = all.iter().map(line).collect();
    built.sort();
    assert_eq!(built, released);
}

#[test]
fn an_interrupted_build_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = build(folder.path(), Size::TWO, Effort::Brick, &|progress| progress.done < 2);
    assert!(matches!(stopped, Err(SolveError::Cancelled)));
    assert!(check(folder.path(), Size::TWO, Effort::Brick).is_err());

    let left = AtomicUsize::new(0);
    let note = |progress: solver::tables::Progress| {
        left.store(progress.total, Ordering::Relaxed);
        true
    };
    build(folder.path(), Size::TWO, Effort::Brick, &note).unwrap();
    let all = files(Size::TWO, Effort::Brick);
    assert!(left.into_inner() <= all.len() - 2);
    for file in all {
        assert_eq!(
            fs::read(folder.path().join(&file)).unwrap(),
            fs::read(TABLES.join(&file)).unwrap()
        );
    }
}

#[test]
fn a_spoilt_table_is_named_with_the_command_that_mends_it() {
    let (folder, cube) = (copy_for(size(4)), Cube::random(size(4), 1));
    let path = folder.path().join("4x4x4/stage-4-rest.centres.txt");
    let whole = fs::read_to_string(&path).unwrap();
    let spoilt = [
        ("truncated", whole[..whole.len() / 2].to_owned()),
        ("outdated", whole.replacen("recipe=", "recipe-", 1)),
        ("checksum is wrong", whole.replacen("778", "777", 1)),
    ];
    for (cause, text) in spoilt {
        fs::write(&path, text).unwrap();
        let message = refusal(folder.path(), &cube);
        for part in [cause, "stage-4-rest.centres.txt", "cuber tables build"] {
            assert!(message.contains(part), "{message}");
        }
    }
    build(folder.path(), size(4), Effort::Brick, &|_| true).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), whole);
    fs::remove_file(&path).unwrap();
    assert!(refusal(folder.path(), &cube).contains("is missing"));
}

#[test]
fn a_folder_without_the_scores_for_undoing_is_whole_and_solves() {
    let folder = copy_for(size(4));
    fs::remove_file(folder.path().join("4x4x4/undo.score.txt")).unwrap();
    check(folder.path(), size(4), Effort::Brick).unwrap();
    verify(folder.path(), size(4), Effort::Brick).unwrap();
    let cube = scrambled(4, "Rw U F2 Uw' R Fw D2");
    let solution = Solver::new(folder.path(), Effort::Brick).solve(&cube).unwrap();
    assert!(cube.after(&solution.moves()).is_solved());
}

#[test]
fn a_row_with_wrong_moves_is_never_an_answer() {
    let (folder, cube) = (copy_for(Size::TWO), scrambled(2, "R U F"));
    let (path, key, _) = solver::tables::nearby(folder.path(), &cube);
    let row = Table::open(&path).unwrap().lookup(&key).unwrap().unwrap();
    let wrong = row.replace(char::is_alphabetic, "U");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace(&format!("{key}:{row}"), &format!("{key}:{wrong}"))).unwrap();
    assert!(refusal(folder.path(), &cube).contains("do not solve"));
}
