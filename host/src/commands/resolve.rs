//! `cuber resolve`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use calibration::Readings;

use crate::scanning::{OutcomeArgs, ResolveArgs, SettleArgs};
use crate::system::failure::Code;
use crate::system::input;

/// Read a cube from colour readings in JSON, and print its facelets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber resolve readings.json
  cuber resolve readings.json --show --turns none")]
pub(crate) struct Args {
    /// {"1": [red, green, blue], ...} with faces in the order U L F R B D, as rubiks-cube-tracker
    /// writes them or with an EV3's raw levels; the output of `cuber scan --json`; or - for standard input
    file: PathBuf,

    #[command(flatten)]
    resolving: ResolveArgs,

    #[command(flatten)]
    settling: SettleArgs,

    #[command(flatten)]
    outcome: OutcomeArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    args.outcome.spare(std::slice::from_ref(&args.file))?;
    ensure!(
        !args.file.is_dir(),
        Code::File.error(
            format!("{} is a folder, not a file of readings", args.file.display()),
            "read the photos in it with `cuber scan`"
        )
    );
    let readings = Readings::from_json(&input::read_text(&args.file)?)
        .with_context(|| args.file.display().to_string())?;
    let result = args.settling.resolve(&args.resolving.resolver()?, readings)?;
    args.outcome.report(&result, |face| format!("the one given as {face}"))
}
