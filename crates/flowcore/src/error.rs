//! Questions that have no answer.

use crate::{Bounds, EdgeId, NodeId};

/// A question that is malformed, or whose answer is not an `i64`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An edge's lower bound is above its upper bound.
    #[error("edge {edge} needs at least {lower} but carries at most {upper}")]
    #[non_exhaustive]
    EmptyBounds {
        /// The edge.
        edge: EdgeId,
        /// Its lower bound.
        lower: i64,
        /// Its upper bound.
        upper: i64,
    },
    /// A maximum flow was asked for from a node to itself.
    #[error("node {node} is both the source and the sink; they must differ")]
    #[non_exhaustive]
    SourceIsSink {
        /// The node.
        node: NodeId,
    },
    /// A maximum flow was asked of a network that cannot stand empty.
    #[error(
        "edge {edge} has bounds {bounds}, but `max_flow` needs every edge to allow 0; \
         use `max_feasible_flow`"
    )]
    #[non_exhaustive]
    ForcedFlow {
        /// The edge.
        edge: EdgeId,
        /// Its bounds.
        bounds: Bounds,
    },
    /// A maximum flow was asked of a network with a supply.
    #[error(
        "node {node} has a supply of {supply}, but `max_flow` allows none; use `max_feasible_flow`"
    )]
    #[non_exhaustive]
    ForcedSupply {
        /// The node.
        node: NodeId,
        /// Its supply.
        supply: i64,
    },
    /// An edge of a petgraph graph has bounds or a cost that make no sense for it.
    #[error("edge {index} of the graph {reason}")]
    #[non_exhaustive]
    GraphEdge {
        /// The graph's own index of the edge.
        index: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// Edges without an upper limit let the flow grow for ever.
    #[error("the flow has no greatest value: edges without an upper limit carry any amount")]
    Unbounded,
    /// The answer needs an amount that does not fit in an `i64`.
    #[error("the answer needs a flow above {}; scale the bounds down", i64::MAX)]
    Overflow,
    /// The least cost does not fit in an `i64`.
    #[error("the least cost does not fit in 64 bits; scale the costs down")]
    CostOverflow,
}
