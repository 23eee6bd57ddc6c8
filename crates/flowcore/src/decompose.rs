//! A flow as a sum of paths and cycles.

use crate::{EdgeId, Flow, Network, NodeId};

/// Paths and cycles that add up to a flow. Together they number no more than the edges.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decomposition {
    paths: Vec<Strand>,
    cycles: Vec<Strand>,
}

impl Decomposition {
    /// Paths from the nodes that more leaves than enters, to those that more enters than leaves.
    pub fn paths(&self) -> &[Strand] {
        &self.paths
    }

    /// The rest of the flow, which goes round and arrives nowhere.
    pub fn cycles(&self) -> &[Strand] {
        &self.cycles
    }
}

/// An amount along one path or cycle, which meets no node twice. It goes backwards along an edge
/// whose flow is negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strand {
    amount: u64,
    nodes: Vec<NodeId>,
    edges: Vec<EdgeId>,
}

impl Strand {
    /// The amount, which is never 0.
    pub fn amount(&self) -> u64 {
        self.amount
    }

    /// The nodes in order, which are one more than the edges. A cycle ends with its first.
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// The edges in order.
    pub fn edges(&self) -> &[EdgeId] {
        &self.edges
    }
}

impl Flow {
    /// Splits this flow of `network` into paths and cycles, in time proportional to the network
    /// and the result, which is `O(nm)` at worst.
    ///
    /// ```
    /// let mut network = flowcore::Network::new();
    /// let [source, middle, sink] = [(); 3].map(|()| network.add_node());
    /// network.add_edge(source, middle, ..=7);
    /// network.add_edge(middle, sink, ..=4);
    ///
    /// let parts = network.max_flow(source, sink)?.flow().decompose(&network);
    /// assert_eq!(parts.paths()[0].nodes(), [source, middle, sink]);
    /// assert_eq!(parts.paths()[0].amount(), 4);
    /// # Ok::<(), flowcore::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the flow and the network have different numbers of edges.
    pub fn decompose(&self, network: &Network) -> Decomposition {
        assert_eq!(self.0.len(), network.edge_count(), "the flow is not one of this network");
        let mut walker = Walker::new(self, network);
        // With the paths gone, the rest is conserved, so a walk can only end by closing a cycle.
        for node in network.nodes() {
            while walker.surplus[node.index()] > 0 {
                walker.walk(node);
            }
        }
        network.nodes().for_each(|node| walker.walk(node));
        walker.found
    }
}

struct Walker {
    /// For each edge, the flow not yet accounted for.
    left: Vec<u64>,
    /// For each node, what of that leaves it, less what enters.
    surplus: Vec<i128>,
    /// For each node, the edges that flow leaves it by, with their other ends.
    exits: Vec<Vec<(EdgeId, NodeId)>>,
    /// For each node of the current walk, its place in it.
    places: Vec<Option<u32>>,
    found: Decomposition,
}

impl Walker {
    fn new(flow: &Flow, network: &Network) -> Self {
        let nodes = network.node_count();
        let (mut surplus, mut exits) = (vec![0; nodes], vec![Vec::new(); nodes]);
        for edge in network.edges().filter(|&edge| flow[edge] != 0) {
            let (from, to) = network.ends(edge);
            surplus[from.index()] += i128::from(flow[edge]);
            surplus[to.index()] -= i128::from(flow[edge]);
            let (from, to) = if flow[edge] > 0 { (from, to) } else { (to, from) };
            exits[from.index()].push((edge, to));
        }
        exits.iter_mut().for_each(|exits| exits.reverse());
        let left = flow.0.iter().map(|amount| amount.unsigned_abs()).collect();
        Self { left, surplus, exits, places: vec![None; nodes], found: Decomposition::default() }
    }

    /// Follows the flow from a node, taking out the cycles that it closes, until it has found a
    /// path or nothing more leaves the node.
    fn walk(&mut self, start: NodeId) {
        let (mut nodes, mut edges, mut here) = (vec![start], Vec::new(), start);
        self.places[start.index()] = Some(0);
        while self.surplus[here.index()] >= 0
            && let Some((edge, next)) = self.exit(here)
        {
            nodes.push(next);
            edges.push(edge);
            here = next;
            let place = *self.places[next.index()].get_or_insert(edges.len() as u32) as usize;
            if place < edges.len() {
                let cycle = self.take(nodes[place..].to_vec(), edges.split_off(place), u64::MAX);
                self.found.cycles.push(cycle);
                nodes.drain(place + 1..).for_each(|node| self.places[node.index()] = None);
                self.places[next.index()] = Some(place as u32);
            }
        }
        nodes.iter().for_each(|node| self.places[node.index()] = None);
        if here != start {
            let most = self.surplus[start.index()].min(-self.surplus[here.index()]);
            let path = self.take(nodes, edges, most.try_into().unwrap_or(u64::MAX));
            self.surplus[start.index()] -= i128::from(path.amount);
            self.surplus[here.index()] += i128::from(path.amount);
            self.found.paths.push(path);
        }
    }

    fn exit(&mut self, node: NodeId) -> Option<(EdgeId, NodeId)> {
        let exits = &mut self.exits[node.index()];
        while exits.pop_if(|(edge, _)| self.left[edge.index()] == 0).is_some() {}
        exits.last().copied()
    }

    fn take(&mut self, nodes: Vec<NodeId>, edges: Vec<EdgeId>, most: u64) -> Strand {
        let amount = edges.iter().map(|edge| self.left[edge.index()]).fold(most, u64::min);
        edges.iter().for_each(|edge| self.left[edge.index()] -= amount);
        Strand { amount, nodes, edges }
    }
}
