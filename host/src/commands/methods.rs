//! `cuber methods`, and the flags of every command that runs a method.

use anyhow::Result;
use console::style;
use solver::methods::{self, Genetics, Method, Options};

/// List the ways to solve a cube, with a line on each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cuber methods
  cuber solve --method genetic --scramble \"R U F2 D' L B\"")]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    let width = methods::ALL.iter().map(|method| method.name.len()).max().unwrap_or_default();
    for Method { name, summary, .. } in methods::ALL {
        outln!("{:width$}  {summary}", style(name).bold());
    }
    Ok(())
}

// A doc comment here would become the help of the commands that flatten it.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Settings of the methods")]
pub(crate) struct Settings {
    /// Accept no longer solution; two-phase stops at the first that is this short
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,

    /// How many nodes a search may visit; two-phase and phases spend them on a shorter solution
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,

    /// optimal: the megabytes that it may use, which pick its table
    #[arg(long, value_name = "MB", default_value_t = Options::default().memory_mb)]
    memory: usize,

    /// greedy, sandwich, oriented: how many moves to look ahead [default: 8; oriented: 10]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,

    /// genetic: the cubes in each generation
    #[arg(long, value_name = "N", default_value_t = Genetics::default().population)]
    population: usize,

    /// genetic: how many of the fittest survive and breed
    #[arg(long, value_name = "N", default_value_t = Genetics::default().elite)]
    elite: usize,

    /// genetic: the generations that a population gets
    #[arg(long, value_name = "N", default_value_t = Genetics::default().generations)]
    generations: usize,

    /// genetic: how many populations to try
    #[arg(long, value_name = "N", default_value_t = Genetics::default().restarts)]
    restarts: usize,

    /// Do without vector instructions; the answers are the same
    #[arg(long, hide_short_help = true)]
    portable: bool,
}

impl Settings {
    pub(crate) fn options(&self) -> Options {
        let &Settings { population, elite, generations, restarts, .. } = self;
        Options {
            max_moves: self.max_moves,
            budget: self.budget,
            memory_mb: self.memory,
            depth: self.depth,
            seed: self.seed,
            genetics: Genetics { population, elite, generations, restarts },
            portable: self.portable,
        }
    }
}
