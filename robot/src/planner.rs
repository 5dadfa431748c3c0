//! From moves to a robot's actions, by the shortest path in robot time.
//!
//! A pose is the cube's orientation together with the mechanism's stance. The quickest way from
//! each pose to each other is found once. A plan then picks, for every move, the pose in which
//! to make it. There is always a choice, since turning k layers at one end of the cube is the same
//! move as turning the others at the other end, but leaves the cube facing another way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cube::{Face, Move, Size, Symmetry};

use crate::event::Trouble;
use crate::mechanism::mechanism;
use crate::profile::Profile;

const ORIENTATIONS: usize = 24;
const UNREACHED: u32 = u32::MAX / 2;

/// One thing that a mechanism does. Quarters are the turntable's: clockwise from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Puts this many layers in the turntable; none is the bottom.
    Lift(u8),
    Flip,
    Squish,
    /// Turns the whole cube.
    Spin(i8),
    /// Turns the layers in the turntable against the others.
    Turn(i8),
}

/// Actions that lead from one stance of a mechanism to another. Stance 0 is its start pose.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) actions: Vec<Action>,
    pub(crate) stance: usize,
    /// What becomes of the cube's orientation.
    pub(crate) rotation: Symmetry,
    pub(crate) milliseconds: u32,
}

/// What the planner needs to know of a mechanism that holds a cube of one size.
pub(crate) struct Abilities {
    /// U or D: where the turntable is.
    pub(crate) end: Face,
    /// For each stance, the ways to another pose.
    pub(crate) shifts: Vec<Vec<Edge>>,
    pub(crate) turns: Vec<Turn>,
}

/// A way to turn layers.
pub(crate) struct Turn {
    pub(crate) stance: usize,
    pub(crate) layers: u8,
    /// 1, 2 or 3, clockwise as seen from the turntable's end.
    pub(crate) quarters: i8,
    pub(crate) edge: Edge,
}

/// An orientation, as an index into the planner's rotations, and a stance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pose {
    orientation: usize,
    stance: usize,
}

/// The actions that make one move.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) actions: Vec<Action>,
    pub(crate) milliseconds: u32,
    pub(crate) after: Pose,
}

/// The quickest way found to have made some moves, and to be in one pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pose: Pose,
    milliseconds: u32,
    /// The arrival before the last move, the orientation for that move, and the turn that made it.
    by: (usize, usize, usize),
}

/// The quickest way to a pose, from a stance with the cube unrotated.
#[derive(Clone, Copy)]
struct Route {
    milliseconds: u32,
    /// The pose before the last shift, and that shift's index.
    last: Option<(Pose, usize)>,
}

/// Plans for one robot and one size of cube.
pub(crate) struct Planner {
    size: Size,
    abilities: Abilities,
    rotations: Vec<Symmetry>,
    /// `products[a][b]` is rotation `a`, then `b`; `quotients[a][b]` leads from `a` to `b`.
    products: Vec<[u8; ORIENTATIONS]>,
    quotients: Vec<[u8; ORIENTATIONS]>,
    /// The rotations by 0 to 3 quarters about the turntable's end.
    spins: [usize; 4],
    /// By first stance, last stance and rotation.
    routes: Vec<Vec<[Route; ORIENTATIONS]>>,
}

impl Planner {
    /// Refuses a size that the robot cannot turn.
    pub(crate) fn new(profile: &Profile, size: Size) -> Result<Self, Trouble> {
        profile.admit(size)?;
        let abilities = mechanism(profile).abilities(size)?;
        let rotations: Vec<Symmetry> = Symmetry::rotations().collect();
        let table = |first: fn(Symmetry) -> Symmetry| {
            let cell = |a, b: usize| index_of(&rotations, first(a).then(rotations[b])) as u8;
            rotations.iter().map(|&a| std::array::from_fn(|b| cell(a, b))).collect()
        };
        let (products, quotients) = (table(|a| a), table(Symmetry::inverse));
        let spins = [0, 1, 2, 3].map(|q| index_of(&rotations, Symmetry::about(abilities.end, q)));
        let mut planner =
            Self { size, abilities, rotations, products, quotients, spins, routes: Vec::new() };
        let stances = 0..planner.abilities.shifts.len();
        planner.routes = stances.map(|stance| planner.routes_from(stance)).collect();
        Ok(planner)
    }

    /// The start stance, with the cube's faces lying as `orientation` says.
    pub(crate) fn pose(&self, orientation: Symmetry) -> Pose {
        Pose { orientation: index_of(&self.rotations, orientation), stance: 0 }
    }

    pub(crate) fn setting_out(pose: Pose) -> Vec<Arrival> {
        vec![Arrival { pose, milliseconds: 0, by: (0, 0, 0) }]
    }

    /// Every pose in which `moves` can end. There is none if the robot cannot make one of them.
    pub(crate) fn after(&self, arrivals: &[Arrival], moves: &[Move]) -> Vec<Arrival> {
        moves.iter().fold(arrivals.to_vec(), |arrivals, &step| self.advance(&arrivals, step))
    }

    /// The arrival from which the start stance is reached soonest, and when.
    pub(crate) fn finish(&self, arrivals: &[Arrival]) -> Option<(usize, u32)> {
        let total = |arrival: &Arrival| {
            let home = self.routes[arrival.pose.stance][0].iter().map(|route| route.milliseconds);
            arrival.milliseconds + home.fold(UNREACHED, u32::min)
        };
        arrivals.iter().map(total).enumerate().min_by_key(|&(_, total)| total)
    }

    /// One step for each move.
    pub(crate) fn plan(&self, from: Pose, moves: &[Move]) -> Option<Vec<Step>> {
        let mut layers = vec![Self::setting_out(from)];
        for (made, &step) in moves.iter().enumerate() {
            layers.push(self.advance(&layers[made], step));
        }
        let (mut at, _) = self.finish(&layers[moves.len()])?;
        let mut steps = Vec::with_capacity(moves.len());
        for pair in layers.windows(2).rev() {
            let Arrival { pose: after, milliseconds, by: (before, orientation, turn) } =
                pair[1][at];
            let (earlier, turn) = (pair[0][before], &self.abilities.turns[turn]);
            let mut actions = self.shifts(earlier.pose, Pose { orientation, stance: turn.stance });
            actions.extend(&turn.edge.actions);
            steps.push(Step { actions, milliseconds: milliseconds - earlier.milliseconds, after });
            at = before;
        }
        steps.reverse();
        Some(steps)
    }

    fn advance(&self, arrivals: &[Arrival], step: Move) -> Vec<Arrival> {
        let quarters = step.quarters & 3;
        let others = (self.size.get() as u8).saturating_sub(step.last);
        let ends = [(step.face, step.last, 0), (step.face.opposite(), others, quarters)];
        let mut next = Vec::with_capacity(16);
        for (face, layers, spin) in ends.into_iter().filter(|_| step.first == 1) {
            let turns = (self.abilities.turns.iter().enumerate())
                .filter(|(_, turn)| (turn.layers, turn.quarters) == (layers, quarters));
            for (index, turn) in turns {
                let orientations = (0..ORIENTATIONS)
                    .filter(|&at| self.rotations[at].face(face) == self.abilities.end);
                next.extend(orientations.filter_map(|orientation| {
                    let ready = Pose { orientation, stance: turn.stance };
                    let (before, milliseconds) = (arrivals.iter())
                        .map(|from| from.milliseconds + self.route(from.pose, ready).milliseconds)
                        .enumerate()
                        .min_by_key(|&(_, milliseconds)| milliseconds)?;
                    let spun = self.products[orientation][self.spins[spin as usize]].into();
                    Some(Arrival {
                        pose: Pose { orientation: spun, stance: turn.edge.stance },
                        milliseconds: milliseconds + turn.edge.milliseconds,
                        by: (before, orientation, index),
                    })
                }));
            }
        }
        next
    }

    fn route(&self, from: Pose, to: Pose) -> &Route {
        let rotation = self.quotients[from.orientation][to.orientation];
        &self.routes[from.stance][to.stance][usize::from(rotation)]
    }

    fn shifts(&self, from: Pose, to: Pose) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut route = self.route(from, to);
        while let Some((before, shift)) = route.last {
            actions.splice(0..0, self.abilities.shifts[before.stance][shift].actions.clone());
            route = &self.routes[from.stance][before.stance][before.orientation];
        }
        actions
    }

    /// Dijkstra's search.
    fn routes_from(&self, stance: usize) -> Vec<[Route; ORIENTATIONS]> {
        let unreached = Route { milliseconds: UNREACHED, last: None };
        let mut routes = vec![[unreached; ORIENTATIONS]; self.abilities.shifts.len()];
        let mut queue = BinaryHeap::from([Reverse((0, Pose { orientation: 0, stance }, None))]);
        while let Some(Reverse((milliseconds, pose, last))) = queue.pop() {
            let route = &mut routes[pose.stance][pose.orientation];
            if route.milliseconds != UNREACHED {
                continue;
            }
            *route = Route { milliseconds, last };
            for (index, edge) in self.abilities.shifts[pose.stance].iter().enumerate() {
                let rotation = index_of(&self.rotations, edge.rotation);
                let orientation = usize::from(self.products[pose.orientation][rotation]);
                if routes[edge.stance][orientation].milliseconds == UNREACHED {
                    let next = Pose { orientation, stance: edge.stance };
                    queue.push(Reverse((
                        milliseconds + edge.milliseconds,
                        next,
                        Some((pose, index)),
                    )));
                }
            }
        }
        routes
    }
}

/// The identity comes first.
fn index_of(rotations: &[Symmetry], rotation: Symmetry) -> usize {
    rotations.iter().position(|&other| other == rotation).unwrap_or(0)
}
