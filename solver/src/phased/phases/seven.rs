//! What any ring of centres needs beside the phases of the 5x5x5: its obliques joined to the strip
//! between them, so that the three can move as one centre of a 5x5x5.
//!
//! ```text
//! . . . . . . .
//! . . l s r . .     l, r: the left and right oblique of one side; s: the strip
//! . . x p x . .     x, p: the crosses and pluses of the inner 5x5x5
//! ```

use super::{EVERY_AXIS, RIGHT, RIGHT_AND_LEFT, UP_AND_DOWN};
use crate::phased::model::{Orbit, Set};
use crate::phased::spec::Coordinate::{self, Enumerated, Mask};
use crate::phased::spec::{Budget, Choices, Feature, Phase, Pruning, size};

const LEFTS: Orbit = (1, 2);
const STRIPS: Orbit = (1, 3);
const RIGHTS: Orbit = (1, 4);
const CROSSES: Orbit = (2, 2);
const PLUSES: Orbit = (2, 3);

const fn with_strip(obliques: Orbit, colours: Set) -> [Coordinate; 2] {
    [Mask(obliques, colours), Mask(STRIPS, colours)]
}

pub(crate) static JOIN_SIDES: Phase = Phase {
    name: "join-7-sides",
    caption: "Join the obliques of two opposite colours into strips",
    size: size(7),
    moves: "3Rw 3Lw 3Uw2 3Dw2 3Fw2 3Bw2 Uw Dw Fw Bw Rw Lw U D F B R L",
    goal_moves: "Uw Dw Fw Bw Rw Lw U D F B R L",
    choices: Choices::None,
    tables: &[
        Pruning::mismatches(&with_strip(LEFTS, RIGHT_AND_LEFT)),
        Pruning::mismatches(&with_strip(RIGHTS, RIGHT_AND_LEFT)),
    ],
    horizon: Some(18),
    brick: Some(Budget::beam(100, 3000, 0)),
    laptop: Some(Budget::beam(500, 20_000, 0)),
};

pub(crate) static JOIN_REST: Phase = Phase {
    name: "join-7-rest",
    caption: "Join the other obliques into strips",
    size: size(7),
    moves: "3Rw2 3Lw2 3Uw2 3Dw2 3Fw2 3Bw2 Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L",
    goal_moves: "Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L",
    choices: Choices::None,
    tables: &[
        Pruning::mismatches(&with_strip(LEFTS, UP_AND_DOWN)),
        Pruning::mismatches(&with_strip(RIGHTS, UP_AND_DOWN)),
    ],
    horizon: Some(18),
    brick: Some(Budget::beam(100, 3000, 0)),
    laptop: Some(Budget::beam(500, 20_000, 0)),
};

const SIDE_LEFTS: Coordinate = Enumerated("lefts", &[Feature::Mask(LEFTS, RIGHT)]);
const SIDE_RIGHTS: Coordinate = Enumerated("rights", &[Feature::Mask(RIGHTS, RIGHT)]);
const SIDE_CROSSES: Coordinate = Enumerated("crosses", &[Feature::Mask(CROSSES, RIGHT)]);
const SIDE_LINES: Coordinate =
    Enumerated("lines", &[Feature::Mask(STRIPS, RIGHT), Feature::Mask(PLUSES, RIGHT)]);

pub(crate) static BLOCKS: Phase = Phase {
    name: "blocks-7",
    caption: "Match the strips to the inner centres, so that they move as blocks",
    size: size(7),
    moves: "Uw2 Dw2 Fw2 Bw2 Rw2 Lw2 3Uw2 3Dw2 3Fw2 3Bw2 3Rw2 3Lw2 U D F B R L",
    goal_moves: "3Uw2 3Dw2 3Fw2 3Bw2 3Rw2 3Lw2 U D F B R L",
    choices: Choices::None,
    tables: &[
        Pruning::of("corners", &[SIDE_CROSSES, SIDE_LEFTS, SIDE_RIGHTS], 343_000).seen(EVERY_AXIS),
        Pruning::of("left-lines", &[SIDE_LINES, SIDE_CROSSES, SIDE_LEFTS], 4900 * 4900)
            .seen(EVERY_AXIS),
        Pruning::of("right-lines", &[SIDE_LINES, SIDE_CROSSES, SIDE_RIGHTS], 4900 * 4900)
            .seen(EVERY_AXIS),
    ],
    horizon: Some(26),
    brick: Some(Budget::beam(100, 3000, 3)),
    laptop: Some(Budget::beam(500, 20_000, 3)),
};
