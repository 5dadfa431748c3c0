//! Tables of distances: how coordinates find their cell, and what the cell says.

mod digits;
mod folding;
mod generate;
mod marks;
mod near;
#[cfg(feature = "laptop")]
mod pages;
mod pairs;
mod product;

use std::sync::Arc;

use tables_text::{Blocks, TableError, Writer};

use self::digits::Digits;
use self::folding::Folding;
use self::marks::Marks;
use self::near::Near;
pub(crate) use self::near::mix;
use self::pairs::Pairs;
use self::product::Product;
use crate::coordinate::{Listed, Mask, Stepper, advance_all};
use crate::phase::{Rules, Shape};
use crate::search::Steps;

/// The values of one table's coordinates, end to end.
pub(crate) type Words = [u32; 4];

/// A numbering of the states of some coordinates.
trait Cells {
    /// The number of cells.
    fn count(&self) -> usize;

    /// Calls `visit` with each of `steps` and the cell to which it leads.
    /// `turn` gives each step's number in the way that this table holds the cube.
    fn after(&self, words: &Words, steps: Steps, turn: &[u8], visit: impl FnMut(usize, usize));
}

/// Cells that can be turned back into states, so that a search can go from cell to cell.
trait Graph: Cells {
    /// A state in this cell.
    fn words(&self, cell: usize) -> Words;

    /// Calls `visit` with the other cells that hold images of this one's states.
    fn twins(&self, _cell: usize, _visit: impl FnMut(usize)) {}

    /// How many states share this cell.
    fn weight(&self, _cell: usize) -> u64 {
        1
    }
}

/// Calls `visit` with each of `steps`. Two halves are quicker than 64 bits on the brick.
#[inline(always)]
pub(crate) fn for_each_step(steps: Steps, mut visit: impl FnMut(usize)) {
    for (mut half, first) in [(steps as u32, 0), ((steps >> 32) as u32, 32)] {
        while half != 0 {
            visit(first + half.trailing_zeros() as usize);
            half &= half - 1;
        }
    }
}

enum Index {
    Product(Product),
    Marks(Box<Marks>),
    Pairs(Pairs),
    Near(Near),
    Alike([Arc<Mask>; 2]),
}

/// A lower bound on the distance from a phase's goal.
pub(crate) struct Gauge {
    steppers: Vec<Stepper>,
    index: Index,
    digits: Digits,
    rest: usize,
}

/// One turn changes at most this many slots of one mask against another.
const MOST_SLOTS_MENDED: u32 = 8;
/// Tables with more cells are packed.
const MOST_WHOLE_CELLS: usize = 1_500_000;
/// No table is deeper than this.
pub(crate) const FARTHEST: u8 = 31;
/// Each move's own number.
const UNTURNED: [u8; 64] = {
    let (mut numbers, mut step) = ([0; 64], 0);
    while step < numbers.len() {
        numbers[step] = step as u8;
        step += 1;
    }
    numbers
};

impl Gauge {
    fn new(
        rules: &Rules,
        shape: Shape,
        steppers: Vec<Stepper>,
        folding: Option<Folding>,
        digits: Vec<u8>,
    ) -> Gauge {
        let index = match (shape, &steppers[..]) {
            (Shape::Alike(_), [Stepper::Mask(a), Stepper::Mask(b)]) => {
                Index::Alike([a.clone(), b.clone()])
            }
            (Shape::Near { depth, states, .. }, _) => {
                Index::Near(Near::new(steppers.clone(), depth, states))
            }
            (_, [Stepper::Pairing(pairing)]) => Index::Pairs(Pairs::new(pairing.clone())),
            (_, [Stepper::Mask(mask), ..]) => {
                Index::Marks(Box::new(Marks::new(mask.clone(), listed(&steppers).pop())))
            }
            _ => Index::Product(Product::new(listed(&steppers), folding)),
        };
        let mut gauge = Gauge { steppers, index, digits: Digits::default(), rest: rules.rest() };
        gauge.digits = Digits::new(digits, gauge.cells());
        gauge
    }

    /// A gauge that needs no table.
    pub(crate) fn computed(rules: &Rules, shape: Shape, steppers: Vec<Stepper>) -> Gauge {
        Gauge::new(rules, shape, steppers, None, Vec::new())
    }

    /// Finds every distance. Returns the gauge and the number of states at each distance.
    pub(crate) fn generate(
        rules: &Rules,
        shape: Shape,
        steppers: Vec<Stepper>,
    ) -> (Gauge, Vec<u64>) {
        let goals = generate::goals(rules, &steppers);
        let is_product =
            matches!(shape, Shape::Exact(_)) && listed(&steppers).len() == steppers.len();
        let folding =
            is_product.then(|| Folding::find(rules, &listed(&steppers), &goals)).flatten();
        let mut gauge = Gauge::new(rules, shape, steppers, folding, Vec::new());
        let (distances, counts) = match &gauge.index {
            Index::Product(graph) => generate::breadth_first(graph, &goals, rules.rest()),
            Index::Marks(graph) => generate::breadth_first(&**graph, &goals, rules.rest()),
            Index::Pairs(graph) => generate::breadth_first(graph, &goals, rules.rest()),
            Index::Near(near) => near.generate(&goals, rules.rest()),
            Index::Alike(_) => Default::default(),
        };
        // Masks are read a thousand at a time with no neighbour to go by, so they stay whole.
        let packed = matches!(gauge.index, Index::Product(_) | Index::Pairs(_))
            && distances.len() > MOST_WHOLE_CELLS;
        gauge.digits = Digits::encode(&distances, packed);
        (gauge, counts)
    }

    pub(crate) fn write(&self, writer: &mut Writer) -> Result<(), TableError> {
        writer.characters(b'd', self.digits.text())?;
        match &self.index {
            Index::Product(Product { folding: Some(folding), .. }) => folding.write(writer),
            _ => Ok(()),
        }
    }

    pub(crate) fn read(
        blocks: &mut Blocks,
        rules: &Rules,
        shape: Shape,
        steppers: Vec<Stepper>,
    ) -> Result<Gauge, TableError> {
        let folding = Folding::read(blocks, &listed(&steppers))?;
        let gauge = Gauge::new(rules, shape, steppers, folding, blocks.characters(b'd'));
        blocks.ensure(gauge.digits.fills(gauge.cells()))?;
        Ok(gauge)
    }

    fn cells(&self) -> usize {
        match &self.index {
            Index::Product(cells) => cells.count(),
            Index::Marks(cells) => cells.count(),
            Index::Pairs(cells) => cells.count(),
            Index::Near(cells) => cells.count(),
            Index::Alike(_) => 0,
        }
    }

    /// Whether it knows distances far from the goal, and so can guide a beam.
    pub(crate) fn is_exact(&self) -> bool {
        !matches!(self.index, Index::Near(_) | Index::Alike(_))
    }

    /// Calls `visit` with each of `steps` and the distance after it. `distance` is that before it.
    #[inline(always)]
    pub(crate) fn measure(
        &self,
        words: &Words,
        distance: u8,
        steps: Steps,
        turn: &[u8],
        mut visit: impl FnMut(usize, u8),
    ) {
        let read = self.digits.beside(distance);
        let cell = |step, cell| visit(step, read(cell));
        match &self.index {
            Index::Product(cells) => cells.after(words, steps, turn, cell),
            Index::Marks(cells) => cells.after(words, steps, turn, cell),
            Index::Pairs(cells) => cells.after(words, steps, turn, cell),
            Index::Near(cells) => cells.after(words, steps, turn, cell),
            Index::Alike([a, b]) => {
                let (a, b) = (a.moves_of(words[0]), b.moves_of(words[1]));
                for_each_step(steps, |step| {
                    let differing = a(turn[step].into()) ^ b(turn[step].into());
                    visit(step, differing.count_ones().div_ceil(MOST_SLOTS_MENDED) as u8);
                });
            }
        }
    }

    /// Raises each of `bounds` to what the table reads for the masks at the same index, if this is
    /// a table of masks alone. Bounds already past `within` are passed over.
    pub(crate) fn raise(&self, bounds: &mut [u8], within: u8, masks: &[&[u32]]) {
        let read = self.digits.beside(0);
        let open = bounds.iter_mut().enumerate().filter(|(_, bound)| **bound <= within);
        match (&self.index, &self.steppers[..], masks) {
            (Index::Marks(marks), [_], [masks]) if self.digits.is_whole() => {
                open.for_each(|(at, bound)| *bound = read(marks.rank(masks[at])).max(*bound));
            }
            (Index::Near(near), [Stepper::Mask(_), Stepper::Mask(_)], [first, second]) => {
                open.for_each(|(at, bound)| {
                    *bound = read(near.cell(&[first[at], second[at], 0, 0])).max(*bound)
                });
            }
            _ => {}
        }
    }

    /// The distance of a state, with no neighbour to go by. `None` if it cannot reach the goal.
    pub(crate) fn distance(&self, words: &Words) -> Option<u8> {
        // A table of remainders answers with one of the three distances beside the one given.
        let mut guess = FARTHEST;
        self.measure(words, guess, 1 << self.rest, &UNTURNED, |_, distance| guess = distance);
        if self.digits.is_whole() {
            return (guess <= FARTHEST).then_some(guess);
        }
        let mut words = *words;
        for walked in 0..FARTHEST {
            let Some(step) = self.downhill(&words, guess) else { return Some(walked) };
            advance_all(&self.steppers, &mut words, step);
            guess = if guess < FARTHEST { guess + 2 } else { guess - 1 };
        }
        None
    }

    fn downhill(&self, words: &Words, distance: u8) -> Option<usize> {
        const BATCH: usize = 4;
        (0..self.rest).step_by(BATCH).find_map(|first| {
            let steps = ((1 << BATCH) - 1) << first & ((1 << self.rest) - 1);
            let mut nearer = None;
            self.measure(words, distance, steps, &UNTURNED, |step, after| {
                nearer = nearer.or((after < distance).then_some(step));
            });
            nearer
        })
    }
}

fn listed(steppers: &[Stepper]) -> Vec<Arc<Listed>> {
    let listed = |stepper: &Stepper| {
        if let Stepper::Listed(listed) = stepper { Some(listed.clone()) } else { None }
    };
    steppers.iter().filter_map(listed).collect()
}
