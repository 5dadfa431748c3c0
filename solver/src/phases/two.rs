//! The 2x2x2, whose every state is in one table.

use super::{CORNER_ORDER, TWISTS};
use crate::phase::{Budget, Choices, Distances, Phase, size};

pub(crate) static SOLVE: Phase = Phase {
    name: "solve-corners",
    caption: "Walk down the table of all 3,674,160 states",
    size: size(2),
    moves: "U R F",
    keeps: "",
    choices: Choices::None,
    tables: &[Distances::of("all", &[CORNER_ORDER, TWISTS], 3_674_160)],
    horizon: None,
    brick: Budget::deepen(12, 10_000),
    laptop: Budget::deepen(12, 10_000),
};
