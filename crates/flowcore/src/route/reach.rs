//! The sets of nodes that prove an answer, read from a residual graph.

use itertools::Itertools;
use petgraph::algo::has_path_connecting;
use petgraph::graph::DiGraph;

use super::matrix::{members, place};
use super::{Residual, Room};
use crate::cut::NodeSet;
use crate::{EdgeId, Error, Network, NodeId, Overload};

impl<R: Room> Residual<R> {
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
                visit(arc.head, arc.is_open(), &mut seen, &mut pending);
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
        let places = network.nodes().map(|node| place(node.0));
        NodeSet(places.map(|(word, bit)| seen[word] & bit != 0).collect())
    }

    /// The proof that no flow exists, once excess is stuck among the nodes that `starts` reach.
    pub(crate) fn overload(
        &self,
        network: &Network,
        starts: impl IntoIterator<Item = NodeId>,
    ) -> Result<Overload, Error> {
        let inside = self.reach(network, starts, None);
        let trapped: i128 = inside.nodes().map(|node| self.excess_at(node)).sum();
        // Only an unlimited edge that has reached `i64::MAX` can lead on to a deficit.
        if trapped > 0 { Ok(Overload::new(network, inside, trapped)) } else { Err(Error::Overflow) }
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
