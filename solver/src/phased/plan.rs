//! Which phases solve each size, on which part of the cube, and with what budget.
//!
//! Rows are counted from the rim, which is 0. A ring is the centres of one row, the wings at its
//! ends included, and the core is the innermost ring. A cut at a ring turns it with all outside it.

use std::ops::RangeInclusive;

use cube::Size;

use super::model::SubCube;
use super::phases::hand_over::{self, HandOver, Runs};
use super::phases::{EITHER_OTHER_AXIS, EVERY_AXIS, five, four, seven, six, three, two};
use super::spec::{Budget, MAX_TIME, Phase, View};
use crate::Effort;

/// Above this size, the centres need more than the edges' phases to come home.
const LARGEST_OF_BLOCKS_ALONE: usize = 7;
/// For a 3x3x3 that is ranked by cost, if nobody waits for it.
const RANKING_NODES: u64 = 5_000_000;
/// After this many nodes without a solution that is short enough, any solution will do.
const PATIENCE: u64 = 60_000_000;
/// A user's budget shrinks or enlarges each declared one within these bounds, in per cent.
const PERCENTS: RangeInclusive<u64> = 2..=100_000;
/// Pools and beams stop growing here, at some hundreds of megabytes.
const MAX_MEMORY_PERCENT: u64 = 3000;
const AS_HELD: &[View] = &[View::AS_HELD];

/// One run of one phase. A big cube runs a phase once for each ring.
pub(crate) struct PhaseRun {
    pub(crate) phase: &'static Phase,
    /// The real rows that stand for the phase's own between rim and middle.
    pub(crate) rings: Vec<usize>,
    /// The further turns of the whole cube to try.
    pub(crate) rotations: &'static [View],
    /// The further renamings of colours to try, which only an even cube allows.
    pub(crate) colourings: &'static [View],
    /// What a beam may turn, if not all of the phase's moves.
    pub(crate) moves: &'static str,
}

/// The phase on the sub-cube of these rings.
pub(crate) fn run(phase: &'static Phase, rings: &[usize]) -> PhaseRun {
    let (rings, moves) = (rings.to_vec(), phase.moves);
    PhaseRun { phase, rings, rotations: AS_HELD, colourings: AS_HELD, moves }
}

impl PhaseRun {
    pub(crate) fn held(self, rotations: &'static [View]) -> PhaseRun {
        PhaseRun { rotations, ..self }
    }

    fn coloured(self, colourings: &'static [View]) -> PhaseRun {
        PhaseRun { colourings, ..self }
    }

    pub(crate) fn sub_cube(&self, size: Size) -> SubCube {
        SubCube::new(size, self.phase.size, &self.rings)
    }
}

/// The budget of the 3x3x3's two phases, which are searched together at the end.
pub(crate) struct FinishBudget {
    /// The search goes on until it has a solution of this length,
    pub(crate) length: usize,
    /// and then looks for shorter ones until it has spent these nodes,
    pub(crate) nodes: u64,
    /// or these, if solutions are ranked by cost.
    pub(crate) ranking_nodes: u64,
    /// The nodes after which it gives up,
    pub(crate) patience: u64,
    /// or else takes a first solution of any length.
    pub(crate) must_find: bool,
    pub(crate) max_pre_moves: usize,
}

/// The runs that take a cube to a 3x3x3, or that solve a 2x2x2.
pub(crate) struct Plan {
    pub(crate) runs: Vec<PhaseRun>,
    size: Size,
    effort: Effort,
    /// How much of each declared budget it gets.
    percent: u64,
}

impl Plan {
    pub(crate) fn new(size: Size, effort: Effort) -> Plan {
        let rings = Rings { core: size.get() / 2 - 1, is_even: !size.is_odd() };
        let runs = match size.get() {
            2 => vec![run(&two::SOLVE, &[])],
            3 => Vec::new(),
            n => {
                let blocks = rings.blocks(n > LARGEST_OF_BLOCKS_ALONE);
                let parts = [rings.stage_sides(), rings.stage_rest(), blocks, rings.edges()];
                parts.into_iter().flatten().collect()
            }
        };
        // The number of runs grows with the square of the size, so big cubes search each less.
        let percent = match (effort, size.get()) {
            (Effort::Brick, _) | (_, ..=10) => 100,
            (_, 11..=17) => 40,
            _ => 15,
        };
        Plan { runs, size, effort, percent }
    }

    /// The same plan with every budget scaled, so that together they come to about `nodes`.
    pub(crate) fn spending(self, nodes: Option<u64>) -> Plan {
        let Some(nodes) = nodes else { return self };
        let percent = nodes.saturating_mul(self.percent) / self.usual_nodes();
        Plan { percent: percent.clamp(*PERCENTS.start(), *PERCENTS.end()), ..self }
    }

    /// About how many nodes a random state takes.
    pub(super) fn usual_nodes(&self) -> u64 {
        let runs: u64 = self.runs.iter().map(|run| self.budget(run).nodes(run.phase)).sum();
        let end = self.finish(0, false).filter(|_| self.runs.is_empty());
        runs + end.map_or(self.finisher_nodes(), |end| end.nodes)
    }

    pub(crate) fn phases(self) -> impl Iterator<Item = &'static Phase> {
        let finish = self.finish(0, false).map(|_| [&three::ORIENT, &three::PERMUTE]);
        self.runs.into_iter().map(|run| run.phase).chain(finish.into_iter().flatten())
    }

    pub(crate) fn budget(&self, run: &PhaseRun) -> Budget {
        let declared = self.effort.pick(run.phase.brick, run.phase.laptop);
        let budget = declared.expect("a test checks that every planned phase has its budgets");
        budget.scaled(self.percent, self.percent.min(MAX_MEMORY_PERCENT))
    }

    /// The spare nodes with which the run of this number, or else the end, gets its whole budget.
    pub(crate) fn nodes_needed(&self, number: usize) -> Option<u64> {
        match self.runs.get(number) {
            Some(run) => Some(self.budget(run).nodes_needed(run.phase)),
            None => self.finish(0, false).map(|budget| budget.nodes),
        }
    }

    /// The budget for the end, fitted to the spare nodes. A 2x2x2 is solved without it.
    pub(crate) fn finish(&self, spare_nodes: u64, is_awaited: bool) -> Option<FinishBudget> {
        let nodes = match (self.size.get(), self.effort) {
            (2, _) => return None,
            (3, Effort::Brick) => 30_000,
            (_, Effort::Brick) => 1_500_000,
            (_, Effort::Laptop) => 40_000 * self.percent,
        };
        // A pool gives starts enough with one pre-move.
        let (length, max_pre_moves, unhurried) =
            if self.runs.is_empty() { (20, 2, RANKING_NODES) } else { (21, 1, nodes) };
        let spare_nodes = spare_nodes.min(MAX_TIME * unhurried);
        let (ranking_nodes, patience) = match is_awaited {
            true => (spare_nodes, spare_nodes),
            false => (unhurried + spare_nodes / 2, PATIENCE),
        };
        Some(FinishBudget {
            length,
            nodes,
            ranking_nodes,
            patience,
            must_find: true,
            max_pre_moves,
        })
    }

    /// As [`Plan::finish`], where a search with larger tables takes the last two phases' place.
    pub(crate) fn finisher_nodes(&self) -> u64 {
        let nodes = if self.size.get() == 4 { 500_000 } else { 700_000 };
        nodes * self.percent / 100
    }

    /// What becomes final after the run with this number.
    pub(crate) fn hand_over(&self, number: usize) -> Option<HandOver> {
        let last_of =
            |phase: &Phase| self.runs.iter().rposition(|run| run.phase.name == phase.name);
        let includes = |runs: &Runs| match *runs {
            Runs::Every => true,
            Runs::Second => number == 1,
            Runs::Last => number + 1 == self.runs.len(),
            Runs::LastOf(phase) => last_of(phase) == Some(number),
            Runs::AfterLastOf(phase) => last_of(phase).is_some_and(|last| number > last),
        };
        let mut rules = self.effort.pick(hand_over::BRICK, hand_over::LAPTOP).iter();
        let rule = rules.find(|(smallest, runs, _)| self.size.get() >= *smallest && includes(runs));
        rule.map(|&(.., hand_over)| hand_over)
    }
}

struct Rings {
    core: usize,
    is_even: bool,
}

impl Rings {
    /// The rings outside the core, from the inside out.
    fn outer(&self) -> impl Iterator<Item = usize> + use<> {
        (1..self.core).rev()
    }

    /// The cuts that part a ring's obliques from its strip, from the inside out. The middle cut of
    /// an even cube has no strip between its obliques, and comes with `true`.
    fn cuts(&self, ring: usize) -> impl Iterator<Item = (usize, bool)> + '_ {
        (ring + 1..=self.core).rev().map(|cut| (cut, self.is_even && cut == self.core))
    }

    /// Brings all centres of two opposite colours to one axis. The first run chooses which.
    fn stage_sides(&self) -> Vec<PhaseRun> {
        let phases = [&six::JOIN_SIDES, &seven::JOIN_SIDES, &five::STAGE_SIDES];
        let mut runs = self.stage(phases, AS_HELD, six::CORE_SIDES_KEPT);
        if self.is_even && self.core == 1 {
            runs.push(run(&four::STAGE_SIDES, &[1]));
        }
        runs[0].rotations = EVERY_AXIS;
        runs[0].colourings = if self.is_even { EVERY_AXIS } else { AS_HELD };
        runs
    }

    /// Brings the other centres to their axes, and makes each ring's wings even.
    fn stage_rest(&self) -> Vec<PhaseRun> {
        let phases = [&six::JOIN_REST, &seven::JOIN_REST, &five::STAGE_REST];
        self.stage(phases, EITHER_OTHER_AXIS, six::CORE_KEPT)
    }

    /// Joins each ring's obliques into pairs or strips, and stages the ring as a 5x5x5's centres.
    /// An even cube's first join stages its core as well, in any of these `colourings`; the later
    /// ones have only the moves that leave the `core_kept`.
    fn stage(
        &self,
        [pairs, strips, centres]: [&'static Phase; 3],
        colourings: &'static [View],
        core_kept: &'static str,
    ) -> Vec<PhaseRun> {
        let mut runs = Vec::from_iter((!self.is_even).then(|| run(centres, &[self.core])));
        for ring in self.outer() {
            runs.extend(self.cuts(ring).map(|(cut, is_middle)| match is_middle {
                true if ring + 1 == cut => run(pairs, &[ring, cut]).coloured(colourings),
                true => PhaseRun { moves: core_kept, ..run(pairs, &[ring, cut]) },
                false => run(strips, &[ring, cut]),
            }));
            runs.push(run(centres, &[ring]));
        }
        runs
    }

    /// Matches each pair of obliques to the centres inside it. If there are several, the blocks
    /// must go `home` each time, so that the next cut finds all inside it of one colour.
    fn blocks(&self, home: bool) -> Vec<PhaseRun> {
        let mut runs = Vec::new();
        for ring in self.outer() {
            for (cut, is_middle) in self.cuts(ring) {
                let blocks = if is_middle { &six::BLOCKS } else { &seven::BLOCKS };
                let solve = if is_middle { &four::SOLVE_CENTRES } else { &five::SOLVE_CENTRES };
                runs.push(run(blocks, &[ring, cut]));
                runs.extend(home.then(|| run(solve, &[cut])));
            }
        }
        runs
    }

    /// Pairs the wings of each ring, from the inside out, which also finishes its centres.
    fn edges(&self) -> Vec<PhaseRun> {
        let as_five = |ring| {
            vec![
                run(&five::ORIENT_EDGES, &[ring]).held(EVERY_AXIS),
                run(&five::PAIR_FOUR, &[ring]).held(EITHER_OTHER_AXIS),
                run(&five::PAIR_EIGHT, &[ring]),
            ]
        };
        let as_four = |ring| {
            vec![
                run(&four::STAGE_REST, &[ring]).held(if ring > 1 { EVERY_AXIS } else { AS_HELD }),
                run(&four::PAIR, &[ring]).coloured(EITHER_OTHER_AXIS),
            ]
        };
        let core = if self.is_even { as_four(self.core) } else { as_five(self.core) };
        core.into_iter().chain(self.outer().flat_map(as_five)).collect()
    }
}
