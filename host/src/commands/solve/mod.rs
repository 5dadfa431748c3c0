//! `cuber solve`.

mod batch;
mod robots;
mod route;
mod steps;

use std::io::{self, BufReader};

use anyhow::{Context, Result, ensure};
use calibration::Colour;
use clap::builder::ArgPredicate;
use cube::{Cube, Size, format_moves};
use serde_json::{Value, json};
use solver::methods::{self, Answer, Method, Prepared};

use super::methods::Settings;
use crate::errors::Reader;
use crate::solving::solvers::Solvers;
use crate::solving::watcher::Watcher;
use crate::solving::words;
use crate::system::failure::Code;
use crate::system::{folders, input, interrupt};
use crate::terminal::arguments::{self, CubeArgs};

/// Print the moves that solve a cube
///
/// With - in place of facelets, each line of standard input is a cube and gets a line in answer,
/// in order. A bad line gets "error: cause", and the rest go on.
#[derive(clap::Args)]
#[command(group = arguments::cube_required(), after_help = "\
Examples:
  cuber solve DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD
  cuber solve --scramble \"Rw U2 F' [R, D]\" --size 4
  cuber solve --scramble \"R U F\" --to chequerboard
  cuber solve --scramble \"R U F D' L2\" --method optimal --json
  cuber solve --scramble \"R U F D' L2\" --method beginner --steps
  cuber solve - --max-moves 20 < cubes.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    cube: CubeArgs,

    /// End at these facelets, or at a pattern such as chequerboard, in place of the solved cube
    #[arg(long, value_name = "TARGET")]
    to: Option<String>,

    /// Print a line of JSON, with the phases, nodes and table lookups
    #[arg(long, default_value_if("plan", ArgPredicate::IsPresent, "true"))]
    json: bool,

    /// Print steps to follow by hand: how to hold the cube, each move in words, and pictures
    #[arg(long, conflicts_with_all = ["json", "plan"])]
    steps: bool,

    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// Solve by one of the algorithms that `cuber methods` lists
    #[arg(long, value_name = "NAME", value_parser = methods::find)]
    method: Option<&'static Method>,

    #[command(flatten)]
    robot: robots::RobotArgs,

    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn run(args: Args) -> Result<()> {
    if let Some(threads) = args.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global().map_err(
            |error| {
                let cause = format!("cannot start the threads: {error}");
                Code::OutOfMemory.error(cause, "close other programs or lower --threads")
            },
        )?;
    }
    let solvers = Solvers::new(folders::tables()?, args.settings.options(), Reader::Terminal);
    if args.cube.reads_standard_input() {
        args.solve_list(&solvers)
    } else {
        args.solve_one(&solvers)
    }
}

impl Args {
    fn solve_one(&self, solvers: &Solvers) -> Result<()> {
        let cube = self.cube.cube()?;
        let target = self.target(&cube)?;
        interrupt::defer()?;
        let method = self.robot.method(cube.size())?.or(self.method);
        let prepared = solvers.prepare(method, cube.size(), &mut Watcher::default())?;
        let colours = self.cube.colours(&cube, None);
        let line = self.answer(&prepared, &cube, colours, target, &mut Watcher::with_spinner())?;
        outln!("{line}");
        Ok(())
    }

    fn solve_list(&self, solvers: &Solvers) -> Result<()> {
        let solve = |line: Result<String>| {
            let line = line?;
            let cube = self.cube.listed_cube(&line)?;
            let (target, watcher) = (self.target(&cube)?, &mut Watcher::default());
            let method = self.robot.method(cube.size())?.or(self.method);
            let prepared = solvers.prepare(method, cube.size(), watcher)?;
            self.answer(&prepared, &cube, self.cube.colours(&cube, Some(&line)), target, watcher)
        };
        let (mut lines, mut refused) = (0u64, 0u64);
        let print = |answer: Result<String>| {
            lines += 1;
            refused += u64::from(answer.is_err());
            match answer.map_err(|error| Reader::Terminal.report(&error)) {
                Ok(line) => outln!("{line}"),
                Err(report) if self.json => outln!("{}", json!(report)),
                Err(report) => outln!("error: {report}"),
            }
        };
        let list = input::lines(BufReader::new(io::stdin()));
        batch::in_order(list, rayon::current_num_threads(), solve, print);
        ensure!(
            refused == 0,
            "refused {refused} of {lines}; each line that has \"error\" says why"
        );
        Ok(())
    }

    fn target(&self, cube: &Cube) -> Result<Option<Cube>> {
        let read = |text| self.cube.other_cube(text, cube.size());
        self.to.as_deref().map(read).transpose().context("--to")
    }

    /// The line that tells the way to `target`, or else to the solved cube.
    fn answer(
        &self,
        prepared: &Prepared,
        cube: &Cube,
        colours: [Colour; 6],
        target: Option<Cube>,
        watcher: &mut Watcher,
    ) -> Result<String> {
        watcher.expect(prepared.method(), &self.settings.options());
        let answer = match target {
            Some(target) => route::reach(prepared, cube, &target, watcher)?,
            None => prepared.solve_with(cube, watcher)?,
        };
        let moves = answer.solution.moves();
        ensure!(
            self.settings.options().max_moves.is_none_or(|limit| moves.len() <= limit),
            Code::NoSolution.error(
                format!("the solution found has {} moves", moves.len()),
                if cube.size() > Size::THREE {
                    "raise --max-moves, or search longer with --budget"
                } else {
                    "raise --max-moves, or leave it out"
                }
            )
        );
        let method = prepared.method().name;
        Ok(if self.json {
            let json = as_json(cube, colours, method, &answer);
            self.robot.with_plan(json, cube.size(), &moves)?.to_string()
        } else if self.steps {
            steps::sheet(cube, colours, &answer.solution.stages)
        } else {
            format_moves(&moves)
        })
    }
}

fn as_json(
    cube: &Cube,
    colours: [Colour; 6],
    method: &str,
    Answer { solution, milestones, .. }: &Answer,
) -> Value {
    let captions = words::captions(cube, &solution.stages, colours);
    let phases = solution.stages.iter().zip(captions).map(|(stage, caption)| {
        let moves = format_moves(&stage.moves);
        json!({ "name": stage.name, "caption": caption, "moves": moves, "nodes": stage.nodes })
    });
    let moves = solution.moves();
    json!({
        "size": cube.size().get(),
        "method": method,
        "moves": format_moves(&moves),
        "length": moves.len(),
        "phases": Value::from_iter(phases),
        "nodes": solution.nodes,
        "lookups": solution.lookups,
        "milestones": milestones,
    })
}
