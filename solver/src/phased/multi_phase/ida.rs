//! IDA* over a whole pool: every start shares one bound on the length of the solution so far.

use super::Monitor;
use super::batched::BatchedWalk;
use super::pool::NextPool;
use super::starts::Start;
use crate::phased::engine::Engine;
use crate::phased::pruning::MAX_DISTANCE;
use crate::search::Walk;
use crate::{Effort, SolveError};

/// Finds ways to the goal, the shortest first, until there are enough or `budget` nodes are spent.
/// The budget does not count until those found would do. Called again, it goes on where it stopped.
pub(super) fn search(
    engine: &Engine,
    starts: &mut [Start],
    budget: u64,
    pool: &mut NextPool,
    monitor: &mut Monitor,
) -> Result<(), SolveError> {
    let Some(shortest) = starts.iter().map(|start| start.length).min() else { return Ok(()) };
    let spent_by = monitor.nodes() + budget;
    let mut arrive = |monitor: &mut Monitor, start: &Start, path: &[u8]| {
        if !start.arrives(engine, path) {
            return Ok(false);
        }
        let is_full = pool.add(start.origin, path);
        if pool.will_do() {
            monitor.limit = spent_by;
        }
        Ok(is_full)
    };
    let mut walk = Walk::new(engine, &engine.order);
    let mut batched = (engine.effort == Effort::Laptop).then(|| BatchedWalk::new(engine));
    for total in shortest..shortest + usize::from(MAX_DISTANCE) {
        let near = Vec::from_iter((0..starts.len()).filter(|&at| starts[at].min_total() <= total));
        for &number in &near {
            let start = &mut starts[number];
            let length = (total - start.length) as u8;
            monitor.spend(start.cost(engine))?;
            let nodes = start.nodes_within(engine, length);
            if let Some(batched) = &mut batched {
                nodes.into_iter().for_each(|node| batched.add(number, node, length));
                let is_last = near.last() == Some(&number);
                if batched.run(is_last, monitor, |it, at, path| arrive(it, &starts[at], path))? {
                    return Ok(());
                }
            } else {
                for node in nodes {
                    let from = (&node, engine.order.all(), length);
                    if monitor.walk(&mut walk, from, |it, path| arrive(it, start, path))? {
                        return Ok(());
                    }
                }
                start.bound = start.bound.max(length + 1);
            }
            if monitor.nodes() >= monitor.limit {
                return Ok(());
            }
        }
    }
    Ok(())
}
