//! Undoes a scramble of some tens of turns, in about as many moves.
//!
//! Such a cube still has runs of matching neighbours, and the turn that was made last is the one
//! that mends most of them. A beam follows that lead, which a random state does not give.

mod beam;
mod cuts;
mod fit;
mod score;

use cube::{Cube, Face, Move, simplify};

use self::beam::{Beam, Turns};
use self::cuts::{Cut, Matches};
pub(crate) use self::fit::fit;
use self::score::UndoScore;
pub(crate) use self::score::fitted_size;
use super::multi_phase::Monitor;
use super::tables::nearest::Nearest;
use super::tables::{TableFile, TableStore};
use crate::{Effort, SolveError, Stage};

/// One try. A wider one costs more, so it asks for a cube that is more surely not random.
struct Pass {
    width: u16,
    /// See [`Matches::surprise`].
    min_surprise: i32,
    has_slices: bool,
}

const fn pass(width: u16, min_surprise: i32) -> Pass {
    Pass { width, min_surprise, has_slices: false }
}

const fn with_slices(width: u16, min_surprise: i32) -> Pass {
    Pass { width, min_surprise, has_slices: true }
}

const BRICK: &[Pass] = &[pass(30, 20), pass(300, 25), with_slices(1200, 35)];
const LAPTOP: &[Pass] = &[
    // It costs a millisecond, and finds some cubes that only look random.
    with_slices(30, i32::MIN),
    pass(100, 10),
    pass(1000, 15),
    with_slices(1500, 22),
    pass(8000, 22),
    pass(40_000, 28),
];
/// Above the sizes that have weights of their own, the beam narrows as the stickers grow, to this.
const MIN_WIDTH: u16 = 10;
/// A beam has lost its way when its best score has not fallen for so many moves.
const PATIENCE: usize = 4;
/// It has also lost it after so many moves for each layer. What it has mended by then saves the
/// other phases fewer moves than it took, so they start from the cube as it was given.
const MAX_MOVES_A_LAYER: usize = 6;

/// A whole solution, if the cube looks shallow and a beam finds the way back.
pub(crate) fn undo(
    store: &TableStore,
    cube: &Cube,
    effort: Effort,
    nearest: Option<Nearest>,
    monitor: &mut Monitor,
) -> Result<Option<Stage>, SolveError> {
    let size = cube.size();
    let Some(fitted) = fitted_size(size) else { return Ok(None) };
    let (cuts, passes) = (Cut::all(size), effort.pick(BRICK, LAPTOP));
    let surprise = Matches::count(&cuts, cube).surprise();
    let passes = &passes[..passes.partition_point(|pass| pass.min_surprise <= surprise)];
    let file = TableFile::UndoScore(fitted);
    if passes.is_empty() || !store.path(file).exists() {
        return Ok(None);
    }
    let score = UndoScore::read(&mut store.blocks(file)?, size)?;
    let mut search = UndoSearch { cube, turns: &Turns::new(size, cuts), score, nearest };
    for pass in passes {
        let narrowed = usize::from(pass.width) * fitted.stickers() / size.stickers();
        let width = (narrowed as u16).max(MIN_WIDTH);
        if let Some(moves) = search.run(width, pass.has_slices, monitor)? {
            let caption = "Undo the scramble, by mending the rows of stickers that it broke";
            return Ok(Some(monitor.whole_cube_stage("undo", caption, simplify(&moves, size))));
        }
    }
    Ok(None)
}

struct UndoSearch<'a> {
    cube: &'a Cube,
    turns: &'a Turns,
    score: UndoScore,
    nearest: Option<Nearest>,
}

impl UndoSearch<'_> {
    fn run(
        &mut self,
        width: u16,
        has_slices: bool,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let beam = Beam::new(self.turns, self.cube.stickers());
        let mut beam = if has_slices { beam.with_slices() } else { beam };
        let (mut lowest, mut reached_at) = (0, 0);
        let max_depth = MAX_MOVES_A_LAYER * self.cube.size().get();
        while beam.depth() < max_depth.min(reached_at + PATIENCE) {
            beam.advance(&self.score, width, |nodes| monitor.spend(nodes))?;
            if let Some(solution) = self.finish(&beam, monitor)? {
                return Ok(Some(solution));
            }
            if let Some((_, score)) = beam.states().next().filter(|&(_, score)| score < lowest) {
                (lowest, reached_at) = (score, beam.depth());
            }
        }
        Ok(None)
    }

    /// A whole solution, if the beam holds the solved cube or its best is in `nearest.txt`.
    fn finish(
        &mut self,
        beam: &Beam,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let size = self.cube.size();
        let is_plain = |face: &[Face]| face.iter().all(|&label| label == face[0]);
        let is_solved =
            |(stickers, _): (&[Face], i32)| stickers.chunks(size.per_face()).all(is_plain);
        if let Some(rank) = beam.states().position(is_solved) {
            return Ok(Some(beam.path(rank)));
        }
        let best = beam.states().next().and_then(|(best, _)| Cube::from_stickers(best.to_vec()));
        let Some((nearest, best)) = self.nearest.as_mut().zip(best) else { return Ok(None) };
        if Matches::count(&self.turns.cuts, &best).min_turns(size) > nearest.depth {
            return Ok(None);
        }
        Ok(nearest.look_up(&best, monitor)?.map(|rest| [beam.path(0), rest].concat()))
    }
}
