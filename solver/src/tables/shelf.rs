//! The files in a folder of tables: their names, their titles, and reading them.

use std::path::PathBuf;
use std::sync::Arc;

use tables_text::{Blocks, Fault, Table, TableError, Writer};

use super::nearest;
use crate::Effort;
use crate::coordinate::{Listed, Mask, Pairing, Sight, Stepper};
use crate::engine::Engine;
use crate::gauge::{Gauge, mix};
use crate::phase::{Coordinate, Distances, Look, Phase, Rules, Shape};
use crate::score::Score;

/// Raise this when the generator writes other rows for the same declaration.
const GENERATOR: u32 = 1;

/// One file.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    /// The values of a listed coordinate, and its table of moves.
    Moves(&'static Phase, &'static str, &'static [Look]),
    Distances(&'static Phase, &'static Distances),
    /// The weights that guide a phase's beam.
    Score(&'static Phase),
    /// The cubes nearest to solved, each with its moves.
    Nearest(&'static nearest::Reach),
}

impl Item {
    /// The files that a phase reads.
    pub(crate) fn of(phase: &'static Phase, effort: Effort) -> impl Iterator<Item = Item> {
        let tables = move || {
            phase.tables_for(effort).filter(|table| !matches!(table.shape, Shape::Alike(_)))
        };
        let moves =
            tables().flat_map(Distances::coordinates).filter_map(
                move |coordinate| match *coordinate {
                    Coordinate::Listed(name, looks) => Some(Item::Moves(phase, name, looks)),
                    _ => None,
                },
            );
        moves
            .chain(tables().map(move |table| Item::Distances(phase, table)))
            .chain(phase.horizon.map(|_| Item::Score(phase)))
    }

    /// Its path within the folder.
    pub(crate) fn file(self) -> PathBuf {
        let (phase, name) = match self {
            Item::Moves(phase, name, _) => (phase, format!("{name}.moves")),
            Item::Distances(phase, table) => (phase, table.name.to_owned()),
            Item::Score(phase) => (phase, "score".to_owned()),
            Item::Nearest(reach) => return nearest::file(reach.size),
        };
        PathBuf::from(phase.size.to_string()).join(format!("{}.{name}.txt", phase.name))
    }

    /// The number of states that it must hold.
    pub(crate) fn states(self) -> Option<u64> {
        match self {
            Item::Distances(_, table) => Some(table.states),
            Item::Nearest(reach) => Some(reach.states),
            Item::Moves(..) | Item::Score(_) => None,
        }
    }

    /// The start of its title: a hash of its declaration, by which an outdated file is known.
    fn recipe(self) -> String {
        let declared = match self {
            Item::Moves(phase, _, looks) => format!("{} {} {looks:?}", phase.moves, phase.keeps),
            Item::Distances(phase, table) => {
                format!("{} {} {:?}", phase.moves, phase.keeps, table.shape)
            }
            Item::Score(phase) => {
                let tables: Vec<_> =
                    phase.tables.iter().map(|table| (table.shape, table.views)).collect();
                format!("{} {} {tables:?} {:?}", phase.moves, phase.keeps, phase.horizon)
            }
            Item::Nearest(reach) => reach.depth.to_string(),
        };
        format!(
            "recipe={:08x}",
            declared.bytes().fold(GENERATOR, |hash, byte| mix(&[hash, byte.into()]))
        )
    }
}

/// A folder of tables.
pub(crate) struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    pub(crate) fn new(folder: PathBuf) -> Shelf {
        Shelf { folder }
    }

    pub(crate) fn path(&self, item: Item) -> PathBuf {
        self.folder.join(item.file())
    }

    /// Starts a file. Its title tells how many states lie at each distance, if it has distances.
    pub(crate) fn create(&self, item: Item, counts: &[u64]) -> Result<Writer, TableError> {
        let by_depth: Vec<String> = counts.iter().map(u64::to_string).collect();
        let title = match item.states() {
            Some(_) => format!(
                "{} states={} by-depth={}",
                item.recipe(),
                counts.iter().sum::<u64>(),
                by_depth.join(",")
            ),
            None => item.recipe(),
        };
        Writer::create(&self.path(item), &title)
    }

    pub(crate) fn open(&self, item: Item) -> Result<Table, TableError> {
        let table = Table::open(&self.path(item))?;
        if table.title().starts_with(&item.recipe()) {
            Ok(table)
        } else {
            Err(Fault::Outdated.at(&self.path(item)))
        }
    }

    fn blocks(&self, item: Item) -> Result<Blocks, TableError> {
        self.open(item)?.read_blocks()
    }

    pub(crate) fn stepper(
        &self,
        phase: &'static Phase,
        rules: &Rules,
        coordinate: Coordinate,
    ) -> Result<Stepper, TableError> {
        Ok(match coordinate {
            Coordinate::Listed(name, looks) => {
                let mut blocks = self.blocks(Item::Moves(phase, name, looks))?;
                Stepper::Listed(Arc::new(Listed::read(
                    &mut blocks,
                    rules,
                    Sight::new(&rules.layout, looks),
                )?))
            }
            Coordinate::Mask(spot, set) => Stepper::Mask(Arc::new(Mask::new(rules, spot, set))),
            Coordinate::Pairing => Stepper::Pairing(Arc::new(Pairing::new(rules))),
        })
    }

    /// Reads all that a phase needs.
    pub(crate) fn engine(
        &self,
        phase: &'static Phase,
        effort: Effort,
    ) -> Result<Engine, TableError> {
        let mut engine = self.engine_without_score(phase, effort)?;
        if phase.horizon.is_some() {
            engine.score = Score::read(&mut self.blocks(Item::Score(phase))?, &engine)?;
        }
        Ok(engine)
    }

    pub(crate) fn engine_without_score(
        &self,
        phase: &'static Phase,
        effort: Effort,
    ) -> Result<Engine, TableError> {
        let mut engine = Engine::new(phase, Rules::new(phase));
        let mut loaded: Vec<(Coordinate, Stepper)> = Vec::new();
        for table in phase.tables_for(effort) {
            let mut steppers = Vec::new();
            for &coordinate in table.coordinates() {
                if loaded.iter().all(|(known, _)| *known != coordinate) {
                    loaded.push((coordinate, self.stepper(phase, &engine.rules, coordinate)?));
                }
                steppers.extend(
                    loaded
                        .iter()
                        .filter(|(known, _)| *known == coordinate)
                        .map(|(_, stepper)| stepper.clone()),
                );
            }
            let gauge = match table.shape {
                Shape::Alike(_) => Gauge::computed(&engine.rules, table.shape, steppers.clone()),
                shape => Gauge::read(
                    &mut self.blocks(Item::Distances(phase, table))?,
                    &engine.rules,
                    shape,
                    steppers.clone(),
                )?,
            };
            engine.add(table, &steppers, Arc::new(gauge));
        }
        Ok(engine)
    }
}
