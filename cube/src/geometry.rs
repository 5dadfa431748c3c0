//! Where stickers are in space. Every permutation in the project is derived from here.
//!
//! Stickers are numbered face by face in the order U R F D L B, row by row on this net:
//!
//! ```text
//!        0  1
//!        2  3
//! 16 17  8  9  4  5 20 21
//! 18 19 10 11  6  7 22 23
//!       12 13
//!       14 15
//! ```

use crate::{Face, Size};

/// x points right, y up and z to the front. One unit is half a piece, so all points are whole.
pub(crate) type Point = [i32; 3];

/// A face's outward normal, then the directions in which its columns and rows count up.
const FRAMES: [[Point; 3]; 6] = [
    [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
    [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
    [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
];

pub(crate) fn normal(face: Face) -> Point {
    FRAMES[face.index()][0]
}

pub(crate) fn dot(a: Point, b: Point) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The sum of three directions, each times its weight.
pub(crate) fn combine(directions: [Point; 3], weights: [i32; 3]) -> Point {
    [0, 1, 2].map(|axis| dot(directions.map(|direction| direction[axis]), weights))
}

/// The face that a point lies on or a direction points at.
pub(crate) fn face_towards(point: Point) -> Face {
    Face::ALL.into_iter().max_by_key(|&face| dot(normal(face), point)).unwrap_or(Face::U)
}

/// Turns a point clockwise, as seen from outside `face`.
pub(crate) fn turn(point: Point, face: Face, quarters: i8) -> Point {
    let axis = normal(face);
    let quarter = |p| combine([axis, cross(p, axis), [0; 3]], [dot(axis, p), 1, 0]);
    (0..quarters & 3).fold(point, |p, _| quarter(p))
}

/// A sticker's place on the net. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The face that it is on.
    pub face: Face,
    /// Its row, from the top of the net.
    pub row: usize,
    /// Its column, from the left of the net.
    pub column: usize,
}

impl Place {
    /// The place of the sticker with this index in a facelet string.
    pub fn of(size: Size, sticker: usize) -> Place {
        let n = size.get();
        Place { face: Face::ALL[sticker / (n * n) % 6], row: sticker / n % n, column: sticker % n }
    }

    /// The index of this place in a facelet string.
    pub fn index(self, size: Size) -> usize {
        (self.face.index() * size.get() + self.row) * size.get() + self.column
    }

    /// The sticker's middle, from the cube's, in half pieces: x right, y up, z front.
    pub fn point(self, size: Size) -> [i32; 3] {
        let n = size.get() as i32;
        let offset = |line: usize| 2 * line as i32 + 1 - n;
        combine(FRAMES[self.face.index()], [n, offset(self.column), offset(self.row)])
    }

    pub(crate) fn at(size: Size, point: Point) -> Place {
        let face = face_towards(point);
        let [_, right, down] = FRAMES[face.index()];
        let line = |direction| ((dot(direction, point) + size.get() as i32 - 1) / 2) as usize;
        Place { face, row: line(down), column: line(right) }
    }

    /// Where a clockwise quarter turn of its own face takes the sticker.
    pub(crate) fn turned(self, size: Size) -> Place {
        Place { row: self.column, column: size.get() - 1 - self.row, ..self }
    }

    /// The layer that holds the sticker, counted from `face` and from 1.
    pub fn layer(self, size: Size, face: Face) -> usize {
        let n = size.get() as i32;
        ((n + 1 - dot(normal(face), self.point(size))) / 2).clamp(1, n) as usize
    }

    /// The other stickers of the same piece, clockwise round a corner.
    pub(crate) fn neighbours(self, size: Size) -> Vec<Place> {
        let (point, own) = (self.point(size), normal(self.face));
        let mut sides: Vec<Point> = Face::ALL
            .into_iter()
            .filter(|&side| side != self.face && self.layer(size, side) == 1)
            .map(normal)
            .collect();
        if matches!(sides[..], [first, second] if dot(cross(own, first), second) > 0) {
            sides.reverse();
        }
        sides
            .into_iter()
            .map(|side| Place::at(size, combine([point, own, side], [1, -1, 1])))
            .collect()
    }
}
