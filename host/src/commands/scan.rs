//! `cuber scan`.

use std::path::PathBuf;

use crate::scanning::{OutcomeArgs, ResolveArgs, SettleArgs, SourceArgs};

/// Read a cube from six photos, a camera or a video, and print its facelets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber scan photos                  A folder of six photos, named by face or not
  cuber scan IMG_*.JPG               The six photos themselves
  cuber scan cube.mp4                A video of each face in turn
  cuber scan photos --show           With the raw colours beside the result
  cuber scan --camera                Hold the cube up to the webcam
  cuber scan photos --fix F3=red     State the colour of a sticker that is in doubt
  cuber scan photos --colours | cuber show -
  cuber scan photos | cuber solve -")]
pub(crate) struct Args {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    resolving: ResolveArgs,

    #[command(flatten)]
    settling: SettleArgs,

    #[command(flatten)]
    outcome: OutcomeArgs,

    /// Keep the photos and the answer in this folder, for `cuber check`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let refuse = |error| args.outcome.refuse(error);
    let resolver = args.resolving.resolver()?;
    let source = match args.source.open() {
        Ok(source) => source,
        Err(error) => return refuse(error),
    };
    args.outcome.spare(source.files())?;
    let resolver = source.inform(&resolver)?;
    let scan = source.scan(args.source.size, &resolver);
    let read = scan.and_then(|scan| Ok((args.settling.resolve(&resolver, scan.readings())?, scan)));
    if let Some(parent) = &args.save {
        source.save(parent, read.as_ref().ok().map(|(result, scan)| (scan, result)), &resolver)?;
    }
    read.map_or_else(refuse, |(result, _)| {
        args.outcome.report(&result, |face| source.name_of(face))
    })
}
