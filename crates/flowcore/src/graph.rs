//! Networks made from petgraph graphs.
//!
//! ```
//! use flowcore::graph::GraphNetwork;
//! use petgraph::graph::DiGraph;
//!
//! let mut graph = DiGraph::new();
//! let (well, town) = (graph.add_node("well"), graph.add_node("town"));
//! let pipe = graph.add_edge(well, town, 5);
//!
//! let pipes = GraphNetwork::new(&graph, |edge| ..=*edge.weight()).labelled(|node| graph[node]);
//! let flow = pipes.network().max_flow(pipes.node(well), pipes.node(town))?;
//! assert_eq!(flow[pipes.edge(pipe)], 5);
//! assert_eq!(pipes.network().to_string(), "well -> town   0..=5\n");
//! # Ok::<(), flowcore::Error>(())
//! ```

use petgraph::Directed;
use petgraph::visit::{
    EdgeIndexable, EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable,
};

use crate::{Bounds, EdgeId, Network, NodeId};

/// A [`Network`] with the shape of a borrowed directed graph, such as a `&Graph` or a
/// `&StableGraph`, and the way from the graph's ids to the network's.
#[derive(Clone, Debug)]
pub struct GraphNetwork<G> {
    graph: G,
    network: Network,
    nodes: Vec<Option<NodeId>>,
    edges: Vec<Option<EdgeId>>,
}

impl<G> GraphNetwork<G>
where
    G: GraphProp<EdgeType = Directed> + IntoNodeIdentifiers + IntoEdgeReferences,
    G: NodeIndexable + EdgeIndexable,
{
    /// Copies a graph's shape, asking `bounds` about each edge, in `O(n + m)` time.
    pub fn new<B: Into<Bounds>>(graph: G, mut bounds: impl FnMut(G::EdgeRef) -> B) -> Self {
        let mut this = Self {
            graph,
            network: Network::with_capacity(graph.edge_bound()),
            nodes: vec![None; graph.node_bound()],
            edges: vec![None; graph.edge_bound()],
        };
        for node in graph.node_identifiers() {
            this.nodes[NodeIndexable::to_index(&graph, node)] = Some(this.network.add_node());
        }
        for edge in graph.edge_references() {
            let (from, to) = (this.node(edge.source()), this.node(edge.target()));
            this.edges[EdgeIndexable::to_index(&graph, edge.id())] =
                Some(this.network.add_edge(from, to, bounds(edge)));
        }
        this
    }

    /// Labels every node.
    #[must_use]
    pub fn labelled<L: Into<String>>(mut self, mut label: impl FnMut(G::NodeId) -> L) -> Self {
        for node in self.graph.node_identifiers() {
            self.network.set_label(self.node(node), label(node));
        }
        self
    }

    /// The network, to solve or print.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The network's node for a node of the graph.
    ///
    /// # Panics
    ///
    /// If the graph has no such node.
    pub fn node(&self, node: G::NodeId) -> NodeId {
        self.nodes[NodeIndexable::to_index(&self.graph, node)].expect("the node was removed")
    }

    /// The network's edge for an edge of the graph.
    ///
    /// # Panics
    ///
    /// If the graph has no such edge.
    pub fn edge(&self, edge: G::EdgeId) -> EdgeId {
        self.edges[EdgeIndexable::to_index(&self.graph, edge)].expect("the edge was removed")
    }
}
