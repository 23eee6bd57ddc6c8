//! Shortening a network of long pipes before a maximum flow.
//!
//! A node with one edge in and one edge out only passes flow along. So a chain of such nodes
//! between two *junctions* acts as one edge, with the least of its capacities.

use crate::cut::NodeSet;
use crate::route::hardly_branches;
use crate::{Bounds, Cut, EdgeId, Flow, MaxFlow, Network, NodeId};

/// Marks a junction in [`Chains::links`].
const JUNCTION: u32 = 1 << 31;

/// The way between a network and the shorter one.
#[derive(Clone, Debug)]
pub(crate) struct Chains {
    pub(crate) terminals: (NodeId, NodeId),
    /// For each node, its one edge out, or if it is a junction its index in the shorter network.
    links: Vec<u32>,
    /// For each edge of the shorter network, the first edge of its chain.
    starts: Vec<EdgeId>,
}

impl Chains {
    /// The shorter network, if the network can stand empty and most of its nodes are in chains.
    pub(crate) fn of(network: &Network, source: NodeId, sink: NodeId) -> Option<(Self, Network)> {
        network.assert_has(source.max(sink));
        let nodes = network.node_count();
        let has_supplies = network.nonzero_supplies().next().is_some();
        if source == sink || has_supplies || !hardly_branches(nodes, network.edge_count()) {
            return None;
        }
        let (mut links, mut degrees) = (vec![0; nodes], vec![(0_u8, 0_u8); nodes]);
        for (edge, (from, to), (lower, upper)) in network.rows() {
            if lower != 0 || upper < 0 {
                return None;
            }
            links[from.index()] = edge.0;
            degrees[from.index()].0 = degrees[from.index()].0.saturating_add(1);
            degrees[to.index()].1 = degrees[to.index()].1.saturating_add(1);
        }
        (degrees[source.index()], degrees[sink.index()]) = Default::default();
        let mut shorter = Network::new();
        for (link, _) in links.iter_mut().zip(degrees).filter(|&(_, degree)| degree != (1, 1)) {
            *link = shorter.add_node().0 | JUNCTION;
        }
        if 2 * shorter.node_count() >= nodes {
            return None;
        }

        let mut this = Self { terminals: (source, sink), links, starts: Vec::new() };
        for (start, (from, _), _) in network.rows() {
            if let Some(from) = this.junction(from) {
                let (mut end, mut least) = (from, None);
                for (edge, to) in this.follow(network, start) {
                    (end, least) = (to, least.into_iter().chain(network.bounds(edge).upper).min());
                }
                shorter.add_edge(from, this.junction(end)?, Bounds { lower: 0, upper: least });
                this.starts.push(start);
            }
        }
        Some((this, shorter))
    }

    /// The source and the sink in the shorter network.
    pub(crate) fn short_terminals(&self) -> (NodeId, NodeId) {
        let short = |node| self.junction(node).expect("a terminal is a junction");
        (short(self.terminals.0), short(self.terminals.1))
    }

    /// The answer for the network, from that for the shorter one. A ring without a junction stays
    /// empty.
    pub(crate) fn expand(&self, network: &Network, short: &MaxFlow) -> MaxFlow {
        let is_inside = |node| self.junction(node).is_some_and(|node| short.cut.contains(node));
        let mut inside = Vec::from_iter(network.nodes().map(is_inside));
        let mut amounts = vec![0; network.edge_count()];
        for (&start, &amount) in self.starts.iter().zip(short.flow.amounts()) {
            // More could come forwards up to the first full edge, or back from the far end.
            let (mut reached, mut end) = (inside[network.ends(start).0.index()], NodeId(0));
            for (edge, to) in self.follow(network, start) {
                amounts[edge.index()] = amount;
                reached = reached && network.bounds(edge).upper != Some(amount);
                inside[to.index()] |= reached;
                end = to;
            }
            if amount > 0 && inside[end.index()] {
                self.follow(network, start).for_each(|(_, to)| inside[to.index()] = true);
            }
        }
        let ((source, sink), value) = (self.terminals, short.value);
        let cut = Cut { inside: NodeSet(inside), capacity: value };
        MaxFlow { source, sink, value, flow: Flow(amounts), cut }
    }

    /// The edges of a chain, with the nodes that they enter.
    fn follow(&self, network: &Network, start: EdgeId) -> impl Iterator<Item = (EdgeId, NodeId)> {
        let step = |edge| (edge, network.ends(edge).1);
        std::iter::successors(Some(step(start)), move |&(_, to)| {
            let link = self.links[to.index()];
            (link & JUNCTION == 0).then(|| step(EdgeId(link)))
        })
    }

    #[inline]
    fn junction(&self, node: NodeId) -> Option<NodeId> {
        self.links[node.index()].checked_sub(JUNCTION).map(NodeId)
    }
}
