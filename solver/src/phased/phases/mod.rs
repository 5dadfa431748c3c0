//! Every phase, by the cube on which it is declared. `plan.rs` puts them in order.

pub(crate) mod captions;
pub(crate) mod five;
pub(crate) mod four;
pub(crate) mod hand_over;
pub(crate) mod seven;
pub(crate) mod six;
pub(crate) mod three;
pub(crate) mod two;

use cube::Face::{B, D, F, L, R, U};

use crate::phased::model::{CORNERS, Set, WINGS};
use crate::phased::spec::{Coordinate, Feature, View};

/// Each axis in turn brought to where R and L are.
pub(crate) const EVERY_AXIS: &[View] = &[View::AS_HELD, View::new(R, F, U), View::new(F, U, R)];
/// R and L stay, and the other two axes may trade places.
pub(crate) const EITHER_OTHER_AXIS: &[View] = &[View::AS_HELD, View::new(B, R, U)];
/// The mirror trades the high wings for the low.
const AND_MIRRORED: &[View] = &[View::AS_HELD, View::new(U, L, F)];

const RIGHT_AND_LEFT: Set = Set::On(&[R, L]);
pub(crate) const UP_AND_DOWN: Set = Set::On(&[U, D]);
const RIGHT: Set = Set::On(&[R]);

pub(crate) const TWISTS: Coordinate =
    Coordinate::Enumerated("twists", &[Feature::Mask(CORNERS, UP_AND_DOWN)]);
pub(crate) const CORNER_ORDER: Coordinate = Coordinate::Enumerated(
    "corners",
    &[Feature::Places { orbit: CORNERS, slots: UP_AND_DOWN, pieces: Set::All }],
);
/// Only a quarter turn that takes the wings' layer along changes this.
const WING_PARITY: Feature = Feature::Parity(&[(WINGS, Set::All)]);
