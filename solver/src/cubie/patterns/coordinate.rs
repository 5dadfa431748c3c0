//! Coordinates: the states of one feature of the cube, numbered from 0 for solved.

use std::array;

use cube::Symmetry;

use crate::cubie::model::Cubies;
use crate::cubie::move_set::{MAX_MOVES, MoveSet};

/// So many symmetries keep the up-down axis.
pub(crate) const MAX_SYMMETRIES: usize = 16;

/// A numbering of states, and what moves and symmetries do to the numbers.
pub(crate) trait Coordinate: Sync {
    fn count(&self) -> usize;

    /// The symmetries that [`Coordinate::conjugate`] numbers.
    fn symmetries(&self) -> &[Symmetry];

    fn turn(&self, state: usize, index: usize) -> usize;

    fn conjugate(&self, state: usize, symmetry: usize) -> usize;

    /// So many low bits are edge flips: what they add to a result is the same, by exclusive or,
    /// whatever the other bits are.
    fn flip_bits(&self) -> usize {
        0
    }
}

/// A coordinate that is small enough to list what becomes of every state.
pub(crate) struct MoveTable {
    symmetries: Vec<Symmetry>,
    numbers: Vec<u16>,
    turned: Vec<[u16; MAX_MOVES]>,
    conjugates: Vec<[u16; MAX_SYMMETRIES]>,
}

impl MoveTable {
    /// The `count` values that `key` takes under `moves`, in rising order.
    pub(crate) fn new(moves: &MoveSet, count: usize, key: impl Fn(&Cubies) -> usize) -> MoveTable {
        MoveTable::of_examples(moves, &examples(moves, count, &key), key)
    }

    /// The same, given a cube for each value.
    pub(super) fn of_examples(
        moves: &MoveSet,
        examples: &[Cubies],
        key: impl Fn(&Cubies) -> usize,
    ) -> MoveTable {
        let conjugations = moves.conjugations();
        let mut numbers = vec![0; examples.last().map_or(0, &key) + 1];
        for (number, cube) in examples.iter().enumerate() {
            numbers[key(cube)] = number as u16;
        }
        let turns = |cube: &Cubies| {
            array::from_fn(|index| {
                moves.effects.get(index).map_or(0, |by| numbers[key(&cube.then(by))])
            })
        };
        let images = |cube| {
            array::from_fn(|at| conjugations.get(at).map_or(0, |by| numbers[key(&by.image(cube))]))
        };
        MoveTable {
            symmetries: conjugations.iter().map(|symmetry| symmetry.symmetry).collect(),
            turned: examples.iter().map(turns).collect(),
            conjugates: examples.iter().map(images).collect(),
            numbers,
        }
    }

    /// The state whose key this is. Where every key occurs, the two are the same.
    #[inline(always)]
    pub(crate) fn number(&self, key: usize) -> usize {
        self.numbers[key].into()
    }
}

/// A cube for each of the `count` values that `key` takes, in rising order.
pub(super) fn examples(
    moves: &MoveSet,
    count: usize,
    key: impl Fn(&Cubies) -> usize,
) -> Vec<Cubies> {
    let mut seen = vec![false; 1 << u16::BITS];
    seen[0] = true;
    let mut found = vec![(0, Cubies::SOLVED)];
    let mut next = 0;
    while found.len() < count {
        let (_, cube) = found[next];
        for turned in moves.effects.iter().map(|by| cube.then(by)) {
            if !std::mem::replace(&mut seen[key(&turned)], true) {
                found.push((key(&turned) as u16, turned));
            }
        }
        next += 1;
    }
    found.sort_unstable_by_key(|example| example.0);
    found.into_iter().map(|example| example.1).collect()
}

impl Coordinate for MoveTable {
    fn count(&self) -> usize {
        self.turned.len()
    }

    fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    #[inline(always)]
    fn turn(&self, state: usize, index: usize) -> usize {
        self.turned[state][index].into()
    }

    #[inline(always)]
    fn conjugate(&self, state: usize, symmetry: usize) -> usize {
        self.conjugates[state][symmetry].into()
    }
}

/// The states of a coordinate, sorted into classes of symmetric states.
pub(super) struct Classes {
    /// For each state: its class, and the symmetry that takes it to the first of that class.
    sorted: Vec<u32>,
    pub(super) representatives: Vec<usize>,
}

impl Classes {
    pub(super) fn new(coordinate: &impl Coordinate) -> Classes {
        let (mut sorted, mut representatives) = (Vec::<u32>::new(), Vec::new());
        for state in 0..coordinate.count() {
            let images =
                (0..coordinate.symmetries().len()).map(|at| (coordinate.conjugate(state, at), at));
            let (first, symmetry) = images.min().unwrap_or((state, 0));
            let class = if first == state {
                representatives.push(state);
                representatives.len() - 1
            } else {
                sorted[first] as usize / MAX_SYMMETRIES
            };
            sorted.push((class * MAX_SYMMETRIES + symmetry) as u32);
        }
        Classes { sorted, representatives }
    }

    pub(super) fn len(&self) -> usize {
        self.representatives.len()
    }

    /// A state's class, and the symmetry that takes it to the first of that class.
    #[inline(always)]
    pub(super) fn of(&self, state: usize) -> (usize, usize) {
        let sorted = self.sorted[state] as usize;
        (sorted / MAX_SYMMETRIES, sorted % MAX_SYMMETRIES)
    }
}
