//! Which phases solve each size, on which part of the cube, and how hard each is searched.

use cube::Size;

use crate::Effort;
use crate::model::SubCube;
use crate::phase::{AS_HELD, Hold, Phase};
use crate::phases::{EITHER_OTHER_AXIS, EVERY_AXIS, five, four, seven, six, three, two};

/// One run of one phase.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) phase: &'static Phase,
    /// The real rows that stand for the phase's own between rim and middle.
    rings: Vec<usize>,
    /// The further turns of the whole cube to try.
    pub(crate) holds: &'static [Hold],
    /// The further renamings of colours to try, which only an even cube allows.
    pub(crate) colourings: &'static [Hold],
    pub(crate) search: Search,
    /// The size of the pool that it hands on.
    pub(crate) endings: usize,
    /// After it, all steps but the last so many become final.
    pub(crate) leaves_open: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Search {
    Deepen { nodes: u64 },
    Beam { width: usize, lookahead: u8, moves: &'static str },
}

/// The budget of the two-phase search at the end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    /// It goes on until it has a solution of this length,
    pub(crate) aim: usize,
    /// and then looks for shorter ones until it has spent these nodes,
    pub(crate) nodes: u64,
    /// or these, if solutions are ranked by cost.
    pub(crate) ranking_nodes: u64,
}

pub(crate) struct Plan {
    pub(crate) steps: Vec<Step>,
    pub(crate) finish: Option<Finish>,
}

fn tune(name: &str, default: u64) -> u64 {
    std::env::var(name.replace('-', "_")).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

impl Step {
    fn new(phase: &'static Phase, rings: &[usize], search: Search, endings: usize) -> Step {
        let endings = tune(&format!("e_{}", phase.name), endings as u64) as usize;
        Step {
            phase,
            rings: rings.to_vec(),
            holds: &[AS_HELD],
            colourings: &[AS_HELD],
            search,
            endings,
            leaves_open: None,
        }
    }

    fn deepen(phase: &'static Phase, rings: &[usize], (endings, kilonodes): (usize, u64)) -> Step {
        Step::new(
            phase,
            rings,
            Search::Deepen { nodes: 1000 * tune(&format!("n_{}", phase.name), kilonodes) },
            endings,
        )
    }

    fn beam(
        phase: &'static Phase,
        rings: &[usize],
        (endings, width): (usize, usize),
        lookahead: u8,
    ) -> Step {
        let width = tune(&format!("w_{}", phase.name), width as u64) as usize;
        let lookahead = tune(&format!("l_{}", phase.name), lookahead.into()) as u8;
        Step::new(phase, rings, Search::Beam { width, lookahead, moves: phase.moves }, endings)
    }

    pub(crate) fn on_any_axis(phase: &'static Phase) -> Step {
        Step::deepen(phase, &[], (0, 0)).held(EVERY_AXIS)
    }

    fn held(self, holds: &'static [Hold]) -> Step {
        Step { holds, ..self }
    }

    fn coloured(self, colourings: &'static [Hold]) -> Step {
        Step { colourings, ..self }
    }

    fn only(mut self, allowed: &'static str) -> Step {
        if let Search::Beam { moves, .. } = &mut self.search {
            *moves = allowed;
        }
        self
    }

    pub(crate) fn sub_cube(&self, size: Size) -> SubCube {
        if size == self.phase.size {
            SubCube::whole(size)
        } else {
            SubCube::new(size, self.phase.size, &self.rings)
        }
    }
}

impl Plan {
    pub(crate) fn new(size: Size, effort: Effort) -> Plan {
        let n = size.get();
        let (b, mut steps) = (effort == Effort::Brick, Vec::new());
        let p = |brick: (usize, u64), laptop| effort.pick(brick, laptop);
        let w = |brick: (usize, usize), laptop| effort.pick(brick, laptop);
        let core = n / 2 - 1;
        let even = !size.is_odd();
        let wings = |steps: &mut Vec<Step>, ring: usize| {
            steps.push(
                Step::deepen(&five::ORIENT_EDGES, &[ring], p((100, 1000), (500, 10_000)))
                    .held(EVERY_AXIS),
            );
            steps.push(
                Step::deepen(&five::PAIR_FOUR, &[ring], p((100, 4000), (500, 30_000)))
                    .held(EITHER_OTHER_AXIS),
            );
            steps.push(Step::deepen(&five::PAIR_EIGHT, &[ring], p((10, 4000), (30, 30_000))));
        };
        match n {
            2 => {
                return Plan {
                    steps: vec![Step::deepen(&two::SOLVE, &[], (12, 20))],
                    finish: None,
                };
            }
            3 => {}
            4 => {
                steps.push(
                    Step::deepen(&four::STAGE_SIDES, &[1], p((1000, 500), (5000, 5000)))
                        .held(EVERY_AXIS)
                        .coloured(EVERY_AXIS),
                );
                steps.push(
                    Step::deepen(&four::STAGE_REST, &[1], p((50, 1000), (200, 5000)))
                        .coloured(EITHER_OTHER_AXIS),
                );
                steps.push(Step::deepen(&four::PAIR, &[1], p((10, 1500), (20, 5000))));
            }
            _ => {
                let outer = || (1..core).rev();
                for rest in [false, true] {
                    let stage = |ring: usize| match rest {
                        false => Step::beam(
                            &five::STAGE_SIDES,
                            &[ring],
                            w((100, 2000), (500, 10_000)),
                            5,
                        ),
                        true => {
                            Step::deepen(&five::STAGE_REST, &[ring], p((100, 500), (500, 5000)))
                        }
                    };
                    if !even {
                        steps.push(if rest { stage(core) } else { stage(core).held(EVERY_AXIS) });
                    }
                    for ring in outer() {
                        for cut in (ring + 1..=core).rev() {
                            let budget = w((100, 2000), (500, 20_000));
                            steps.push(match (even && cut == core, rest, ring + 1 == core) {
                                (true, false, true) => {
                                    Step::beam(&six::JOIN_SIDES, &[ring, cut], budget, 0)
                                        .held(EVERY_AXIS)
                                        .coloured(EVERY_AXIS)
                                }
                                (true, false, false) => {
                                    Step::beam(&six::JOIN_SIDES, &[ring, cut], budget, 0)
                                        .only(six::CORE_SIDES_KEPT)
                                }
                                (true, true, true) => {
                                    Step::beam(&six::JOIN_REST, &[ring, cut], budget, 0)
                                        .coloured(EITHER_OTHER_AXIS)
                                }
                                (true, true, false) => {
                                    Step::beam(&six::JOIN_REST, &[ring, cut], budget, 0)
                                        .only(six::CORE_KEPT)
                                }
                                (false, false, _) => {
                                    Step::beam(&seven::JOIN_SIDES, &[ring, cut], budget, 0)
                                }
                                (false, true, _) => {
                                    Step::beam(&seven::JOIN_REST, &[ring, cut], budget, 0)
                                }
                            });
                        }
                        steps.push(stage(ring));
                    }
                }
                for ring in outer() {
                    for cut in (ring + 1..=core).rev() {
                        let budget = w((100, 2000), (500, 20_000));
                        let is_core = even && cut == core;
                        steps.push(Step::beam(
                            if is_core { &six::BLOCKS } else { &seven::BLOCKS },
                            &[ring, cut],
                            budget,
                            3,
                        ));
                        if n > 7 {
                            steps.push(match is_core {
                                true => Step::deepen(&four::SOLVE_CENTRES, &[cut], (100, 1000)),
                                false => Step::beam(&five::SOLVE_CENTRES, &[cut], budget, 5),
                            });
                        }
                    }
                }
                if even {
                    steps.push(
                        Step::deepen(&four::STAGE_REST, &[core], p((50, 1000), (200, 5000)))
                            .held(EVERY_AXIS),
                    );
                    steps.push(Step::deepen(&four::PAIR, &[core], p((10, 1500), (20, 5000))));
                } else {
                    wings(&mut steps, core);
                }
                outer().for_each(|ring| wings(&mut steps, ring));
            }
        }
        if b && tune("commit", 1) == 1 {
            let count = steps.len();
            for (at, step) in steps.iter_mut().enumerate() {
                step.leaves_open = match n {
                    4 => (at == 2).then_some(1),
                    _ => (at >= 1).then_some(if at == 1 { 1 } else { 2 }),
                };
                let _ = count;
            }
        }
        steps.truncate(tune("STEPS", 999) as usize);
        let finish = Finish {
            aim: if n == 3 { 20 } else { 21 },
            nodes: 1000
                * tune(
                    "n_finish",
                    if n == 3 { effort.pick(100, 3000) } else { effort.pick(2000, 5000) },
                ),
            ranking_nodes: 2_000_000,
        };
        Plan { steps, finish: Some(finish) }
    }

    pub(crate) fn phases(self) -> impl Iterator<Item = &'static Phase> {
        let finish = self.finish.map(|_| [&three::ORIENT, &three::PERMUTE]);
        self.steps.into_iter().map(|step| step.phase).chain(finish.into_iter().flatten())
    }
}
