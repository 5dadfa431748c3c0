//! Cells for every combination of some listed coordinates.

use std::sync::Arc;

use super::folding::{Folding, SYMMETRY_BITS};
use super::{Cells, Graph, Words, for_each_step};
use crate::coordinate::Listed;
use crate::search::Steps;

pub(super) struct Product {
    coordinates: Vec<Arc<Listed>>,
    pub(super) folding: Option<Folding>,
    /// The number of combinations of all coordinates but the first.
    width: usize,
}

impl Product {
    pub(super) fn new(coordinates: Vec<Arc<Listed>>, folding: Option<Folding>) -> Product {
        let width = coordinates.iter().skip(1).map(|listed| listed.count()).product();
        Product { coordinates, folding, width }
    }

    /// [`Cells::after`] for a known number of coordinates after the first, so that loops unroll.
    #[inline(always)]
    fn after_with<const REST: usize>(
        &self,
        words: &Words,
        steps: Steps,
        turn: &[u8],
        mut visit: impl FnMut(usize, usize),
    ) {
        let first = self.coordinates[0].row(words[0]);
        let rows: [&[u16]; REST] =
            std::array::from_fn(|at| self.coordinates[at + 1].row(words[at + 1]));
        let counts: [usize; REST] = std::array::from_fn(|at| self.coordinates[at + 1].count());
        let Some(Folding { order, classes, images, .. }) = &self.folding else {
            return for_each_step(steps, |step| {
                let turn = usize::from(turn[step]);
                visit(
                    step,
                    (0..REST).fold(first[turn].into(), |cell, at| {
                        cell * counts[at] + usize::from(rows[at][turn])
                    }),
                );
            });
        };
        let (order, classes) = (*order, &classes[..]);
        let images: [&[u16]; REST] = std::array::from_fn(|at| &images[at][..]);
        for_each_step(steps, |step| {
            let turn = usize::from(turn[step]);
            let class = classes[usize::from(first[turn])] as usize;
            let symmetry = class & ((1 << SYMMETRY_BITS) - 1);
            let image =
                |at: usize| usize::from(images[at][usize::from(rows[at][turn]) * order + symmetry]);
            visit(
                step,
                (0..REST).fold(class >> SYMMETRY_BITS, |cell, at| cell * counts[at] + image(at)),
            );
        });
    }

    /// A cell's row, which is a value or a class of the first coordinate, and the other values.
    fn split(&self, cell: usize) -> Words {
        let (mut words, mut rest) = (Words::default(), cell as u32);
        for (word, listed) in words.iter_mut().zip(&self.coordinates).skip(1).rev() {
            (rest, *word) = (rest / listed.count() as u32, rest % listed.count() as u32);
        }
        words[0] = rest;
        words
    }
}

impl Cells for Product {
    fn count(&self) -> usize {
        self.folding.as_ref().map_or(self.coordinates[0].count(), Folding::class_count) * self.width
    }

    #[inline(always)]
    fn after(&self, words: &Words, steps: Steps, turn: &[u8], visit: impl FnMut(usize, usize)) {
        match self.coordinates.len() {
            1 => self.after_with::<0>(words, steps, turn, visit),
            2 => self.after_with::<1>(words, steps, turn, visit),
            3 => self.after_with::<2>(words, steps, turn, visit),
            _ => self.after_with::<3>(words, steps, turn, visit),
        }
    }
}

impl Graph for Product {
    fn words(&self, cell: usize) -> Words {
        let mut words = self.split(cell);
        if let Some(folding) = &self.folding {
            words[0] = folding.members[words[0] as usize].least;
        }
        words
    }

    fn twins(&self, cell: usize, mut visit: impl FnMut(usize)) {
        let Some(folding) = &self.folding else { return };
        let class = (cell as u32 / self.width as u32) as usize;
        let fixing = &folding.members[class].fixing;
        if fixing.len() > 1 {
            let words = self.split(cell);
            for &symmetry in fixing {
                visit(folding.images.iter().zip(1..).fold(class, |cell, (images, at)| {
                    cell * self.coordinates[at].count()
                        + usize::from(images[words[at] as usize * folding.order + symmetry])
                }));
            }
        }
    }

    fn weight(&self, cell: usize) -> u64 {
        let class = (cell as u32 / self.width as u32) as usize;
        self.folding.as_ref().map_or(1, |folding| {
            (folding.order as u32 / folding.members[class].fixing.len() as u32).into()
        })
    }
}
