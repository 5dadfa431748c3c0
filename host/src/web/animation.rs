//! Moves with the cube after each, so that the page can draw them and know no rule of the cube.

use cube::{Cube, Face, Move, Size};
use serde::Serialize;
use ts_rs::TS;

use crate::solving::words;

/// What the page draws in grey, in place of a face's letter.
const UNKNOWN: &str = "?";
/// Each move of an animation costs the page a whole cube.
pub(super) const MAX_ANIMATION_MOVES: usize = 2000;

#[derive(Serialize, TS)]
pub(super) struct Animation {
    size: usize,
    start: String,
    turns: Vec<Turn>,
    #[serde(rename = "chapters")]
    phases: Vec<Phase>,
    #[serde(skip)]
    end: Cube,
}

/// A move as the page animates it: layers `first` to `last`, counted from `face`, turn clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub(super) struct Layers {
    #[ts(type = "Face")]
    face: char,
    first: u8,
    last: u8,
    quarters: i8,
}

impl From<Move> for Layers {
    fn from(Move { face, first, last, quarters }: Move) -> Self {
        Layers { face: face.letter(), first, last, quarters }
    }
}

#[derive(Serialize, TS)]
struct Turn {
    #[serde(flatten)]
    layers: Layers,
    notation: String,
    words: String,
    /// The facelets once the turn is done.
    after: String,
}

/// One phase of a solution.
#[derive(Serialize, TS)]
struct Phase {
    caption: String,
    /// The index of its first turn.
    from: usize,
    /// Before each turn, `1` for every sticker that the phase looks at and `0` for the rest.
    /// It is empty if the phase looks at them all.
    focus: Vec<String>,
}

pub(super) fn unknown_facelets(size: Size) -> String {
    UNKNOWN.repeat(size.stickers())
}

impl Animation {
    pub(super) fn of(cube: &Cube) -> Animation {
        let (size, start) = (cube.size().get(), cube.to_string());
        Animation { size, start, turns: Vec::new(), phases: Vec::new(), end: cube.clone() }
    }

    /// A cube that has not been seen yet.
    pub(super) fn blank(size: Size) -> Animation {
        Animation { start: unknown_facelets(size), ..Animation::of(&Cube::solved(size)) }
    }

    pub(super) fn size(&self) -> Size {
        self.end.size()
    }

    pub(super) fn add(&mut self, moves: &[Move]) {
        for &turn in moves {
            self.end.apply(turn);
            self.turns.push(Turn {
                layers: turn.into(),
                notation: turn.name(self.size()),
                words: words::describe(turn, self.size()),
                after: self.end.to_string(),
            });
        }
    }

    /// Adds a phase that looks at `stickers`, named by where they lie as it begins.
    pub(super) fn add_phase(&mut self, caption: &str, moves: &[Move], stickers: &[usize]) {
        // Only a damaged recording holds more.
        let moves = &moves[..moves.len().min(MAX_ANIMATION_MOVES.saturating_sub(self.turns.len()))];
        if moves.is_empty() {
            return;
        }
        let label = |at| if stickers.contains(&at) { Face::U } else { Face::D };
        let marks = Cube::from_stickers((0..self.size().stickers()).map(label).collect());
        let mut focus = Vec::new();
        if let Some(mut marks) = marks.filter(|_| !stickers.is_empty()) {
            for &turn in moves {
                let digit = |&label: &Face| if label == Face::U { '1' } else { '0' };
                focus.push(marks.stickers().iter().map(digit).collect());
                marks.apply(turn);
            }
        }
        self.phases.push(Phase { caption: caption.into(), from: self.turns.len(), focus });
        self.add(moves);
    }

    /// The same for a robot, which gets a phase in pieces.
    pub(super) fn extend_phase(&mut self, caption: &str, moves: &[Move], stickers: &[usize]) {
        self.add_phase(caption, moves, stickers);
        if let [.., earlier, piece] = &mut self.phases[..]
            && earlier.caption == piece.caption
        {
            earlier.focus.append(&mut piece.focus);
            self.phases.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_robots_pieces_are_joined_by_their_caption() {
        let moves = cube::parse_moves("F U", Size::TWO).unwrap();
        let mut animation = Animation::of(&Cube::solved(Size::TWO));
        animation.add_phase("Sune", &moves, &[2]);
        animation.add_phase("Sune", &moves, &[2]);
        animation.extend_phase("Sune", &moves, &[2]);
        let phases = animation.phases.iter().map(|phase| (phase.from, phase.focus.len()));
        assert_eq!(Vec::from_iter(phases), [(0, 2), (2, 4)]);
    }

    #[test]
    fn the_focus_follows_its_stickers_and_an_empty_phase_is_left_out() {
        let moves = cube::parse_moves("F U", Size::TWO).unwrap();
        let mut animation = Animation::of(&Cube::solved(Size::TWO));
        animation.add_phase("nothing to do", &[], &[0]);
        animation.add_phase("follow one sticker", &moves, &[2]);
        let [phase] = &animation.phases[..] else { panic!("there is one phase with moves") };
        let marked: Vec<_> = phase.focus.iter().map(|digits| digits.find('1')).collect();
        assert_eq!(marked, [Some(2), Some(4)]);
        assert_eq!(animation.turns[0].after, "UULLURURFFFFRRDDLDLDBBBB");
    }
}
