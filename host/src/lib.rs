//! The laptop companion of the Cuber robot: the `cuber` command, and its tracker as a library.
//!
//! Each folder uses only those above it.
//!
//! | Folder | Job |
//! |---|---|
//! | `system` | Files, folders and Ctrl-C |
//! | `terminal` | Arguments, results, notes and progress bars |
//! | `vision` | The tracker: from pictures to the colour of each sticker |
//! | `errors` | The code of every error, and its remedy in the words of the terminal or the page |
//! | `scanning` | From photos or a camera to a legal cube, and tests on saved photos |
//! | `solving` | The solver's tables, scrambles, and comparisons of methods |
//! | `brick` | The robot, real or simulated: connecting, deploying, and taking its pictures |
//! | `web` | The classroom page's server |
//! | `commands` | One module for each command |

// `println!` panics once a pipe closes; `outln!` and `note!` do not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

#[macro_use]
mod terminal;

mod brick;
mod commands;
mod errors;
mod scanning;
mod solving;
mod system;
pub mod vision;
mod web;

use std::ffi::OsString;
use std::process::{self, ExitCode};
use std::{env, io};

use clap::Parser;
use console::style;

use crate::errors::{Reader, Report};
use crate::system::failure::Code;
use crate::system::interrupt;

/// Makes tests of the manual's Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/programs.md")]
struct Manual;

/// Scan, solve and simulate cubes, and be the eyes of the Cuber robot
#[derive(Parser)]
#[command(name = "cuber", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  cuber demo                          Watch a simulated robot in the browser
  cuber solve --scramble \"R U F2 D'\"  Solve a scrambled 3x3x3
  cuber scramble --size 4 --seed 1    Scramble a 4x4x4
  cuber help solve                    Read more about one command

Environment:
  CUBER_BRICK   The brick's name or address, in place of --brick
  CUBER_TABLES  The folder of tables, in place of the user's cache folder
  NO_COLOR      Turns colours off
  RUST_LOG      How much to log: error, warn, info, debug or trace";

/// Runs the command that this process was started with. It is all of the `cuber` binary.
pub fn run() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("warn"));
    if cfg!(windows) && env::args_os().len() == 1 {
        return run_double_clicked();
    }
    // Windows leaves it to each program to expand `*.jpg`.
    run_command(wild::args_os())
}

/// Windows closes the window as the program ends, and any message with it.
fn run_double_clicked() -> ExitCode {
    note!("Close this window to stop Cuber. `cuber --help` lists its other commands.");
    let status = run_command(["cuber", "demo"].map(OsString::from));
    if status == ExitCode::FAILURE {
        note!("Press Enter to close this window.");
        io::stdin().lines().next();
    }
    status
}

fn run_command(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let cli = Cli::try_parse_from(words).unwrap_or_else(|error| {
        if error.use_stderr() {
            print_if_json_is_due(&Report { error: error.to_string(), code: Code::Usage });
            // The message repeats the arguments, which `*` may have filled with any file's name.
            if env::args_os().any(|word| word.to_string_lossy().contains(char::is_control)) {
                note!("{}", terminal::printable_lines(error.to_string().trim_end()));
                process::exit(error.exit_code());
            }
        }
        error.exit()
    });
    let ending = cli.command.run();
    interrupt::clean_up();
    let Err(error) = ending else { return ExitCode::SUCCESS };
    let report = Reader::Terminal.report(&error);
    note!("{} {report}", style("error:").red().bold().for_stderr());
    print_if_json_is_due(&report);
    if interrupt::requested() { ExitCode::from(interrupt::EXIT_STATUS) } else { ExitCode::FAILURE }
}

/// Whoever asks for JSON gets some. A command that has printed its own has put the error in it.
fn print_if_json_is_due(report: &Report) {
    // The raw words are read, since the error may be that they do not parse.
    let words: Vec<_> = env::args_os().map(|word| word.to_ascii_lowercase()).collect();
    let is_asked = words.iter().any(|word| word == "--json" || word == "--format=json")
        || words.iter().any(|word| word.to_string_lossy().split('=').next() == Some("--plan"))
        || words.windows(2).any(|pair| pair == ["--format", "json"]);
    if is_asked && !terminal::has_written_result() {
        outln!("{}", serde_json::json!(report));
    }
}
