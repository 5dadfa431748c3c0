//! What a beginner learns by heart. `docs/methods/beginner.md` teaches the same cases.

use cube::Face::{self, B, D, F, L, R, U};

use super::pupil::Pupil;

/// Something to recognise, and what to do about it.
pub(super) struct Case {
    pub(super) name: &'static str,
    pub(super) caption: &'static str,
    /// Whether the cube shows this case, as it is lined up now. Earlier lessons are done.
    pub(super) shows: fn(&Pupil) -> bool,
    /// The slots of the pieces that it works on.
    pub(super) pieces: &'static [&'static str],
    pub(super) sequence: &'static str,
}

const RIGHT_TRIGGER: &str = "R U R'";
const LEFT_TRIGGER: &str = "L' U' L";
const RIGHT_INSERT: &str = "U R U' R' U' F' U F";
const LEFT_INSERT: &str = "U' L' U L U F U' F'";
const LINE_FLIP: &str = "F R U R' U' F'";
const HOOK_FLIP: &str = "F U R U' R' F'";
const SUNE: &str = "R U R' U R U2 R'";
const CORNER_SWAP: &str = "R' F R' B2 R F' R' B2 R2";
const LEFT_CYCLE: &str = "F2 U L R' F2 L' R U F2";
const RIGHT_CYCLE: &str = "F2 U' L R' F2 L' R U' F2";

/// A lesson is used only when none before it has a case to offer.
pub(super) const LESSONS: &[&[Case]] = &[
    TURNED_CROSS,
    PETALS,
    AWKWARD_PETALS,
    CROSS,
    CORNERS,
    TRAPPED_CORNER,
    MIDDLE,
    TRAPPED_EDGE,
    TOP_CROSS,
    TOP_FACE,
    TOP_CORNERS,
    TOP_EDGES,
    LAST_TURN,
];

/// Or a cube that has slipped by one turn of the bottom would be taken apart again.
const TURNED_CROSS: &[Case] = &[
    turned_cross(|cube| has_cross(cube, [R, B, L, F]), "D"),
    turned_cross(|cube| has_cross(cube, [B, L, F, R]), "D2"),
    turned_cross(|cube| has_cross(cube, [L, F, R, B]), "D'"),
];

const fn turned_cross(shows: fn(&Pupil) -> bool, sequence: &'static str) -> Case {
    let caption = "Cross: it is whole already, so turn the bottom until it meets its centres";
    Case { name: "turned-cross", caption, shows, pieces: &["DF", "DR", "DB", "DL"], sequence }
}

/// Whether the bottom has its cross, with these labels on F, R, B and L.
fn has_cross(cube: &Pupil, sides: [Face; 4]) -> bool {
    let mut edges = ["FD", "RD", "BD", "LD"].into_iter().zip(sides);
    ["DF", "DR", "DB", "DL"].iter().all(|edge| cube.has(edge, D))
        && edges.all(|(edge, side)| cube.has(edge, side))
}

const PETAL: &str = "Daisy: lift it into a gap on top, where it can wait for the cross";
const PETALS: &[Case] = &[
    Case {
        name: "daisy",
        caption: PETAL,
        shows: |cube| cube.has("FR", D) && !cube.has("UR", D),
        pieces: &["FR"],
        sequence: "R",
    },
    Case {
        name: "daisy",
        caption: PETAL,
        shows: |cube| cube.has("FL", D) && !cube.has("UL", D),
        pieces: &["FL"],
        sequence: "L'",
    },
    Case {
        name: "daisy",
        caption: PETAL,
        shows: |cube| cube.has("DF", D) && !cube.is_right("DF") && !cube.has("UF", D),
        pieces: &["DF"],
        sequence: "F2",
    },
];

const AWKWARD: &str = "Daisy: it faces sideways, so take it to the middle layer first";
const AWKWARD_PETALS: &[Case] = &[
    Case {
        name: "daisy",
        caption: AWKWARD,
        shows: |cube| cube.has("FU", D),
        pieces: &["FU"],
        sequence: "F",
    },
    Case {
        name: "daisy",
        caption: AWKWARD,
        shows: |cube| cube.has("FD", D) && !cube.has("UF", D),
        pieces: &["FD"],
        sequence: "F'",
    },
];

const CROSS: &[Case] = &[Case {
    name: "cross",
    caption: "Cross: match it to its centre, so that a half turn takes it home",
    shows: |cube| cube.has("UF", D) && cube.has("FU", F),
    pieces: &["UF"],
    sequence: "F2",
}];

const CORNERS: &[Case] = &[
    Case {
        name: "first-layer",
        caption: "First layer: above its slot it faces right, so use the right trigger",
        shows: |cube| cube.has("RUF", D) && cube.has("FUR", F),
        pieces: &["UFR"],
        sequence: RIGHT_TRIGGER,
    },
    Case {
        name: "first-layer",
        caption: "First layer: above its slot it faces left, so use the left trigger",
        shows: |cube| cube.has("LUF", D) && cube.has("FUL", F),
        pieces: &["UFL"],
        sequence: LEFT_TRIGGER,
    },
    Case {
        name: "first-layer",
        caption: "First layer: it faces up, so tip it over, then use the right trigger",
        shows: |cube| cube.has("UFR", D) && cube.has("FUR", R),
        pieces: &["UFR"],
        sequence: "R U2 R' U' R U R'",
    },
];

const TRAPPED_CORNER: &[Case] = &[Case {
    name: "first-layer",
    caption: "First layer: it is down but wrong, so lift it out with the right trigger",
    shows: |cube| !cube.is_right("DFR"),
    pieces: &["DFR"],
    sequence: RIGHT_TRIGGER,
}];

const MIDDLE: &[Case] = &[
    Case {
        name: "middle-layer",
        caption: "Middle layer: it belongs right of its centre, so use the right insert",
        shows: |cube| cube.has("FU", F) && cube.has("UF", R),
        pieces: &["UF"],
        sequence: RIGHT_INSERT,
    },
    Case {
        name: "middle-layer",
        caption: "Middle layer: it belongs left of its centre, so use the left insert",
        shows: |cube| cube.has("FU", F) && cube.has("UF", L),
        pieces: &["UF"],
        sequence: LEFT_INSERT,
    },
];

const TRAPPED_EDGE: &[Case] = &[Case {
    name: "middle-layer",
    caption: "Middle layer: it is in but wrong, so push it out with the right insert",
    shows: |cube| !cube.is_right("FR"),
    pieces: &["FR"],
    sequence: RIGHT_INSERT,
}];

const TOP_CROSS: &[Case] = &[
    Case {
        name: "top-cross",
        caption: "Top cross: lay the line from left to right, and use the line flip",
        shows: |cube| cube.has("UL", U) && cube.has("UR", U) && !cube.has("UF", U),
        pieces: &["UF", "UB"],
        sequence: LINE_FLIP,
    },
    Case {
        name: "top-cross",
        caption: "Top cross: put the hook at the back and left, and use the hook flip",
        shows: |cube| cube.has("UL", U) && cube.has("UB", U) && !cube.has("UF", U),
        pieces: &["UF", "UR"],
        sequence: HOOK_FLIP,
    },
    Case {
        name: "top-cross",
        caption: "Top cross: no edge faces up, so turn two over with the line flip",
        shows: |cube| cube.facing_up(["UF", "UR", "UB", "UL"]) == 0,
        pieces: &["UF", "UB"],
        sequence: LINE_FLIP,
    },
];

const TOP: [&str; 4] = ["UFL", "UFR", "UBR", "UBL"];
const TWISTED_BY_SUNE: &[&str] = &["UFR", "UBR", "UBL"];
const TOP_FACE: &[Case] = &[
    Case {
        name: "top-face",
        caption: "Top face: one corner is up, so put it front left, and use the Sune",
        shows: |cube| cube.facing_up(TOP) == 1 && cube.has("UFL", U),
        pieces: TWISTED_BY_SUNE,
        sequence: SUNE,
    },
    Case {
        name: "top-face",
        caption: "Top face: no corner is up, so make one with the Sune",
        shows: |cube| cube.facing_up(TOP) == 0 && cube.has("LUF", U),
        pieces: TWISTED_BY_SUNE,
        sequence: SUNE,
    },
    Case {
        name: "top-face",
        caption: "Top face: two corners are up, so leave just one with the Sune",
        shows: |cube| cube.facing_up(TOP) == 2 && cube.has("FUL", U),
        pieces: TWISTED_BY_SUNE,
        sequence: SUNE,
    },
];

const TOP_CORNERS: &[Case] = &[
    Case {
        name: "top-corners",
        caption: "Top corners: put the matching pair at the back, and use the corner swap",
        shows: |cube| cube.matches("BUL", "BUR") && !cube.matches("FUL", "FUR"),
        pieces: &["UFL", "UFR"],
        sequence: CORNER_SWAP,
    },
    Case {
        name: "top-corners",
        caption: "Top corners: no pair matches, so make one with the corner swap",
        shows: |cube| {
            let sides = [["FUL", "FUR"], ["RUF", "RUB"], ["BUL", "BUR"], ["LUF", "LUB"]];
            !sides.iter().any(|[one, other]| cube.matches(one, other))
        },
        pieces: &["UFL", "UFR"],
        sequence: CORNER_SWAP,
    },
];

const CYCLED: &[&str] = &["UF", "UL", "UR"];
const TOP_EDGES: &[Case] = &[
    Case {
        name: "top-edges",
        caption: "Top edges: put the finished side at the back, and use the left cycle",
        shows: |cube| cube.matches("BU", "BUL") && cube.matches("FU", "LUF"),
        pieces: CYCLED,
        sequence: LEFT_CYCLE,
    },
    Case {
        name: "top-edges",
        caption: "Top edges: put the finished side at the back, and use the right cycle",
        shows: |cube| cube.matches("BU", "BUL") && cube.matches("FU", "RUF"),
        pieces: CYCLED,
        sequence: RIGHT_CYCLE,
    },
    Case {
        name: "top-edges",
        caption: "Top edges: no side is finished, so finish one with the left cycle",
        shows: |cube| {
            let sides = [["FU", "FUL"], ["RU", "RUF"], ["BU", "BUL"], ["LU", "LUF"]];
            !sides.iter().any(|[edge, corner]| cube.matches(edge, corner))
        },
        pieces: CYCLED,
        sequence: LEFT_CYCLE,
    },
];

const LAST_TURN: &[Case] = &[Case {
    name: "last-turn",
    caption: "Last turn: the top layer is whole, so line it up with the rest",
    shows: |cube| cube.is_right("UFR"),
    pieces: &["UFL", "UFR", "UBR", "UBL", "UF", "UR", "UB", "UL"],
    sequence: "",
}];

impl Pupil {
    fn has(&self, sticker: &str, label: Face) -> bool {
        self.sees(sticker) == Some(label)
    }

    fn matches(&self, one: &str, other: &str) -> bool {
        self.sees(one) == self.sees(other)
    }

    fn facing_up(&self, stickers: [&str; 4]) -> usize {
        stickers.iter().filter(|sticker| self.has(sticker, U)).count()
    }
}
