//! Every way to solve a cube behind one interface, from brute force to optimal.
//!
//! A method is one [`Method`] value, declared beside its search and listed in [`ALL`].
//!
//! ```
//! use cube::{Cube, Size, format_moves, parse_moves};
//! use solver::methods::{self, Options};
//!
//! let cube = Cube::solved(Size::THREE).after(&parse_moves("R U2", Size::THREE)?);
//! let method = methods::find("brute-force")?;
//! let prepared = method.prepare_with(Size::THREE, "tables".as_ref(), &Options::default(), &mut ())?;
//! let answer = prepared.solve_with(&cube, &mut ())?;
//! assert_eq!(format_moves(&answer.solution.moves()), "U2 R'");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closures;
mod error;
mod milestone;
mod options;
mod phased;
mod run;
#[cfg(test)]
pub(crate) mod tests;

use std::path::Path;

use cube::{Cube, Size};
use tables_text::{Fault, TableError};

pub use crate::cubie::two_phase::{TWO_PHASE, two_phase_without};
pub use closures::{Building, Progress};
pub use error::MethodError;
pub use milestone::Milestone;
pub use options::{Genetics, Options};
pub use phased::{MIN_PHASES_BUDGET, PHASES, ROBOT};
pub(crate) use run::{Run, stuck, too_long};

use crate::cubie::optimal;
use crate::store::{self, Store, Table, text};
use crate::teaching::{beginner, brute_force, genetic, greedy, thistlethwaite};
use crate::{Effort, Observer, Solution, SolveError};

/// Every method: those for small cubes, the most practical first, then those for any size.
pub const ALL: &[Method] = &[
    TWO_PHASE,
    optimal::OPTIMAL,
    thistlethwaite::THISTLETHWAITE,
    genetic::GENETIC,
    greedy::GREEDY,
    greedy::SANDWICH,
    greedy::ORIENTED,
    brute_force::BRUTE_FORCE,
    beginner::BEGINNER,
    ROBOT,
    PHASES,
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
    /// The tables that it keeps on disk.
    pub(crate) tables: fn(Size, &Options) -> Vec<Table>,
    /// Reads those, and makes any others.
    pub(crate) load: Load,
}

type Load = fn(&Options, &mut Store) -> Result<Box<dyn Algorithm>, SolveError>;

/// A method with its tables in memory.
pub(crate) trait Algorithm: Send + Sync {
    /// Solves a legal, upright cube, handing each stage of the solution to `run`.
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), SolveError>;

    /// How many nodes to try before giving up, unless the user says otherwise.
    fn budget(&self) -> u64 {
        u64::MAX
    }

    /// Whether it has sized its searches to the user's budget, which is then no limit.
    fn shares_out_budget(&self) -> bool {
        false
    }

    /// The size of its tables, but for those that are text files.
    fn bytes(&self) -> usize {
        0
    }
}

impl Method {
    /// Whether every binary table that the method keeps in the folder `tables` has been built.
    pub fn is_ready(&self, tables: &Path, options: &Options) -> bool {
        let is_built = |table: &Table| table.is_text() || tables.join(table.file()).is_file();
        (self.tables)(Size::THREE, options).iter().all(is_built)
    }

    /// Loads the method's tables, first building any that are missing, on rayon's present pool.
    /// A spoilt table starts no build: it is reported when it is read.
    pub fn prepare_with(
        &self,
        size: Size,
        folder: &Path,
        options: &Options,
        observer: &mut dyn Observer,
    ) -> Result<Prepared, MethodError> {
        self.accept(size)?;
        options.check()?;
        let (tables, mut store) = ((self.tables)(size, options), Store::new(folder, observer));
        let checked = tables.iter().try_for_each(|table| table.check(folder));
        if let Err(TableError { fault: Fault::Missing, .. }) = checked {
            store.build(&tables)?;
        }
        let algorithm = (self.load)(options, &mut store)?;
        let texts = tables.iter().filter(|table| table.is_text());
        let files = texts.filter_map(|table| folder.join(table.file()).metadata().ok());
        let bytes = algorithm.bytes() + files.map(|file| file.len() as usize).sum::<usize>();
        let limit = options.budget.filter(|_| !algorithm.shares_out_budget());
        let budget = limit.unwrap_or(algorithm.budget());
        Ok(Prepared { method: *self, algorithm, bytes, budget, max_moves: options.max_moves })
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

/// The phases' tables for this size and effort. For the laptop and a size from 3 up, also those
/// of the `wanted` methods, and those that any method has left in the folder.
pub(crate) fn tables_in(
    folder: &Path,
    size: Size,
    effort: Effort,
    wanted: &[Method],
) -> Vec<Table> {
    let mut all = text::for_size(size, effort);
    if effort == Effort::Brick || size < Size::THREE {
        return all;
    }
    all.extend(wanted.iter().flat_map(|method| (method.tables)(Size::THREE, &Options::default())));
    let exists = |table: &Table| folder.join(table.file()).exists();
    for memory_mb in optimal::memory_choices() {
        let options = Options { memory_mb, ..Options::default() };
        for tables in ALL.iter().map(|method| (method.tables)(Size::THREE, &options)) {
            // A text table is made from others of its method, so these count all or none.
            let is_begun = tables.iter().any(exists);
            all.extend(tables.iter().filter(|one| exists(one) || (is_begun && one.is_text())));
        }
    }
    store::distinct(all)
}

/// A method that is ready to solve any number of cubes, on any number of threads.
pub struct Prepared {
    method: Method,
    algorithm: Box<dyn Algorithm>,
    bytes: usize,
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
    /// Solves `cube`, and replays the moves. The observer is handed every stage in order.
    pub fn solve_with(
        &self,
        cube: &Cube,
        observer: &mut dyn Observer,
    ) -> Result<Answer, MethodError> {
        self.method.accept(cube.size())?;
        cube.check()?;
        let method = self.method.name;
        let upright = cube.upright().ok_or(MethodError::WrongAnswer { method })?;

        let mut run = Run::new(cube.size(), self.budget, observer);
        let ending = self.algorithm.solve(&upright, &mut run);
        let committed = run.committed;
        let answer = run.finish(method, ending, self.max_moves, self.bytes())?;
        if cube.after(&answer.solution.moves()).is_solved() {
            answer.solution.stages[committed..].iter().for_each(|stage| observer.committed(stage));
            Ok(answer)
        } else {
            Err(MethodError::WrongAnswer { method })
        }
    }

    /// The method that was prepared.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// The size of the method's tables.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
