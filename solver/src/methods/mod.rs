//! Ways to solve a small cube that run on the laptop only, from brute force to optimal.
//!
//! A method is one [`Method`] value, declared beside its search and listed in [`ALL`].
//!
//! ```
//! use cube::{Cube, Size, format_moves, parse_moves};
//! use solver::methods::{self, Options};
//!
//! let cube = Cube::solved(Size::THREE).after(&parse_moves("R U2", Size::THREE)?);
//! let method = methods::find("brute-force")?;
//! let prepared = method.prepare(Size::THREE, "tables".as_ref(), &Options::default(), &mut |_| true)?;
//! let answer = prepared.solve(&cube, &mut |_| true)?;
//! assert_eq!(format_moves(&answer.solution.moves()), "U2 R'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brute_force;
mod cpu;
mod cubies;
mod error;
mod genetic;
mod greedy;
mod move_set;
mod optimal;
mod options;
mod patterns;
mod run;
#[cfg(test)]
mod tests;
mod thistlethwaite;
mod two_phase;

use std::path::Path;

use cube::{Cube, Size};

pub use error::MethodError;
pub use options::{Genetics, Options};
pub use patterns::store::Building;
pub use run::{Milestone, Progress};
pub use two_phase::TWO_PHASE;

use crate::Solution;
use patterns::store::{self, Store};
use run::{Run, Stop};

/// Every method, the most practical first.
pub const ALL: &[Method] = &[
    TWO_PHASE,
    optimal::OPTIMAL,
    thistlethwaite::THISTLETHWAITE,
    genetic::GENETIC,
    greedy::GREEDY,
    greedy::SANDWICH,
    greedy::ORIENTED,
    brute_force::BRUTE_FORCE,
];

/// The method of this name, in either case, with spaces or underscores for hyphens.
pub fn find(name: &str) -> Result<&'static Method, MethodError> {
    let wanted = name.trim().replace([' ', '_'], "-");
    let found = ALL.iter().find(|method| method.name.eq_ignore_ascii_case(&wanted));
    found.ok_or_else(|| MethodError::Unknown { name: name.to_owned() })
}

/// One way to solve a cube.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// What users call it.
    pub name: &'static str,
    /// How it works, in a line.
    pub summary: &'static str,
    /// The sizes of cube that it solves.
    pub sizes: &'static [usize],
    /// The names of the large tables that it keeps on disk.
    stored: fn(&Options) -> Vec<&'static str>,
    prepare: Prepare,
}

/// No 3x3x3 needs more moves.
const GODS_NUMBER: usize = 20;

type Prepare = fn(&Options, &mut Store) -> Result<Box<dyn Search>, MethodError>;

/// A method with its tables in memory.
trait Search: Send + Sync {
    /// Solves a legal, upright cube, handing each stage of the solution to `run`.
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), Stop>;

    /// How many nodes to try before giving up, unless the user says otherwise.
    fn budget(&self) -> u64 {
        u64::MAX
    }

    /// The size of its tables.
    fn bytes(&self) -> usize;
}

impl Method {
    /// Whether every large table that the method keeps in the folder `tables` has been built.
    pub fn is_ready(&self, tables: &Path, options: &Options) -> bool {
        (self.stored)(options).iter().all(|name| store::path(tables, name).is_file())
    }

    /// Loads the method's tables, first building any that are missing, on rayon's present pool.
    ///
    /// `watch` hears how a build goes, and cancels it by returning false.
    pub fn prepare(
        &self,
        size: Size,
        tables: &Path,
        options: &Options,
        watch: &mut dyn FnMut(Building) -> bool,
    ) -> Result<Prepared, MethodError> {
        self.accept(size)?;
        options.check()?;
        let search = (self.prepare)(options, &mut Store::new(tables, watch))?;
        let budget = options.budget.unwrap_or(search.budget());
        Ok(Prepared { method: *self, search, budget, max_moves: options.max_moves })
    }

    /// Refuses a size that the method does not solve.
    pub fn accept(&self, size: Size) -> Result<(), MethodError> {
        if self.sizes.contains(&size.get()) {
            Ok(())
        } else {
            Err(MethodError::WrongSize { method: self.name, size })
        }
    }
}

/// A method that is ready to solve any number of cubes, on any number of threads.
pub struct Prepared {
    method: Method,
    search: Box<dyn Search>,
    budget: u64,
    max_moves: Option<usize>,
}

/// A replayed solution, and the story of its search.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The moves, stage by stage.
    pub solution: Solution,
    /// What the search passed on its way, in order.
    pub milestones: Vec<Milestone>,
    /// The size of the method's tables and of the states that it stored.
    pub bytes: usize,
}

impl Prepared {
    /// Solves `cube`. `watch` is called often, and cancels the search by returning false.
    pub fn solve(
        &self,
        cube: &Cube,
        watch: &mut dyn FnMut(&Progress) -> bool,
    ) -> Result<Answer, MethodError> {
        self.method.accept(cube.size())?;
        cube.check()?;
        let method = self.method.name;
        let upright = cube.upright().ok_or(MethodError::WrongAnswer { method })?;

        let mut run = Run::new(cube.size(), self.budget, watch);
        let ending = self.search.solve(&upright, &mut run);
        let answer = run.finish(method, ending, self.max_moves, self.bytes())?;
        if cube.after(&answer.solution.moves()).is_solved() {
            Ok(answer)
        } else {
            Err(MethodError::WrongAnswer { method })
        }
    }

    /// The size of the method's tables.
    pub fn bytes(&self) -> usize {
        self.search.bytes()
    }
}
