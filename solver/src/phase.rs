//! The language in which phases are declared. The declarations themselves are in `phases/`.

use std::collections::BTreeSet;

use cube::{Face, Move, Size, Symmetry, parse_moves};

use crate::Effort;
use crate::model::{Layout, Set, Spot, State, WINGS};
use crate::search::Steps;

/// One step on the way to solved. The table builder, the checker, the search and the captions all
/// read this one declaration.
#[derive(Debug)]
pub(crate) struct Phase {
    pub(crate) name: &'static str,
    pub(crate) caption: &'static str,
    /// The cube on which it is declared. Bigger cubes run it on a sub-cube.
    pub(crate) size: Size,
    /// What it may turn: `R` stands for all three turns and `R2` for the half turn alone.
    /// Layers that lead to the goal come before those that only keep it.
    pub(crate) moves: &'static str,
    /// The goal: whatever these moves make of a solved cube.
    pub(crate) keeps: &'static str,
    pub(crate) choices: Choices,
    /// The goal is reached when all of these read zero. The quickest to refuse comes first.
    pub(crate) tables: &'static [Distances],
    /// For a beam search, the length of the random walks to which its score is fitted.
    pub(crate) horizon: Option<u8>,
    pub(crate) brick: Budget,
    pub(crate) laptop: Budget,
}

/// How a phase is searched, and how hard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) search: Search,
    /// The size of the pool that it hands on.
    pub(crate) endings: usize,
    /// IDA* goes past its budget until it has this many. A thin pool can cost the next phase more.
    pub(crate) fewest: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Search {
    /// IDA*, which stops after so many nodes.
    Deepen { nodes: u64 },
    /// A beam. From each of its states, an exact search looks `lookahead` moves for the goal.
    Beam { width: usize, lookahead: u8 },
}

impl Budget {
    pub(crate) const fn deepen(endings: usize, nodes: u64) -> Budget {
        Budget { search: Search::Deepen { nodes }, endings, fewest: 1 }
    }

    pub(crate) const fn beam(endings: usize, width: usize, lookahead: u8) -> Budget {
        Budget { search: Search::Beam { width, lookahead }, endings, fewest: 1 }
    }

    pub(crate) const fn at_least(self, fewest: usize) -> Budget {
        Budget { fewest, ..self }
    }

    pub(crate) fn scaled(self, percent: u64) -> Budget {
        let scale = |amount: usize| (amount * percent as usize).div_ceil(100);
        let search = match self.search {
            Search::Deepen { nodes } => Search::Deepen { nodes: nodes * percent / 100 },
            Search::Beam { width, lookahead } => Search::Beam { width: scale(width), lookahead },
        };
        Budget { search, endings: scale(self.endings), ..self }
    }
}

impl Phase {
    /// The tables that a solver with this effort consults.
    pub(crate) fn tables_for(
        &self,
        effort: Effort,
    ) -> impl Iterator<Item = &'static Distances> + use<> {
        self.tables.iter().filter(move |table| table.only.is_none_or(|only| only == effort))
    }

    /// The orbits whose pieces it puts in place.
    pub(crate) fn spots(&self) -> Vec<Spot> {
        let looked_at = |look: &Look| match *look {
            Look::Marks(spot, _) | Look::Places { spot, .. } => vec![spot],
            Look::Partners { wings, edges, .. } => vec![wings, edges],
            Look::Parity(_) => Vec::new(),
        };
        let spots = |coordinate: &Coordinate| match *coordinate {
            Coordinate::Listed(_, looks) => looks.iter().flat_map(looked_at).collect(),
            Coordinate::Mask(spot, _) => vec![spot],
            Coordinate::Pairing => vec![WINGS],
        };
        self.tables.iter().flat_map(Distances::coordinates).flat_map(spots).collect()
    }
}

/// Goals among which a phase is free to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choices {
    None,
    /// Any even number among so many edges may end up flipped, so long as all their pieces are.
    Flips(u8),
    /// Any four edges that lie wholly in the U and D layers may stand for those between F and B.
    FourEdges,
}

/// A lower bound on the moves that a phase still needs.
#[derive(Debug)]
pub(crate) struct Distances {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    /// The number of states that the generator must find; building fails on any other.
    pub(crate) states: u64,
    /// The ways of holding the cube in which it is consulted.
    pub(crate) views: &'static [Hold],
    /// If not both the brick and the laptop read it, which does.
    pub(crate) only: Option<Effort>,
}

impl Distances {
    /// The exact distances of every combination of these coordinates.
    pub(crate) const fn of(
        name: &'static str,
        coordinates: &'static [Coordinate],
        states: u64,
    ) -> Distances {
        Distances { name, shape: Shape::Exact(coordinates), states, views: &[AS_HELD], only: None }
    }

    /// A partial table of the states within `depth` moves of the goal.
    pub(crate) const fn near(
        coordinates: &'static [Coordinate],
        depth: u8,
        states: u64,
    ) -> Distances {
        Distances {
            shape: Shape::Near { coordinates, depth, states },
            ..Distances::of("near", &[], states)
        }
    }

    /// No table, but a count of the slots in which two masks differ.
    pub(crate) const fn alike(masks: &'static [Coordinate; 2]) -> Distances {
        Distances { shape: Shape::Alike(masks), ..Distances::of("alike", &[], 0) }
    }

    pub(crate) const fn named(self, name: &'static str) -> Distances {
        Distances { name, ..self }
    }

    pub(crate) const fn seen(self, views: &'static [Hold]) -> Distances {
        Distances { views, ..self }
    }

    pub(crate) const fn only(self, effort: Effort) -> Distances {
        Distances { only: Some(effort), ..self }
    }

    pub(crate) fn sees_flips(&self) -> bool {
        self.coordinates().iter().any(|coordinate| {
            matches!(
                coordinate,
                Coordinate::Mask(_, Set::Oriented(_))
                    | Coordinate::Listed(_, [Look::Marks(_, Set::Oriented(_))])
            )
        })
    }

    pub(crate) fn coordinates(&self) -> &'static [Coordinate] {
        match self.shape {
            Shape::Exact(coordinates) | Shape::Near { coordinates, .. } => coordinates,
            Shape::Alike(masks) => masks,
        }
    }
}

/// See the constructors of [`Distances`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// Up to four listed coordinates, or a mask and at most one listed, or the pairing.
    Exact(&'static [Coordinate]),
    Near {
        coordinates: &'static [Coordinate],
        depth: u8,
        states: u64,
    },
    Alike(&'static [Coordinate; 2]),
}

/// A part of the state, as a number whose change under a move depends on that number alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinate {
    /// Up to 65,536 values, which the generator lists with a table of moves in a file of this name.
    Listed(&'static str, &'static [Look]),
    /// The slots of an orbit that hold stickers of a set. Too many to list, so the bits are moved.
    Mask(Spot, Set),
    /// Which wing lies beside which on the 4x4x4: an even permutation of 12.
    Pairing,
}

/// Something to be seen on a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// The slots of an orbit that hold stickers of a set.
    Marks(Spot, Set),
    /// Which of some corners or edges sits in each of some slots.
    Places { spot: Spot, slots: Set, pieces: Set },
    /// Whether the pieces in some slots, of these orbits together, are an odd permutation.
    Parity(&'static [(Spot, Set)]),
    /// For the wing in each of some slots, in which of those slots its middle edge sits.
    Partners { wings: Spot, edges: Spot, slots: Set },
}

/// A way to hold or mirror the cube: where U, R and F go.
pub(crate) type Hold = [Face; 3];

pub(crate) const AS_HELD: Hold = [Face::U, Face::R, Face::F];

pub(crate) fn symmetry_of(hold: Hold) -> Symmetry {
    let matches = |symmetry: &Symmetry| AS_HELD.map(|face| symmetry.face(face)) == hold;
    Symmetry::all().find(matches).unwrap_or(Symmetry::IDENTITY)
}

/// A size for a declaration, checked by the compiler.
pub(crate) const fn size(layers: usize) -> Size {
    match Size::new(layers) {
        Ok(size) => size,
        Err(_) => panic!("no such size"),
    }
}

/// A phase's moves, read from its declaration.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) layout: Layout,
    pub(crate) moves: Vec<Move>,
    pub(crate) keeps: Vec<Move>,
    /// Those of `moves` that keep the goal.
    pub(crate) kept: Steps,
    /// What each move makes of a solved cube. One more at the end, [`Rules::rest`], does nothing.
    pub(crate) turned: Vec<State>,
}

impl Rules {
    pub(crate) fn new(phase: &Phase) -> Rules {
        let layout = Layout::new(phase.size);
        let moves = expand(phase.moves, phase.size);
        let turned =
            moves.iter().map(|&step| layout.turned(step)).chain([layout.solved()]).collect();
        let keeps = expand(phase.keeps, phase.size);
        Rules { kept: among(&moves, &keeps), keeps, layout, moves, turned }
    }

    /// The number of the move that does nothing, through which a state's own distance is read.
    pub(crate) fn rest(&self) -> usize {
        self.moves.len()
    }

    /// One state at the goal for each value that `key` takes there, the solved cube first.
    pub(crate) fn goal_states<K: Ord>(&self, key: impl Fn(&State) -> K) -> Vec<State> {
        let (mut states, mut seen) = (Vec::new(), BTreeSet::new());
        let mut waiting = vec![self.layout.solved()];
        while let Some(state) = waiting.pop() {
            if seen.insert(key(&state)) {
                waiting.extend(self.keeps.iter().map(|&step| {
                    let mut child = state.clone();
                    self.layout.apply(&mut child, step);
                    child
                }));
                states.push(state);
            }
        }
        states
    }

    /// The set of those of the phase's moves that `text` names.
    pub(crate) fn steps(&self, text: &str) -> Steps {
        among(&self.moves, &expand(text, self.layout.size))
    }

    /// The number that each move has in the turned or mirrored cube, if it is among the phase's.
    pub(crate) fn renumbered(&self, symmetry: Symmetry) -> Option<Vec<u8>> {
        let number =
            |&step: &Move| self.moves.iter().position(|&other| other == symmetry.transform(step));
        self.moves
            .iter()
            .map(number)
            .chain([Some(self.rest())])
            .map(|at| at.map(|at| at as u8))
            .collect()
    }
}

fn expand(text: &str, size: Size) -> Vec<Move> {
    let turns = |step: Move| if step.quarters == 2 { &[2][..] } else { &[1, 2, -1] };
    let named = parse_moves(text, size).expect("a test reads every declared move");
    named
        .into_iter()
        .flat_map(|step| turns(step).iter().map(move |&quarters| Move { quarters, ..step }))
        .collect()
}

fn among(moves: &[Move], named: &[Move]) -> Steps {
    (0..moves.len()).filter(|&at| named.contains(&moves[at])).fold(0, |steps, at| steps | 1 << at)
}
