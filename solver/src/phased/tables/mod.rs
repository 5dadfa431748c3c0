//! The files in a folder of tables: their names, their titles, and reading them.

pub(crate) mod nearest;
pub(super) mod recipe;

use std::path::PathBuf;

use cube::Size;
use tables_text::{Blocks, Fault, Table, TableError, Writer};

use self::recipe::recipe;
use super::coordinates::{EnumeratedMoves, KeyReader, MaskMoves, MoveTable, PairingMoves};
use super::engine::Engine;
use super::moves::PhaseMoves;
use super::pruning::PruningTable;
use super::score::Score;
use super::spec::{Budget, Coordinate, Feature, Phase, Pruning, PruningKind};
use crate::Effort;

/// One file.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TableFile {
    /// The values of an enumerated coordinate, and its move table.
    Moves(&'static Phase, &'static str, &'static [Feature]),
    Pruning(&'static Phase, &'static Pruning),
    /// The weights that guide a phase's beam.
    Score(&'static Phase),
    /// The cubes nearest to solved, each with its moves.
    Nearest(&'static nearest::NearestTable),
    /// The weights that guide the undoing of a short scramble on this size.
    UndoScore(Size),
}

impl TableFile {
    /// The files that a phase reads.
    pub(crate) fn of(phase: &'static Phase, effort: Effort) -> impl Iterator<Item = TableFile> {
        let stored = phase.tables_for(effort).filter(|table| table.kind != PruningKind::Mismatches);
        let tables: Vec<&Pruning> = stored.collect();
        let moves = move |coordinate: &Coordinate| match *coordinate {
            Coordinate::Enumerated(name, features) => Some(TableFile::Moves(phase, name, features)),
            _ => None,
        };
        let coordinates = tables.clone().into_iter().flat_map(|table| table.coordinates);
        let pruning = tables.into_iter().map(move |table| TableFile::Pruning(phase, table));
        let score = phase.horizon.map(|_| TableFile::Score(phase));
        coordinates.filter_map(moves).chain(pruning).chain(score)
    }

    /// Its path within the folder.
    pub(crate) fn file(self) -> PathBuf {
        let (phase, name) = match self {
            TableFile::Moves(phase, name, _) => (phase, format!("{name}.moves")),
            TableFile::Pruning(phase, table) => (phase, table.name.to_owned()),
            TableFile::Score(phase) => (phase, "score".to_owned()),
            TableFile::Nearest(table) => return nearest::file(table.size),
            TableFile::UndoScore(size) => {
                return [&size.to_string(), "undo.score.txt"].iter().collect();
            }
        };
        PathBuf::from(phase.size.to_string()).join(format!("{}.{name}.txt", phase.name))
    }

    /// The number of states that it must hold.
    pub(crate) fn states(self) -> Option<u64> {
        match self {
            TableFile::Pruning(_, table) => Some(table.states),
            TableFile::Nearest(table) => Some(table.states),
            TableFile::Moves(..) | TableFile::Score(_) | TableFile::UndoScore(_) => None,
        }
    }
}

/// A folder of tables.
pub(crate) struct TableStore {
    folder: PathBuf,
}

impl TableStore {
    pub(crate) fn new(folder: PathBuf) -> TableStore {
        TableStore { folder }
    }

    pub(crate) fn path(&self, file: TableFile) -> PathBuf {
        self.folder.join(file.file())
    }

    /// Starts a file. Its title tells how many states lie at each distance, if it has distances.
    pub(crate) fn create(&self, file: TableFile, counts: &[u64]) -> Result<Writer, TableError> {
        let mut title = recipe(file);
        if file.states().is_some() {
            let by_depth = counts.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
            title += &format!(" states={} by-depth={by_depth}", counts.iter().sum::<u64>());
        }
        Writer::create(&self.path(file), &title)
    }

    pub(crate) fn open(&self, file: TableFile) -> Result<Table, TableError> {
        let table = Table::open(&self.path(file))?;
        if table.title().starts_with(&recipe(file)) {
            Ok(table)
        } else {
            Err(Fault::Outdated.at(&self.path(file)))
        }
    }

    pub(crate) fn blocks(&self, file: TableFile) -> Result<Blocks, TableError> {
        self.open(file)?.read_blocks()
    }

    pub(crate) fn move_table(
        &self,
        phase: &'static Phase,
        moves: &PhaseMoves,
        coordinate: Coordinate,
    ) -> Result<MoveTable, TableError> {
        Ok(match coordinate {
            Coordinate::Enumerated(name, features) => {
                let mut blocks = self.blocks(TableFile::Moves(phase, name, features))?;
                let reader = KeyReader::new(&moves.layout, features);
                MoveTable::Enumerated(EnumeratedMoves::read(&mut blocks, moves, reader)?.into())
            }
            Coordinate::Mask(at, set) => MoveTable::Mask(MaskMoves::new(moves, at, set).into()),
            Coordinate::Pairing => MoveTable::Pairing(PairingMoves::new(moves).into()),
        })
    }

    /// Reads all that a phase needs.
    pub(crate) fn engine(
        &self,
        phase: &'static Phase,
        effort: Effort,
    ) -> Result<Engine, TableError> {
        let mut engine = self.engine_without_score(phase, effort)?;
        if effort.pick(phase.brick, phase.laptop).is_some_and(Budget::is_beam) {
            engine.score = match phase.horizon {
                Some(_) => Score::read(&mut self.blocks(TableFile::Score(phase))?, &engine)?,
                None => Score::unfitted(&engine),
            };
        }
        Ok(engine)
    }

    pub(crate) fn engine_without_score(
        &self,
        phase: &'static Phase,
        effort: Effort,
    ) -> Result<Engine, TableError> {
        let mut engine = Engine::new(phase, effort);
        for spec in phase.tables_for(effort) {
            let load = |&wanted: &Coordinate| {
                let known = engine.coordinates.iter().find(|known| known.coordinate == wanted);
                let shared = known.map(|known| Ok(known.move_table.clone()));
                shared.unwrap_or_else(|| self.move_table(phase, &engine.moves, wanted))
            };
            let move_tables = spec.coordinates.iter().map(load).collect::<Result<_, _>>()?;
            let is_stored = spec.kind != PruningKind::Mismatches;
            let blocks =
                is_stored.then(|| self.blocks(TableFile::Pruning(phase, spec))).transpose()?;
            let table = PruningTable::read(blocks, &engine.moves, spec, move_tables)?;
            engine.add(spec, table.into());
        }
        Ok(engine)
    }
}
