//! A table's recipe: a hash of its declaration, by which an outdated file is known.
//!
//! The text that is hashed is part of the file format. Its words and punctuation must stay as they
//! are, whatever the types are called, or every user's tables become outdated.

use cube::Face;

use super::TableFile;
use crate::phased::model::{Orbit, Set};
use crate::phased::pruning::mix;
use crate::phased::spec::{Coordinate, Feature, Phase, Pruning, PruningKind};

/// Raise this when the generator writes other rows for the same declaration.
const GENERATOR: u32 = 1;

/// The start of a file's title.
pub(crate) fn recipe(file: TableFile) -> String {
    let of = |phase: &Phase, text: String| format!("{} {} {text}", phase.moves, phase.goal_moves);
    let text = match file {
        TableFile::Moves(phase, _, features) => of(phase, list(features, feature)),
        TableFile::Pruning(phase, table) => of(phase, kind(table)),
        TableFile::Score(phase) => {
            let views = |table: &Pruning| list(table.views, |view| faces(&view.faces()));
            let tables = list(phase.tables, |table| format!("({}, {})", kind(table), views(table)));
            of(phase, format!("{tables} Some({})", phase.horizon.unwrap_or(0)))
        }
        TableFile::Nearest(table) => table.depth.to_string(),
        TableFile::UndoScore(size) => format!("undo {}", size.get()),
    };
    format!("recipe={:08x}", text.bytes().fold(GENERATOR, |hash, byte| mix(&[hash, byte.into()])))
}

fn kind(table: &Pruning) -> String {
    let coordinates = list(table.coordinates, coordinate);
    match table.kind {
        PruningKind::Exact => format!("Exact({coordinates})"),
        PruningKind::Near { depth } => {
            let states = table.states;
            format!("Near {{ coordinates: {coordinates}, depth: {depth}, states: {states} }}")
        }
        PruningKind::Mismatches => format!("Alike({coordinates})"),
    }
}

fn coordinate(coordinate: &Coordinate) -> String {
    match *coordinate {
        Coordinate::Enumerated(name, features) => {
            format!("Listed(\"{name}\", {})", list(features, feature))
        }
        Coordinate::Mask(at, stickers) => format!("Mask{}", orbit_and_set(&(at, stickers))),
        Coordinate::Pairing => "Pairing".to_owned(),
    }
}

fn feature(feature: &Feature) -> String {
    match *feature {
        Feature::Mask(at, stickers) => format!("Marks{}", orbit_and_set(&(at, stickers))),
        Feature::Places { orbit: at, slots, pieces } => {
            let (at, slots, pieces) = (orbit(at), set(slots), set(pieces));
            format!("Places {{ spot: {at}, slots: {slots}, pieces: {pieces} }}")
        }
        Feature::Parity(parts) => format!("Parity({})", list(parts, orbit_and_set)),
        Feature::Partners { wings, edges, slots } => {
            let (wings, edges, slots) = (orbit(wings), orbit(edges), set(slots));
            format!("Partners {{ wings: {wings}, edges: {edges}, slots: {slots} }}")
        }
    }
}

fn set(slots: Set) -> String {
    match slots {
        Set::All => "All".to_owned(),
        Set::On(on) => format!("On({})", faces(on)),
        Set::Slice(face) => format!("Slice({})", face.letter()),
        Set::Oriented(face) => format!("Oriented({})", face.letter()),
        Set::Not(&other) => format!("Not({})", set(other)),
        Set::Both(&first, &second) => format!("Both({}, {})", set(first), set(second)),
    }
}

fn orbit_and_set(&(at, slots): &(Orbit, Set)) -> String {
    format!("({}, {})", orbit(at), set(slots))
}

fn orbit((row, column): Orbit) -> String {
    format!("({row}, {column})")
}

fn faces(faces: &[Face]) -> String {
    list(faces, |face| face.letter().to_string())
}

fn list<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(text).collect::<Vec<_>>().join(", "))
}
