//! The 4x4x4, reduced to a 3x3x3 in three phases. The chain is that of Chen Shuang's TPR solver.

use cube::Face::{F, R, U};

use super::{RIGHT, RIGHT_AND_LEFT, UP_AND_DOWN, WING_PARITY};
use crate::model::{CORNERS, Set, Spot, WINGS};
use crate::phase::Coordinate::{self, Listed, Mask};
use crate::phase::{Budget, Choices, Distances, Look, Phase, size};

const CENTRES: Spot = (1, 1);

pub(crate) static STAGE_SIDES: Phase = Phase {
    name: "stage-4-sides",
    caption: "Gather the centres of two opposite colours on one axis",
    size: size(4),
    moves: "Uw Fw Rw U R F D L B",
    keeps: STAGE_REST_MOVES,
    choices: Choices::None,
    tables: &[Distances::of("centres", &[Mask(CENTRES, RIGHT_AND_LEFT)], 735_471)], // 24 choose 8
    horizon: None,
    brick: Budget::deepen(500, 500_000),
    laptop: Budget::deepen(3000, 5_000_000),
};

const STAGE_REST_MOVES: &str = "Rw Uw2 Fw2 R L U F D B";
const TOP_AND_BOTTOM: Coordinate = Listed("up-down", &[Look::Marks(CENTRES, UP_AND_DOWN)]);
const SIDES_AND_PARITY: Coordinate =
    Listed("sides-parity", &[Look::Marks(CENTRES, RIGHT), WING_PARITY]);

/// Even wing parity here is what spares the 3x3x3 a flipped edge.
pub(crate) static STAGE_REST: Phase = Phase {
    name: "stage-4-rest",
    caption: "Gather the other centres on their axes, and turn the wings to face their partners",
    size: size(4),
    moves: STAGE_REST_MOVES,
    keeps: "Uw2 Rw2 Fw2 U F D B R2 L2 x y2",
    // Flipping all twelve comes to the same as turning the cube, which the goal allows.
    choices: Choices::Flips(11),
    tables: &[
        Distances::of("centres", &[TOP_AND_BOTTOM, SIDES_AND_PARITY], 12_870 * 70 * 2),
        Distances::of("wings", &[Mask(WINGS, Set::Oriented(R))], 2_704_156), // 24 choose 12
    ],
    horizon: None,
    brick: Budget::deepen(60, 1_000_000),
    laptop: Budget::deepen(100, 3_000_000),
};

const OTHER_CENTRES: Coordinate =
    Listed("up-front", &[Look::Marks(CENTRES, Set::On(&[U])), Look::Marks(CENTRES, Set::On(&[F]))]);
/// Corners and paired edges must agree in parity, or the 3x3x3 is left with a swap.
const SIDES_AND_SWAP: Coordinate = Listed(
    "sides-swap",
    &[
        Look::Marks(CENTRES, RIGHT),
        Look::Parity(&[(CORNERS, UP_AND_DOWN), (WINGS, Set::Oriented(R))]),
    ],
);

pub(crate) static PAIR: Phase = Phase {
    name: "pair-wings",
    caption: "Pair the wings into edges, and finish the centres",
    size: size(4),
    moves: "Uw2 Rw2 Fw2 U F D B R2 L2",
    keeps: "U F D B R2 L2 x2 y2",
    choices: Choices::None,
    tables: &[
        Distances::of("centres", &[OTHER_CENTRES, SIDES_AND_SWAP], 70 * 70 * 12 * 2),
        Distances::of("wings", &[Coordinate::Pairing], 239_500_800), // 12! / 2
    ],
    horizon: None,
    brick: Budget::deepen(10, 1_200_000),
    laptop: Budget::deepen(12, 2_500_000),
};

pub(crate) static SOLVE_CENTRES: Phase = Phase {
    name: "solve-4-centres",
    caption: "Bring the blocks of centres home",
    size: size(4),
    moves: "Uw2 Rw2 Fw2 U R F D L B",
    keeps: "U R F D L B",
    choices: Choices::None,
    tables: &[Distances::of(
        "centres",
        &[OTHER_CENTRES, Listed("sides", &[Look::Marks(CENTRES, RIGHT)])],
        343_000,
    )],
    horizon: None,
    brick: Budget::deepen(100, 1_000_000),
    laptop: Budget::deepen(300, 1_000_000),
};
