//! Some nodes, the *roots*, are present, and every group holds exactly one of them.
//!
//! A root whose size a [`GroupSize`](super::GroupSize) bounds gets literals for the nodes that it
//! [owns](super::ownership). The other roots share one literal for each node, and those nodes must be
//! connected to a hub that is joined to the roots. Every node that is present has exactly one owner.

use std::sync::Arc;

use itertools::Itertools;

use super::connected::require_connected;
use super::ownership::{require_closed, territory};
use super::present::Present;
use super::separation::Separation;
use super::subgraph::{Notes, Subgraph};
use crate::base::{Limit, Parts, Topology};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;
use crate::sat::Lit;

#[derive(Debug)]
pub(crate) struct OneForEach {
    pub(crate) graph: Arc<Parts>,
    /// In ascending order, each once.
    pub(crate) roots: Vec<usize>,
}

impl Kind for OneForEach {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.graph.cells())
    }

    fn holds(&self, values: Assignment) -> bool {
        let present = Present(&self.graph, values);
        let groups = present.groups(self.graph.topology.nodes().filter(|&it| present.has_node(it)));
        let is_root = |node: &&usize| self.roots.binary_search(node).is_ok();
        self.roots.iter().all(|&root| present.has_node(root))
            && groups.iter().all(|group| group.iter().filter(is_root).count() == 1)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let graph = Subgraph::of(&self.graph, lowering);
        self.roots.iter().for_each(|&root| lowering.clause([graph.nodes[root]]));
        let (mut owners, mut unsized_roots) = (vec![Vec::new(); graph.nodes.len()], Vec::new());
        for &root in &self.roots {
            let size = lowering.memo::<Notes>(&self.graph).sizes.get(&root).copied();
            if let Some(size) = size {
                let owned = territory(&graph, (root, &self.roots), size, lowering)?;
                owned.into_iter().for_each(|(node, lit)| owners[node].push(lit));
            }
            let is_unsized = size.map_or(Lit::TRUE, |size| !lowering.simplify(size.1));
            unsized_roots.extend((is_unsized != Lit::FALSE).then_some((root, is_unsized)));
        }
        if !unsized_roots.is_empty() {
            let shared = shared_territory(&graph, &unsized_roots, lowering);
            owners.iter_mut().zip(shared).for_each(|(owners, lit)| owners.push(lit));
        }
        if unsized_roots.len() > 1 {
            Separation::post(&graph, &self.roots, lowering);
        }
        for (owners, &node) in owners.iter().zip(&graph.nodes) {
            lowering.clause(owners.iter().copied().chain([!node]));
            lowering.at_most(owners.iter().map(|&lit| (lit, 1)), 1);
        }
        Ok(())
    }

    fn is_late(&self) -> bool {
        true
    }
}

/// For each node, a literal that says that it is in the group of one of these roots, each of which
/// counts only while its literal is true.
fn shared_territory(graph: &Subgraph, roots: &[(usize, Lit)], lowering: &mut Lowering) -> Vec<Lit> {
    let (topology, hub) = (&graph.topology, graph.nodes.len());
    let mut owned = topology.nodes().map(|_| lowering.new_lit()).collect_vec();
    for &(root, counts) in roots {
        lowering.clause([!counts, owned[root]]);
    }
    require_closed(graph, owned.iter().copied().enumerate(), |node| owned[node], lowering);
    let ends =
        topology.edges().map(|edge| topology.ends(edge)).chain(roots.iter().map(|it| [hub, it.0]));
    let edges = graph.edges.iter().copied().chain(roots.iter().map(|root| root.1)).collect();
    owned.push(Lit::TRUE);
    let topology = Arc::new(Topology::new(hub + 1, ends.collect()));
    require_connected(Arc::new(Subgraph { topology, nodes: owned.clone(), edges }), lowering);
    owned
}
