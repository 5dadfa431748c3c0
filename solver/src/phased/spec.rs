//! The language in which phases are declared. The declarations themselves are in `phases/`, and
//! `validate.rs` checks what the types cannot.

use cube::{Face, Size, Symmetry};

use super::model::{Orbit, Set, WINGS};
use crate::Effort;

/// One part of the way to solved. The table builder, the checker, the search and the captions all
/// read this one declaration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phase {
    pub(crate) name: &'static str,
    pub(crate) caption: &'static str,
    /// The cube on which it is declared. Bigger cubes run it on a sub-cube.
    pub(crate) size: Size,
    /// What it may turn: `R` stands for all three turns and `R2` for the half turn alone.
    /// Layers that lead to the goal come before those that only keep it.
    pub(crate) moves: &'static str,
    /// The goal is whatever these moves make of a solved cube.
    pub(crate) goal_moves: &'static str,
    pub(crate) choices: Choices,
    /// The goal is reached when all of these read zero. The one that prunes most comes first.
    pub(crate) tables: &'static [Pruning],
    /// For a beam search, the length of the random walks to which its score is fitted. Without one,
    /// a beam adds up the tables' distances.
    pub(crate) horizon: Option<u8>,
    /// The budgets. A phase that has a search of its own, as the 3x3x3's do, has none.
    pub(crate) brick: Option<Budget>,
    pub(crate) laptop: Option<Budget>,
}

impl Phase {
    /// About how many moves a beam takes.
    pub(crate) fn usual_length(&self) -> usize {
        self.horizon.map_or(USUAL_HORIZON, usize::from)
    }

    /// The tables that a solver with this effort consults.
    pub(crate) fn tables_for(&self, effort: Effort) -> impl Iterator<Item = &'static Pruning> {
        self.tables.iter().filter(move |table| table.only.is_none_or(|only| only == effort))
    }

    /// The orbits whose pieces it puts in place.
    pub(crate) fn orbits(&self) -> Vec<Orbit> {
        let of_feature = |feature: &Feature| match *feature {
            Feature::Mask(orbit, _) | Feature::Places { orbit, .. } => vec![orbit],
            Feature::Partners { wings, edges, .. } => vec![wings, edges],
            Feature::Parity(_) => Vec::new(),
        };
        let orbits = |coordinate: &Coordinate| match *coordinate {
            Coordinate::Enumerated(_, features) => features.iter().flat_map(of_feature).collect(),
            Coordinate::Mask(orbit, _) => vec![orbit],
            Coordinate::Pairing => vec![WINGS],
        };
        self.tables.iter().flat_map(|table| table.coordinates).flat_map(orbits).collect()
    }
}

/// How a phase is searched, and how hard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) strategy: Strategy,
    /// The number of candidates that it hands on.
    pub(crate) pool: usize,
    /// IDA* goes past its budget until it has this many. A thin pool can cost the next phase more.
    pub(crate) min_pool: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Strategy {
    /// IDA*, which stops after so many nodes.
    Ida { nodes: u64 },
    /// A beam. From each of its states, an exact search looks `lookahead` moves for the goal.
    Beam { width: usize, lookahead: u8 },
}

/// A run takes this share of the nodes that a robot can spare,
const SPARE_PERCENT: u64 = 75;
/// from this share of its budget, up to so many budgets of time, and of memory.
const MIN_PERCENT: u64 = 10;
pub(crate) const MAX_TIME: u64 = 20;
const MAX_MEMORY: u64 = 5;
const USUAL_HORIZON: usize = 15;
const NODES_A_BEAM_STATE: u64 = 30;

impl Budget {
    pub(crate) const fn ida(pool: usize, nodes: u64) -> Budget {
        Budget { strategy: Strategy::Ida { nodes }, pool, min_pool: 1 }
    }

    pub(crate) const fn beam(pool: usize, width: usize, lookahead: u8) -> Budget {
        Budget { strategy: Strategy::Beam { width, lookahead }, pool, min_pool: 1 }
    }

    pub(crate) const fn at_least(self, min_pool: usize) -> Budget {
        Budget { min_pool, ..self }
    }

    pub(crate) fn is_beam(self) -> bool {
        matches!(self.strategy, Strategy::Beam { .. })
    }

    /// About how many nodes a search of `phase` makes on this budget.
    pub(crate) fn nodes(self, phase: &Phase) -> u64 {
        match self.strategy {
            Strategy::Ida { nodes } => nodes,
            Strategy::Beam { width, .. } => {
                width as u64 * phase.usual_length() as u64 * NODES_A_BEAM_STATE
            }
        }
    }

    /// The spare nodes for which [`Budget::fitted`] leaves it as it is.
    pub(crate) fn nodes_needed(self, phase: &Phase) -> u64 {
        100 * self.nodes(phase) / SPARE_PERCENT
    }

    /// Scales it to the nodes that the observer can spare; downwards too, if that `is_waiting`.
    pub(crate) fn fitted(self, phase: &Phase, spare_nodes: u64, is_waiting: bool) -> Budget {
        let least = if is_waiting { MIN_PERCENT } else { 100 };
        let percent = spare_nodes.saturating_mul(100) / self.nodes_needed(phase).max(1);
        let time = percent.clamp(least, 100 * MAX_TIME);
        let fitted = self.scaled(time, time.min(100 * MAX_MEMORY));
        Budget { min_pool: self.min_pool.min(fitted.pool), ..fitted }
    }

    /// Scales what costs only time, IDA*'s nodes, and what costs memory too: the beam and the pool.
    pub(crate) fn scaled(mut self, time_percent: u64, memory_percent: u64) -> Budget {
        let resized = |count: usize| (count * memory_percent as usize).div_ceil(100);
        match &mut self.strategy {
            Strategy::Ida { nodes } => *nodes = *nodes * time_percent / 100,
            Strategy::Beam { width, .. } => *width = resized(*width),
        }
        Budget { pool: resized(self.pool), ..self }
    }
}

/// Goals among which a phase is free to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choices {
    None,
    /// Any even number among so many edges may end up flipped, so long as all their pieces are.
    /// Each choice is a start of its own. If no table sees flips there is one start, and the
    /// wings are looked at only when a path arrives.
    Flips(u8),
    /// Any four edges that lie wholly in the U and D layers may stand for those between F and B.
    FourEdges,
}

/// The declaration of a pruning table: a lower bound on the moves that a phase still needs.
#[derive(Debug)]
pub(crate) struct Pruning {
    pub(crate) name: &'static str,
    pub(crate) kind: PruningKind,
    pub(crate) coordinates: &'static [Coordinate],
    /// The number of states that the generator must find; building fails on any other.
    pub(crate) states: u64,
    /// It is consulted once in each of these views.
    pub(crate) views: &'static [View],
    /// If not both the brick and the laptop read it, which does.
    pub(crate) only: Option<Effort>,
}

/// See the constructors of [`Pruning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PruningKind {
    Exact,
    Near { depth: u8 },
    Mismatches,
}

impl Pruning {
    /// The exact distance of every combination of up to four enumerated coordinates, or of a mask
    /// and at most one enumerated coordinate, or of the pairing.
    pub(crate) const fn of(
        name: &'static str,
        coordinates: &'static [Coordinate],
        states: u64,
    ) -> Pruning {
        let kind = PruningKind::Exact;
        Pruning { name, kind, coordinates, states, views: &[View::AS_HELD], only: None }
    }

    /// A partial table of the states within `depth` moves of the goal.
    pub(crate) const fn near(coordinates: &'static [Coordinate], depth: u8, states: u64) -> Self {
        Pruning { kind: PruningKind::Near { depth }, ..Pruning::of("near", coordinates, states) }
    }

    /// No table, but a count of the slots in which two masks differ.
    pub(crate) const fn mismatches(masks: &'static [Coordinate; 2]) -> Pruning {
        Pruning { kind: PruningKind::Mismatches, ..Pruning::of("mismatches", masks, 0) }
    }

    pub(crate) const fn named(self, name: &'static str) -> Pruning {
        Pruning { name, ..self }
    }

    pub(crate) const fn seen(self, views: &'static [View]) -> Pruning {
        Pruning { views, ..self }
    }

    pub(crate) const fn only(self, effort: Effort) -> Pruning {
        Pruning { only: Some(effort), ..self }
    }

    /// Whether flipping an edge in its place can change what the table reads.
    pub(crate) fn sees_flips(&self) -> bool {
        self.coordinates.iter().any(|coordinate| {
            matches!(
                coordinate,
                Coordinate::Mask(_, Set::Oriented(_))
                    | Coordinate::Enumerated(_, [Feature::Mask(_, Set::Oriented(_))])
            )
        })
    }
}

/// A part of the state, as a number whose change under a move depends on that number alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinate {
    /// Up to 65,536 values, which the generator lists with their move table in a file of this name.
    Enumerated(&'static str, &'static [Feature]),
    /// The slots of an orbit that hold stickers of a set. Too many to list, so the bits are moved.
    Mask(Orbit, Set),
    /// Which wing lies beside which on the 4x4x4: an even permutation of 12.
    Pairing,
}

/// Something to be seen on a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The slots of an orbit that hold stickers of a set.
    Mask(Orbit, Set),
    /// Which of some corners or edges sits in each of some slots.
    Places { orbit: Orbit, slots: Set, pieces: Set },
    /// Whether the pieces in some slots, of these orbits together, are an odd permutation.
    Parity(&'static [(Orbit, Set)]),
    /// For the wing in each of some slots, in which of those slots its middle edge sits.
    Partners { wings: Orbit, edges: Orbit, slots: Set },
}

/// A way to hold or mirror the cube: where U, R and F go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View([Face; 3]);

impl View {
    pub(crate) const AS_HELD: View = View::new(Face::U, Face::R, Face::F);

    /// In a declaration, a view that no cube can be held in does not compile.
    pub(crate) const fn new(u: Face, r: Face, f: Face) -> View {
        let axes = 1u8 << u.axis().index() | 1 << r.axis().index() | 1 << f.axis().index();
        assert!(axes.count_ones() == 3, "U, R and F must go to three different axes");
        View([u, r, f])
    }

    pub(crate) fn faces(self) -> [Face; 3] {
        self.0
    }

    pub(crate) fn symmetry(self) -> Symmetry {
        let fits = |symmetry: &Symmetry| View::AS_HELD.0.map(|face| symmetry.face(face)) == self.0;
        Symmetry::all().find(fits).expect("each of the 48 views is a symmetry")
    }
}

/// A size for a declaration, checked by the compiler.
pub(crate) const fn size(layers: usize) -> Size {
    match Size::new(layers) {
        Ok(size) => size,
        Err(_) => panic!("no such size"),
    }
}
