//! What a search costs a brick, as `./run proof kernel` measures it: docs/figures/witnesses.md.

use std::time::Duration;

use cube::Size;

/// For each size from 3 on: the milliseconds for reading the first tables, and the nanoseconds for
/// each node, with later tables and the other work on the core included.
const COSTS: [(u64, u64); 5] =
    [(900, 3_800), (500, 2_570), (1_200, 2_720), (500, 4_000), (1_200, 6_000)];

/// How long a brick takes to search this many nodes. Sizes beyond the list cost as its ends do.
pub(crate) fn search_time(size: Size, nodes: u64) -> Duration {
    let (milliseconds, nanoseconds) = COSTS[size.get().clamp(3, 7) - 3];
    Duration::from_millis(milliseconds) + Duration::from_nanos(nodes.saturating_mul(nanoseconds))
}
