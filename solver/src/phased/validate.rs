//! The rules that every declaration must keep, beyond those that its types enforce.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;

use cube::Size;

use super::engine::NODE_WIDTH;
use super::moves::{MAX_MOVES, PhaseMoves};
use super::phases::hand_over::HandOver::{AllAndRefill, AllBut};
use super::phases::{CORNER_ORDER, EVERY_AXIS, TWISTS, five, three, two};
use super::plan::{PhaseRun, Plan};
use super::position_or_push;
use super::score::MAX_MASKS;
use super::spec::Coordinate::{Enumerated, Mask, Pairing};
use super::spec::{Budget, Choices, Coordinate, Phase, Pruning, PruningKind, View, size};
use super::tables::TableFile;
use super::tables::nearest::NearestTable;
use super::tables::recipe::recipe;
use crate::Effort::{Brick, Laptop};

/// The rules that a phase breaks.
fn broken_rules(phase: &Phase) -> Vec<&'static str> {
    let (moves, tables) = (PhaseMoves::new(phase), phase.tables);
    let is_beam = [phase.brick, phase.laptop].into_iter().flatten().any(Budget::is_beam);
    let views: Vec<View> = tables.iter().flat_map(|table| table.views).copied().collect();
    let mut held: Vec<(Coordinate, View)> = Vec::new();
    for (table, &view) in tables.iter().flat_map(|table| repeat(table).zip(table.views)) {
        for &coordinate in table.coordinates {
            position_or_push(&mut held, |it| *it == (coordinate, view), || (coordinate, view));
        }
    }
    let words: usize = held.iter().map(|(it, _)| if *it == Pairing { 2 } else { 1 }).sum();
    let masks: Vec<_> = held.iter().filter(|(it, _)| matches!(it, Mask(..))).collect();
    let can_score = masks.len() <= MAX_MASKS && masks.iter().all(|it| it.1 == View::AS_HELD);
    let has_index = |table: &Pruning| match (table.kind, table.coordinates) {
        (PruningKind::Mismatches, masks) => matches!(masks, [Mask(..), Mask(..)]),
        (PruningKind::Exact, [Pairing] | [Mask(..)] | [Mask(..), Enumerated(..)]) => true,
        (_, all) if all.is_empty() || all.len() > 4 || all.contains(&Pairing) => false,
        (PruningKind::Exact, all) => all.iter().all(|it| matches!(it, Enumerated(..))),
        (PruningKind::Near { .. }, _) => true,
    };
    let flips = if let Choices::Flips(edges) = phase.choices { Some(edges) } else { None };
    // Wings alone can be looked at when a path arrives.
    let sees_flips = !phase.size.is_odd() || tables.iter().any(Pruning::sees_flips);
    let can_flip = |edges| (2..=12).contains(&edges) && sees_flips;
    let has_fitted_tables =
        !phase.laptop.is_some_and(Budget::is_beam) || tables.iter().all(|it| it.only.is_none());
    let rules = [
        ("at most 63 moves", moves.all.len() < MAX_MOVES),
        ("at most 15 words of coordinates", words < NODE_WIDTH),
        ("1 to 16 views of tables", (1..=NODE_WIDTH).contains(&views.len())),
        ("views keep the moves", views.iter().all(|view| moves.under(view.symmetry()).is_some())),
        ("orbits exist", phase.orbits().iter().all(|it| moves.layout.orbits.contains(it))),
        ("each table's coordinates go together", tables.iter().all(has_index)),
        ("a horizon goes with a beam", phase.horizon.is_none_or(|moves| is_beam && moves > 0)),
        ("a beam scores at most four masks, as held", !is_beam || can_score),
        ("a beam has the brick's tables, to which its score is fitted", has_fitted_tables),
        ("a beam cannot choose flips", !is_beam || flips.is_none()),
        ("the flips of 2 to 12 edges are seen", flips.is_none_or(can_flip)),
    ];
    rules.into_iter().filter(|(_, is_kept)| !is_kept).map(|(rule, _)| rule).collect()
}

/// Asserts that a phase keeps the rules, and that its tables are not outdated for their users.
pub(crate) fn assert_valid(phase: &'static Phase) {
    assert_eq!(broken_rules(phase), [""; 0], "{}", phase.name);
    TableFile::of(phase, Brick).chain(TableFile::of(phase, Laptop)).for_each(assert_pinned);
}

fn assert_pinned(file: TableFile) {
    let brick = include_str!("../../tests/solver/checksums.txt").lines();
    let mut rows = brick.chain(include_str!("../../tests/solver/recipes.txt").lines());
    let (name, recipe) = (file.file().display().to_string(), recipe(file));
    assert!(rows.any(|row| row.starts_with(&name) && row.ends_with(&recipe)), "{name} {recipe}");
}

fn plans() -> impl Iterator<Item = (Size, crate::Effort, Plan)> {
    let both = |n| [Brick, Laptop].map(|effort| (size(n), effort, Plan::new(size(n), effort)));
    (2..=Size::MAX).flat_map(both)
}

#[test]
fn every_phase_and_run_keeps_the_rules_and_every_table_its_recipe() {
    let mut phases = BTreeMap::new();
    for (size, _, plan) in plans() {
        NearestTable::of(size).map(TableFile::Nearest).into_iter().for_each(assert_pinned);
        for run @ PhaseRun { phase, .. } in &plan.runs {
            let (name, is_beam) = (phase.name, plan.budget(run).is_beam());
            assert_eq!(run.rings.len(), phase.size.get() / 2 - 1, "{name}: rings");
            assert!(is_beam || run.moves == phase.moves, "{name}: only a beam can omit moves");
            let mut views = run.rotations.iter().chain(run.colourings);
            assert!(views.all(|view| !view.symmetry().is_mirror()), "{name}: a mirrored run");
        }
        for phase in plan.phases() {
            let known = *phases.entry(phase.name).or_insert(phase);
            assert!(std::ptr::eq(known, phase), "two phases are called {}", phase.name);
        }
    }
    phases.into_values().for_each(assert_valid);
}

#[test]
fn a_faulty_declaration_is_told_which_rule_it_breaks() {
    const SIX_WORDS: &[Coordinate] = &[Pairing, three::FLIPS, three::SLICE, TWISTS, CORNER_ORDER];
    const WIDE: &[Pruning] = &[Pruning::of("wide", SIX_WORDS, 0).seen(EVERY_AXIS)];
    let flipping_beam =
        Phase { horizon: Some(9), brick: five::PAIR_EIGHT.brick, ..five::ORIENT_EDGES };
    for (phase, rule) in [
        (Phase { horizon: Some(9), ..five::STAGE_REST }, "a horizon goes with a beam"),
        (flipping_beam, "a beam cannot choose flips"),
        (Phase { tables: WIDE, ..five::ORIENT_EDGES }, "at most 15 words of coordinates"),
        (Phase { moves: "Uw2 U R F", ..five::PAIR_FOUR }, "views keep the moves"),
        (Phase { tables: five::STAGE_REST.tables, ..two::SOLVE }, "orbits exist"),
    ] {
        assert!(broken_rules(&phase).contains(&rule), "{rule}");
    }
}

#[test]
fn no_plan_reads_a_table_that_its_size_or_the_7x7x7_does_not_list() {
    let listed = |size, effort| BTreeSet::from_iter(crate::tables::files(size, effort));
    for (planned, effort, plan) in plans() {
        let files = plan.phases().flat_map(|phase| TableFile::of(phase, effort));
        let read: BTreeSet<_> = files.map(TableFile::file).collect();
        assert!(read.is_subset(&listed(planned, effort)), "{planned}");
        assert!(read.is_subset(&listed(size(7), effort)), "{planned}");
    }
}

#[test]
fn the_brick_hands_over_a_5x5x5_as_it_goes_and_the_laptop_at_the_end() {
    let [brick, laptop] = [Brick, Laptop].map(|effort| Plan::new(size(5), effort));
    let expected = [None, Some(AllAndRefill), Some(AllBut(3)), Some(AllBut(3)), Some(AllBut(2))];
    assert_eq!([0, 1, 2, 3, 4].map(|number| brick.hand_over(number)), expected);
    assert!((0..5).all(|number| laptop.hand_over(number).is_none()));
}

#[test]
fn the_usual_budgets_are_those_that_the_manual_states() {
    let millions = |n| (Plan::new(size(n), Laptop).usual_nodes() as f64 / 1e6).round();
    assert_eq!([4, 5, 6, 7].map(millions), [3.0, 32.0, 63.0, 101.0]);
}
