//! `cuber completions`.

use clap::CommandFactory;
use clap_complete::Shell;

/// Print the script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber completions bash > ~/.local/share/bash-completion/completions/cuber
  cuber completions fish > ~/.config/fish/completions/cuber.fish")]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "cuber", &mut script);
    out!("{}", String::from_utf8(script)?);
    Ok(())
}
