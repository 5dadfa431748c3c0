//! How far a cube may be scrambled by hand, and still be undone in about as many moves.

use anyhow::Result;
use cube::{Cube, Move, Size, scramble_moves};
use cuber_tests::measure::{on_brick, usage};
use cuber_tests::paths;
use solver::{Effort, Solver};

use crate::Options;
use crate::report::{header, mean, row};
use crate::solving::{cuber_solve, length, mean_and_worst};

/// Each size with the turns of its scrambles, for the brick and for the laptop.
const HAND_SCRAMBLES: &[(usize, Option<usize>, usize)] = &[
    (3, Some(11), 14),
    (4, Some(11), 14),
    (5, Some(15), 20),
    (6, Some(17), 23),
    (7, Some(19), 26),
    (9, None, 26),
];

/// With `has_slices`, every other wide turn is one of a single slice, and counts as two.
fn scrambled(layers: usize, turns: usize, count: u64, has_slices: bool) -> Result<Vec<Cube>> {
    let size = Size::new(layers)?;
    let cube = |seed| {
        let mut moves = Vec::new();
        for (at, turn) in scramble_moves(size, seed).into_iter().enumerate() {
            let is_slice = has_slices && turn.last > 1 && at % 2 == 0;
            moves.push(turn);
            moves.extend(is_slice.then(|| Move { last: turn.last - 1, ..turn.inverse() }));
        }
        Cube::solved(size).after(&moves[..turns])
    };
    Ok((0..count).map(cube).collect())
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let count = options.sample(3, 20);
    header(&[
        "Size",
        "Where",
        "Turns",
        "Cubes",
        "Within two moves",
        "With slices",
        "Seconds of those (worst)",
    ]);
    for &(layers, brick, laptop) in HAND_SCRAMBLES {
        for (place, turns) in [("Brick", brick), ("Laptop", Some(laptop))] {
            let Some(turns) = turns else { continue };
            let [mut of_blocks, mut with_slices] = [Vec::new(), Vec::new()];
            for (has_slices, seconds) in [(false, &mut of_blocks), (true, &mut with_slices)] {
                for cube in scrambled(layers, turns, count, has_slices)? {
                    let (line, spent) =
                        if place == "Brick" { metered(&cube)? } else { timed(&cube)? };
                    seconds.extend((length(&cube, &line)? <= (turns + 2) as f64).then_some(spent));
                }
            }
            let counts = [turns, count as usize, of_blocks.len(), with_slices.len()]
                .map(|count| count.to_string());
            let sample = [Size::new(layers)?.to_string(), place.to_owned()];
            let seconds = mean_and_worst(&[of_blocks, with_slices].concat(), 2);
            row(&[&sample[..], &counts, &[seconds]].concat());
        }
    }
    Ok(())
}

/// The brick's solution and its seconds.
fn metered(cube: &Cube) -> Result<(String, f64)> {
    let run = on_brick(["solve", &cube.to_string()])?;
    Ok((run.stdout, run.brick_seconds))
}

/// The laptop's solution, and the CPU seconds of its whole process.
fn timed(cube: &Cube) -> Result<(String, f64)> {
    let run = usage(cuber_solve().arg(cube.to_string()))?;
    Ok((run.stdout, run.cpu_seconds))
}

/// Moves against the length of the scramble, by the brick's search, as a Mermaid chart.
pub(crate) fn chart(options: &Options) -> Result<()> {
    let solver = Solver::new(paths::tables(), Effort::Brick);
    let lengths: Vec<usize> = (4..=40).step_by(4).collect();
    println!("\nxychart-beta\n  x-axis \"Turns of scramble\" {lengths:?}\n  y-axis \"Mean moves\"");
    for layers in [4, 5, 7] {
        let mut means = Vec::new();
        for &turns in &lengths {
            let cubes = scrambled(layers, turns, options.sample(1, 5), false)?;
            let moves = cubes.iter().map(|cube| Ok(solver.solve(cube)?.moves().len() as f64));
            means.push(mean(moves.collect::<Result<Vec<_>>>()?).round() as u32);
        }
        println!("  line {means:?}");
    }
    Ok(())
}
