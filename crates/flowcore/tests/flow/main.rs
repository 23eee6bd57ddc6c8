//! flowcore, tested through its public API.

mod cases;
mod oracles;
mod text;

use flowcore::{Bounds, Network, NodeId};

/// A network from a list of edges between numbered nodes.
fn network<B: Into<Bounds> + Clone>(
    nodes: usize,
    edges: &[(usize, usize, B)],
) -> (Network, Vec<NodeId>) {
    let mut network = Network::new();
    let nodes: Vec<_> = (0..nodes).map(|_| network.add_node()).collect();
    for (from, to, bounds) in edges {
        network.add_edge(nodes[*from], nodes[*to], bounds.clone());
    }
    (network, nodes)
}
