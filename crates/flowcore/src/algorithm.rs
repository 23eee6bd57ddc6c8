//! The choice of method.

/// How a [`Solver`](crate::Solver) goes about its work. Every choice gives the same value, cost
/// and minimum cut. A choice that does not apply to a question leaves that question automatic.
///
/// The costs are for `n` nodes, `m` edges and costs up to `C`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Picks by the network's shape, and leaves Dinic's algorithm if it turns out slow.
    #[default]
    Automatic,
    /// For questions without costs: best on tables and matchings, and for repairs. `O(n²m)` time
    /// at worst, and `O(m√m)` with unit capacities.
    Dinic,
    /// For questions without costs: best on sparse networks with long paths. `O(n²√m)` time at
    /// worst.
    PushRelabel,
    /// For least cost: best on small or dense networks, and for repairs. It always ends, and in
    /// practice takes a few pivots a node, but has no polynomial bound.
    NetworkSimplex,
    /// For least cost: best on large, sparse networks. Cost scaling comes close to the optimum in
    /// `O(n²m log(nC))` time at worst, and the network simplex finishes. It is skipped if costs or
    /// amounts are huge.
    CostScaling,
}
