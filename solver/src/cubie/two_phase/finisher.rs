//! The two-phase search as the end of a bigger cube's solution.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cube::{Cube, Size};

use super::TwoPhase;
use super::search::{Start, TwoPhaseSearch};
use crate::cubie::GODS_NUMBER;
use crate::cubie::model::Cubies;
use crate::methods::{Algorithm, Options, Run, too_long};
use crate::phased::multi_phase::{Ending, Finisher, Monitor};
use crate::store::Store;
use crate::{Observer, SolveError};

/// Reads its tables when the first cube needs them, which one scrambled by hand never does.
pub(crate) struct TwoPhaseFinisher {
    folder: PathBuf,
    options: Options,
    tables: OnceLock<TwoPhase>,
}

impl TwoPhaseFinisher {
    pub(crate) fn new(folder: &Path, portable: bool) -> TwoPhaseFinisher {
        let options = Options { portable, ..Options::default() };
        TwoPhaseFinisher { folder: folder.into(), options, tables: OnceLock::new() }
    }

    /// The size of the tables that it has read.
    pub(crate) fn bytes(&self) -> usize {
        self.tables.get().map_or(0, Algorithm::bytes)
    }

    fn tables(&self) -> Result<&TwoPhase, SolveError> {
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let tables = TwoPhase::new(&self.options, &mut Store::new(&self.folder, &mut ()), None)?;
        Ok(self.tables.get_or_init(|| tables))
    }
}

impl Finisher for TwoPhaseFinisher {
    fn finish(
        &self,
        cubes: &[(Cube, usize)],
        nodes: u64,
        monitor: &mut Monitor,
    ) -> Result<Ending, SolveError> {
        let tables = self.tables()?;
        let fewest = cubes.iter().map(|&(_, moves)| moves).min().unwrap_or(0);
        let start = |(cube, moves): &(Cube, usize)| Start {
            variants: tables.variants(Cubies::of(cube)),
            handicap: moves - fewest,
        };
        let starts: Vec<Start> = cubes.iter().map(start).collect();

        let mut spender = Spender { monitor, spent: 0 };
        let mut run = Run::new(Size::THREE, u64::MAX, &mut spender);
        let mut search = TwoPhaseSearch::new(tables, &starts, nodes, &mut run);
        search.search()?;
        let best = search.best.ok_or_else(|| too_long(GODS_NUMBER))?;
        run.tick()?;
        Ok(Ending {
            cube: best.start,
            moves: tables.restore(best.variant, &best.moves),
            orienting: best.first_phase,
            inverted: best.variant.inverted,
            has_pre_moves: best.has_pre_moves,
        })
    }
}

/// Adds the search's nodes to those of the whole solve, whose observer may stop it.
struct Spender<'a, 'm> {
    monitor: &'a mut Monitor<'m>,
    spent: u64,
}

impl Observer for Spender<'_, '_> {
    fn keep_going(&mut self, nodes: u64) -> bool {
        self.monitor.spend(nodes - std::mem::replace(&mut self.spent, nodes)).is_ok()
    }
}
