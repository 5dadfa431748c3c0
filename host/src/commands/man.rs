//! `cuber man`.

use std::fs;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::CommandFactory;

/// Write the manual pages, one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber man ~/.local/share/man/man1")]
pub(crate) struct Args {
    /// The folder for the pages
    dir: PathBuf,
}

pub(crate) fn run(Args { dir }: Args) -> anyhow::Result<()> {
    fs::create_dir_all(&dir)
        .and_then(|()| clap_mangen::generate_to(crate::Cli::command(), &dir))
        .map_err(|error| {
            anyhow!("cannot write to {}: {error}; choose another folder", dir.display())
        })
}
