//! What an even cube needs beside the phases of the 4x4x4 and 5x5x5: its oblique centres joined
//! in pairs, so that each pair can move as one centre of a 5x5x5.
//!
//! ```text
//! . . . . . .
//! . . l r . .     l, r: the left and right oblique of one side
//! . . c c . .     c: the core, which is the centre of a 4x4x4
//! ```

use super::{EVERY_AXIS, RIGHT, RIGHT_AND_LEFT, UP_AND_DOWN};
use crate::phased::model::{Orbit, Set};
use crate::phased::spec::Coordinate::{self, Enumerated, Mask};
use crate::phased::spec::{Budget, Choices, Feature, Phase, Pruning, size};

const LEFTS: Orbit = (1, 2);
const RIGHTS: Orbit = (1, 3);
const CORE: Orbit = (2, 2);
const INNER_WINGS: Orbit = (0, 2);

/// These keep the core's R and L colours on their axis.
pub(crate) const CORE_SIDES_KEPT: &str = "3Rw 3Uw2 3Fw2 Uw Dw Fw Bw Rw Lw U D F B R L";
/// These keep all R and L colours on their axis, and the whole core staged.
pub(crate) const CORE_KEPT: &str = "3Rw2 3Uw2 3Fw2 Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L";

pub(crate) static JOIN_SIDES: Phase = Phase {
    name: "join-6-sides",
    caption: "Gather the inner centres of two opposite colours, and pair their obliques",
    size: size(6),
    moves: "3Uw 3Fw 3Rw Uw Dw Fw Bw Rw Lw U D F B R L",
    goal_moves: "Uw Dw Fw Bw Rw Lw U D F B R L",
    choices: Choices::None,
    tables: &[
        Pruning::of("core", &[Mask(CORE, RIGHT_AND_LEFT)], 735_471),
        Pruning::mismatches(&[Mask(LEFTS, RIGHT_AND_LEFT), Mask(RIGHTS, RIGHT_AND_LEFT)]),
    ],
    horizon: Some(14),
    brick: Some(Budget::beam(100, 3000, 0)),
    laptop: Some(Budget::beam(500, 20_000, 0)),
};

const INNER_PARITY: Coordinate =
    Enumerated("parity", &[Feature::Parity(&[(INNER_WINGS, Set::All)])]);

pub(crate) static JOIN_REST: Phase = Phase {
    name: "join-6-rest",
    caption: "Gather the other inner centres, and pair their obliques",
    size: size(6),
    moves: "3Rw 3Uw2 3Fw2 Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L",
    goal_moves: "Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L",
    choices: Choices::None,
    tables: &[
        Pruning::of("core", &[Mask(CORE, UP_AND_DOWN), INNER_PARITY], 12_870 * 2),
        Pruning::mismatches(&[Mask(LEFTS, UP_AND_DOWN), Mask(RIGHTS, UP_AND_DOWN)]),
    ],
    horizon: Some(14),
    brick: Some(Budget::beam(100, 3000, 0)),
    laptop: Some(Budget::beam(500, 20_000, 0)),
};

const ONE_AXIS: &[Coordinate] = &[
    Enumerated("core", &[Feature::Mask(CORE, RIGHT)]),
    Enumerated("lefts", &[Feature::Mask(LEFTS, RIGHT)]),
    Enumerated("rights", &[Feature::Mask(RIGHTS, RIGHT)]),
];

pub(crate) static BLOCKS: Phase = Phase {
    name: "blocks-6",
    caption: "Match the obliques to the inner centres, so that they move as blocks",
    size: size(6),
    moves: "Uw2 Dw2 Fw2 Bw2 Rw2 Lw2 3Uw2 3Fw2 3Rw2 U D F B R L",
    goal_moves: "3Uw2 3Fw2 3Rw2 U D F B R L",
    choices: Choices::None,
    tables: &[Pruning::of("axis", ONE_AXIS, 343_000).seen(EVERY_AXIS)], // (8 choose 4) cubed
    horizon: Some(20),
    brick: Some(Budget::beam(100, 3000, 3)),
    laptop: Some(Budget::beam(500, 20_000, 3)),
};
