//! `./run bench`: prints the figures that the docs state.

mod builds;
mod class;
mod faults;
mod limits;
mod methods;
mod optimal;
mod paces;
mod planning;
mod report;
mod resolver;
mod runs;
mod scrambles;
mod setup;
mod solving;
mod spoilers;
mod start;
mod two_phase;
mod vision;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;

type Section = fn(&Options) -> Result<()>;

#[rustfmt::skip]
const SECTIONS: &[(&str, Section)] = &[
    ("brick", solving::on_the_brick),
    ("laptop", solving::on_the_laptop),
    ("budgets", solving::budgets),
    ("scrambles", scrambles::run),
    ("scramble-chart", scrambles::chart),
    ("giants", solving::giants),
    ("limits", limits::run),
    ("start", start::run),
    ("runs", runs::run),
    ("planning", planning::run),
    ("builds", builds::run),
    ("faults", faults::run),
    ("paces", paces::run),
    ("setup", setup::run),
    ("class", class::run),
    ("two-phase", two_phase::run),
    ("methods", methods::run),
    ("optimal", optimal::run),
    ("vcube", optimal::beside_vcube),
    ("vision", vision::run),
    ("resolver", resolver::run),
];

/// Prints the figures that the docs state
#[derive(Parser)]
#[command(bin_name = "./run bench")]
struct Options {
    /// One section, in place of all
    #[arg(value_parser = PossibleValuesParser::new(SECTIONS.iter().map(|section| section.0)))]
    section: Option<String>,

    /// Use the samples of the docs, which takes hours in place of minutes
    #[arg(long)]
    full: bool,

    /// Another program to measure beside ours
    #[arg(long = "peer", value_name = "NAME=PATH", value_parser = parse_peer)]
    peers: Vec<(String, PathBuf)>,
}

impl Options {
    /// The size of a sample: `full` with `--full`, else `quick`.
    fn sample<T>(&self, quick: T, full: T) -> T {
        if self.full { full } else { quick }
    }

    /// The program given as `--peer NAME=PATH`.
    fn peer(&self, name: &str) -> Option<&Path> {
        self.peers.iter().find(|peer| peer.0 == name).map(|peer| peer.1.as_path())
    }
}

fn parse_peer(text: &str) -> Result<(String, PathBuf), String> {
    let (name, path) = text.split_once('=').ok_or("write it as NAME=PATH")?;
    let path = Path::new(path).canonicalize().map_err(|error| format!("{path}: {error}"))?;
    Ok((name.to_owned(), path))
}

fn main() -> Result<()> {
    let options = Options::parse();
    for (name, run) in SECTIONS {
        if options.section.as_deref().is_none_or(|chosen| chosen == *name) {
            println!("\n## {name}");
            run(&options)?;
        }
    }
    Ok(())
}
