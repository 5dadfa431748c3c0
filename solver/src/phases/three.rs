//! The 3x3x3, in Kociemba's two phases.

use cube::Face::{B, F, R, U};

use super::{CORNER_ORDER, TWISTS, UP_AND_DOWN};
use crate::model::{CORNERS, Set, Spot};
use crate::phase::Coordinate::{self, Listed};
use crate::phase::{AS_HELD, Budget, Choices, Distances, Look, Phase, size};

pub(crate) const EDGES: Spot = (0, 1);
const MIDDLE: Set = Set::Slice(U);

pub(crate) const FLIPS: Coordinate = Listed("flips", &[Look::Marks(EDGES, Set::Oriented(F))]);
pub(crate) const SLICE: Coordinate = Listed("slice", &[Look::Marks(EDGES, MIDDLE)]);

pub(crate) static ORIENT: Phase = Phase {
    name: "orient",
    caption: "Turn every corner and edge the right way up",
    size: size(3),
    moves: "R L F B U D",
    keeps: PERMUTE_MOVES,
    choices: Choices::None,
    tables: &[
        Distances::of("twists-flips", &[FLIPS, TWISTS], 2048 * 2187).seen(&[AS_HELD, [U, B, R]]),
        Distances::of("twists-slice", &[TWISTS, SLICE], 2187 * 495),
        Distances::of("flips-slice", &[FLIPS, SLICE], 2048 * 495),
    ],
    horizon: None,
    brick: Budget::deepen(1, 0),
    laptop: Budget::deepen(1, 0),
};

const PERMUTE_MOVES: &str = "U D R2 L2 F2 B2";
pub(crate) const EDGE_ORDER: Coordinate =
    Listed("edges", &[Look::Places { spot: EDGES, slots: UP_AND_DOWN, pieces: Set::Not(&MIDDLE) }]);
pub(crate) const SLICE_ORDER: Coordinate = Listed(
    "slice",
    &[Look::Places { spot: EDGES, slots: Set::Both(&MIDDLE, &Set::Oriented(F)), pieces: MIDDLE }],
);
const TOP_CORNERS: Coordinate = Listed(
    "top-corners",
    &[Look::Marks(CORNERS, Set::On(&[U])), Look::Parity(&[(CORNERS, UP_AND_DOWN)])],
);

pub(crate) static PERMUTE: Phase = Phase {
    name: "permute",
    caption: "Bring every corner and edge home",
    size: size(3),
    moves: PERMUTE_MOVES,
    keeps: "",
    choices: Choices::None,
    tables: &[
        Distances::of("edges-top-corners", &[EDGE_ORDER, TOP_CORNERS], 40_320 * 140),
        Distances::of("corners-slice", &[CORNER_ORDER, SLICE_ORDER], 40_320 * 24),
        Distances::of("edges-slice", &[EDGE_ORDER, SLICE_ORDER], 40_320 * 24),
    ],
    horizon: None,
    brick: Budget::deepen(1, 0),
    laptop: Budget::deepen(1, 0),
};
