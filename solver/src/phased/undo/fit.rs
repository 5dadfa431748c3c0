//! Fits the weights to the beam's own mistakes.
//!
//! A narrow beam undoes scrambles that are known. Whenever it rates a state as near as the one on
//! the true way back, that state's windows are made heavier and the true one's lighter. So it
//! learns to shun what tempts it, such as the small patches that two turns leave when they are
//! undone in the wrong order. Only exact arithmetic of IEEE 754 is used, in a fixed order, so every
//! machine gets the same table.

use std::collections::BTreeMap;

use cube::{Cube, Face, Move, Size, scramble_moves};

use super::beam::{Beam, Turns};
use super::cuts::{COLOURINGS, Cut, Halves, colours};
use super::score::UndoScore;
use crate::SolveError;

const SCRAMBLES: u64 = 1000;
/// The benchmarks' seeds begin at 0, and must not be learnt.
const FIRST_SEED: u64 = 1 << 40;
const TURNS_A_LAYER: usize = 4;
const WIDTH: u16 = 10;
const FIRST_RATE: f32 = 0.001;
/// A pair of neighbours that differ weighs this much before the fit.
const UNIT: f32 = 64.0;
/// The true state must beat the others by four such pairs.
const MARGIN: i32 = 4 * UNIT as i32;
/// The beam is given new weights after so many scrambles.
const BATCH: u64 = 8;

/// A window: the lines between rows that cross at its middle, and its colours in reading order.
/// Where it folds over an edge, `along` is the cube's size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    depth: usize,
    along: usize,
    colours: [usize; 4],
}

impl Window {
    /// The least of the windows that are this one turned, mirrored or in other colours.
    fn class(self, n: usize) -> Window {
        let upended = |Window { depth, along, colours: [a, b, c, d] }| Window {
            depth: n - depth,
            along,
            colours: [c, d, a, b],
        };
        let mirrored = |Window { depth, along, colours: [a, b, c, d] }| Window {
            depth,
            along: if along == n { n } else { n - along },
            colours: [b, a, d, c],
        };
        let transposed = |Window { depth, along, colours: [a, b, c, d] }| {
            (along < n).then_some(Window { depth: along, along: depth, colours: [a, c, b, d] })
        };
        let images = [self, upended(self), mirrored(self), upended(mirrored(self))];
        let images = images.into_iter().chain(images.into_iter().filter_map(transposed));
        images.map(Window::renamed).min().unwrap_or(self)
    }

    /// Numbers its colours as they appear, opposite ones in pairs.
    fn renamed(self) -> Window {
        let mut names: Vec<usize> = Vec::new();
        let colours = self.colours.map(|colour| {
            if !names.contains(&colour) {
                names.extend([colour, Face::ALL[colour].opposite().index()]);
            }
            names.iter().position(|&name| name == colour).unwrap_or(0)
        });
        Window { colours, ..self }
    }

    /// Its share of the neighbours that differ. Two pieces on an edge count as three pairs.
    fn first_weight(self, n: usize) -> f32 {
        let [a, b, c, d] = self.colours;
        let differ = [a != b, c != d, a != c, b != d].map(f32::from);
        if self.along == n {
            3.0 * differ[2].max(differ[3])
        } else {
            differ.iter().sum::<f32>() / 2.0
        }
    }
}

/// One weight for each class of windows.
struct Weights {
    size: Size,
    /// The class of each of a score's weights.
    classes: Vec<usize>,
    by_class: Vec<f32>,
}

impl Weights {
    fn new(size: Size) -> Weights {
        let (n, mut numbers) = (size.get(), BTreeMap::new());
        let mut weights = Weights { size, classes: Vec::new(), by_class: Vec::new() };
        for (depth, along) in (1..=n / 2).flat_map(|depth| (1..=n).map(move |along| (depth, along)))
        {
            for colours in (0..COLOURINGS).map(colours) {
                let class = Window { depth, along, colours: colours.map(Face::index) }.class(n);
                weights.classes.push(*numbers.entry(class).or_insert_with(|| {
                    weights.by_class.push(class.first_weight(n));
                    weights.by_class.len() - 1
                }));
            }
        }
        weights
    }

    fn score(&self) -> UndoScore {
        let whole = |&class: &usize| (self.by_class[class] * UNIT) as i16;
        UndoScore::new(self.size, &self.classes.iter().map(whole).collect::<Vec<_>>())
    }

    /// Adds `amount` to the weight of each of a state's windows, for each cut that it lies on.
    fn add(&mut self, score: &UndoScore, cuts: &[Cut], stickers: &[Face], amount: f32) {
        for cut in cuts {
            cut.for_each_window(stickers, |along, Halves { outer, inner }| {
                // A window over an edge lies on one cut, where all others lie on two.
                let amount = if along == self.size.get() { 2.0 * amount } else { amount };
                let classes = &self.classes[score.place(cut, along) * COLOURINGS..];
                (0..4).for_each(|face| self.by_class[classes[outer[face] + inner[face]]] += amount);
            });
        }
    }

    /// Follows the beam back along one scramble, and corrects each of its mistakes.
    fn learn(
        &mut self,
        score: &UndoScore,
        turns: &Turns,
        seed: u64,
        rate: f32,
    ) -> Result<(), SolveError> {
        let scramble = &scramble_moves(self.size, seed)[..TURNS_A_LAYER * self.size.get()];
        let mut truth = Cube::solved(self.size).after(scramble);
        let (mut beam, mut true_score) = (Beam::new(turns, truth.stickers()), 0);
        for back in scramble[1..].iter().rev().map(|turn| turn.inverse()) {
            true_score += change(score, &turns.cuts, &truth, back);
            truth.apply(back);
            beam.advance(score, WIDTH, |_| Ok(()))?;

            let rivals = beam.states().take_while(|&(_, rival)| rival < true_score + MARGIN);
            let mut mistakes = 0.0;
            for (rival, _) in rivals.filter(|&(rival, _)| rival != truth.stickers()) {
                self.add(score, &turns.cuts, rival, rate);
                mistakes += 1.0;
            }
            self.add(score, &turns.cuts, truth.stickers(), -rate * mistakes);
            if beam.states().all(|(state, _)| state != truth.stickers()) {
                (beam, true_score) = (Beam::new(turns, truth.stickers()), 0);
            }
        }
        Ok(())
    }
}

/// What one outer-block turn adds to the score.
fn change(score: &UndoScore, cuts: &[Cut], cube: &Cube, turn: Move) -> i32 {
    let cut = cuts.iter().find(|cut| cut.turn == Move { quarters: 1, ..turn });
    cut.map_or(0, |cut| score.changes(cut, cube.stickers())[(turn.quarters & 3) as usize - 1])
}

pub(crate) fn fit(size: Size) -> Result<UndoScore, SolveError> {
    let (turns, mut weights) = (Turns::new(size, Cut::all(size)), Weights::new(size));
    for first in (0..SCRAMBLES).step_by(BATCH as usize) {
        let (score, rate) =
            (weights.score(), FIRST_RATE * (SCRAMBLES - first) as f32 / SCRAMBLES as f32);
        for number in first..first + BATCH {
            weights.learn(&score, &turns, FIRST_SEED + number, rate)?;
        }
    }
    Ok(weights.score())
}

#[cfg(test)]
mod tests {
    use cube::parse_moves;

    use super::*;

    /// The beam adds up changes, and finds repeats by their scores.
    #[test]
    fn a_score_does_not_depend_on_the_way_to_a_state() {
        for n in 4..=10 {
            let size = Size::new(n).unwrap();
            let mut weights = Weights::new(super::super::fitted_size(size).unwrap());
            weights
                .by_class
                .iter_mut()
                .zip(0u16..)
                .for_each(|(weight, at)| *weight = (at % 97).into());
            weights.size = size;
            let (score, cuts) = (weights.score(), Cut::all(size));
            let (start, mut sum) = (Cube::random(size, 2), 0);
            // Repeated, these lead back to the start without ever being undone.
            let (turns, mut cube) =
                (parse_moves(&format!("{}Rw U Fw2", n / 2), size).unwrap(), start.clone());
            for turn in turns.iter().cycle() {
                sum += change(&score, &cuts, &cube, *turn);
                cube.apply(*turn);
                if cube == start {
                    break;
                }
            }
            assert_eq!(sum, 0, "size {n}");
        }
    }
}
