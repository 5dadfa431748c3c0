//! The six faces.

use std::fmt;

/// A face of the cube, and so also the label of the stickers that belong on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

impl Face {
    /// Every face, in the order of a facelet string.
    pub const ALL: [Face; 6] = [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B];

    /// The face's place in [`Face::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The face across the cube.
    pub const fn opposite(self) -> Face {
        [Face::D, Face::L, Face::B, Face::U, Face::R, Face::F][self.index()]
    }

    /// U, R or F: whichever shares this face's axis.
    pub const fn axis(self) -> Face {
        [Face::U, Face::R, Face::F, Face::U, Face::R, Face::F][self.index()]
    }

    /// The capital letter that names the face.
    pub const fn letter(self) -> char {
        ['U', 'R', 'F', 'D', 'L', 'B'][self.index()]
    }

    /// The face that a capital letter names.
    pub fn from_letter(letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.letter() == letter)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}
