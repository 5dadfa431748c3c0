//! From candidates to the nodes at which a search starts.

use cube::{Face, Symmetry};

use super::pool::Candidate;
use crate::engine::{Engine, Node, WIDTH};
use crate::gauge::FARTHEST;
use crate::model::{COMPASS, Layout, Lens, Ring, SLOTS, Set, State, SubCube, face_of, members};
use crate::phase::{Choices, symmetry_of};
use crate::plan::Step;

/// Each of the other eleven edges may flip together with edge 0.
const FLIP_BITS: usize = 11;

/// A candidate, held and coloured in one of the ways that a step allows.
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

/// Shows candidates to one step.
pub(super) struct Entrance<'a> {
    layout: &'a Layout,
    engine: &'a Engine,
    sub_cube: SubCube,
    /// Each further turn of the cube that the step may try, with a further renaming of colours.
    variants: Vec<(Symmetry, Symmetry)>,
    lenses: Vec<((Symmetry, Symmetry), Lens)>,
    rotations: Vec<Symmetry>,
}

impl<'a> Entrance<'a> {
    pub(super) fn new(layout: &'a Layout, engine: &'a Engine, step: &Step) -> Entrance<'a> {
        let colourings: Vec<Symmetry> =
            step.colourings.iter().map(|&hold| symmetry_of(hold)).collect();
        let variants = step.holds.iter().map(|&hold| symmetry_of(hold));
        let variants = variants
            .flat_map(|hold| colourings.iter().map(move |&colouring| (hold, colouring)))
            .collect();
        let sub_cube = step.sub_cube(layout.size);
        Entrance {
            layout,
            engine,
            sub_cube,
            variants,
            lenses: Vec::new(),
            rotations: Symmetry::rotations().collect(),
        }
    }

    /// Every way to hold and colour the candidates, each with the sub-cube that it shows.
    pub(super) fn for_each_view(
        &mut self,
        pool: &[Candidate],
        mut visit: impl FnMut(Origin, State),
    ) {
        for (number, candidate) in pool.iter().enumerate() {
            let colours = self.colours_of_solved_core(candidate).unwrap_or(candidate.colours);
            for variant in 0..self.variants.len() {
                let (hold, colouring) = self.variants[variant];
                let (frame, colours) =
                    (candidate.frame.then(hold), colours.then(hold).then(colouring));
                visit(
                    Origin { candidate: number, frame, colours },
                    self.show(&candidate.state, frame, colours),
                );
            }
        }
    }

    /// The starts of all candidates, the most hopeful first.
    pub(super) fn starts(&mut self, pool: &[Candidate]) -> (Vec<Origin>, Vec<Start>) {
        let (engine, mut origins, mut starts) = (self.engine, Vec::new(), Vec::new());
        self.for_each_view(pool, |origin, state| {
            starts.extend(Start::all(
                engine,
                state,
                origins.len(),
                pool[origin.candidate].moves.len(),
            ));
            origins.push(origin);
        });
        starts.sort_by_cached_key(|start| start.length + usize::from(start.bound));
        (origins, starts)
    }

    pub(super) fn is_at_goal(&mut self, candidate: &Candidate) -> bool {
        let state = self.show(&candidate.state, candidate.frame, candidate.colours);
        Start::all(self.engine, state, 0, 0)
            .iter_mut()
            .any(|start| !start.nodes_within(self.engine, 0).is_empty())
    }

    fn show(&mut self, state: &State, frame: Symmetry, colours: Symmetry) -> State {
        let known = self.lenses.iter().position(|(held, _)| *held == (frame, colours));
        let lens = known.unwrap_or_else(|| {
            let lens =
                Lens::new(self.layout, &self.engine.rules.layout, &self.sub_cube, frame, colours);
            self.lenses.push(((frame, colours), lens));
            self.lenses.len() - 1
        });
        self.lenses[lens].1.show(state)
    }

    /// An even cube has no fixed centres. Once its innermost ones are solved, they name the faces.
    fn colours_of_solved_core(&self, candidate: &Candidate) -> Option<Symmetry> {
        let has_core = !self.layout.size.is_odd() && self.layout.size.get() > 2;
        let core = candidate.state.0.last().filter(|_| has_core)?;
        let colour = |slot: usize| face_of(core[slot].into());
        if !(0..SLOTS).all(|slot| colour(slot) == colour(slot & !3)) {
            return None;
        }
        let names = |rotation: &Symmetry, slot| {
            rotation.face(colour(slot)) == candidate.frame.face(face_of(slot))
        };
        self.rotations
            .iter()
            .copied()
            .find(|rotation| (0..SLOTS).step_by(4).all(|slot| names(rotation, slot)))
    }
}

impl Start {
    fn all(engine: &Engine, state: State, origin: usize, length: usize) -> Vec<Start> {
        let start = |state: &State| {
            let node = engine.enter(state, FARTHEST)?;
            Some(Start { origin, length, bound: node.bound(), node, flippable: None })
        };
        match engine.phase.choices {
            Choices::None => start(&state).into_iter().collect(),
            Choices::FourEdges => {
                four_edges(&engine.rules.layout, &state).iter().filter_map(start).collect()
            }
            Choices::Flips => {
                let (keys, mut node) = (engine.keys(&state), Node::default());
                let mut steady =
                    (0..engine.probes.len()).filter(|&probe| !engine.probes[probe].sees_flips);
                let bound = steady.try_fold(0, |bound, probe| {
                    Some(engine.consult(probe, &keys, &mut node)?.max(bound))
                });
                bound
                    .map(|bound| Start { origin, length, bound, node, flippable: Some(state) })
                    .into_iter()
                    .collect()
            }
        }
    }

    /// The nodes that [`Start::nodes_within`] looks at.
    pub(super) fn cost(&self) -> u64 {
        if self.flippable.is_some() { 1 << FLIP_BITS } else { 1 }
    }

    /// The nodes from which the goal may be `within` so many moves. If none, the bound rises.
    pub(super) fn nodes_within(&mut self, engine: &Engine, within: u8) -> Vec<Node> {
        let Some(state) = self.flippable.as_ref().filter(|_| self.bound <= within) else {
            return (self.bound <= within).then_some(self.node).into_iter().collect();
        };
        // Flipping edges changes each key by an exclusive or, so a Gray code visits every choice cheaply.
        let mut keys = engine.keys(state);
        let changes: Vec<[u64; WIDTH]> = (1..=FLIP_BITS as u8)
            .map(|edge| {
                let is_flipped = |slot: usize| [0, edge].contains(&COMPASS.edge[slot]);
                let names = std::array::from_fn(|slot| {
                    if is_flipped(slot) { COMPASS.across[slot] } else { slot as u8 }
                });
                let flipped = engine.keys(&renamed(&engine.rules.layout, state, &names));
                std::array::from_fn(|lane| keys[lane] ^ flipped[lane])
            })
            .collect();
        let probes: Vec<usize> =
            (0..engine.probes.len()).filter(|&probe| engine.probes[probe].sees_flips).collect();
        let (mut node, mut nodes, mut least) = (self.node, Vec::new(), FARTHEST);
        for choice in 1..=1u32 << FLIP_BITS {
            let mut distances = probes
                .iter()
                .map(|&probe| engine.consult(probe, &keys, &mut node).unwrap_or(FARTHEST));
            match distances.find(|&distance| distance > within) {
                Some(distance) => least = least.min(distance),
                None => nodes.push(node),
            }
            let change = &changes[choice.trailing_zeros() as usize % FLIP_BITS];
            (0..engine.lanes.len()).for_each(|lane| keys[lane % WIDTH] ^= change[lane % WIDTH]);
        }
        if nodes.is_empty() {
            self.bound = least;
        }
        nodes
    }
}

/// The state with its edge and wing stickers renamed.
fn renamed(layout: &Layout, state: &State, names: &Ring) -> State {
    let mut state = state.clone();
    for (ring, _) in
        state.0.iter_mut().zip(&layout.spots).filter(|(_, spot)| matches!(spot, (0, 1..)))
    {
        *ring = ring.map(|value| names[usize::from(value)]);
    }
    state
}

/// The state under each naming in which four edges that keep out of the middle layer are those
/// between F and B.
fn four_edges(layout: &Layout, state: &State) -> Vec<State> {
    let edge_rings = || {
        state
            .0
            .iter()
            .zip(&layout.spots)
            .filter(|(_, spot)| matches!(spot, (0, 1..)))
            .map(|(ring, _)| ring)
    };
    let middle = members(Set::Slice(Face::U).bits().into());
    let stranded =
        middle.flat_map(|slot| edge_rings().map(move |ring| COMPASS.edge[usize::from(ring[slot])]));
    let free = stranded.fold(0xfff_u32, |free, edge| free & !(1 << edge));

    let targets = Set::Both(&Set::Slice(Face::F), &Set::On(&[Face::U, Face::D])).bits();
    let (other, targets): (u8, Vec<usize>) =
        ((!targets).trailing_zeros() as u8, members(targets.into()).collect());
    let subsets =
        std::iter::successors(Some(free), |&subset| (subset != 0).then(|| (subset - 1) & free));
    let naming = |chosen: u32| {
        let name = |edge: u8| targets[(chosen & ((1 << edge) - 1)).count_ones() as usize] as u8;
        renamed(
            layout,
            state,
            &COMPASS.edge.map(|edge| if chosen >> edge & 1 == 1 { name(edge) } else { other }),
        )
    };
    subsets.filter(|subset| subset.count_ones() == 4).map(naming).collect()
}
