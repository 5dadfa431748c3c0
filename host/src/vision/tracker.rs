//! Finds the one N x N grid that best explains a picture.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use calibration::Rgb;
use cube::Size;
use opencv::prelude::*;

use super::edges::{PASSES, Prepared, dilate};
use super::lattice::{Cell, Lattice, lattices};
use super::plane::{Pixels, Quad, View, at, length};
use super::squares::{self, Square};
use super::{Image, VisionError, cells, sticker};

const SIZES: RangeInclusive<usize> = 2..=7;
/// What a square found in a cell adds to the cell's worth, which is at most 1.
const SQUARE_WORTH: f32 = 0.3;
/// A cell worth more than this speaks for its grid, and one worth less against it.
const BREAK_EVEN: f32 = 0.45;
/// The least mean worth of the cells of a face.
const LEAST_WORTH: f32 = 0.55;
/// The least for a face whose size is known.
const LEAST_WORTH_IF_EXPECTED: f32 = 0.35;
/// How many of the largest squares are tried as the outline of a whole face.
const MOST_OUTLINES: usize = 6;
/// The least side of a face, as a share of the picture's.
const LEAST_FACE: f32 = 0.1;

/// One face, as a picture shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub(crate) size: Size,
    /// The raw colours, row by row.
    pub(crate) stickers: Vec<Rgb>,
    /// For each sticker that is as bright as the picture goes, the colour that its rim suggests.
    pub(super) unclipped: Vec<Option<Rgb>>,
    /// Clockwise from the top left, as shares of the picture's width and height.
    pub(crate) corners: [[f32; 2]; 4],
}

/// Finds the face in a picture, of any size or of the one given.
pub(crate) fn track(image: &Image, size: Option<Size>) -> Result<Track, VisionError> {
    Sighting::of(image)?.track(size)
}

/// A place where a face may be.
#[derive(Clone, Copy)]
struct Grid {
    size: Size,
    corners: Quad,
    /// The sum of its cells' worth.
    worth: f32,
}

impl Grid {
    fn mean_worth(&self) -> f32 {
        self.worth / self.size.per_face() as f32
    }

    /// Grows with every cell that looks like a sticker, so a whole face beats any part of it.
    fn merit(&self) -> f32 {
        self.worth - BREAK_EVEN * self.size.per_face() as f32
    }
}

/// All that was found in one picture.
pub(super) struct Sighting {
    pub(super) picture: Prepared,
    pub(super) squares: Vec<Square>,
    /// Every grid that could be a face, the best first.
    grids: Vec<Grid>,
}

impl Sighting {
    pub(super) fn of(image: &Image) -> opencv::Result<Sighting> {
        let picture = Prepared::new(image)?;
        let mut found = Vec::new();
        for pass in &PASSES {
            for contour in squares::contours(&dilate(&picture.edges(pass)?)?)? {
                found.extend(Square::of(&contour)?);
            }
        }
        let squares = squares::distinct(found);
        let stickers = squares::innermost(&squares);
        let pixels = Pixels::of(&picture.blurred)?;

        let mut grids = Vec::new();
        for lattice in lattices(&stickers)? {
            grids.extend(grids_on(&lattice, &pixels));
        }
        let mut outlines = squares.clone();
        outlines.sort_by(|a, b| b.side.total_cmp(&a.side));
        for outline in outlines.iter().take(MOST_OUTLINES) {
            grids.extend(sizes().map(|size| grid_in(outline, size, &stickers, &pixels)));
        }
        let least_side = LEAST_FACE * (picture.scaled.total() as f32).sqrt();
        grids.retain(|grid| {
            grid.mean_worth() >= LEAST_WORTH_IF_EXPECTED
                && length(grid.corners[1] - grid.corners[0]) >= least_side
        });
        grids.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        log::debug!(
            "grids: {:.2?}",
            grids
                .iter()
                .take(4)
                .map(|g| (g.size.get(), g.worth / g.size.per_face() as f32, g.merit()))
                .collect::<Vec<_>>()
        );
        Ok(Sighting { picture, squares, grids })
    }

    /// The size that this picture alone suggests.
    pub(super) fn size(&self) -> Option<Size> {
        self.grids.iter().find(|grid| grid.mean_worth() >= LEAST_WORTH).map(|grid| grid.size)
    }

    pub(super) fn track(&self, size: Option<Size>) -> Result<Track, VisionError> {
        let seen = self.size().ok_or(VisionError::NoCube)?;
        let wanted = size.unwrap_or(seen);
        let grid = self.grids.iter().find(|grid| grid.size == wanted);
        let corners = upright(grid.ok_or(VisionError::OtherSize { seen, wanted })?.corners);
        let (face, n) = (View::of(corners), wanted.get());
        let pixels = Pixels::of(&self.picture.scaled)?;
        let cells = || (0..n * n).map(|cell| face.cell(n, cell / n, cell % n));
        let stickers: Vec<Rgb> = cells().map(|cell| sticker::colour(&pixels, &cell)).collect();
        let rim =
            |(cell, &middle)| sticker::unclipped(&pixels, &cell, middle, self.picture.ceiling);
        let (width, height) =
            (self.picture.scaled.cols() as f32, self.picture.scaled.rows() as f32);
        Ok(Track {
            size: wanted,
            unclipped: cells().zip(&stickers).map(rim).collect(),
            stickers,
            corners: corners.map(|corner| [corner.x / width, corner.y / height]),
        })
    }
}

fn sizes() -> impl Iterator<Item = Size> {
    SIZES.filter_map(|n| Size::new(n).ok())
}

fn worth(pixels: &Pixels, cell: &View, has_square: bool) -> f32 {
    (1.0 - SQUARE_WORTH) * cells::likeness(pixels, cell)
        + if has_square { SQUARE_WORTH } else { 0.0 }
}

/// Every window on a lattice that holds a fair share of squares.
fn grids_on(lattice: &Lattice, pixels: &Pixels) -> Vec<Grid> {
    let mut known: HashMap<Cell, f32> = HashMap::new();
    let mut worth_of = |cell: Cell| {
        let view = lattice.view.zoomed(at(cell.0 as f32, cell.1 as f32), 1.0);
        *known
            .entry(cell)
            .or_insert_with(|| worth(pixels, &view, lattice.members.contains_key(&cell)))
    };
    let members: Vec<Cell> = lattice.members.keys().copied().collect();
    let starts = |line: fn(&Cell) -> i32, n: i32| {
        members.iter().map(line).fold(0, i32::min) + 1 - n
            ..=members.iter().map(line).fold(0, i32::max)
    };
    let mut grids = Vec::new();
    for size in sizes().filter(|size| 5 * members.len() >= size.per_face()) {
        let n = size.get() as i32;
        for (left, top) in starts(|c| c.0, n).flat_map(|x| starts(|c| c.1, n).map(move |y| (x, y)))
        {
            let inside = |cell: &&Cell| {
                (left..left + n).contains(&cell.0) && (top..top + n).contains(&cell.1)
            };
            if 5 * members.iter().filter(inside).count() < size.per_face() {
                continue;
            }
            // Where the squares go on, this is part of a tiled floor, or of a cube too large.
            let goes_on = |line: &dyn Fn(i32) -> Cell| {
                4 * (0..n).filter(|&step| lattice.members.contains_key(&line(step))).count()
                    > 3 * n as usize
            };
            if [-1, n].iter().any(|&out| goes_on(&|step| (left + out, top + step)))
                && [-1, n].iter().any(|&out| goes_on(&|step| (left + step, top + out)))
            {
                continue;
            }
            let centre = at(left as f32, top as f32) + at(0.5, 0.5) * (n - 1) as f32;
            grids.push(Grid {
                size,
                corners: lattice.view.zoomed(centre, n as f32).corners(),
                worth: (0..n * n).map(|cell| worth_of((left + cell % n, top + cell / n))).sum(),
            });
        }
    }
    grids
}

/// The grid that fills an outline, for faces whose pieces run into each other.
fn grid_in(outline: &Square, size: Size, stickers: &[Square], pixels: &Pixels) -> Grid {
    let (face, n) = (View::of(outline.corners), size.get());
    let worth_of = |cell: usize| {
        let view = face.cell(n, cell / n, cell % n);
        let fits = |square: &Square| {
            (0.55..1.15).contains(&(square.side * n as f32 / outline.side))
                && length(view.locate(square.centre)) < 0.15
        };
        worth(pixels, &view, stickers.iter().any(fits))
    };
    Grid { size, corners: outline.corners, worth: (0..n * n).map(worth_of).sum() }
}

/// The same corners, starting so that the first side is the one that runs most nearly rightwards.
fn upright(mut corners: Quad) -> Quad {
    let rightwards = |&first: &usize| {
        let corner = |step: usize| corners[(first + step) % 4];
        let along = corner(1) - corner(0) + corner(2) - corner(3);
        (1000.0 * along.x / length(along)) as i32
    };
    let first = (0..4).max_by_key(rightwards).unwrap_or(0);
    corners.rotate_left(first);
    corners
}
