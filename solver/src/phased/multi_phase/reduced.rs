//! Handing a big cube, once it is reduced to a 3x3x3, to a search with larger tables.

use cube::{Cube, Move, Place, Size, simplify};

use super::finish::{Found, stages};
use super::pool::Candidate;
use super::{Monitor, MultiPhase};
use crate::phased::phases::three::PERMUTE;
use crate::{SolveError, Stage};

/// A search for the 3x3x3 that can take the place of the last two phases.
pub(crate) trait Finisher {
    /// Solves one of `cubes`, each of which has had so many moves already, in the fewest moves
    /// in all that it can find with `nodes`.
    fn finish(
        &self,
        cubes: &[(Cube, usize)],
        nodes: u64,
        monitor: &mut Monitor,
    ) -> Result<Ending, SolveError>;
}

/// What a [`Finisher`] has found.
#[cfg_attr(not(feature = "laptop"), allow(dead_code, reason = "the brick has no finisher"))]
pub(crate) struct Ending {
    /// Which of the cubes it solves.
    pub(crate) cube: usize,
    pub(crate) moves: Vec<Move>,
    /// How many of them orient the pieces: the first, or the last if the cube was `inverted`.
    pub(crate) orienting: usize,
    pub(crate) inverted: bool,
    pub(crate) has_pre_moves: bool,
}

impl MultiPhase<'_, '_> {
    /// As [`MultiPhase::finish`], by another search.
    pub(super) fn finish_with(
        &mut self,
        finisher: &dyn Finisher,
        pool: &[Candidate],
    ) -> Result<Vec<Stage>, SolveError> {
        let reduced = |it: &Candidate| Some((as_three(&self.cube.after(&it.moves))?, it.length()));
        let cubes: Option<Vec<_>> = pool.iter().map(reduced).collect();
        let cubes = cubes.ok_or(SolveError::Astray { phase: PERMUTE.name })?;
        let (layout, fixed, began_at) = (self.layout, self.fixed, self.monitor.nodes());
        let Ending { cube, moves, orienting, inverted, has_pre_moves } =
            finisher.finish(&cubes, self.plan.finisher_nodes(), &mut self.monitor)?;

        let is_backwards = inverted && orienting > 0;
        let made_first = if is_backwards { moves.len() - orienting } else { orienting };
        let [half, candidate] = [&moves[..made_first], &moves].map(|moves| {
            let mut candidate = pool[cube].clone();
            candidate.append(layout, &simplify(moves, layout.size), fixed);
            candidate
        });
        let (halfway, cost) = (half.moves.len(), candidate.length() as u32);
        let open = self.open_stages(&candidate, candidate.moves.len());
        let found = Found { candidate, halfway, is_backwards, has_pre_moves, cost };
        Ok([open, stages(layout, &found, fixed, self.monitor.nodes() - began_at)].concat())
    }
}

/// The legal, upright 3x3x3 that a reduced cube's outer and middle rows show.
fn as_three(cube: &Cube) -> Option<Cube> {
    let scale = |line: usize| line * (cube.size().get() - 1) / 2;
    let sticker = |Place { face, row, column }| {
        cube.stickers()[Place { face, row: scale(row), column: scale(column) }.index(cube.size())]
    };
    let places = (0..Size::THREE.stickers()).map(|at| Place::of(Size::THREE, at));
    let three = Cube::from_stickers(places.map(sticker).collect())?.upright()?;
    three.check().is_ok().then_some(three)
}
