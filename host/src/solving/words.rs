//! A solution in plain words, for the terminal and the page alike.

use calibration::Colour;
use cube::{Cube, Face, Move, OrbitKind, Place, Size, orbits};
use solver::Stage;

/// A stage that looks at more pieces than this is not about any of them.
const MAX_NAMED: usize = 3;

/// What to know before the first move.
pub(crate) const ADVICE: &str = "Keep the cube facing the same way, and turn only the layers that are named. \
    Clockwise is as you would see it if you looked straight at that side.";

/// How to hold `cube`, whose labels have these colours.
pub(crate) fn hold(cube: &Cube, colours: [Colour; 6]) -> String {
    let (size, n) = (cube.size(), cube.size().get());
    let at = |face, row, column| {
        colours[cube.stickers()[Place { face, row, column }.index(size)].index()]
    };
    if size.is_odd() {
        let [top, front] = [Face::U, Face::F].map(|face| at(face, n / 2, n / 2));
        return format!(
            "Hold the cube with the {top} centre on top and the {front} centre facing you"
        );
    }
    // An even cube has no fixed centres, but no two of its corners are alike.
    let (top, front, right) = (at(Face::U, n - 1, n - 1), at(Face::F, 0, n - 1), at(Face::R, 0, 0));
    format!(
        "Hold the cube with the {top}-{front}-{right} corner at the top front right, \
         {top} on top and {front} facing you"
    )
}

/// The caption of each stage of a solution of `cube`. One that is about a few pieces names them.
pub(crate) fn captions(cube: &Cube, stages: &[Stage], colours: [Colour; 6]) -> Vec<String> {
    let mut cube = cube.clone();
    let caption = |stage: &Stage| {
        let pieces = pieces(&cube, &stage.stickers, colours);
        cube.apply_all(&stage.moves);
        pieces.map_or(stage.caption.to_owned(), |pieces| format!("{pieces}. {}", stage.caption))
    };
    stages.iter().map(caption).collect()
}

/// The corners or edges that have just these stickers, if they are few.
fn pieces(cube: &Cube, stickers: &[usize], colours: [Colour; 6]) -> Option<String> {
    if stickers.is_empty() || stickers.len() > 3 * MAX_NAMED {
        return None;
    }
    let name = |slot: &Vec<usize>| piece_colours(cube, slot, colours);
    orbits(cube.size()).into_iter().find_map(|mut orbit| {
        let kind = match orbit.kind {
            OrbitKind::Corners => "corner",
            OrbitKind::Edges => "edge",
            _ => return None,
        };
        orbit.slots.retain(|slot| slot.iter().all(|sticker| stickers.contains(sticker)));
        let names: Vec<_> = orbit.slots.iter().map(name).collect();
        match names.split_last()? {
            _ if names.len() > MAX_NAMED || orbit.slots.concat().len() < stickers.len() => None,
            (only, []) => Some(format!("The {only} {kind}")),
            (last, others) => Some(format!("The {} and {last} {kind}s", others.join(", "))),
        }
    })
}

/// Such as "white-green". Colours keep one order, so that a piece keeps its name wherever it lies.
pub(crate) fn piece_colours(cube: &Cube, slot: &[usize], colours: [Colour; 6]) -> String {
    let mut shown: Vec<_> = slot.iter().map(|&at| colours[cube.stickers()[at].index()]).collect();
    shown.sort_by_key(|&colour| colour as u8);
    shown.iter().map(Colour::to_string).collect::<Vec<_>>().join("-")
}

/// As [`describe`], and which way that looks from the front, since few can picture "clockwise"
/// for a face that they cannot see.
pub(crate) fn instruct(turn: Move, size: Size) -> String {
    let (part, ways) = match turn.face.axis() {
        Face::R => ("front", ["up", "down"]),
        Face::U => ("front", ["to the left", "to the right"]),
        _ => ("top", ["to the right", "to the left"]),
    };
    let words = describe(turn, size);
    if turn.quarters & 1 == 0 {
        return words;
    }
    format!("{words}: the {part} goes {}", ways[usize::from(is_backwards(turn))])
}

/// Whether a quarter turn goes against U, R or F.
fn is_backwards(turn: Move) -> bool {
    (turn.quarters & 3 == 1) != (turn.face == turn.face.axis())
}

pub(crate) fn describe(turn: Move, size: Size) -> String {
    let side = ["top", "right", "front", "bottom", "left", "back"][turn.face.index()];
    let way =
        ["full circle", "clockwise", "half a turn", "anticlockwise"][(turn.quarters & 3) as usize];
    match (turn.first, turn.last) {
        (1, last) if usize::from(last) >= size.get() => rotation(turn),
        (1, 1) => format!("Turn the {side} face {way}"),
        (1, last) => format!("Turn the {last} {side} layers {way}"),
        (first, last) if first != last => {
            format!("Turn layers {first} to {last} from the {side} {way}")
        }
        (layer, _) if usize::from(2 * layer - 1) == size.get() => {
            format!("Turn the middle layer {way}, seen from the {side}")
        }
        (layer, _) => format!("Turn layer {layer} from the {side} {way}"),
    }
}

fn rotation(turn: Move) -> String {
    let (verb, ways) = match turn.face.axis() {
        Face::R => ("Tip", ["away from you", "towards you"]),
        Face::U => ("Spin", ["to the left", "to the right"]),
        _ => ("Roll", ["clockwise", "anticlockwise"]),
    };
    let backwards = is_backwards(turn);
    let way = if turn.quarters & 1 == 0 { "half a turn" } else { ways[usize::from(backwards)] };
    format!("{verb} the whole cube {way}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sticker_goes_the_way_that_the_instruction_says() {
        let size = Size::THREE;
        for turn in
            Face::ALL.into_iter().flat_map(|face| [1, -1].map(|way| Move::outer(face, 2, way)))
        {
            let words = instruct(turn, size);
            let from = if words.contains(": the top goes") { Face::U } else { Face::F };
            let centre = Place { face: from, row: 1, column: 1 }.index(size);
            let arrives = Place::of(size, turn.destination(size, centre)).face;
            let way = ["up", "to the right", "?", "down", "to the left", "?"][arrives.index()];
            assert!(words.ends_with(way), "{turn}: {words}");
        }
    }

    #[test]
    fn pieces_and_the_hold_are_told_in_the_cubes_colours() {
        let colours = crate::terminal::WESTERN;
        let turned = |size| Cube::solved(size).after(&[Move::outer(Face::R, 1, 1)]);
        let named = |stickers: &[usize]| pieces(&turned(Size::THREE), stickers, colours);
        assert_eq!(named(&[8, 9, 20]).unwrap(), "The yellow-red-green corner");
        assert_eq!(named(&[5, 7, 10, 19]).unwrap(), "The red-green and white-green edges");
        assert_eq!((named(&[]), named(&[5]), named(&[4, 5, 10])), (None, None, None));
        let words = hold(&turned(Size::TWO), colours);
        assert!(words.ends_with("green on top and yellow facing you"), "{words}");
    }

    #[test]
    fn every_kind_of_move_has_words() {
        let size = Size::new(5).unwrap();
        for (notation, words) in [
            ("R'", "Turn the right face anticlockwise"),
            ("3Uw2", "Turn the 3 top layers half a turn"),
            ("2B", "Turn layer 2 from the back clockwise"),
            ("2-3Dw", "Turn layers 2 to 3 from the bottom clockwise"),
            ("M", "Turn the middle layer clockwise, seen from the left"),
            ("x", "Tip the whole cube away from you"),
            ("y'", "Spin the whole cube to the right"),
            ("z2", "Roll the whole cube half a turn"),
        ] {
            assert_eq!(describe(cube::parse_moves(notation, size).unwrap()[0], size), words);
        }
        assert_eq!(describe(Move::outer(Face::L, 5, 1), size), "Tip the whole cube towards you");
    }
}
