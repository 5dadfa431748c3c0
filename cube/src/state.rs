//! The stickers of one cube.

use crate::{Face, Move, Place, Size, Symmetry};

/// A cube as a label on every sticker. It may be impossible: see [`Cube::check`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    size: Size,
    pub(crate) stickers: Vec<Face>,
}

impl Cube {
    /// A cube with every sticker on its own face.
    pub fn solved(size: Size) -> Cube {
        let stickers =
            Face::ALL.iter().flat_map(|&face| std::iter::repeat_n(face, size.per_face()));
        Cube { size, stickers: stickers.collect() }
    }

    /// A cube with these stickers, in facelet order, if their number is that of some size.
    pub fn from_stickers(stickers: Vec<Face>) -> Option<Cube> {
        Some(Cube { size: Size::with_stickers(stickers.len())?, stickers })
    }

    /// The number of layers.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every sticker, in facelet order.
    pub fn stickers(&self) -> &[Face] {
        &self.stickers
    }

    /// The stickers that now lie on `face`, row by row.
    pub fn face(&self, face: Face) -> &[Face] {
        &self.stickers[face.index() * self.size.per_face()..][..self.size.per_face()]
    }

    /// Whether each face shows one label, whichever way up the cube is.
    pub fn is_solved(&self) -> bool {
        self.stickers
            .chunks(self.size.per_face())
            .all(|face| face.iter().all(|&label| label == face[0]))
    }

    /// Makes one move.
    pub fn apply(&mut self, step: Move) {
        let quarters = (step.quarters & 3) as usize;
        step.for_each_cycle(self.size, |cycle| {
            let labels = cycle.map(|sticker| self.stickers[sticker]);
            for (from, label) in labels.into_iter().enumerate() {
                self.stickers[cycle[(from + quarters) & 3]] = label;
            }
        });
    }

    /// Makes each move in turn.
    pub fn apply_all(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&step| self.apply(step));
    }

    /// The cube that `moves` would leave.
    #[must_use]
    pub fn after(&self, moves: &[Move]) -> Cube {
        let mut cube = self.clone();
        cube.apply_all(moves);
        cube
    }

    /// The same cube held another way. Every sticker keeps its label.
    #[must_use]
    pub fn rotated(&self, symmetry: Symmetry) -> Cube {
        let mut cube = self.clone();
        for (sticker, &label) in self.stickers.iter().enumerate() {
            cube.stickers[symmetry.destination(self.size, sticker)] = label;
        }
        cube
    }

    /// The same cube with its labels renamed. Every sticker keeps its place.
    #[must_use]
    pub fn relabelled(&self, rename: impl Fn(Face) -> Face) -> Cube {
        Cube {
            size: self.size,
            stickers: self.stickers.iter().map(|&label| rename(label)).collect(),
        }
    }

    /// The same cube with its labels renamed after the way it is held: by its middle stickers, or
    /// on an even cube by its down-left-back corner. `None` if those are not a real cube's.
    pub fn upright(&self) -> Option<Cube> {
        let n = self.size.get();
        let landmarks = if self.size.is_odd() {
            Face::ALL.map(|face| Place { face, row: n / 2, column: n / 2 }).to_vec()
        } else {
            let corner = Place { face: Face::D, row: n - 1, column: 0 };
            [vec![corner], corner.neighbours(self.size)].concat()
        };
        let renaming = Symmetry::rotations().find(|rotation| {
            landmarks
                .iter()
                .all(|place| rotation.face(self.stickers[place.index(self.size)]) == place.face)
        })?;
        Some(self.relabelled(|label| renaming.face(label)))
    }
}
