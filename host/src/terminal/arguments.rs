//! The arguments by which commands are given a cube.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use calibration::Colour;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cube::{Cube, Face, FaceOrder, FaceletError, Pattern, PatternError, Size, parse_moves};
use cube::{Explain, Explanation, NotationError};

use super::WESTERN;
use crate::system::failure::Code;
use crate::system::input;

/// Reads a size written as `4`, `4x4` or `4x4x4`.
pub(crate) fn size(text: &str) -> Result<Size> {
    let sides: Vec<&str> = text.split(['x', 'X', '×']).map(str::trim).collect();
    let is_cube = sides.len() <= 3 && sides.iter().all(|side| *side == sides[0]);
    let layers = (sides[0].parse().ok().filter(|_| is_cube))
        .ok_or_else(|| anyhow!("that is no cube's size; write a number from 2 to {}", Size::MAX))?;
    Ok(Size::new(layers)?)
}

pub(crate) fn order() -> impl TypedValueParser<Value = FaceOrder> {
    PossibleValuesParser::new(["URFDLB", "ULFRBD"]).map(|name| {
        if name.eq_ignore_ascii_case("URFDLB") { FaceOrder::Urfdlb } else { FaceOrder::Ulfrbd }
    })
}

// A doc comment here would become the help of the commands that flatten it.
#[derive(Clone, clap::Args)]
pub(crate) struct CubeArgs {
    /// The cube: a face letter or colour initial for each sticker, the name of a pattern, or -
    /// for standard input
    facelets: Vec<String>,

    /// In place of facelets: the moves that scrambled a solved cube
    #[arg(long, value_name = "MOVES", conflicts_with = "facelets")]
    scramble: Option<String>,

    /// The number of layers, where no facelets show it [default: 3]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,

    /// The order of the faces in facelets
    #[arg(long, default_value = "URFDLB", ignore_case = true, value_parser = order())]
    pub(crate) order: FaceOrder,
}

impl CubeArgs {
    /// Whether the facelets are `-`.
    pub(crate) fn reads_standard_input(&self) -> bool {
        self.facelets == ["-"]
    }

    /// The legal cube that the arguments give; a solved one if they give none.
    pub(crate) fn cube(&self) -> Result<Cube> {
        self.cube_in(self.text()?.as_deref(), Cube::from_facelets)
    }

    /// The same, even if it is impossible, and the colour of each label.
    pub(crate) fn painted_cube(&self) -> Result<(Cube, [Colour; 6])> {
        #[derive(serde::Deserialize)]
        struct Scan {
            colours: String,
        }
        let text = self
            .text()?
            .map(|text| serde_json::from_str(&text).map_or(text, |Scan { colours }| colours));
        let cube = self.cube_in(text.as_deref(), Cube::from_facelets_unchecked)?;
        let colours = text.and_then(|text| colours_of(&text, &cube.facelets(self.order)));
        Ok((cube, colours.unwrap_or(WESTERN)))
    }

    /// The colour of each label of `cube`, which was read from a line of a list or else from the
    /// arguments. They are Western unless it was written in colour initials.
    pub(crate) fn colours(&self, cube: &Cube, line: Option<&str>) -> [Colour; 6] {
        colours_of(line.unwrap_or(&self.facelets.concat()), &cube.facelets(self.order))
            .unwrap_or(WESTERN)
    }

    /// The legal cube on one line of a list.
    pub(crate) fn listed_cube(&self, line: &str) -> Result<Cube> {
        self.of_the_size_given(Cube::from_facelets(line, self.order)?)
    }

    /// Another legal cube, given as facelets or as the name of a pattern of this size.
    pub(crate) fn other_cube(&self, text: &str, size: Size) -> Result<Cube> {
        self.pattern_or_facelets(text, size, Cube::from_facelets)
    }

    /// What was given in place of a scramble.
    fn text(&self) -> Result<Option<String>> {
        if self.reads_standard_input() {
            return input::read_text(Path::new("-")).map(Some);
        }
        Ok((!self.facelets.is_empty()).then(|| self.facelets.join(" ")))
    }

    fn cube_in(&self, text: Option<&str>, read: Reader) -> Result<Cube> {
        let size = self.size.unwrap_or(Size::THREE);
        let Some(text) = text else {
            let scramble = parse_moves(self.scramble.as_deref().unwrap_or_default(), size)?;
            return Ok(Cube::solved(size).after(&scramble));
        };
        self.of_the_size_given(self.pattern_or_facelets(text, size, read)?)
    }

    fn pattern_or_facelets(&self, text: &str, size: Size, read: Reader) -> Result<Cube> {
        if let Ok(pattern) = text.parse::<Pattern>() {
            return Ok(pattern.cube(size)?);
        }
        let is_short = text.len() < Size::TWO.stickers();
        read(text, self.order).map_err(|error| {
            let has_other_letters = matches!(error, FaceletError::Letter { .. });
            if let Some((kind, remedy)) = path_in_place_of_facelets(text) {
                Code::Facelets.error(format!("{text} is {kind}, not facelets"), remedy).into()
            } else if (has_other_letters || is_short) && are_moves(text, size) {
                let remedy = "put them in quotes after --scramble";
                Code::Facelets.error("these are moves, not facelets", remedy).into()
            } else if has_other_letters && is_short {
                let Explanation { cause, remedy, .. } = PatternError::Unknown.explain();
                Code::Pattern.error(cause, format!("{remedy}, or give facelets")).into()
            } else {
                error.into()
            }
        })
    }

    fn of_the_size_given(&self, cube: Cube) -> Result<Cube> {
        let (found, given) = (cube.size(), self.size.unwrap_or(cube.size()));
        ensure!(
            found == given,
            Code::Size
                .error(format!("these facelets are a {found}, not a {given}"), "leave out --size")
        );
        Ok(cube)
    }
}

/// What the text names, if it is a path, and how to get a cube from that.
fn path_in_place_of_facelets(text: &str) -> Option<(&'static str, &'static str)> {
    let path = Path::new(text);
    if path.is_dir() {
        return Some((
            "a folder",
            "read the photos in it with `cuber scan FOLDER | cuber solve -`",
        ));
    }
    let remedy =
        "read photos or a video with `cuber scan`, and facelets with `cuber solve - < FILE`";
    path.is_file().then_some(("a file", remedy))
}

/// Whether text that is no cube was meant as moves. Mistyped facelets and words such as "red" can
/// be read as moves without spaces, but lack their share of primes and digits.
fn are_moves(text: &str, size: Size) -> bool {
    let is_letter = |it: &char| it.is_ascii_alphabetic() && !it.eq_ignore_ascii_case(&'w');
    let is_spaced = text.split_whitespace().all(|word| word.chars().filter(is_letter).count() <= 1);
    let marks = text.chars().filter(|it| !it.is_ascii_alphabetic() && !it.is_whitespace()).count();
    let can_be_read = match parse_moves(text, size) {
        Ok(moves) => !moves.is_empty(),
        Err(error) => matches!(error, NotationError::Ambiguous { .. }),
    };
    can_be_read && (is_spaced || 10 * marks >= text.chars().count())
}

/// The colour of each label, if the text that was read as these facelets is in colour initials.
pub(crate) fn colours_of(text: &str, facelets: &str) -> Option<[Colour; 6]> {
    let mut colours = WESTERN;
    for (initial, label) in text.chars().filter(char::is_ascii_alphabetic).zip(facelets.chars()) {
        let colour = Colour::ALL.into_iter().find(|it| it.letter().eq_ignore_ascii_case(&initial));
        colours[Face::from_letter(label)?.index()] = colour?;
    }
    Some(colours)
}

type Reader = fn(&str, FaceOrder) -> Result<Cube, FaceletError>;

/// For a command that flattens [`CubeArgs`] and cannot do without a cube.
pub(crate) fn cube_required() -> clap::ArgGroup {
    clap::ArgGroup::new("cube").args(["facelets", "scramble"]).required(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistyped_facelets_and_words_are_not_taken_for_moves() {
        for text in ["R U F", "Rw U", "RUR'U'", "(RU)3", "R2U"] {
            assert!(are_moves(text, Size::new(4).unwrap()), "{text}");
        }
        let facelets = Cube::random(Size::THREE, 1).to_string();
        let slips = ["2", "x", "E", "'"].map(|slip| facelets.replacen('R', &format!("R{slip}"), 2));
        for text in slips.iter().map(String::as_str).chain(["UUU", "UUUU RRRR", "red", &facelets]) {
            assert!(!are_moves(text, Size::THREE), "{text}");
        }
    }
}
