//! Making a pattern, or any other cube, with a search that can only solve.

use std::sync::Arc;

use calibration::{Colour, Rgb};
use cube::{Cube, Face, Pattern, Route, Size, Symmetry};
use solver::{Observer, Solution, Stage};

use super::Search;
use crate::event::Trouble;
use crate::halt::{Attempt, Halt};

/// The colours of U R F D L B in a job's facelets.
const WESTERN: [Colour; 6] =
    [Colour::White, Colour::Red, Colour::Green, Colour::Yellow, Colour::Orange, Colour::Blue];

/// The cube to solve, and the search to solve it with, whose moves make `cube` what `name` says.
pub(super) fn problem(
    name: &str,
    cube: &Cube,
    colours: &[Rgb],
    search: &Arc<dyn Search>,
) -> Attempt<(Cube, Arc<dyn Search>)> {
    let size = cube.size();
    let target = match name.parse::<Cube>() {
        Ok(target) => in_labels_of(cube, colours, &target),
        Err(_) => (name.parse().and_then(|pattern: Pattern| pattern.cube(size)))
            .map_err(|_| Halt::NoSuchPattern(name.to_owned(), size))?,
    };
    if let Some(problem) = cube.relative_to(&target) {
        return Ok((problem, search.clone()));
    }
    let route = Route::new(cube, &target)
        .ok_or_else(|| Halt::NoSuchPattern(format!("a {} pattern", target.size()), size))?;
    Ok((route.outward.clone(), Arc::new(AlongRoute(route, search.clone()))))
}

/// A scan's labels follow how the cube lay, so this finds which of them is white and which green.
/// A sum of products ranks the 24 answers alike in any brightness of light.
fn in_labels_of(cube: &Cube, colours: &[Rgb], target: &Cube) -> Cube {
    let mut sums = [[0_u32; 3]; 6];
    for (label, rgb) in cube.stickers().iter().zip(colours) {
        (0..3).for_each(|channel| sums[label.index()][channel] += u32::from(rgb[channel]));
    }
    let likeness = |naming: &Symmetry| -> u32 {
        let channels = |face: Face| {
            sums[naming.face(face).index()].into_iter().zip(WESTERN[face.index()].rgb())
        };
        Face::ALL.into_iter().flat_map(channels).map(|(sum, ideal)| sum * u32::from(ideal)).sum()
    };
    let naming = Symmetry::rotations().max_by_key(likeness).unwrap_or(Symmetry::IDENTITY);
    target.relabelled(|label| naming.face(label))
}

/// For a large cube with mixed centres, which a search cannot aim at: the target is solved too,
/// and that solution undone. No move is known until both searches are over.
struct AlongRoute(Route, Arc<dyn Search>);

impl Search for AlongRoute {
    fn check(&self, size: Size) -> Result<(), Trouble> {
        self.1.check(size)
    }

    fn solve(&self, outward: &Cube, observer: &mut dyn Observer) -> Result<Solution, Trouble> {
        let AlongRoute(route, search) = self;
        let first = search.solve(outward, &mut Uncommitted(observer, 0))?;
        let second = search.solve(&route.homeward, &mut Uncommitted(observer, first.nodes))?;
        let moves = route.join(&first.moves(), &second.moves());
        let moves = moves.ok_or_else(|| Halt::SearchDied.trouble())?;
        let (nodes, stickers) =
            (first.nodes + second.nodes, (0..outward.stickers().len()).collect());
        let stage = Stage { name: "pattern", caption: "Make the pattern", moves, nodes, stickers };
        observer.committed(&stage);
        Ok(Solution { stages: vec![stage], nodes, lookups: first.lookups + second.lookups })
    }
}

/// Passes on only the count of nodes, added to those of an earlier search.
struct Uncommitted<'a>(&'a mut dyn Observer, u64);

impl Observer for Uncommitted<'_> {
    fn keep_going(&mut self, nodes: u64) -> bool {
        self.0.keep_going(self.1 + nodes)
    }
}
