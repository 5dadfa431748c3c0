//! `cuber demo`

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::{env, thread};

use anyhow::{Context, Result};
use clap::Parser;
use robot::event::Record;

use super::simulate;

use crate::scanning::profiles;
use crate::web::{self, Lens, Page};

/// Open the classroom page, with a simulated robot
///
/// The page needs no robot, camera or network, and only this computer can reach it. It is served
/// until Ctrl-C. With no display, one run is shown in the terminal instead of a browser.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber demo
  cuber demo --seed 7               The same scrambles in every lesson
  cuber demo --replay run.jsonl     Watch a recorded run
  cuber demo --no-open --port 0     Only print the address, on any free port")]
pub(crate) struct Args {
    /// Print the page's address, and open nothing
    #[arg(long)]
    no_open: bool,

    /// The port to serve on; 0 picks a free one [default: 2823, or a free one]
    #[arg(long, value_name = "P")]
    port: Option<u16>,

    /// The seed of the first scramble [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Show this recording in place of the simulated robot
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,

    /// The Scan view's camera, by number or device
    #[arg(long, default_value = "0")]
    camera: String,

    /// Give the Scan view this video in place of a camera
    #[arg(long, value_name = "FILE", conflicts_with = "camera")]
    video: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let recording = args.replay.as_deref().map(read).transpose()?;
    let lens = args.video.map_or(Lens::Webcam(args.camera), Lens::Video);
    let profile = profiles::choose(None)?;
    let page = Page::open(web::Settings { port: args.port, seed: args.seed, lens, profile })?;
    let url = page.url();
    outln!("{url}");
    if !args.no_open {
        thread::spawn(move || {
            if let Err(error) = show(&url) {
                note!("{error:#}");
            }
            note!("The page is at {url} until you press Ctrl-C.");
        });
    }
    match recording {
        Some(records) => page.serve_recording(records),
        None => page.serve_simulator(),
    }
}

fn read(path: &Path) -> Result<Vec<Record>> {
    let open = || robot::recording::read(BufReader::new(File::open(path)?));
    open().map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))
}

/// `cuber simulate` with nothing given.
#[derive(Parser)]
struct Simulation {
    #[command(flatten)]
    args: simulate::Args,
}

fn show(url: &str) -> Result<()> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_a_display_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_a_display_server && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        note!("There is no display for a browser, so here is one run in the terminal.");
        return simulate::run(Simulation::parse_from(["simulate"]).args);
    }
    webbrowser::open(url).context("cannot start a browser; open the address in one yourself")
}
