//! The 48 ways to turn or mirror a whole cube.

use crate::geometry::{combine, cross, face_towards, normal, turn};
use crate::{Face, Move, Place, Size};

/// A rotation or reflection of the whole cube, known by where it takes each face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry([Face; 6]);

impl Symmetry {
    /// Leaves everything in place.
    pub const IDENTITY: Symmetry = Symmetry(Face::ALL);

    /// All 48, the identity first.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        let [ups, rights, fronts] = [Face::ALL; 3];
        ups.into_iter()
            .flat_map(move |u| rights.into_iter().flat_map(move |r| fronts.map(|f| [u, r, f])))
            .filter(|[u, r, f]| {
                u.axis() != r.axis() && r.axis() != f.axis() && f.axis() != u.axis()
            })
            .map(|[u, r, f]| Symmetry([u, r, f, u.opposite(), r.opposite(), f.opposite()]))
    }

    /// The 24 that a hand can do, the identity first.
    pub fn rotations() -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(|symmetry| !symmetry.is_mirror())
    }

    /// The whole cube turning as `face` does.
    pub fn about(face: Face, quarters: i8) -> Symmetry {
        Symmetry(Face::ALL.map(|moved| face_towards(turn(normal(moved), face, quarters))))
    }

    /// Whether it swaps left and right hands.
    pub fn is_mirror(self) -> bool {
        let [right, up, front] = [Face::R, Face::U, Face::F].map(|face| normal(self.face(face)));
        cross(right, up) != front
    }

    /// This symmetry, followed by `next`.
    pub fn then(self, next: Symmetry) -> Symmetry {
        Symmetry(self.0.map(|face| next.face(face)))
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Symmetry {
        let mut origins = Face::ALL;
        for face in Face::ALL {
            origins[self.face(face).index()] = face;
        }
        Symmetry(origins)
    }

    /// Where `face` arrives.
    pub fn face(self, face: Face) -> Face {
        self.0[face.index()]
    }

    /// The index at which the sticker at index `sticker` arrives.
    pub fn destination(self, size: Size, sticker: usize) -> usize {
        let axes = [Face::R, Face::U, Face::F].map(|face| normal(self.face(face)));
        Place::at(size, combine(axes, Place::of(size, sticker).point(size))).index(size)
    }

    /// The move that does to the turned or mirrored cube what `step` does to the original.
    pub fn transform(self, step: Move) -> Move {
        let step = if self.is_mirror() { step.inverse() } else { step };
        Move { face: self.face(step.face), ..step }
    }
}
