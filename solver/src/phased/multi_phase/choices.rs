//! The goals among which a phase may choose, as other namings of the edges.

use std::array::from_fn;
use std::sync::LazyLock;

use cube::Face;

use crate::phased::engine::{Engine, NODE_WIDTH, Node};
use crate::phased::model::{GEOMETRY, Layout, Orbit, Set, SlotMap, State, WINGS};
use crate::phased::moves::PhaseMoves;
use crate::phased::pruning::MAX_DISTANCE;
use crate::phased::spec::Choices;
use crate::search::bits;

/// The nodes, one for each choice of flips, from which the goal may be `within` so many moves;
/// and a bound for all the others. `node` holds what no flip changes.
pub(super) fn flips(engine: &Engine, state: &State, mut node: Node, within: u8) -> (Vec<Node>, u8) {
    let Choices::Flips(edges) = engine.phase.choices else { return (Vec::new(), MAX_DISTANCE) };
    let mut keys = engine.keys(state);
    // Flipping one more edge, together with edge 0, changes each key by an exclusive or.
    let change = |edge: u8| -> [u32; NODE_WIDTH] {
        let is_flipped = |slot: usize| [0, edge].contains(&GEOMETRY.edge[slot]);
        let name = |slot| if is_flipped(slot) { GEOMETRY.across[slot] } else { slot as u8 };
        let flipped = engine.keys(&renamed(&engine.moves.layout, state, &from_fn(name)));
        from_fn(|at| (keys[at].0 ^ flipped[at].0) as u32)
    };
    let changes: Vec<[u32; NODE_WIDTH]> = (1..edges).map(change).collect();
    // So a coordinate's keys for all choices come from doubling their list for each edge.
    let by_choice = |at: usize| {
        let mut keys = vec![keys[at].0 as u32];
        for change in &changes {
            let known = keys.len();
            keys.extend_from_within(..);
            keys[known..].iter_mut().for_each(|key| *key ^= change[at]);
        }
        (at, keys)
    };
    let changing: Vec<(usize, Vec<u32>)> =
        (0..engine.coordinates.len()).filter(|&at| changes[0][at] != 0).map(by_choice).collect();

    // The tables of masks prune most choices, so they are read for all of them in tight loops.
    let tables =
        Vec::from_iter((0..engine.tables.len()).filter(|&at| engine.tables[at].sees_flips));
    let mut bounds = vec![0; 1 << changes.len()];
    for view in tables.iter().map(|&at| &engine.tables[at]) {
        let own = changing.iter().filter(|(at, _)| view.coordinates.contains(at));
        let masks: Vec<&[u32]> = own.map(|(_, masks)| &masks[..]).collect();
        view.table.raise_bounds(&mut bounds, within, &masks);
    }
    let mut nodes = Vec::new();
    for (choice, bound) in bounds.iter_mut().enumerate().filter(|(_, bound)| **bound <= within) {
        changing.iter().for_each(|(at, by_choice)| keys[*at].0 = by_choice[choice].into());
        let distance = |&at| engine.look_up(at, &keys, &mut node).unwrap_or(MAX_DISTANCE);
        match tables.iter().rev().map(distance).find(|&distance| distance > within) {
            Some(distance) => *bound = distance,
            None => nodes.push(node),
        }
    }
    (nodes, bounds.into_iter().min().unwrap_or(MAX_DISTANCE))
}

/// Whether `path` orients the wings under some choice of flips: it brings one wing of each edge to
/// a high slot, and an even number of those are high wings.
pub(super) fn orients(moves: &PhaseMoves, state: &State, path: &[u8]) -> bool {
    static HIGH: LazyLock<u32> = LazyLock::new(|| Set::Oriented(Face::R).bits());
    let (orbit, high, edge_of) = (moves.layout.index(WINGS), *HIGH, &GEOMETRY.edge);
    let before = |slot: usize, &index: &u8| moves.effects[usize::from(index)].0[orbit][slot].into();
    let (mut edges, mut high_wings) = (0u32, 0);
    for slot in bits(high.into()) {
        let wing = state.0[orbit][path.iter().rfold(slot, before)];
        let edge = 1 << edge_of[usize::from(wing)];
        if edges & edge != 0 {
            return false;
        }
        (edges, high_wings) = (edges | edge, high_wings + (high >> wing & 1));
    }
    high_wings % 2 == 0
}

/// The state under each naming in which four edges that keep out of the middle layer are those
/// between F and B.
pub(super) fn four_edges(layout: &Layout, state: &State) -> Vec<State> {
    let edges = state.0.iter().zip(&layout.orbits).filter(|(_, orbit)| is_edge(orbit));
    let middle = || Set::Slice(Face::U).slots();
    let stranded =
        edges.flat_map(|(slots, _)| middle().map(|at| GEOMETRY.edge[slots[at] as usize]));
    let free = stranded.fold(0xfff_u32, |free, edge| free & !(1 << edge));

    let targets = Set::Both(&Set::Slice(Face::F), &Set::On(&[Face::U, Face::D]));
    let other = (!targets.bits()).trailing_zeros() as u8;
    let targets: Vec<usize> = targets.slots().collect();
    // Every subset of the free edges, as bits, from all of them down to none.
    let subsets =
        std::iter::successors(Some(free), |&subset| (subset != 0).then(|| (subset - 1) & free));
    let naming = |chosen: u32| {
        let name = |edge: u8| targets[(chosen & ((1 << edge) - 1)).count_ones() as usize] as u8;
        let names =
            GEOMETRY.edge.map(|edge| if chosen >> edge & 1 == 1 { name(edge) } else { other });
        renamed(layout, state, &names)
    };
    subsets.filter(|subset| subset.count_ones() == 4).map(naming).collect()
}

/// Whether an orbit is of wings or middle edges.
fn is_edge(orbit: &Orbit) -> bool {
    matches!(orbit, (0, 1..))
}

fn renamed(layout: &Layout, state: &State, names: &SlotMap) -> State {
    let mut state = state.clone();
    for (slots, _) in state.0.iter_mut().zip(&layout.orbits).filter(|(_, orbit)| is_edge(orbit)) {
        *slots = slots.map(|value| names[usize::from(value)]);
    }
    state
}
