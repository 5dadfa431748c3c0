//! `cuber` as a citizen of the shell.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use cube::{Cube, Size};
use cuber_tests::{Run, cuber, paths};

/// Runs a line of bash in which `$0` is `cuber`.
fn bash(line: &str, tables: &Path) -> Command {
    let mut bash = Command::new("bash");
    bash.args(["-c", line]).arg(paths::cuber()).env("CUBER_TABLES", tables);
    bash
}

#[test]
fn the_version_is_the_workspaces() {
    assert_eq!(cuber().arg("--version").succeeds(), concat!("cuber ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_pipe_that_closes_ends_an_endless_job_quietly() {
    let line = "$0 scramble --size 2 --facelets --count 99999999999 | $0 solve - | head -1 | wc -l; echo ${PIPESTATUS[*]}";
    assert_eq!(bash(&format!("exec 2>&1; {line}"), &paths::tables()).succeeds(), "1\n0 0 0 0");
}

#[test]
fn a_result_that_cannot_be_written_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert!(
        cuber().args(["apply", "R"]).stdout(full).refuses().contains("cannot write the result")
    );
}

#[test]
fn a_terminal_gets_colours_unless_no_color_is_set() {
    let on_a_terminal = |setting| {
        let line =
            format!("env -u NO_COLOR TERM=xterm {setting} script -qec \"$0 show\" /dev/null");
        bash(&line, &paths::tables()).succeeds()
    };
    assert!(on_a_terminal("").contains("\x1b[48;5;196mR"));
    assert!(!on_a_terminal("NO_COLOR=1").contains('\x1b'));
    assert!(!cuber().arg("show").succeeds().contains('\x1b'));
}

#[test]
fn rust_log_turns_logs_on() {
    let logs = |command: &mut Command| {
        let output = command.args(["scramble", "--size", "5", "--seed", "9"]).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(logs(&mut cuber()), "");
    assert!(logs(cuber().env("RUST_LOG", "info")).contains("the seed is 9"));
}

#[test]
fn ctrl_c_stops_a_search_and_says_how_far_it_came() {
    let cube = Cube::random(Size::THREE, 1).to_string();
    let mut command = cuber();
    command.args(["solve", &cube, "--method", "brute-force", "--budget", "999999999999"]);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.next().unwrap().starts_with("searching depth"));

    bash(&format!("kill -INT {}", child.id()), &paths::tables()).succeeds();
    assert!(notes.last().unwrap().starts_with("error: stopped after"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_full_disk_and_two_builders_at_once_damage_no_table() {
    let tables = tempfile::tempdir().unwrap();
    let solve = "$0 solve --size 2 --scramble \"R U2\"";
    // A limit on the size of files stands in for the full disk.
    let refusal = bash(&format!("trap '' XFSZ; ulimit -f 8; {solve}"), tables.path()).refuses();
    assert!(refusal.contains(tables.path().to_str().unwrap()), "{refusal}");

    let both = bash(&format!("{solve} & {solve} && wait $!"), tables.path()).succeeds();
    let alone = bash(solve, &paths::tables()).succeeds();
    assert_eq!(both, format!("{alone}\n{alone}"));
    let pattern = tables.path().join("**/*");
    let files = glob::glob(pattern.to_str().unwrap()).unwrap().map(Result::unwrap);
    for file in files.filter(|file| file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)) {
        let twin = paths::tables().join(file.strip_prefix(&tables).unwrap());
        assert!(fs::read(&file).ok() == fs::read(twin).ok(), "{} differs", file.display());
    }
}

#[test]
fn completions_and_manual_pages_know_the_flags() {
    let complete = "source <($0 completions bash); COMP_WORDS=(cuber solve --max); COMP_CWORD=2; \
                    _cuber cuber --max solve; echo ${COMPREPLY[*]}";
    assert_eq!(bash(complete, &paths::tables()).succeeds(), "--max-moves");

    let pages = tempfile::tempdir().unwrap();
    cuber().arg("man").arg(pages.path()).succeeds();
    let page = |name| fs::read_to_string(pages.path().join(name)).unwrap();
    assert!(page("cuber.1").contains("CUBER_TABLES"));
    assert!(page("cuber-solve.1").contains(r"\-\-max\-moves"));
}
