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
//! In a dense network, edges with bounds `0..=1` go into a [`Matrix`] instead of becoming arcs.
//!
//! An unlimited edge is solved as if its limit were `i64::MAX`. [`Residual::reach`] looks past
//! that stand-in, so a proof never rests on it.

use std::ops::Range;

use itertools::Itertools;
use petgraph::algo::has_path_connecting;
use petgraph::graph::DiGraph;

use crate::cut::NodeSet;
use crate::matrix::{Matrix, members, place};
use crate::network::check_span;
use crate::{EdgeId, Error, Flow, Network, NodeId};

/// Set in [`Arc::twin`] while the twin has room.
const TWIN_OPEN: u32 = 1 << 31;

/// Stands in [`Residual::backward`] for an edge that has no arcs.
const IN_MATRIX: u32 = u32::MAX;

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
    pub(crate) matrix: Matrix,
    /// Each edge's backward arc. The list stops after the last edge that has one.
    backward: Vec<u32>,
}

impl Residual {
    pub(crate) fn new(network: &Network) -> Result<Self, Error> {
        let matrix = Matrix::for_network(network.node_count(), network.edge_count());
        Self::build(network, matrix, |_| 0)
    }

    /// Starts each edge at the allowed amount nearest to the `wanted` one.
    fn build(
        network: &Network,
        mut matrix: Matrix,
        wanted: impl Fn(EdgeId) -> i64,
    ) -> Result<Self, Error> {
        // Counting sort, shifted by one place so that filling leaves `first` as it should be.
        let mut first = vec![0; network.node_count() + 2];
        let mut backward =
            Vec::with_capacity(if matrix.width == 0 { network.edge_count() } else { 0 });
        for (edge, (from, to), span) in network.rows() {
            if span != (0, 1) || !matrix.insert(from.0, to.0) {
                check_span(edge, span)?;
                first[from.index() + 2] += 1;
                first[to.index() + 2] += 1;
                if backward.len() < edge.index() {
                    backward.resize(edge.index(), IN_MATRIX);
                }
                backward.push(0);
            }
        }
        for node in 2..first.len() {
            first[node] += first[node - 1];
        }

        let mut arcs = vec![Arc::default(); first[first.len() - 1] as usize];
        let mut excess = vec![0; network.node_count()];
        let mut next_arc = |node: NodeId| {
            first[node.index() + 1] += 1;
            first[node.index() + 1] - 1
        };
        let listed = network.rows().zip(&mut backward).filter(|(_, back)| **back != IN_MATRIX);
        for ((edge, (from, to), (lower, upper)), backward) in listed {
            let amount = wanted(edge).max(lower).min(upper);
            let (ahead, behind) = (upper.abs_diff(amount), amount.abs_diff(lower));
            let (forth, back) = (next_arc(from), next_arc(to));
            arcs[forth as usize] = Arc::new(to, ahead, back, behind);
            arcs[back as usize] = Arc::new(from, behind, forth, ahead);
            *backward = back;
            if amount != 0 {
                excess[from.index()] -= i128::from(amount);
                excess[to.index()] += i128::from(amount);
            }
        }
        first.pop();
        Ok(Self { first, arcs, excess, matrix, backward })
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

    /// What an edge carries, provided that its lower bound here is the network's.
    #[inline]
    pub(crate) fn amount(&self, network: &Network, edge: EdgeId) -> i64 {
        network.span(edge).0.wrapping_add_unsigned(self.above_lower(edge, network.ends(edge)))
    }

    pub(crate) fn flow(&self, network: &Network) -> Flow {
        let above_lower = network.rows().map(|(edge, ends, _)| self.above_lower(edge, ends) as i64);
        let mut amounts = above_lower.collect_vec();
        for (edge, _) in network.nonzero_lowers() {
            amounts[edge.index()] = self.amount(network, edge);
        }
        Flow(amounts)
    }

    /// Gives new bounds to an edge that carries `amount`, and moves that the least way into them.
    /// If they are too wide for the matrix, all other bounds here must be the network's.
    pub(crate) fn rebound(
        &mut self,
        network: &Network,
        edge: EdgeId,
        amount: i64,
        (lower, upper): (i64, i64),
    ) {
        if self.backward_arc(edge).is_none() && upper.abs_diff(lower) > 1 {
            let listed = Self::build(network, Matrix::default(), |edge| self.amount(network, edge));
            *self = listed.expect("the bounds were checked");
        }
        let (from, to) = network.ends(edge);
        let moved = amount.clamp(lower, upper);
        let (ahead, behind) = (upper.abs_diff(moved), moved.abs_diff(lower));
        if let Some(back) = self.backward_arc(edge) {
            let forth = self.arcs[back].twin();
            self.arcs[forth] = Arc::new(to, ahead, back as u32, behind);
            self.arcs[back] = Arc::new(from, behind, forth as u32, ahead);
        } else {
            self.matrix.set_open(from.0, to.0, ahead > 0);
            self.matrix.set_open(to.0, from.0, behind > 0);
        }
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
            .filter(|&edge| Some(edge) != pinned && self.amount(network, edge) == i64::MAX)
            .map(|edge| network.ends(edge))
            .sorted_unstable()
            .collect_vec();
        let mut seen = vec![0; network.node_count().div_ceil(64)];
        let mut pending = Vec::new();
        let visit = |node: u32, open: bool, seen: &mut [u64], pending: &mut Vec<u32>| {
            let (word, bit) = place(node);
            if open & (seen[word] & bit == 0) {
                seen[word] |= bit;
                pending.push(node);
            }
        };
        starts.into_iter().for_each(|node| visit(node.0, true, &mut seen, &mut pending));
        while let Some(node) = pending.pop() {
            for arc in &self.arcs[self.arcs_of(node)] {
                visit(arc.head, arc.room > 0, &mut seen, &mut pending);
            }
            for (index, word) in self.matrix.words_of(node).iter().enumerate() {
                pending.extend(members(index, word.to & !seen[index]));
                seen[index] |= word.to;
            }
            let start = beyond_stand_in.partition_point(|(from, _)| from.0 < node);
            for (_, next) in beyond_stand_in[start..].iter().take_while(|(from, _)| from.0 == node)
            {
                visit(next.0, true, &mut seen, &mut pending);
            }
        }
        NodeSet(
            network
                .nodes()
                .map(|node| place(node.0))
                .map(|(word, bit)| seen[word] & bit != 0)
                .collect(),
        )
    }

    #[inline]
    fn backward_arc(&self, edge: EdgeId) -> Option<usize> {
        self.backward
            .get(edge.index())
            .filter(|&&back| back != IN_MATRIX)
            .map(|&back| back as usize)
    }

    #[inline]
    fn above_lower(&self, edge: EdgeId, (from, to): (NodeId, NodeId)) -> u64 {
        match self.backward_arc(edge) {
            Some(back) => self.arcs[back].room,
            None => self.matrix.is_open(to.0, from.0).into(),
        }
    }
}

/// Why a flow that could still grow from `from` to `to` has outgrown `i64`.
pub(crate) fn outgrown(network: &Network, from: NodeId, to: NodeId) -> Error {
    let unlimited = network.unlimited_edges().map(|edge| network.ends(edge));
    let mut graph = DiGraph::<(), ()>::from_edges(unlimited.map(|(from, to)| (from.0, to.0)));
    graph.extend_with_edges([(from.0, from.0), (to.0, to.0)]);
    let endless = has_path_connecting(&graph, from.0.into(), to.0.into(), None);
    if endless { Error::Unbounded } else { Error::Overflow }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The maximum-flow problem that the solver sees, with its implicit terminals drawn in.
    fn as_max_flow_problem(network: &Network) -> Network {
        let residual = Residual::build(network, Matrix::default(), |_| 0).unwrap();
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
