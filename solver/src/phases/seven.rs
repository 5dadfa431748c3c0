//! What any ring of centres needs beside the phases of the 5x5x5: its obliques joined to the strip
//! between them, so that the three can move as one centre of a 5x5x5.
//!
//! ```text
//! . . . . . . .
//! . . l s r . .     l, r: the left and right oblique of one side; s: the strip
//! . . x p x . .     x, p: the crosses and pluses of the inner 5x5x5
//! ```

use super::{EVERY_AXIS, RIGHT, RIGHT_AND_LEFT, UP_AND_DOWN};
use crate::model::{Set, Spot};
use crate::phase::Coordinate::{self, Listed, Mask};
use crate::phase::{Budget, Choices, Distances, Look, Phase, size};

const LEFTS: Spot = (1, 2);
const STRIPS: Spot = (1, 3);
const RIGHTS: Spot = (1, 4);
const CROSSES: Spot = (2, 2);
const PLUSES: Spot = (2, 3);

const fn with_strip(obliques: Spot, colours: Set) -> [Coordinate; 2] {
    [Mask(obliques, colours), Mask(STRIPS, colours)]
}

pub(crate) static JOIN_SIDES: Phase = Phase {
    name: "join-7-sides",
    caption: "Join the obliques of two opposite colours into strips",
    size: size(7),
    moves: "3Rw 3Lw 3Uw2 3Dw2 3Fw2 3Bw2 Uw Dw Fw Bw Rw Lw U D F B R L",
    keeps: "Uw Dw Fw Bw Rw Lw U D F B R L",
    choices: Choices::None,
    tables: &[
        Distances::alike(&with_strip(LEFTS, RIGHT_AND_LEFT)),
        Distances::alike(&with_strip(RIGHTS, RIGHT_AND_LEFT)),
    ],
    horizon: Some(18),
    brick: Budget::beam(100, 3000, 0),
    laptop: Budget::beam(500, 20_000, 0),
};

pub(crate) static JOIN_REST: Phase = Phase {
    name: "join-7-rest",
    caption: "Join the other obliques into strips",
    size: size(7),
    moves: "3Rw2 3Lw2 3Uw2 3Dw2 3Fw2 3Bw2 Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L",
    keeps: "Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L",
    choices: Choices::None,
    tables: &[
        Distances::alike(&with_strip(LEFTS, UP_AND_DOWN)),
        Distances::alike(&with_strip(RIGHTS, UP_AND_DOWN)),
    ],
    horizon: Some(18),
    brick: Budget::beam(100, 3000, 0),
    laptop: Budget::beam(500, 20_000, 0),
};

const SIDE_LEFTS: Coordinate = Listed("lefts", &[Look::Marks(LEFTS, RIGHT)]);
const SIDE_RIGHTS: Coordinate = Listed("rights", &[Look::Marks(RIGHTS, RIGHT)]);
const SIDE_CROSSES: Coordinate = Listed("crosses", &[Look::Marks(CROSSES, RIGHT)]);
const SIDE_LINES: Coordinate =
    Listed("lines", &[Look::Marks(STRIPS, RIGHT), Look::Marks(PLUSES, RIGHT)]);

pub(crate) static BLOCKS: Phase = Phase {
    name: "blocks-7",
    caption: "Match the outer centres to the inner ones, so that they move as blocks",
    size: size(7),
    moves: "Uw2 Dw2 Fw2 Bw2 Rw2 Lw2 3Uw2 3Dw2 3Fw2 3Bw2 3Rw2 3Lw2 U D F B R L",
    keeps: "3Uw2 3Dw2 3Fw2 3Bw2 3Rw2 3Lw2 U D F B R L",
    choices: Choices::None,
    tables: &[
        Distances::of("corners", &[SIDE_CROSSES, SIDE_LEFTS, SIDE_RIGHTS], 343_000)
            .seen(EVERY_AXIS),
        Distances::of("left-lines", &[SIDE_LINES, SIDE_CROSSES, SIDE_LEFTS], 4900 * 4900)
            .seen(EVERY_AXIS),
        Distances::of("right-lines", &[SIDE_LINES, SIDE_CROSSES, SIDE_RIGHTS], 4900 * 4900)
            .seen(EVERY_AXIS),
    ],
    horizon: Some(26),
    brick: Budget::beam(100, 3000, 3),
    laptop: Budget::beam(500, 20_000, 3),
};
