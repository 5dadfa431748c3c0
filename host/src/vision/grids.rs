//! Places where a face may be, and how well the picture bears each out.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use cube::Size;

use super::cells::Patch;
use super::lattice::{Cell, Lattice, lattices};
use super::plane::{Homography, Pixels, Quad, area, at, length};
use super::squares::Square;

const SIZES: RangeInclusive<usize> = 2..=7;
/// The share of a cell's score that comes from a contour found there.
const CONTOUR_SCORE: f32 = 0.3;
/// What the outline of the whole face counts for, beside a square in the cell itself.
const OUTLINE_WEIGHT: f32 = 0.7;
/// A cell that scores more than this speaks for its grid, and one that scores less against it.
const NEUTRAL_SCORE: f32 = 0.45;
/// A cell beyond the frame speaks against its grid only a little.
const UNSEEN_SCORE: f32 = 0.35;
/// How many of the largest squares are tried as the outline of a whole face.
const MAX_OUTLINES: usize = 6;
/// In a cell of fewer pixels than this, blur makes anything look flat.
const MIN_CELL_PIXELS: f32 = 100.0;
/// A window on a lattice needs a square in one of this many cells.
const CELLS_PER_SQUARE: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) corners: Quad,
    /// The mean over its cells, from 0 to 1, of how surely each is a sticker.
    pub(super) score: f32,
}

impl Grid {
    /// Grows with every cell that looks like a sticker, so a whole face beats any part of it.
    pub(super) fn support(&self) -> f32 {
        (self.score - NEUTRAL_SCORE) * self.size.per_face() as f32
    }

    /// Whether this is `inner` with one more row and column, which score under `share` of its cells.
    pub(super) fn pads(&self, inner: &Grid, share: f32) -> bool {
        if self.size.get() != inner.size.get() + 1 {
            return false;
        }
        let [cells, inner_cells] = [self, inner].map(|grid| grid.size.per_face() as f32);
        let rim = (self.score * cells - inner.score * inner_cells) / (cells - inner_cells);
        rim < share * inner.score
    }

    /// Whether this lies inside one cell of `outer`, as a logo does.
    pub(super) fn is_in_a_cell_of(&self, outer: &Grid) -> bool {
        if area(self.corners) * 2.0 >= area(outer.corners) {
            return false;
        }
        let (view, n) = (Homography::of(outer.corners), outer.size.get());
        // Counted in cells, from the top left corner.
        let corners = self.corners.map(|corner| (view.locate(corner) + at(0.5, 0.5)) * n as f32);
        let share_a_line = |places: [f32; 4]| {
            (0..n).any(|line| places.iter().all(|place| (place - line as f32 - 0.5).abs() < 0.6))
        };
        share_a_line(corners.map(|it| it.x)) && share_a_line(corners.map(|it| it.y))
    }
}

/// The grids that some squares suggest, as stickers or as whole faces.
pub(super) fn propose(
    squares: &[Square],
    stickers: &[Square],
    pixels: &Pixels,
) -> opencv::Result<Vec<Grid>> {
    let mut grids = Vec::new();
    for lattice in lattices(stickers)? {
        grids.extend(grids_on(&lattice, pixels));
    }
    let mut outlines = squares.to_vec();
    outlines.sort_by(|a, b| b.side.total_cmp(&a.side));
    for outline in outlines.iter().take(MAX_OUTLINES) {
        grids.extend(sizes().map(|size| grid_in(outline, size, stickers, pixels)));
    }
    grids.retain(|grid| area(grid.corners) >= MIN_CELL_PIXELS * grid.size.per_face() as f32);
    Ok(grids)
}

fn sizes() -> impl Iterator<Item = Size> {
    SIZES.filter_map(|n| Size::new(n).ok())
}

/// A square block of a lattice's cells.
#[derive(Clone, Copy)]
struct Window {
    size: Size,
    top_left: Cell,
}

impl Window {
    fn cells(self) -> impl Iterator<Item = Cell> {
        let (n, (left, top)) = (self.size.get() as i32, self.top_left);
        (top..top + n).flat_map(move |row| (left..left + n).map(move |column| (column, row)))
    }

    fn squares(self, lattice: &Lattice) -> usize {
        let (n, (left, top)) = (self.size.get() as i32, self.top_left);
        let inside =
            |cell: &&Cell| (left..left + n).contains(&cell.0) && (top..top + n).contains(&cell.1);
        lattice.members.keys().filter(inside).count()
    }

    fn corners(self, lattice: &Lattice) -> Quad {
        let (n, (left, top)) = (self.size.get() as f32, self.top_left);
        lattice.view.zoomed(at(left as f32, top as f32) + at(0.5, 0.5) * (n - 1.0), n).corners()
    }
}

/// Every window that holds a fair share of the lattice's squares.
fn windows(lattice: &Lattice) -> Vec<Window> {
    let mut windows = Vec::new();
    for size in sizes().filter(|size| CELLS_PER_SQUARE * lattice.members.len() >= size.per_face()) {
        let starts = |line: fn(&Cell) -> i32| {
            let lines = || lattice.members.keys().map(line);
            lines().fold(0, i32::min) + 1 - size.get() as i32..=lines().fold(0, i32::max)
        };
        for left in starts(|cell| cell.0) {
            windows.extend(starts(|cell| cell.1).map(|top| Window { size, top_left: (left, top) }));
        }
    }
    windows.retain(|window| CELLS_PER_SQUARE * window.squares(lattice) >= window.size.per_face());
    windows
}

fn grids_on(lattice: &Lattice, pixels: &Pixels) -> Vec<Grid> {
    let mut known: HashMap<Cell, f32> = HashMap::new();
    let mut score_of = |cell: Cell| {
        *known.entry(cell).or_insert_with(|| {
            let view = lattice.view.zoomed(at(cell.0 as f32, cell.1 as f32), 1.0);
            score(Patch::of(pixels, view), lattice.members.contains_key(&cell), false)
        })
    };
    let windows = windows(lattice);
    let grid = |window: &Window| Grid {
        size: window.size,
        corners: window.corners(lattice),
        score: window.cells().map(&mut score_of).sum::<f32>() / window.size.per_face() as f32,
    };
    let grids: Vec<Grid> = windows.iter().map(grid).collect();
    // Squares that go on well past the best window are tiles, keys, or a cube that is too large.
    let best = grids.iter().zip(&windows).max_by(|a, b| a.0.support().total_cmp(&b.0.support()));
    let goes_on = best.is_some_and(|(_, window)| {
        lattice.members.len() - window.squares(lattice) > 3 * window.size.get() / 2
    });
    if goes_on { Vec::new() } else { grids }
}

/// The grid that fills an outline, for faces whose pieces run into each other.
fn grid_in(outline: &Square, size: Size, stickers: &[Square], pixels: &Pixels) -> Grid {
    let n = size.get();
    let score_of = |cell: Homography| {
        let fits = |square: &Square| {
            (0.55..1.15).contains(&(square.side * n as f32 / outline.side))
                && length(cell.locate(square.centre)) < 0.15
        };
        score(Patch::of(pixels, cell), stickers.iter().any(fits), true)
    };
    let total: f32 = Homography::of(outline.corners).cells(n).map(score_of).sum();
    Grid { size, corners: outline.corners, score: total / size.per_face() as f32 }
}

fn score(patch: Option<Patch>, has_square: bool, is_outlined: bool) -> f32 {
    let Some(patch) = patch else { return UNSEEN_SCORE };
    let likeness = patch.likeness();
    let contour = if has_square {
        1.0
    } else if is_outlined {
        OUTLINE_WEIGHT * likeness.sqrt()
    } else if patch.is_cut() {
        likeness.powi(4)
    } else {
        0.0
    };
    (1.0 - CONTOUR_SCORE) * likeness + CONTOUR_SCORE * contour
}
