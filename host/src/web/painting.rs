//! Stickers as a user painted or pasted them, and what is wrong if they make no real cube.

use anyhow::{Result, bail};
use cube::{Cube, Explanation, Face, FaceOrder, Illegal, Orbit, OrbitKind, orbits};

use super::colours::Scheme;
use super::library;
use crate::solving::words::piece_colours;
use crate::system::failure::{Code, Failure};
use crate::terminal::arguments::colours_of;

/// A message names no more pieces than this.
const MAX_NAMED: usize = 3;

/// A cube, which may be impossible, and the colour of each of its labels.
pub(super) struct Painting {
    pub(super) cube: Cube,
    pub(super) scheme: Scheme,
}

/// Why no real cube looks like a painting.
pub(super) struct Problem {
    pub(super) explanation: Explanation,
    /// The stickers among which a wrong one must be. A twist, a flip or a swap could be anywhere.
    pub(super) suspects: Vec<usize>,
}

/// Pieces that cannot all be right.
struct Fault {
    words: String,
    stickers: Vec<usize>,
}

impl Painting {
    /// Reads colour initials, or face letters that have the colours of `given`. Every sticker keeps
    /// its colour, but its label follows the cube's own scheme, which may be the Japanese one.
    pub(super) fn read(text: &str, given: Option<Scheme>) -> Result<Painting> {
        let cube = Cube::from_facelets_unchecked(text, FaceOrder::default())?;
        library::size(cube.size().get())?;
        let given = given.unwrap_or(Scheme::WESTERN);
        let letters = text.chars().filter(char::is_ascii_alphabetic);
        let initials: Option<String> = letters
            .map(|letter| {
                Some(given.colour(Face::from_letter(letter.to_ascii_uppercase())?).letter())
            })
            .collect();
        let colours = colours_of(initials.as_deref().unwrap_or(text), &cube.to_string());
        let scheme = colours.map_or(given, |colours| Scheme::completed(colours, &cube));
        Ok(Painting { cube, scheme })
    }

    /// Refuses an impossible cube.
    pub(super) fn legal(self) -> Result<Painting> {
        match self.problem() {
            Some(Problem { explanation, .. }) => {
                bail!(Failure { code: Code::ImpossibleCube, explanation })
            }
            None => Ok(self),
        }
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        let law = self.cube.check().err()?;
        let explanation = law.explain_with(|label| self.scheme.colour(label));
        let orbits = orbits(self.cube.size());
        let faults: Vec<Fault> = orbits.iter().flat_map(|orbit| self.faults(orbit)).collect();
        if faults.is_empty() {
            let middles = orbits.into_iter().filter(|it| it.kind == OrbitKind::Middles);
            let suspects = middles.filter(|_| law == Illegal::Middles).flat_map(|it| it.slots);
            return Some(Problem { explanation, suspects: suspects.flatten().collect() });
        }
        let count = matches!(law, Illegal::ColourCount { .. }).then_some(explanation.cause);
        let named = faults.iter().take(MAX_NAMED).map(|fault| fault.words.clone());
        let others = faults.len().saturating_sub(MAX_NAMED);
        let more = (others > 0).then(|| format!("and {others} more"));
        let causes: Vec<String> = count.into_iter().chain(named).chain(more).collect();
        Some(Problem {
            explanation: Explanation::new(causes.join("; "), "check those stickers"),
            suspects: faults.into_iter().flat_map(|fault| fault.stickers).collect(),
        })
    }

    /// The pieces of one orbit that do not exist, and those of which there are too many.
    fn faults(&self, orbit: &Orbit) -> Vec<Fault> {
        let homes: Vec<_> =
            orbit.pieces(&self.cube).iter().map(|it| it.map(|it| it.home)).collect();
        let (noun, allowed) = match orbit.kind {
            OrbitKind::Corners => ("corner", 1),
            OrbitKind::Edges => ("edge", 1),
            OrbitKind::Wings { .. } => ("wing", 1),
            OrbitKind::Centres { .. } => ("centre", 4),
            OrbitKind::Middles => ("middle sticker", 1),
        };
        let (solved, colours) = (Cube::solved(self.cube.size()), self.scheme.colours());
        let fault = |(at, slot): (usize, &Vec<usize>)| {
            let name = piece_colours(&self.cube, slot, colours);
            if homes[at].is_none() {
                let is_real = |real: &Vec<usize>| piece_colours(&solved, real, colours) == name;
                let words = match orbit.slots.iter().any(is_real) {
                    true => format!("the {name} {noun} has two of its colours swapped"),
                    false => format!("the {name} {noun} cannot exist"),
                };
                return Some(Fault { words, stickers: slot.clone() });
            }
            let alike: Vec<_> = (0..homes.len()).filter(|&it| homes[it] == homes[at]).collect();
            let count = alike.len();
            let words = match orbit.kind {
                OrbitKind::Wings { .. } => format!("{count} {name} wings lie the same way round"),
                OrbitKind::Centres { .. } => {
                    format!("{count} centres of one kind are {name}, not 4")
                }
                _ => format!("there are {count} {name} {noun}s"),
            };
            let stickers = alike.iter().flat_map(|&it| orbit.slots[it].clone()).collect();
            (count > allowed && alike[0] == at).then_some(Fault { words, stickers })
        };
        orbit.slots.iter().enumerate().filter_map(fault).collect()
    }
}

#[cfg(test)]
mod tests {
    use cube::Size;

    use super::*;

    fn colours(Painting { cube, scheme }: &Painting) -> String {
        cube.stickers().iter().map(|&label| scheme.colour(label).letter()).collect()
    }

    fn written(cube: &Cube, initials: &str) -> String {
        cube.stickers().iter().map(|label| char::from(initials.as_bytes()[label.index()])).collect()
    }

    #[test]
    fn a_cube_of_any_scheme_is_legal_and_keeps_its_colours() {
        for layers in 2..=7 {
            let cube = Cube::random(Size::new(layers).unwrap(), 1);
            for (letters, shown) in [
                ("WRGBOY", "WRGBOY"),
                ("URFBLD", "WRGBOY"),
                ("yogkrb", "YOGKRB"),
                ("GWRKYB", "GWRKYB"),
            ] {
                let painting = Painting::read(&written(&cube, letters), None).unwrap();
                assert_eq!(colours(&painting.legal().unwrap()), written(&cube, shown));
            }
        }
    }

    #[test]
    fn a_wrong_sticker_is_always_among_the_suspects() {
        for layers in 2..=5 {
            let cube = Cube::random(Size::new(layers).unwrap(), 2);
            for at in 0..cube.size().stickers() {
                let mut labels = cube.stickers().to_vec();
                labels[at] = Face::ALL[(labels[at].index() + 1 + at % 5) % 6];
                let text = written(&Cube::from_stickers(labels).unwrap(), "WRGBOY");
                let problem = Painting::read(&text, None).unwrap().problem().unwrap();
                assert!(problem.suspects.contains(&at) && problem.suspects.len() <= 6, "{text}");
            }
        }
    }
}
