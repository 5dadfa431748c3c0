//! Moves as text.

use std::fmt;

use crate::{Face, Move, Size};

/// Text that is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a move of this cube; write moves such as R, Rw' or 3Rw2")]
pub struct NotationError(String);

/// Reads outer-block turns in WCA notation.
pub fn parse_moves(text: &str, size: Size) -> Result<Vec<Move>, NotationError> {
    let known = |word: &str| {
        let depths = Face::ALL
            .into_iter()
            .flat_map(|face| (1..size.get() as u8).map(move |depth| (face, depth)));
        depths
            .flat_map(|(face, depth)| [1, 2, -1].map(|quarters| Move::outer(face, depth, quarters)))
            .find(|step| step.to_string() == word)
    };
    text.split_whitespace()
        .map(|word| known(word).ok_or_else(|| NotationError(word.into())))
        .collect()
}

/// Writes moves with a space between them.
pub fn format_moves(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = self.face;
        match (self.first, self.last) {
            (1, 1) => write!(f, "{face}"),
            (1, 2) => write!(f, "{face}w"),
            (1, last) => write!(f, "{last}{face}w"),
            (first, last) if first == last => write!(f, "{first}{face}"),
            (first, last) => write!(f, "{first}-{last}{face}w"),
        }?;
        f.write_str(["0", "", "2", "'"][(self.quarters & 3) as usize])
    }
}
