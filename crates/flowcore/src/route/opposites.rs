//! Finds pairs of opposite edges, which can share one pair of arcs.
//!
//! Grids and undirected graphs consist of such pairs, and sharing halves the arcs that a search
//! looks at. The two edges are nearly always added close together, so a small table of recent
//! edges finds most of them. A pair that it misses just keeps its own arcs.

use crate::{EdgeId, Network, NodeId};

/// The table is small enough to stay in the cache.
const SLOT_BITS: u32 = 15;
const MAX_SLOTS: usize = 1 << SLOT_BITS;
const VACANT: u32 = u32::MAX;

/// Edges that wait for an opposite, by a hash of their ends. With no slots, it pairs none.
#[derive(Default)]
pub(super) struct Opposites(Vec<u32>);

impl Opposites {
    pub(super) fn for_network(network: &Network) -> Self {
        Self(vec![VACANT; network.edge_count().next_power_of_two().min(MAX_SLOTS)])
    }

    /// An earlier edge that runs the other way and has no partner yet. Failing that, this edge
    /// waits for one.
    #[inline]
    pub(super) fn partner(
        &mut self,
        network: &Network,
        edge: EdgeId,
        (from, to): (NodeId, NodeId),
    ) -> Option<EdgeId> {
        let key = u64::from(from.min(to).0) << 32 | u64::from(from.max(to).0);
        // Multiplying by 2⁶⁴ over the golden ratio mixes the top bits best.
        let hash = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
        let mask = self.0.len().checked_sub(1)?;
        let earlier = std::mem::replace(&mut self.0[hash & mask], edge.0);
        (earlier != VACANT && from != to && network.ends(EdgeId(earlier)) == (to, from)).then(
            || {
                self.0[hash & mask] = VACANT;
                EdgeId(earlier)
            },
        )
    }
}
