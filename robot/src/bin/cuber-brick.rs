//! The program on the brick. It starts lean, since a cold `solve` is what the figures measure.

use std::env;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use cube::{Cube, Move, format_moves};
use robot::ev3::{self, Settings};
use robot::event::Outcome;
use solver::{Effort, Observer, Solver, Stage};

const HELP: &str = "\
The firmware of the Cuber robot

Usage:
  cuber-brick [--settings FILE]    Run the robot
  cuber-brick solve FACELETS       Print the moves that solve a cube, using no hardware

Options:
  --settings FILE  Read this file in place of cuber-brick.toml
  --first-phase    With solve: print only the moves that the robot starts on
  -h, --help       Print this help
  -V, --version    Print the version

Example:
  cuber-brick solve UULLURURFFFFRRDDLDLDBBBB";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("warn"));
    let words: Vec<_> =
        env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    obey(words.iter().map(String::as_str).collect()).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::FAILURE
    })
}

fn obey(mut words: Vec<&str>) -> Result<ExitCode> {
    let first_phase = words.extract_if(.., |word| *word == "--first-phase").count() > 0;
    match words[..] {
        [.., "-h" | "--help"] | ["help"] => print(HELP),
        ["-V" | "--version"] => print(concat!("cuber-brick ", env!("CARGO_PKG_VERSION"))),
        ["solve", _, ..] if !words.iter().any(|word| word.starts_with('-')) => {
            solve(&words[1..].join(" ").parse()?, first_phase)
        }
        [] if !first_phase => run(None),
        ["--settings", file] if !first_phase => run(Some(Path::new(file))),
        _ => Err("these are not arguments of cuber-brick; see `cuber-brick --help`".into()),
    }
}

fn run(settings: Option<&Path>) -> Result<ExitCode> {
    let settings = Settings::load(&home()?, settings)
        .inspect_err(|trouble| ev3::show_trouble(&Settings::default(), trouble))?;
    match ev3::run(&settings).inspect_err(|trouble| ev3::show_trouble(&settings, trouble))? {
        Some(Outcome::Failed(_)) => Ok(ExitCode::FAILURE),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn solve(cube: &Cube, first_phase: bool) -> Result<ExitCode> {
    let solver = Solver::new(Settings::load(&home()?, None)?.tables, Effort::Brick);
    let solution =
        if first_phase { solver.solve_with(cube, &mut FirstPhase)? } else { solver.solve(cube)? };
    print_moves(&solution.moves())
}

/// Ends the program at the moment when the robot would make its first move.
struct FirstPhase;

impl Observer for FirstPhase {
    fn committed(&mut self, stage: &Stage) {
        if !stage.moves.is_empty() {
            process::exit(print_moves(&stage.moves).is_err().into());
        }
    }
}

/// The folder that holds this program, and so its tables and settings.
fn home() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(""))
}

fn print_moves(moves: &[Move]) -> Result<ExitCode> {
    print(&format_moves(moves))
}

fn print(line: &str) -> Result<ExitCode> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}
