//! One colour for a sticker, in spite of logos, glints and wear.

use std::array::from_fn;

use calibration::Rgb;

use super::plane::{Pixels, View, at, contrast};

/// Samples are taken on a grid of this many a side.
const GRID: usize = 9;
/// How far they reach from the middle, in cells.
const REACH: f32 = 0.29;
/// Samples this close in contrast are the same paint.
const SAME_PAINT: u8 = 20;

/// The colour of the sticker that fills the unit square of `view`.
pub(super) fn colour(pixels: &Pixels, view: &View) -> Rgb {
    let line = |index: usize| (index as f32 / (GRID - 1) as f32 * 2.0 - 1.0) * REACH;
    let samples: [Rgb; GRID * GRID] =
        from_fn(|index| pixels.rgb(view.place(at(line(index % GRID), line(index / GRID)))));
    commonest(&samples)
}

/// The mean of the largest group of like samples. A logo's strokes and a glint's fringe are of
/// many shades, so the paint outnumbers each of them even where it is less than half.
fn commonest(samples: &[Rgb]) -> Rgb {
    let like = |rgb: Rgb| samples.iter().filter(move |&&other| contrast(rgb, other) <= SAME_PAINT);
    let typical = samples.iter().step_by(2).max_by_key(|&&rgb| like(rgb).count());
    mean(&like(typical.copied().unwrap_or_default()).copied().collect::<Vec<_>>())
}

fn mean(samples: &[Rgb]) -> Rgb {
    let count = samples.len().max(1);
    from_fn(|k| {
        ((samples.iter().map(|rgb| usize::from(rgb[k])).sum::<usize>() + count / 2) / count) as u8
    })
}
