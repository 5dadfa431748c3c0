//! What a search returns.

use cube::Move;

/// Moves that solve a cube, phase by phase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// The phases that have moves, in order.
    pub stages: Vec<Stage>,
    /// How many states the search made.
    pub nodes: u64,
    /// How many binary searches it ran on table files.
    pub lookups: u64,
}

/// The part of a solution that one phase found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The phase's name, for programs.
    pub name: &'static str,
    /// What the phase does, for people.
    pub caption: &'static str,
    /// Its moves.
    pub moves: Vec<Move>,
    /// How many states its search made.
    pub nodes: u64,
    /// The places of the stickers that the phase looks at, as indices in a facelet string.
    pub stickers: Vec<usize>,
}

impl Solution {
    /// Every move, in order.
    pub fn moves(&self) -> Vec<Move> {
        self.stages.iter().flat_map(|stage| stage.moves.iter().copied()).collect()
    }
}
