//! Captions for the runs of which a phase's own would be untrue, or the same as another's.

use super::{five, four};
use crate::phased::spec::Phase;

/// On the rings of a bigger cube: for a ring with others outside it, and for the outermost.
static ON_A_RING: [(&Phase, [&str; 2]); 7] = [
    (
        &five::STAGE_SIDES,
        [
            "Gather the inner centres of two opposite colours on their axis",
            "Gather the outer centres of those two colours on the same axis",
        ],
    ),
    (
        &five::STAGE_REST,
        [
            "Gather the other inner centres on their axes",
            "Gather the other outer centres on their axes",
        ],
    ),
    (&four::STAGE_REST, ["Turn the inner wings to face their partners"; 2]),
    (&four::PAIR, ["Pair the inner wings, and finish the inner centres"; 2]),
    (
        &five::ORIENT_EDGES,
        [
            "Turn the inner wings to face their partners",
            "Turn the outer wings to face their partners",
        ],
    ),
    (
        &five::PAIR_FOUR,
        [
            "Join the inner wings of four edges, and line up the inner centres",
            "Add the outer wings to four edges, and line up the outer centres",
        ],
    ),
    (
        &five::PAIR_EIGHT,
        [
            "Join the inner wings of the other eight edges, and finish the inner centres",
            "Add the outer wings to the other eight edges, and finish the centres",
        ],
    ),
];

/// What `phase` does on this ring of a cube that is bigger than its own. The outermost ring is 1.
pub(crate) fn on_ring(phase: &Phase, ring: usize) -> &'static str {
    let captions = ON_A_RING.iter().find(|(known, _)| known.name == phase.name);
    captions.map_or(phase.caption, |(_, [inner, outer])| if ring > 1 { inner } else { outer })
}

/// Pre-moves are made last, and turn some pieces over again.
pub(crate) const ORIENT_WITH_PRE_MOVES: &str =
    "Turn the pieces the right way up, except those that the last moves will turn";

/// A solution of the inverse cube is made backwards, so its second phase comes first.
pub(crate) const PERMUTE_FIRST: &str =
    "Arrange the pieces so that turning them the right way up will bring them home";
pub(crate) const ORIENT_LAST: &str =
    "Turn every corner and edge the right way up, which brings them home";

/// A robot makes the first moves of a 3x3x3's solution before the rest is settled.
pub(crate) const SETTING_OFF: &str = "Set off on a first solution, while a quicker one is sought";
