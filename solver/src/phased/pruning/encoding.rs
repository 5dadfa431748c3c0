//! Pruning as printable characters.
//!
//! A small table has one character for each distance: `0` to `9`, then on through ASCII.
//! A large one keeps only remainders after division by 3, four to a character. A move changes a
//! distance by at most one, so the remainder and the distance before the move tell the rest.

use super::generate::UNREACHED;
#[cfg(feature = "laptop")]
use super::pages::Text;

#[cfg(not(feature = "laptop"))]
type Text = Vec<u8>;

const ZERO: u8 = b'0';
/// The character for a state that the moves cannot reach.
const NEVER: u8 = b'~';
/// The character for four remainders of 0; the 80 after it are the others, in base 3.
const FIRST_PACKED: u8 = b'(';

/// Each packed character as four pairs of bits, since the brick cannot divide.
const UNPACKED: [u8; 256] = {
    let (mut bits, mut number) = ([0; 256], 0);
    while number < 81 {
        bits[(FIRST_PACKED + number) as usize] =
            (number % 3) | (number / 3 % 3) << 2 | (number / 9 % 3) << 4 | (number / 27) << 6;
        number += 1;
    }
    bits
};

/// For each distance, those within one of it, by remainder.
const BESIDE: [[u8; 4]; 64] = {
    let (mut beside, mut distance) = ([[0; 4]; 64], 0);
    while distance < 64 {
        beside[distance][(distance + 2) % 3] = (distance as u8).saturating_sub(1);
        beside[distance][distance % 3] = distance as u8;
        beside[distance][(distance + 1) % 3] = distance as u8 + 1;
        distance += 1;
    }
    beside
};

#[derive(Default)]
pub(super) struct Distances {
    pub(super) text: Text,
    pub(super) packed: bool,
}

impl Distances {
    pub(super) fn new(text: Vec<u8>, entries: usize) -> Distances {
        Distances { packed: text.len() < entries, text: Text::from(text) }
    }

    /// Only exact distances can be `packed`.
    pub(super) fn encode(distances: &[u8], packed: bool) -> Distances {
        let text: Vec<u8> = if packed {
            let append = |number, distance: &u8| number * 3 + distance % 3;
            let pack = |four: &[u8]| FIRST_PACKED + four.iter().rev().fold(0, append);
            distances.chunks(4).map(pack).collect()
        } else {
            let digit = |&distance| if distance == UNREACHED { NEVER } else { ZERO + distance };
            distances.iter().map(digit).collect()
        };
        Distances { text: text.into(), packed }
    }

    /// Whether there are as many distances as `entries`.
    pub(super) fn fills(&self, entries: usize) -> bool {
        self.text.len() == if self.packed { entries.div_ceil(4) } else { entries }
    }

    /// Brings entries into the cache. The shorter the loop, the more of its reads overlap.
    #[inline(always)]
    pub(super) fn touch(&self, entries: impl Iterator<Item = usize>) {
        let (text, shift) = (&self.text[..], if self.packed { 2 } else { 0 });
        std::hint::black_box(entries.fold(0, |sum, entry| sum ^ text[entry >> shift]));
    }

    /// Reads entries that lie one move from a state at `distance`.
    #[inline(always)]
    pub(super) fn beside(&self, distance: u8) -> impl Fn(usize) -> u8 + '_ {
        let (text, packed) = (&self.text[..], self.packed);
        let by_remainder = &BESIDE[usize::from(distance & 63)];
        let remainder =
            move |entry: usize| UNPACKED[usize::from(text[entry / 4])] >> (entry % 4 * 2) & 3;
        move |entry| match packed {
            true => by_remainder[usize::from(remainder(entry))],
            false => text[entry].wrapping_sub(ZERO),
        }
    }
}
