//! The 4x4x4, reduced to a 3x3x3 in three phases. The chain is that of Chen Shuang's TPR solver.

use cube::Face::{F, R, U};

use super::{RIGHT, RIGHT_AND_LEFT, UP_AND_DOWN, WING_PARITY};
use crate::phased::model::{CORNERS, Orbit, Set, WINGS};
use crate::phased::spec::Coordinate::{self, Enumerated, Mask};
use crate::phased::spec::{Budget, Choices, Feature, Phase, Pruning, size};

const CENTRES: Orbit = (1, 1);

pub(crate) static STAGE_SIDES: Phase = Phase {
    name: "stage-4-sides",
    caption: "Gather the centres of two opposite colours on one axis",
    size: size(4),
    moves: "Uw Fw Rw U R F D L B",
    goal_moves: STAGE_REST_MOVES,
    choices: Choices::None,
    tables: &[Pruning::of("centres", &[Mask(CENTRES, RIGHT_AND_LEFT)], 735_471)], // 24 choose 8
    horizon: None,
    brick: Some(Budget::ida(500, 500_000)),
    laptop: Some(Budget::ida(2000, 300_000)),
};

const STAGE_REST_MOVES: &str = "Rw Uw2 Fw2 R L U F D B";
const TOP_AND_BOTTOM: Coordinate = Enumerated("up-down", &[Feature::Mask(CENTRES, UP_AND_DOWN)]);
const SIDES_AND_PARITY: Coordinate =
    Enumerated("sides-parity", &[Feature::Mask(CENTRES, RIGHT), WING_PARITY]);

/// Even wing parity here is what spares the 3x3x3 a flipped edge.
pub(crate) static STAGE_REST: Phase = Phase {
    name: "stage-4-rest",
    caption: "Gather the other centres on their axes, and turn the wings to face their partners",
    size: size(4),
    moves: STAGE_REST_MOVES,
    goal_moves: "Uw2 Rw2 Fw2 U F D B R2 L2 x y2",
    // Flipping all twelve comes to the same as turning the cube, which the goal allows.
    choices: Choices::Flips(11),
    // With no table for the wings, one search of the centres serves all 1,024 choices of flips.
    tables: &[Pruning::of("centres", &[TOP_AND_BOTTOM, SIDES_AND_PARITY], 12_870 * 70 * 2)],
    horizon: None,
    brick: Some(Budget::ida(60, 1_000_000)),
    laptop: Some(Budget::ida(100, 1_600_000)),
};

const OTHER_CENTRES: Coordinate = Enumerated(
    "up-front",
    &[Feature::Mask(CENTRES, Set::On(&[U])), Feature::Mask(CENTRES, Set::On(&[F]))],
);
/// Corners and paired edges must agree in parity, or the 3x3x3 is left with a swap.
const SIDES_AND_SWAP: Coordinate = Enumerated(
    "sides-swap",
    &[
        Feature::Mask(CENTRES, RIGHT),
        Feature::Parity(&[(CORNERS, UP_AND_DOWN), (WINGS, Set::Oriented(R))]),
    ],
);

pub(crate) static PAIR: Phase = Phase {
    name: "pair-wings",
    caption: "Pair the wings into edges, and finish the centres",
    size: size(4),
    moves: "Uw2 Rw2 Fw2 U F D B R2 L2",
    goal_moves: "U F D B R2 L2 x2 y2",
    choices: Choices::None,
    tables: &[
        Pruning::of("centres", &[OTHER_CENTRES, SIDES_AND_SWAP], 70 * 70 * 12 * 2),
        Pruning::of("wings", &[Coordinate::Pairing], 239_500_800), // 12! / 2
    ],
    horizon: None,
    brick: Some(Budget::ida(10, 1_200_000)),
    laptop: Some(Budget::ida(6, 600_000)),
};

pub(crate) static SOLVE_CENTRES: Phase = Phase {
    name: "solve-4-centres",
    caption: "Bring the blocks of centres home",
    size: size(4),
    moves: "Uw2 Rw2 Fw2 U R F D L B",
    goal_moves: "U R F D L B",
    choices: Choices::None,
    tables: &[Pruning::of(
        "centres",
        &[OTHER_CENTRES, Enumerated("sides", &[Feature::Mask(CENTRES, RIGHT)])],
        343_000,
    )],
    horizon: None,
    brick: Some(Budget::ida(100, 1_000_000)),
    laptop: Some(Budget::ida(300, 1_000_000)),
};
