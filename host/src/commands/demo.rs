//! `cuber demo`

use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use clap::Parser;

use super::{replay, simulate};
use crate::scanning::profiles::ProfileInUse;
use crate::web::{CameraSource, Page, PageArgs, Shown};

/// Open the classroom page, with a simulated robot
///
/// The page needs no robot, camera or network. Without --class, only this computer can reach it.
/// It is served until Ctrl-C. With no display, one run is shown in the terminal instead of a browser.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber demo
  cuber demo --seed 7               The same scrambles in every lesson
  cuber demo --class                Let pupils join on their own devices
  cuber demo --replay run.jsonl     Watch a recorded run
  cuber demo --no-open --port 0     Only print the address, on any free port")]
pub(crate) struct Args {
    #[command(flatten)]
    page: PageArgs,

    /// The seed of the first scramble [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Show this recording in place of the simulated robot
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,

    /// The Scan view's camera, by number, path, name or URL [default: the last one used]
    #[arg(long)]
    camera: Option<String>,

    /// Give the Scan view this video in place of a camera
    #[arg(long, value_name = "FILE", conflicts_with = "camera")]
    video: Option<PathBuf>,
}

/// `cuber simulate` with nothing given.
#[derive(Parser)]
struct Simulation {
    #[command(flatten)]
    args: simulate::Args,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let recording = args.replay.as_deref().map(replay::read).transpose()?;
    let camera_source = args.video.map_or(CameraSource::Webcam(args.camera), CameraSource::Video);
    let page = Page::open(&args.page, args.seed, camera_source, ProfileInUse::new(None))?;
    let (url, is_replay) = (page.url(), recording.is_some());
    let shown = args.page.announce(&url);
    page.announce_class();
    if shown == Shown::NoDisplay && !is_replay {
        thread::spawn(move || {
            note!("There is no display for a browser, so here is one run in the terminal.");
            if let Err(error) = simulate::run(Simulation::parse_from(["simulate"]).args) {
                log::error!("{error:#}");
            }
            note!("The page is still at {url}; press Ctrl-C to end.");
        });
    }
    match recording {
        Some(records) => page.serve_recording(records),
        None => page.serve_simulator(),
    }
}
