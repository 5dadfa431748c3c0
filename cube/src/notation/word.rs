//! One move as a word: layers, a letter and an amount, as in `2-3Rw2'`.

use super::NotationError;
use crate::{Face, Move, Size};

/// The middle layer, or in lower case all inner layers, with the face that it turns as.
pub(super) const SLICES: [(char, Face); 3] = [('M', Face::L), ('E', Face::D), ('S', Face::F)];
/// The whole cube, with the face that it turns as.
pub(super) const ROTATIONS: [(char, Face); 3] = [('x', Face::R), ('y', Face::U), ('z', Face::F)];

/// The apostrophe, and what keyboards and word processors put in its place.
const PRIMES: [char; 7] = ['\'', '’', '′', '‘', 'ʼ', '´', '`'];

/// How many times to do a move or a group, and whether backwards: the `2'` of `R2'`.
#[derive(Clone, Copy)]
pub(super) struct Amount {
    pub(super) times: usize,
    pub(super) backwards: bool,
}

impl Amount {
    pub(super) fn parse(text: &str) -> Option<Amount> {
        let digits = text.strip_suffix(PRIMES).unwrap_or(text);
        let times = if digits.is_empty() { 1 } else { number(digits)? };
        Some(Amount { times, backwards: digits != text })
    }
}

/// Reads one move. Its `quarters` are 0 if it makes full turns only.
pub(super) fn parse(word: &str, size: Size) -> Result<Move, NotationError> {
    let malformed = || NotationError::Word(excerpt(word));
    let (prefix, rest) = word.split_at(word.find(char::is_alphabetic).ok_or_else(malformed)?);
    let mut rest = rest.chars();
    let letter = rest.next().ok_or_else(malformed)?;
    let rest = rest.as_str();

    let (face, layers, amount) = if let Some(face) = Face::from_letter(letter.to_ascii_uppercase())
    {
        let amount = rest.strip_prefix(['w', 'W']).unwrap_or(rest);
        let wide = letter.is_lowercase() || amount != rest;
        let (first, last) = numbered_layers(prefix, wide).ok_or_else(malformed)?;
        // All layers at once would be a rotation, and is likelier meant for a larger cube.
        let exist = 1 <= first && first <= last && last <= size.get();
        let layers = (exist && last - first + 1 < size.get()).then_some((first as u8, last as u8));
        (face, layers, amount)
    } else {
        let (_, face) = (SLICES.into_iter().chain(ROTATIONS))
            .find(|(name, _)| prefix.is_empty() && name.eq_ignore_ascii_case(&letter))
            .ok_or_else(malformed)?;
        (face, named_layers(letter, size), rest)
    };

    let Amount { times, backwards } = Amount::parse(amount).ok_or_else(malformed)?;
    let (first, last) =
        layers.ok_or_else(|| NotationError::Layers { word: excerpt(word), size })?;
    let quarters = (times % 4) as i8;
    Ok(Move { face, first, last, quarters: if backwards { -quarters } else { quarters } })
}

/// The first and last layer of a face's letter with this prefix.
fn numbered_layers(prefix: &str, wide: bool) -> Option<(usize, usize)> {
    Some(match prefix.split_once(['-', '–']) {
        Some((first, last)) => (number(first)?, number(last)?),
        None if prefix.is_empty() => (1, if wide { 2 } else { 1 }),
        None if wide => (1, number(prefix)?),
        None => (number(prefix)?, number(prefix)?),
    })
}

/// The first and last layer of a slice or a rotation, if this cube has them.
pub(super) fn named_layers(letter: char, size: Size) -> Option<(u8, u8)> {
    let n = size.get() as u8;
    match letter {
        'M' | 'E' | 'S' => size.is_odd().then_some((n / 2 + 1, n / 2 + 1)),
        'm' | 'e' | 's' => (n > 2).then_some((2, n - 1)),
        _ => Some((1, n)),
    }
}

/// Digits alone, as many as the brick can count too.
fn number(digits: &str) -> Option<usize> {
    let number: u32 = digits.parse().ok()?;
    (!digits.starts_with('+')).then_some(number as usize)
}

/// As much of a word as a message needs, with no control characters.
pub(super) fn excerpt(word: &str) -> String {
    const LENGTH: usize = 20;
    let printable = |letter: char| if letter.is_control() { '?' } else { letter };
    let ellipsis = word.chars().nth(LENGTH).map_or("", |_| "...");
    word.chars().take(LENGTH).map(printable).chain(ellipsis.chars()).collect()
}
