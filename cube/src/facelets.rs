//! Cubes as text.

use std::fmt;
use std::str::FromStr;

use crate::{Cube, Face, Illegal};

/// Text that is not a legal cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FaceletError {
    /// The text is not 6 x N x N face letters.
    #[error("a cube is 6 x N x N of the letters U R F D L B")]
    Malformed,
    /// The stickers make an impossible cube.
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

impl FromStr for Cube {
    type Err = FaceletError;

    fn from_str(text: &str) -> Result<Cube, FaceletError> {
        let stickers: Option<Vec<Face>> = text.chars().map(Face::from_letter).collect();
        let cube = stickers.and_then(Cube::from_stickers).ok_or(FaceletError::Malformed)?;
        cube.check()?;
        Ok(cube)
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stickers().iter().try_for_each(|label| label.fmt(f))
    }
}
