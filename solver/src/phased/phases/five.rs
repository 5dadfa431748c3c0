//! The 5x5x5, reduced to a 3x3x3 in five phases. The chain is that of Chen Shuang's cube555.

use cube::Face::{F, R, U};

use super::{AND_MIRRORED, EVERY_AXIS, RIGHT, RIGHT_AND_LEFT, UP_AND_DOWN, WING_PARITY};
use crate::Effort::{Brick, Laptop};
use crate::phased::model::{Orbit, Set, WINGS};
use crate::phased::spec::Coordinate::{self, Enumerated, Mask};
use crate::phased::spec::Feature::Places;
use crate::phased::spec::{Budget, Choices, Feature, Phase, Pruning, size};

const EDGES: Orbit = (0, 2);
/// The centres on the diagonals, and those on the middle lines.
const CROSSES: Orbit = (1, 1);
const PLUSES: Orbit = (1, 2);

/// The centres of both orbits that have these colours.
const fn centres(colours: Set) -> [Feature; 2] {
    [Feature::Mask(CROSSES, colours), Feature::Mask(PLUSES, colours)]
}

const SIDE_CROSSES: Coordinate = Mask(CROSSES, RIGHT_AND_LEFT);
const SIDE_PLUSES: Coordinate = Mask(PLUSES, RIGHT_AND_LEFT);

pub(crate) static STAGE_SIDES: Phase = Phase {
    name: "stage-5-sides",
    caption: "Gather the centres of two opposite colours on their axis",
    size: size(5),
    moves: "Uw Dw Fw Bw Rw Lw U D F B R L",
    goal_moves: STAGE_REST_MOVES,
    choices: Choices::None,
    tables: &[
        Pruning::near(&[SIDE_CROSSES, SIDE_PLUSES], 5, 868_185),
        Pruning::of("crosses", &[SIDE_CROSSES], 735_471), // 24 choose 8
        Pruning::of("pluses", &[SIDE_PLUSES], 735_471),
    ],
    horizon: Some(14),
    brick: Some(Budget::beam(150, 2500, 5)),
    laptop: Some(Budget::beam(1200, 15_000, 5)),
};

const STAGE_REST_MOVES: &str = "Rw Lw Uw2 Dw2 Fw2 Bw2 U D F B R L";
const TOP_CROSSES: Coordinate = Enumerated("crosses", &[Feature::Mask(CROSSES, UP_AND_DOWN)]);
const TOP_PLUSES: Coordinate =
    Enumerated("pluses-parity", &[Feature::Mask(PLUSES, UP_AND_DOWN), WING_PARITY]);

/// Even wing parity here is what lets the last edge pair up.
pub(crate) static STAGE_REST: Phase = Phase {
    name: "stage-5-rest",
    caption: "Gather the other centres on their axes",
    size: size(5),
    moves: STAGE_REST_MOVES,
    goal_moves: STAGED_MOVES,
    choices: Choices::None,
    tables: &[Pruning::of("centres", &[TOP_PLUSES, TOP_CROSSES], 12_870 * 12_870 * 2)], // 16 choose 8
    horizon: None,
    brick: Some(Budget::ida(30, 500_000)),
    laptop: Some(Budget::ida(300, 300_000)),
};

const STAGED_MOVES: &str = "Uw2 Dw2 Fw2 Bw2 Rw2 Lw2 R L U D F B";
const HIGH: Set = Set::Oriented(R);
const SIDES: Coordinate = Enumerated("sides", &centres(RIGHT));
const FLIPS: Coordinate = Enumerated("flips", &[Feature::Mask(EDGES, HIGH)]);

pub(crate) static ORIENT_EDGES: Phase = Phase {
    name: "orient-edges",
    caption: "Turn the wings and middle edges to face their partners",
    size: size(5),
    moves: STAGED_MOVES,
    goal_moves: "Uw2 Dw2 Fw2 Bw2 Rw2 Lw2 R2 L2 U D F B",
    choices: Choices::Flips(12),
    tables: &[
        Pruning::near(&[Mask(WINGS, HIGH), Mask(EDGES, HIGH)], 6, 593_399).only(Brick),
        Pruning::of("wings", &[Mask(WINGS, HIGH)], 2_704_156), // 24 choose 12
        // This prunes more than `wings`, but each read of its 34 MB waits for memory.
        Pruning::near(&[Mask(WINGS, HIGH), Mask(EDGES, HIGH)], 7, 5_946_658)
            .named("near-7")
            .only(Laptop),
        Pruning::of("sides-flips", &[SIDES, FLIPS], 4900 * 2048),
    ],
    horizon: None,
    brick: Some(Budget::ida(150, 3_000_000).at_least(100)),
    laptop: Some(Budget::ida(1000, 14_000_000)),
};

/// Where the four edges between F and B are, among some slots of the top and bottom layers.
const fn four(orbit: Orbit, slots: Set) -> [Feature; 1] {
    [Places { orbit, slots, pieces: Set::Slice(F) }]
}

const FOUR_EDGES: Coordinate = Enumerated("edges", &four(EDGES, UP_AND_DOWN));
const FOUR_HIGH: Coordinate = Enumerated("high", &four(WINGS, UP_AND_DOWN));
const FOUR_LOW: Coordinate =
    Enumerated("low", &four(WINGS, Set::Both(&Set::Not(&HIGH), &Set::Not(&Set::Slice(U)))));
const TOPS: Coordinate = Enumerated("tops", &centres(Set::On(&[U])));

pub(crate) static PAIR_FOUR: Phase = Phase {
    name: "pair-four-edges",
    caption: "Build four whole edges, and line up the centres",
    size: size(5),
    moves: "Uw2 Dw2 Fw2 Bw2 Rw2 Lw2 U D F2 B2 R2 L2",
    goal_moves: PAIR_EIGHT_MOVES,
    choices: Choices::FourEdges,
    tables: &[
        Pruning::of("high-tops", &[FOUR_EDGES, FOUR_HIGH, TOPS], 1680 * 1680 * 4900)
            .seen(AND_MIRRORED)
            .only(Laptop),
        Pruning::of("edges", &[FOUR_EDGES, FOUR_HIGH, FOUR_LOW], 1680 * 1680 * 1680),
        Pruning::of("centres", &[TOPS, SIDES], 4900 * 432),
    ],
    horizon: None,
    // IDA* is no worse on average, but one cube in twenty would keep a robot waiting for minutes.
    brick: Some(Budget::beam(100, 4000, 5)),
    laptop: Some(Budget::ida(300, 5_000_000)),
};

const PAIR_EIGHT_MOVES: &str = "Uw2 Dw2 Rw2 Lw2 F B U2 D2 R2 L2";
const EIGHT_HIGH: Coordinate = Enumerated(
    "high",
    &[Feature::Partners {
        wings: WINGS,
        edges: EDGES,
        slots: Set::Both(&HIGH, &Set::Not(&Set::Slice(F))),
    }],
);
const FRONTS: Coordinate = Enumerated("fronts", &centres(Set::On(&[F])));
const BELT: Coordinate = Enumerated("belt", &centres(Set::On(&[U, R])));

pub(crate) static PAIR_EIGHT: Phase = Phase {
    name: "pair-eight-edges",
    caption: "Build the other eight edges, and finish the centres",
    size: size(5),
    moves: PAIR_EIGHT_MOVES,
    goal_moves: "F B U2 D2 R2 L2",
    choices: Choices::None,
    tables: &[
        Pruning::of("high-fronts", &[EIGHT_HIGH, FRONTS], 40_320 * 4900).seen(AND_MIRRORED),
        Pruning::of("centres", &[FRONTS, BELT], 4900 * 36),
        // This guides the brick's beam, but prunes too little to pay for its reads in IDA*.
        Pruning::of("high-belt", &[EIGHT_HIGH, BELT], 40_320 * 36).seen(AND_MIRRORED).only(Brick),
    ],
    horizon: Some(17),
    brick: Some(Budget::beam(10, 4000, 6)),
    laptop: Some(Budget::ida(15, 6_000_000)),
};

/// One orbit's centres on all three axes.
const fn both(names: [&'static str; 2], features: &'static [[Feature; 1]; 2]) -> [Coordinate; 2] {
    [Enumerated(names[0], &features[0]), Enumerated(names[1], &features[1])]
}

const fn axes(orbit: Orbit) -> [[Feature; 1]; 2] {
    [[Feature::Mask(orbit, Set::On(&[U, F]))], [Feature::Mask(orbit, RIGHT)]]
}

pub(crate) static SOLVE_CENTRES: Phase = Phase {
    name: "solve-5-centres",
    caption: "Bring the blocks of centres home",
    size: size(5),
    moves: STAGED_MOVES,
    goal_moves: "U D F B R L",
    choices: Choices::None,
    tables: &[
        Pruning::of("crosses", &both(["crosses", "side-crosses"], &axes(CROSSES)), 343_000),
        Pruning::of("pluses", &both(["pluses", "side-pluses"], &axes(PLUSES)), 343_000),
        Pruning::of("two-axes", &[SIDES, TOPS], 4900 * 4900).seen(EVERY_AXIS),
    ],
    horizon: Some(16),
    brick: Some(Budget::beam(100, 2000, 5)),
    laptop: Some(Budget::beam(300, 10_000, 5)),
};
