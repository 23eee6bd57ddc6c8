//! The residual graph: a flow that keeps every bound, and the room left to change it.
//!
//! Each edge becomes two arcs. The forward arc has room `upper - flow`, and the backward arc has
//! `flow - lower`. The two add up to `upper - lower`, which always fits in a `u64`.
//!
//! The flow need not be conserved. A node's *excess* is what enters it less what leaves, and a
//! negative excess is a *deficit*. That is how lower bounds are removed: start each edge at the
//! allowed amount nearest to zero, and what remains is an ordinary maximum flow from the nodes
//! with excess to the nodes with a deficit.
//!
//! An unlimited edge is solved as if its limit were `i64::MAX`. [`Residual::reach`] looks past
//! that stand-in, so a proof never rests on it.

use std::ops::Range;

use itertools::Itertools;

use crate::cut::NodeSet;
use crate::network::check_span;
use crate::{EdgeId, Error, Flow, Network, NodeId};

/// Set in [`Arc::twin`] while the twin has room.
const TWIN_OPEN: u32 = 1 << 31;

/// One direction of an edge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arc {
    pub(crate) room: u64,
    pub(crate) head: u32,
    /// The opposite arc. Its flag lets a backward search run without visiting that arc.
    twin: u32,
}

impl Arc {
    #[inline]
    fn new(head: NodeId, room: u64, twin: u32, twin_room: u64) -> Self {
        let flag = if twin_room > 0 { TWIN_OPEN } else { 0 };
        Self { room, head: head.0, twin: twin | flag }
    }

    #[inline]
    fn twin(self) -> usize {
        (self.twin & !TWIN_OPEN) as usize
    }

    /// Whether flow can come the other way, from this arc's head.
    #[inline]
    pub(crate) fn twin_is_open(self) -> bool {
        self.twin & TWIN_OPEN != 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Residual {
    /// The arcs that leave node `v` are `arcs[first[v]..first[v + 1]]`.
    pub(crate) first: Vec<u32>,
    pub(crate) arcs: Vec<Arc>,
    pub(crate) excess: Vec<i128>,
    /// Each edge's backward arc.
    backward: Vec<u32>,
}

impl Residual {
    pub(crate) fn new(network: &Network) -> Result<Self, Error> {
        // Counting sort, shifted by one place so that filling leaves `first` as it should be.
        let mut first = vec![0; network.node_count() + 2];
        for edge in network.edges() {
            let (from, to) = network.ends(edge);
            first[from.index() + 2] += 1;
            first[to.index() + 2] += 1;
        }
        for node in 2..first.len() {
            first[node] += first[node - 1];
        }
        let mut next_arc = |node: NodeId| {
            first[node.index() + 1] += 1;
            first[node.index() + 1] - 1
        };

        let mut arcs = vec![Arc::default(); 2 * network.edge_count()];
        let mut excess = vec![0; network.node_count()];
        let mut backward = Vec::with_capacity(network.edge_count());
        for edge in network.edges() {
            let ((from, to), (lower, upper)) = (network.ends(edge), network.span(edge));
            check_span(edge, (lower, upper))?;
            let amount = 0.clamp(lower, upper);
            let (ahead, behind) = (upper.abs_diff(amount), amount.abs_diff(lower));
            let (forth, back) = (next_arc(from), next_arc(to));
            arcs[forth as usize] = Arc::new(to, ahead, back, behind);
            arcs[back as usize] = Arc::new(from, behind, forth, ahead);
            backward.push(back);
            if amount != 0 {
                excess[from.index()] -= i128::from(amount);
                excess[to.index()] += i128::from(amount);
            }
        }
        first.pop();
        Ok(Self { first, arcs, excess, backward })
    }

    #[inline]
    pub(crate) fn arcs_of(&self, node: u32) -> Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }

    /// Sends a positive amount along an arc, leaving the excesses to the caller.
    #[inline]
    pub(crate) fn push(&mut self, arc: usize, amount: u64) {
        let forth = &mut self.arcs[arc];
        forth.room -= amount;
        forth.twin |= TWIN_OPEN;
        let (twin, flag) = (forth.twin(), if forth.room > 0 { TWIN_OPEN } else { 0 });
        let back = &mut self.arcs[twin];
        back.room += amount;
        back.twin = arc as u32 | flag;
    }

    /// What an edge carries, given the lower bound that it has here.
    #[inline]
    pub(crate) fn amount(&self, edge: EdgeId, lower: i64) -> i64 {
        lower.wrapping_add_unsigned(self.arcs[self.backward[edge.index()] as usize].room)
    }

    pub(crate) fn flow(&self, network: &Network) -> Flow {
        Flow(network.edges().map(|edge| self.amount(edge, network.span(edge).0)).collect())
    }

    /// Gives new bounds to an edge that carries `amount`, and moves that the least way into them.
    pub(crate) fn rebound(&mut self, edge: EdgeId, amount: i64, (lower, upper): (i64, i64)) {
        let back = self.backward[edge.index()] as usize;
        let forth = self.arcs[back].twin();
        let (from, to) = (NodeId(self.arcs[back].head), NodeId(self.arcs[forth].head));
        let moved = amount.clamp(lower, upper);
        let (ahead, behind) = (upper.abs_diff(moved), moved.abs_diff(lower));
        self.arcs[forth] = Arc::new(to, ahead, back as u32, behind);
        self.arcs[back] = Arc::new(from, behind, forth as u32, ahead);
        let change = i128::from(moved) - i128::from(amount);
        self.excess[from.index()] -= change;
        self.excess[to.index()] += change;
    }

    pub(crate) fn overfull_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.excess.iter().positions(|&excess| excess > 0).map(|node| NodeId(node as u32))
    }

    /// The nodes that more flow could reach from `starts`, taking unlimited edges at their word.
    /// An edge that is `pinned` has other bounds here than in the network, and leads nowhere.
    pub(crate) fn reach(
        &self,
        network: &Network,
        starts: impl IntoIterator<Item = NodeId>,
        pinned: Option<EdgeId>,
    ) -> NodeSet {
        let beyond_stand_in = network
            .unlimited_edges()
            .filter(|&edge| Some(edge) != pinned)
            .filter(|&edge| self.amount(edge, network.span(edge).0) == i64::MAX)
            .map(|edge| network.ends(edge))
            .into_group_map();
        search(network, starts, |node| {
            let open = self.arcs[self.arcs_of(node.0)].iter().filter(|arc| arc.room > 0);
            let beyond = beyond_stand_in.get(&node).into_iter().flatten().copied();
            open.map(|arc| NodeId(arc.head)).chain(beyond)
        })
    }
}

/// Why a flow that could still grow from `from` to `to` has outgrown `i64`.
pub(crate) fn outgrown(network: &Network, from: NodeId, to: NodeId) -> Error {
    let unlimited = network.unlimited_edges().map(|edge| network.ends(edge)).into_group_map();
    let reached =
        search(network, [from], |node| unlimited.get(&node).into_iter().flatten().copied());
    if reached.contains(to) { Error::Unbounded } else { Error::Overflow }
}

/// The nodes that `starts` lead to, themselves included.
fn search<I: Iterator<Item = NodeId>>(
    network: &Network,
    starts: impl IntoIterator<Item = NodeId>,
    successors: impl Fn(NodeId) -> I,
) -> NodeSet {
    let mut seen = vec![false; network.node_count()];
    let mut pending = starts.into_iter().collect_vec();
    pending.iter().for_each(|node| seen[node.index()] = true);
    while let Some(node) = pending.pop() {
        successors(node).for_each(|next| {
            if !std::mem::replace(&mut seen[next.index()], true) {
                pending.push(next);
            }
        });
    }
    NodeSet(seen)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The maximum-flow problem that the solver sees, with its implicit terminals drawn in.
    fn as_max_flow_problem(network: &Network) -> Network {
        let residual = Residual::new(network).unwrap();
        let mut drawn = Network::new();
        for node in network.nodes() {
            let copy = drawn.add_node();
            drawn.set_label(copy, network.label(node).unwrap());
        }
        let (excess, deficit) = (drawn.add_node(), drawn.add_node());
        drawn.set_label(excess, "excess");
        drawn.set_label(deficit, "deficit");
        for node in network.nodes() {
            let amount = residual.excess[node.index()] as i64;
            if amount > 0 {
                drawn.add_edge(excess, node, ..=amount);
            }
            for arc in residual.arcs[residual.arcs_of(node.0)].iter().filter(|arc| arc.room > 0) {
                drawn.add_edge(node, NodeId(arc.head), ..=arc.room as i64);
            }
            if amount < 0 {
                drawn.add_edge(node, deficit, ..=-amount);
            }
        }
        drawn
    }

    #[test]
    fn lower_bounds_become_excesses_and_deficits() {
        let mut network = Network::new();
        let [a, b, c] = ["a", "b", "c"].map(|label| {
            let node = network.add_node();
            network.set_label(node, label);
            node
        });
        network.add_edge(a, b, 2..=5);
        network.add_edge(b, c, 3..=4);
        network.add_edge(c, a, 0..=6);
        network.add_edge(a, c, -1..=1);
        let reduced = as_max_flow_problem(&network);
        insta::assert_snapshot!(format!("{network}\nbecomes\n\n{reduced}"));
    }
}
