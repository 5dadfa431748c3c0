//! From candidates to the nodes at which a search starts.

use cube::{Move, Symmetry};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::choices;
use super::pool::Candidate;
use crate::phased::engine::{Engine, Node};
use crate::phased::model::{Layout, Projection, SLOTS, State, SubCube, face_of};
use crate::phased::plan::PhaseRun;
use crate::phased::position_or_push;
use crate::phased::pruning::MAX_DISTANCE;
use crate::phased::spec::Choices;

/// The size of a scattered pool, and the moves that each of its candidates has been given.
const SCATTERED: usize = 300;
const SCATTERING_MOVES: usize = 5;

/// A candidate, held and coloured in one of the ways that a run allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub(super) candidate: usize,
    pub(super) frame: Symmetry,
    pub(super) colours: Symmetry,
}

pub(super) struct Start {
    pub(super) origin: usize,
    /// The moves already made.
    pub(super) length: usize,
    /// The goal is at least this far away.
    pub(super) bound: u8,
    pub(super) node: Node,
    /// The state, where the phase may choose flips: their nodes are cheaper to make than to keep.
    flippable: Option<State>,
}

/// Projects candidates, which are states of the real cube, onto the sub-cube of one run.
pub(super) struct Projector<'a> {
    pub(super) layout: &'a Layout,
    pub(super) engine: &'a Engine,
    pub(super) run: &'a PhaseRun,
    pub(super) sub_cube: SubCube,
    /// By frame and colours.
    projections: Vec<([Symmetry; 2], Projection)>,
}

impl<'a> Projector<'a> {
    pub(super) fn new(layout: &'a Layout, engine: &'a Engine, run: &'a PhaseRun) -> Projector<'a> {
        let sub_cube = run.sub_cube(layout.size);
        Projector { layout, engine, run, sub_cube, projections: Vec::new() }
    }

    /// Every way to hold and colour the candidates, each with the sub-cube that it shows.
    pub(super) fn for_each(&mut self, pool: &[Candidate], mut visit: impl FnMut(Origin, State)) {
        let [rotations, colourings] = [self.run.rotations, self.run.colourings]
            .map(|views| views.iter().map(|view| view.symmetry()).collect::<Vec<_>>());
        let all: Vec<Symmetry> = Symmetry::rotations().collect();
        for (number, candidate) in pool.iter().enumerate() {
            let colours = self.colours_of_core(candidate, &all).unwrap_or(candidate.colours);
            for &rotation in &rotations {
                let frame = candidate.frame.then(rotation);
                for colours in colourings.iter().map(|&more| colours.then(rotation).then(more)) {
                    let state = self.project(&candidate.state, frame, colours);
                    visit(Origin { candidate: number, frame, colours }, state);
                }
            }
        }
    }

    /// The starts of all candidates, those that may give the shortest solutions first.
    pub(super) fn starts(&mut self, pool: &[Candidate]) -> (Vec<Origin>, Vec<Start>) {
        let (engine, mut origins, mut starts) = (self.engine, Vec::new(), Vec::new());
        self.for_each(pool, |origin, state| {
            let length = pool[origin.candidate].length();
            starts.extend(Start::all(engine, state, origins.len(), length));
            origins.push(origin);
        });
        starts.sort_by_cached_key(Start::min_total);
        (origins, starts)
    }

    /// Takes a pool's candidates at random along the phase's own moves. Tables hardly prune for a
    /// cube that they see as nearly done, so many starts that are farther off arrive sooner.
    pub(super) fn scatter(
        &self,
        pool: &[Candidate],
        fixed: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Candidate> {
        let all = &self.engine.moves.all;
        let wander = |mut candidate: Candidate| {
            let turns =
                (0..SCATTERING_MOVES).map(|_| all[rng.random_range(0..all.len() as u32) as usize]);
            let moves = self.real_moves(turns, candidate.frame);
            candidate.extend(self.layout, &moves, fixed);
            candidate
        };
        let mut pool: Vec<_> = pool.iter().cycle().take(SCATTERED).cloned().map(wander).collect();
        pool.sort_by_key(Candidate::length);
        pool
    }

    /// The real cube's moves for those of the sub-cube, as it is held in `frame`.
    pub(super) fn real_moves(
        &self,
        turns: impl Iterator<Item = Move>,
        frame: Symmetry,
    ) -> Vec<Move> {
        let back = frame.inverse();
        turns
            .map(|turn| Move { face: back.face(turn.face), ..self.sub_cube.real_move(turn) })
            .collect()
    }

    pub(super) fn is_at_goal(&mut self, candidate: &Candidate) -> bool {
        let state = self.project(&candidate.state, candidate.frame, candidate.colours);
        let mut starts = Start::all(self.engine, state, 0, 0);
        let engine = self.engine;
        starts
            .iter_mut()
            .any(|it| !it.nodes_within(engine, 0).is_empty() && it.arrives(engine, &[]))
    }

    fn project(&mut self, state: &State, frame: Symmetry, colours: Symmetry) -> State {
        let (key, small) = ([frame, colours], &self.engine.moves.layout);
        let new = || (key, Projection::new(self.layout, small, &self.sub_cube, frame, colours));
        let at = position_or_push(&mut self.projections, |(known, _)| *known == key, new);
        self.projections[at].1.of(state)
    }

    /// An even cube has no fixed centres. Once its innermost ones are solved, they name the faces.
    fn colours_of_core(&self, candidate: &Candidate, rotations: &[Symmetry]) -> Option<Symmetry> {
        let has_core = !self.layout.size.is_odd() && self.layout.size.get() > 2;
        let core = candidate.state.0.last().filter(|_| has_core)?;
        let colour = |slot: usize| face_of(core[slot].into());
        if !(0..SLOTS).all(|slot| colour(slot) == colour(slot & !3)) {
            return None;
        }
        let names =
            |it: Symmetry, slot| it.face(colour(slot)) == candidate.frame.face(face_of(slot));
        rotations.iter().copied().find(|&it| (0..SLOTS).step_by(4).all(|slot| names(it, slot)))
    }
}

impl Start {
    fn all(engine: &Engine, state: State, origin: usize, length: usize) -> Vec<Start> {
        let start =
            |node: Node| Start { origin, length, bound: node.bound(), node, flippable: None };
        let plain = |state: &State| engine.node(state, MAX_DISTANCE).map(start);
        match engine.phase.choices {
            Choices::None => Vec::from_iter(plain(&state)),
            Choices::FourEdges => {
                choices::four_edges(&engine.moves.layout, &state).iter().filter_map(plain).collect()
            }
            // The node holds only what no flip changes.
            Choices::Flips(_) => {
                let (keys, mut node) = (engine.keys(&state), Node::default());
                let mut blind =
                    (0..engine.tables.len()).filter(|&at| !engine.tables[at].sees_flips);
                let can_arrive = blind.all(|at| engine.look_up(at, &keys, &mut node).is_some());
                Vec::from_iter(can_arrive.then(|| Start { flippable: Some(state), ..start(node) }))
            }
        }
    }

    /// No way through this start reaches the goal in fewer moves, the candidate's own included.
    pub(super) fn min_total(&self) -> usize {
        self.length + usize::from(self.bound)
    }

    /// What [`Start::nodes_within`] costs, in nodes.
    pub(super) fn cost(&self, engine: &Engine) -> u64 {
        match engine.phase.choices {
            Choices::Flips(edges) if engine.sees_flips() => 1 << (edges - 1),
            _ => 1,
        }
    }

    /// Whether a path that takes every table to zero also does what none of them sees.
    #[inline]
    pub(super) fn arrives(&self, engine: &Engine, path: &[u8]) -> bool {
        let unseen = self.flippable.as_ref().filter(|_| !engine.sees_flips());
        unseen.is_none_or(|state| choices::orients(&engine.moves, state, path))
    }

    /// The nodes from which the goal may be `within` so many moves. If none, the bound rises.
    pub(super) fn nodes_within(&mut self, engine: &Engine, within: u8) -> Vec<Node> {
        let seen = self.flippable.as_ref().filter(|_| engine.sees_flips());
        let Some(state) = seen.filter(|_| self.bound <= within) else {
            return (self.bound <= within).then_some(self.node).into_iter().collect();
        };
        let (nodes, least) = choices::flips(engine, state, self.node, within);
        if nodes.is_empty() {
            self.bound = least;
        }
        nodes
    }
}
