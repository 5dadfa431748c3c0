//! From moves to a robot's actions, by the shortest path in robot time.
//!
//! A pose is the cube's orientation together with the mechanism's stance. The quickest way from
//! each pose to each other is found once. A plan then picks, for every move, the pose in which
//! to make it. There is always a choice, since turning k layers at one end of the cube is the same
//! move as turning the others at the other end, but leaves the cube facing another way.

mod abilities;
mod routes;
mod tour;

use cube::{Face, Move, Size, Symmetry};

pub(crate) use abilities::{Abilities, Action, Edge, Sight, Stance, Turn};
pub(crate) use routes::Pose;
use routes::{Orientation, Routes};
pub(crate) use tour::{Faces, Visit};

/// The actions that make one move.
#[derive(Clone, Debug)]
pub(crate) struct PlannedMove {
    pub(crate) actions: Vec<Action>,
    pub(crate) milliseconds: u32,
    pub(crate) after: Pose,
}

/// The quickest way found to have made some moves, and to be in one pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pose: Pose,
    milliseconds: u32,
    /// How the last move was made, if there was one.
    last: Option<LastMove>,
}

#[derive(Clone, Copy, Debug)]
struct LastMove {
    /// The index of the arrival before it.
    previous: usize,
    /// How the cube lay for it.
    orientation: Orientation,
    /// The index of the turn that made it.
    turn: usize,
}

/// Plans for one robot and one size of cube.
pub(crate) struct Planner {
    size: Size,
    /// U or D: where the turntable is.
    end: Face,
    turns: Vec<Turn>,
    routes: Routes,
    sight: Sight,
    /// The rotations by 0 to 3 quarters about the turntable's end.
    spins: [Orientation; 4],
}

impl Planner {
    pub(crate) fn new(Abilities { end, shifts, turns, sight }: Abilities, size: Size) -> Self {
        let routes = Routes::new(shifts);
        let spins = [0, 1, 2, 3].map(|quarters| routes.orientation(Symmetry::about(end, quarters)));
        Self { size, end, turns, routes, sight, spins }
    }

    /// The start stance, with the cube's faces lying as `orientation` says.
    pub(crate) fn pose(&self, orientation: Symmetry) -> Pose {
        Pose { orientation: self.routes.orientation(orientation), stance: Stance::START }
    }

    /// The arrivals before any move.
    pub(crate) fn start(pose: Pose) -> Vec<Arrival> {
        vec![Arrival { pose, milliseconds: 0, last: None }]
    }

    /// Every pose in which `moves` can end. There is none if the robot cannot make one of them.
    pub(crate) fn after(&self, arrivals: &[Arrival], moves: &[Move]) -> Vec<Arrival> {
        moves.iter().fold(arrivals.to_vec(), |arrivals, &next| self.advance(&arrivals, next))
    }

    /// The arrival from which the start stance is reached soonest, and when.
    pub(crate) fn finish(&self, arrivals: &[Arrival]) -> Option<(usize, u32)> {
        let total = |it: &Arrival| it.milliseconds + self.routes.milliseconds_home(it.pose.stance);
        arrivals.iter().map(total).enumerate().min_by_key(|&(_, total)| total)
    }

    /// How to make each move.
    pub(crate) fn plan(&self, from: Pose, moves: &[Move]) -> Option<Vec<PlannedMove>> {
        let mut arrivals = vec![Self::start(from)];
        for (made, &next) in moves.iter().enumerate() {
            arrivals.push(self.advance(&arrivals[made], next));
        }
        let (mut at, _) = self.finish(&arrivals[moves.len()])?;
        let mut plan = Vec::with_capacity(moves.len());
        for pair in arrivals.windows(2).rev() {
            let Arrival { pose: after, milliseconds, last } = pair[1][at];
            let LastMove { previous, orientation, turn } = last?;
            let (earlier, turn) = (pair[0][previous], &self.turns[turn]);
            let ready = Pose { orientation, stance: turn.stance };
            let mut actions = self.routes.actions(earlier.pose, ready);
            actions.extend(&turn.edge.actions);
            let milliseconds = milliseconds - earlier.milliseconds;
            plan.push(PlannedMove { actions, milliseconds, after });
            at = previous;
        }
        plan.reverse();
        Some(plan)
    }

    /// One arrival for each way to make the move: from either end, in four orientations.
    fn advance(&self, arrivals: &[Arrival], wanted: Move) -> Vec<Arrival> {
        let quarters = wanted.quarters & 3;
        let others = (self.size.get() as u8).saturating_sub(wanted.last);
        let ends = [(wanted.face, wanted.last, 0), (wanted.face.opposite(), others, quarters)];
        let mut next = Vec::with_capacity(16);
        for (face, layers, spin) in ends.into_iter().filter(|_| wanted.first == 1) {
            let turns = (self.turns.iter().enumerate())
                .filter(|(_, turn)| (turn.layers, turn.quarters) == (layers, quarters));
            for (index, turn) in turns {
                let orientations = Orientation::all()
                    .filter(|&it| self.routes.rotation(it).face(face) == self.end);
                next.extend(orientations.filter_map(|orientation| {
                    let ready = Pose { orientation, stance: turn.stance };
                    let (previous, milliseconds) = (arrivals.iter())
                        .map(|from| from.milliseconds + self.routes.milliseconds(from.pose, ready))
                        .enumerate()
                        .min_by_key(|&(_, milliseconds)| milliseconds)?;
                    let spun = self.routes.then(orientation, self.spins[spin as usize]);
                    Some(Arrival {
                        pose: Pose { orientation: spun, stance: turn.edge.stance },
                        milliseconds: milliseconds + turn.edge.milliseconds,
                        last: Some(LastMove { previous, orientation, turn: index }),
                    })
                }));
            }
        }
        next
    }
}
