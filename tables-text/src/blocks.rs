//! Rows that hold blocks of an array, for tables that are read whole.
//!
//! A block's key is `d1-000004096`: the array's tag, the characters in each entry (`A` is 10),
//! and the index of the block's first entry. Numbers are written in base 64, from `0` to `o`.

use std::path::PathBuf;

use crate::{Fault, Table, TableError, Writer};

const CHARACTERS_PER_ROW: usize = 1024;
const DIGIT_BITS: u32 = 6;
const ZERO: u8 = b'0';

impl Writer {
    /// Adds an array of printable characters. Arrays come in the order of their tags.
    pub fn characters(&mut self, tag: u8, characters: &[u8]) -> Result<(), TableError> {
        self.blocks(tag, 1, characters)
    }

    /// Adds an array of numbers, each as wide as the largest.
    pub fn numbers<T: Copy + Into<u64>>(
        &mut self,
        tag: u8,
        numbers: &[T],
    ) -> Result<(), TableError> {
        let largest = numbers.iter().map(|&number| number.into()).max().unwrap_or(0);
        let width = largest.max(1).ilog2() / DIGIT_BITS + 1;
        let digit = |number: u64, place: u32| ZERO + (number >> (place * DIGIT_BITS) & 63) as u8;
        let digits = numbers
            .iter()
            .flat_map(|&number| (0..width).rev().map(move |place| digit(number.into(), place)));
        self.blocks(tag, width as usize, &digits.collect::<Vec<_>>())
    }

    fn blocks(&mut self, tag: u8, width: usize, text: &[u8]) -> Result<(), TableError> {
        let per_row = CHARACTERS_PER_ROW / width;
        (text.chunks(per_row * width).enumerate()).try_for_each(|(row, block)| {
            self.row(&format!("{}{width:X}-{:09}", char::from(tag), row * per_row), block)
        })
    }
}

/// The arrays of a table, read in one pass and checked against its checksum.
#[derive(Debug)]
pub struct Blocks {
    path: PathBuf,
    arrays: Vec<Array>,
}

#[derive(Debug)]
struct Array {
    tag: u8,
    width: usize,
    text: Vec<u8>,
}

impl Table {
    /// Reads a table of blocks into memory.
    pub fn read_blocks(mut self) -> Result<Blocks, TableError> {
        let mut arrays: Vec<Array> = Vec::new();
        let mut unread = self.bytes() as usize;
        self.read_rows(|key, block| {
            let &[tag, width, ..] = key else { return Err(Fault::BadRow) };
            match arrays.last_mut() {
                Some(array) if array.tag == tag => array.text.extend_from_slice(block),
                finished => {
                    finished.into_iter().for_each(|array| array.text.shrink_to_fit());
                    // Growing step by step would for a moment need twice the memory.
                    let mut text = Vec::with_capacity(unread);
                    text.extend_from_slice(block);
                    let width = char::from(width)
                        .to_digit(12)
                        .filter(|&width| width > 0)
                        .ok_or(Fault::BadRow)?;
                    arrays.push(Array { tag, width: width as usize, text });
                }
            }
            unread = unread.saturating_sub(block.len());
            Ok(())
        })?;
        Ok(Blocks { path: self.path, arrays })
    }
}

impl Blocks {
    /// Takes out the array of characters with this tag; an empty one if there is none.
    pub fn characters(&mut self, tag: u8) -> Vec<u8> {
        self.take(tag).text
    }

    /// Takes out the array of numbers with this tag; an empty one if there is none.
    pub fn numbers<T: TryFrom<u64>>(&mut self, tag: u8) -> Result<Vec<T>, TableError> {
        let Array { width, text, .. } = self.take(tag);
        let mut numbers = Vec::with_capacity(text.len() / width);
        let digit = |character: u8| character.wrapping_sub(ZERO) & 63;
        for entry in text.chunks_exact(width) {
            // The common widths are spelled out: a loop in 64 bits is slow on the brick.
            let number = match *entry {
                [a, b] => (u32::from(digit(a)) << 6 | u32::from(digit(b))).into(),
                [a, b, c] => {
                    (u32::from(digit(a)) << 12 | u32::from(digit(b)) << 6 | u32::from(digit(c)))
                        .into()
                }
                _ => entry
                    .iter()
                    .fold(0, |number, &next| number << DIGIT_BITS | u64::from(digit(next))),
            };
            let Ok(number) = T::try_from(number) else {
                return Err(Fault::Damaged("a number is out of range").at(&self.path));
            };
            numbers.push(number);
        }
        Ok(numbers)
    }

    /// Refuses the table unless its arrays `fit` what the reader expects of them.
    pub fn ensure(&self, fit: bool) -> Result<(), TableError> {
        if fit { Ok(()) } else { Err(Fault::Outdated.at(&self.path)) }
    }

    fn take(&mut self, tag: u8) -> Array {
        match self.arrays.iter().position(|array| array.tag == tag) {
            Some(at) => self.arrays.swap_remove(at),
            None => Array { tag, width: 1, text: Vec::new() },
        }
    }
}
