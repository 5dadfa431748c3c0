//! Generating the files.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::shelf::{Item, Shelf};
use super::{Progress, nearest};
use crate::coordinate::{Listed, Sight};
use crate::gauge::Gauge;
use crate::phase::Rules;
use crate::score::Score;
use crate::{Effort, SolveError};

/// Builds those of `items` that are not whole and current. Each is put in place by a rename, so
/// an interrupted build loses only the files that it was working on.
pub(crate) fn build(
    shelf: &Shelf,
    items: &[Item],
    progress: &(dyn Fn(Progress) -> bool + Sync),
) -> Result<(), SolveError> {
    let is_stale = |&item: &Item| shelf.open(item).and_then(|mut table| table.verify()).is_err();
    let mut stale: Vec<Item> = items.par_iter().copied().filter(is_stale).collect();
    // The largest first, so that no core is left alone with one at the end.
    stale.sort_by_key(|&item| (round(item), Reverse(item.states())));
    let done = AtomicUsize::new(0);
    let report = |done: usize, file: &Path| {
        if progress(Progress { done, total: stale.len(), file }) {
            Ok(())
        } else {
            Err(SolveError::Cancelled)
        }
    };
    stale.chunk_by(|&a, &b| round(a) == round(b)).try_for_each(|items| {
        items.iter().par_bridge().try_for_each(|&item| {
            report(done.load(Ordering::Relaxed), &item.file())?;
            generate(shelf, item)?;
            report(done.fetch_add(1, Ordering::Relaxed) + 1, &item.file())
        })
    })
}

/// A file is made from those of earlier rounds.
fn round(item: Item) -> u8 {
    match item {
        Item::Moves(..) | Item::Nearest(_) => 0,
        Item::Distances(..) => 1,
        Item::Score(_) => 2,
    }
}

fn generate(shelf: &Shelf, item: Item) -> Result<(), SolveError> {
    let miscounted =
        |found, expected| SolveError::Miscounted { path: shelf.path(item), found, expected };
    let create = |counts: &[u64]| match (counts.iter().sum(), item.states()) {
        (found, Some(expected)) if found != expected => Err(miscounted(found, expected)),
        _ => Ok(shelf.create(item, counts)?),
    };
    let writer = match item {
        Item::Moves(phase, _, looks) => {
            let rules = Rules::new(phase);
            let listed = Listed::generate(&rules, Sight::new(&rules.layout, looks));
            let listed = listed.ok_or_else(|| miscounted(1 << u16::BITS, u16::MAX.into()))?;
            let mut writer = create(&[])?;
            listed.write(&mut writer).map(|()| writer)
        }
        Item::Distances(phase, table) => {
            let rules = Rules::new(phase);
            let steppers = table
                .coordinates()
                .iter()
                .map(|&coordinate| shelf.stepper(phase, &rules, coordinate));
            let (gauge, counts) =
                Gauge::generate(&rules, table.shape, steppers.collect::<Result<_, _>>()?);
            let mut writer = create(&counts)?;
            gauge.write(&mut writer).map(|()| writer)
        }
        Item::Score(phase) => {
            let score = Score::fit(
                &shelf.engine_without_score(phase, Effort::Brick)?,
                phase.horizon.unwrap_or(0),
            );
            let mut writer = create(&[])?;
            score.write(&mut writer).map(|()| writer)
        }
        Item::Nearest(reach) => {
            let (rows, counts) = nearest::generate(reach);
            let mut writer = create(&counts)?;
            rows.iter().try_for_each(|(key, moves)| writer.row(key, moves)).map(|()| writer)
        }
    };
    Ok(writer?.finish()?)
}
