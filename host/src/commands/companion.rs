//! `cuber companion`

use std::path::PathBuf;

use anyhow::Result;

use crate::brick::BrickArgs;
use crate::companion::{Audience, CameraArgs, Companion, Keepsakes};
use crate::eyes::Eyes;
use crate::interrupt;
use crate::rig::Narrator;

/// Be the robot's camera, and show what it does
///
/// It waits for the brick, connects again whenever the link breaks, and runs until Ctrl-C.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuber companion
  cuber companion --brick 10.42.0.3 --camera 1
  cuber companion --serial /dev/ttyUSB0 --save-scans scans --record runs")]
pub(crate) struct Args {
    #[command(flatten)]
    brick: BrickArgs,
    #[command(flatten)]
    camera: CameraArgs,
    /// Keep the photos of every scan in this folder, for `cuber check`
    #[arg(long, value_name = "DIR")]
    save_scans: Option<PathBuf>,
    /// Keep a recording of every run in this folder, for `cuber replay`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let key = args.brick.pairing.key()?;
    let (source, colours) = args.camera.open()?;
    let audience: Vec<Box<dyn Audience>> =
        vec![Box::new(Keepsakes::new(args.save_scans, args.record)?), Box::new(Narrator::new())];
    // So that the camera gets its automatic exposure back.
    interrupt::defer()?;
    Ok(Companion::new(Eyes::new(source, colours), audience).serve(&args.brick.address(), &key)?)
}
