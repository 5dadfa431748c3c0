//! Korf's IDA* with pattern databases: a solution that no other can beat.

mod descent;
mod sizes;
mod views;

use cube::{Cube, Face, Move};
use rayon::prelude::*;

use super::cpu::Cpu;
use super::cubies::Cubies;
use super::move_set::MoveSet;
use super::patterns::axis::Table;
use super::patterns::store::Store;
use super::run::{Run, Stop};
use super::{GODS_NUMBER, Method, MethodError, Milestone, Options, Search};
use crate::search::Steps;
use descent::Descent;
use sizes::TableSet;
use views::Viewer;

pub(super) const OPTIMAL: Method = Method {
    name: "optimal",
    summary: "Korf: iterative deepening cut short by pattern databases; the fewest moves possible",
    sizes: &[3],
    stored: |options| {
        TableSet::fitting(options.memory_mb).sieves.iter().map(|sieve| sieve.spec.name).collect()
    },
    prepare: |options, store| {
        Ok(Box::new(Optimal::new(TableSet::fitting(options.memory_mb), options, store)?))
    },
};

pub(super) const LEAST_MEMORY_MB: usize = sizes::SETS[0].megabytes;

/// A thread's task starts so many moves above the level at which the first sieve cuts.
const TASK_HEIGHT: usize = 3;

/// So many tasks are shared out between two looks at the caller. All of them are finished, so
/// the answer and the counts are the same on any number of threads.
const TASKS_PER_ROUND: usize = 256;

struct Optimal {
    moves: MoveSet,
    viewer: Viewer,
    sieves: Vec<Table<1>>,
    distances: Table<4>,
    /// The steps on each set of axes.
    on_axes: [Steps; 8],
    cpu: Cpu,
    max_moves: usize,
}

impl Optimal {
    fn new(set: TableSet, options: &Options, store: &mut Store) -> Result<Optimal, MethodError> {
        let moves = MoveSet::all();
        let mirrors = moves.mirrors();
        let on_axes =
            |axes: usize| moves.steps(|turn| axes >> Face::axis(turn.face).index() & 1 == 1);
        let sieves = set.sieves.iter().map(|&sieve| Table::open(sieve, &moves, &mirrors, store));
        Ok(Optimal {
            viewer: Viewer::new(&moves),
            sieves: sieves.collect::<Result<_, _>>()?,
            distances: Table::open(sizes::DISTANCES, &moves, &mirrors, store)?,
            on_axes: std::array::from_fn(on_axes),
            cpu: Cpu::detect(options.portable),
            max_moves: options.max_moves.unwrap_or(GODS_NUMBER).min(GODS_NUMBER),
            moves,
        })
    }

    /// The first solution of exactly `depth` moves, given that there is no shorter one.
    fn search(
        &self,
        cube: &Cubies,
        depth: usize,
        run: &mut Run,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let left = depth.min(usize::from(self.sieves[0].database.depth()) + 1 + TASK_HEIGHT);
        let mut tasks = Vec::new();
        let gather = |path: &[u8], cube: &Cubies, run: &mut Run| {
            tasks.push((path.to_vec(), *cube));
            if tasks.len() < TASKS_PER_ROUND {
                Ok(None)
            } else {
                self.share_out(&mut tasks, left, run)
            }
        };
        match run.walk(&self.moves, &self.moves.order, cube, depth - left, gather)? {
            None => self.share_out(&mut tasks, left, run),
            solution => Ok(solution),
        }
    }

    /// Has the threads search `left` moves below each of the paths and cubes in `tasks`.
    fn share_out(
        &self,
        tasks: &mut Vec<(Vec<u8>, Cubies)>,
        left: usize,
        run: &mut Run,
    ) -> Result<Option<Vec<Move>>, Stop> {
        run.tick()?;
        let search = |(path, cube): (Vec<u8>, Cubies)| Descent::search(self, &path, cube, left);
        let finished: Vec<Descent> = tasks.par_drain(..).map(search).collect();
        run.nodes += finished.iter().map(|task| task.nodes).sum::<u64>();
        run.lookups += finished.iter().map(|task| task.lookups).sum::<u64>();
        Ok(finished.into_iter().find_map(|task| task.solution))
    }
}

impl Search for Optimal {
    fn solve(&self, cube: &Cube, run: &mut Run) -> Result<(), Stop> {
        let cube = Cubies::of(cube);
        for depth in 0..=self.max_moves {
            run.pass(Milestone::Searching { depth })?;
            let before = run.nodes;
            if let Some(moves) = self.search(&cube, depth, run)? {
                run.stage("optimal", "Solve the cube in the fewest moves possible", moves);
                return Ok(());
            }
            run.pass(Milestone::Depth { depth, nodes: run.nodes - before })?;
        }
        Err(Stop::too_long(self.max_moves))
    }

    fn bytes(&self) -> usize {
        self.sieves.iter().map(|sieve| sieve.database.bytes()).sum::<usize>()
            + self.distances.database.bytes()
    }
}

#[cfg(test)]
mod tests {
    use cube::Size;

    use super::*;
    use crate::methods::patterns::Spec;
    use crate::methods::patterns::axis::{Layers, Pattern};
    use crate::methods::tests::at_distance;

    const fn sieve(layers: Layers, flip_bits: usize, depth: u8) -> Pattern {
        Pattern { spec: Spec { name: "small", depth, stored: false }, layers, flip_bits }
    }

    /// Between them, these small tables use all that the large ones do.
    /// Each comes with a length that it reaches quickly.
    const SMALL: [(&[Pattern], usize); 2] = [
        (&[sieve(Layers::Ignored, 11, 8), sieve(Layers::Ignored, 10, 7)], 13),
        (&[sieve(Layers::Grouped, 0, 6), sieve(Layers::Known, 0, 5)], 11),
    ];

    fn solve(optimal: &Optimal, cube: &Cube) -> (Vec<Move>, u64) {
        let mut watch = |_: &_| true;
        let mut run = Run::new(Size::THREE, u64::MAX, &mut watch);
        let ending = optimal.solve(cube, &mut run);
        let solution = run.finish("optimal", ending, None, 0).unwrap().solution;
        assert!(cube.after(&solution.moves()).is_solved());
        (solution.moves(), solution.nodes)
    }

    #[test]
    fn any_tables_threads_and_instructions_give_the_known_lengths() {
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for (sieves, longest) in SMALL {
            let (set, mut watch) = (TableSet { megabytes: 0, sieves }, |_| true);
            let mut optimal =
                Optimal::new(set, &Options::default(), &mut Store::new("".as_ref(), &mut watch))
                    .unwrap();
            for (length, from) in
                (0..longest).flat_map(|length| [0, 4, 8].map(|from| (length, from)))
            {
                assert_eq!(solve(&optimal, &at_distance(length, from)).0.len(), length);
            }

            let cube = at_distance(longest, 1);
            let together = pool(3).install(|| solve(&optimal, &cube));
            assert_eq!(together.0.len(), longest);
            optimal.cpu = Cpu::detect(true);
            assert_eq!(pool(1).install(|| solve(&optimal, &cube)), together);
        }
    }
}
