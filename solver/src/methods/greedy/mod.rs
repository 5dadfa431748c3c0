//! Three methods that climb: look a few moves ahead, and step towards the best cube in sight.
//!
//! Each is a list of [`Climb`]s.

mod lookahead;
mod meeting;

use std::collections::VecDeque;

use cube::{Cube, Face, Move, simplify};

use super::cpu::Cpu;
use super::cubies::{Cubie, Cubies, SLOTS};
use super::move_set::MoveSet;
use super::patterns::store::Store;
use super::run::{Run, Stop};
use super::{Method, MethodError, Milestone, Options, Search};
use lookahead::Lookahead;
use meeting::Meeting;

pub(super) const GREEDY: Method = Method {
    name: "greedy",
    summary: "Head for the most solved pieces within eight moves; usually gets stuck",
    sizes: &[3],
    stored: |_| Vec::new(),
    prepare: |options, store| prepare(&[SOLVE_PIECES], options, store),
};

pub(super) const SANDWICH: Method = Method {
    name: "sandwich",
    summary: "Greedy, until it meets a table of all cubes within five moves of solved",
    prepare: |options, store| prepare(&[MEET_TABLE], options, store),
    ..GREEDY
};

pub(super) const ORIENTED: Method = Method {
    name: "oriented",
    summary: "Orient the edges, then sandwich without F and B, which lets it see further",
    prepare: |options, store| prepare(&[ORIENT_EDGES, MEET_WITHOUT_F_AND_B], options, store),
    ..GREEDY
};

/// A greedy search for one goal.
#[derive(Clone, Copy)]
struct Climb {
    name: &'static str,
    caption: &'static str,
    allows: fn(&Move) -> bool,
    /// Whether a piece scores. The goal is that all do which do on a solved cube.
    scores: fn(Cubie) -> bool,
    /// How far it looks ahead when it must. As long as that helps, it looks two moves less.
    depth: usize,
    /// The depth of the table that is grown from the solved cube.
    table: Option<u8>,
}

const SOLVE_PIECES: Climb = Climb {
    name: "greedy",
    caption: "Solve as many pieces as can be seen ahead",
    allows: |_| true,
    scores: Cubie::is_solved,
    depth: 8,
    table: None,
};

const MEET_TABLE: Climb = Climb {
    name: "sandwich",
    caption: "Solve pieces until a cube in the table is in sight",
    table: Some(5),
    ..SOLVE_PIECES
};

const ORIENT_EDGES: Climb = Climb {
    name: "orient-edges",
    caption: "Flip every edge the right way",
    scores: |piece| !piece.is_corner() && piece.twist == 0,
    ..SOLVE_PIECES
};

const MEET_WITHOUT_F_AND_B: Climb =
    Climb { allows: |turn| turn.face.axis() != Face::F, depth: 10, table: Some(7), ..MEET_TABLE };

fn prepare(
    climbs: &[Climb],
    options: &Options,
    store: &mut Store,
) -> Result<Box<dyn Search>, MethodError> {
    let climber = |climb: &Climb| {
        let moves = MoveSet::of(climb.allows);
        Ok(Climber {
            climb: Climb { depth: options.depth.unwrap_or(climb.depth), ..*climb },
            lookahead: Lookahead::new(&moves, climb.scores, Cpu::detect(options.portable)),
            meeting: climb.table.map(|depth| Meeting::new(&moves, depth, store)).transpose()?,
            moves,
        })
    };
    Ok(Box::new(climbs.iter().map(climber).collect::<Result<Vec<_>, MethodError>>()?))
}

/// A [`Climb`] with its tables.
struct Climber {
    climb: Climb,
    moves: MoveSet,
    lookahead: Lookahead,
    meeting: Option<Meeting>,
}

/// The way to the best cube in sight, and that cube's score.
struct Plan {
    steps: VecDeque<u8>,
    score: usize,
}

impl Climber {
    fn score(&self, cube: &Cubies) -> usize {
        cube.pieces(0..SLOTS).filter(|&piece| (self.climb.scores)(piece)).count()
    }

    /// Moves `cube` to the goal, or as far as it can, and adds the moves to `path`.
    fn climb(&self, cube: &mut Cubies, path: &mut Vec<u8>, run: &mut Run) -> Result<(), Stop> {
        let goal = self.score(&Cubies::SOLVED);
        let mut plan = Plan { steps: VecDeque::new(), score: self.score(cube) };
        while self.score(cube) < goal {
            for length in 0..=self.climb.depth {
                let looks_far = length + 2 > self.climb.depth;
                if plan.score == goal || (looks_far && !plan.steps.is_empty()) {
                    break;
                }
                self.improve(cube, length, &mut plan, run)?;
            }
            let Some(step) = plan.steps.pop_front() else {
                return Err(Stop::Stuck(format!(
                    "{} of {goal} pieces are right, and no {} moves do better; raise --depth or try another method",
                    plan.score, self.climb.depth
                )));
            };
            *cube = cube.then(&self.moves.effects[usize::from(step)]);
            path.push(step);
            run.pass(Milestone::Score { moves: path.len(), score: self.score(cube), of: goal })?;
        }
        Ok(())
    }

    /// Replaces the plan if some `length` moves lead into the table, or to a better score.
    fn improve(
        &self,
        cube: &Cubies,
        length: usize,
        plan: &mut Plan,
        run: &mut Run,
    ) -> Result<(), Stop> {
        if let Some(meeting) = &self.meeting
            && let Some(steps) = meeting.search(&self.moves, cube, length, run)?
        {
            *plan = Plan { steps: steps.into(), score: SLOTS };
            return Ok(());
        }
        // Among equal scores the shorter way wins.
        let to_beat = plan.score - usize::from(length < plan.steps.len());
        if let Some((steps, score)) =
            self.lookahead.best(&self.moves, cube, length, to_beat, run)?
        {
            *plan = Plan { steps: steps.into(), score };
        }
        Ok(())
    }
}

impl Search for Vec<Climber> {
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), Stop> {
        let mut pieces = Cubies::of(cube);
        self.iter().try_for_each(|climber| {
            let mut path = Vec::new();
            let ending = climber.climb(&mut pieces, &mut path, run);
            let moves = simplify(&climber.moves.spell(&path), cube.size());
            run.stage(climber.climb.name, climber.climb.caption, moves);
            ending
        })
    }

    fn bytes(&self) -> usize {
        let bytes =
            |one: &Climber| one.lookahead.bytes() + one.meeting.as_ref().map_or(0, Meeting::bytes);
        self.iter().map(bytes).sum()
    }
}
