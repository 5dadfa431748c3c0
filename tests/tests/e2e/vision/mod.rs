//! `track`, `scan`, `resolve`, `check` and `calibrate`.

mod calibrate;
mod check;
mod files;
mod glances;
mod hard_photos;
mod live;
mod scan;
mod spoilt;
pub(crate) mod studio;
mod track;
mod verdicts;

use std::path::PathBuf;

use cuber_tests::paths;

/// A file or folder among the rendered samples that the project ships.
fn sample(path: &str) -> PathBuf {
    paths::root().join("tests/samples").join(path)
}

#[track_caller]
pub(crate) fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{words:?} is not in:\n{message}");
}
