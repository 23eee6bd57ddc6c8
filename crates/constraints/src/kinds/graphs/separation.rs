//! No group holds two of some nodes, the *roots*, which are present.
//!
//! A node that is surely joined to a root bears its label. Whatever would join two labels is false,
//! and the reason is the two paths back to the roots.

use std::sync::Arc;

use itertools::Itertools;

use super::subgraph::Subgraph;
use crate::cp::{Context, Lowering, Propagator, Subscriptions, Trailed};
use crate::sat::{Conflict, Lit};

const NO_LABEL: i64 = -1;

pub(super) struct Separation {
    graph: Arc<Subgraph>,
    labels: Vec<Trailed>,
    /// For a node with a label, the edge by which that came and the node that it came from.
    sources: Vec<Option<(usize, usize)>>,
}

impl Separation {
    pub(super) fn post(graph: &Arc<Subgraph>, roots: &[usize], lowering: &mut Lowering) {
        let label = |node: usize| roots.binary_search(&node).map_or(NO_LABEL, |at| at as i64);
        let labels = graph.topology.nodes().map(|node| lowering.new_trailed(label(node))).collect();
        lowering.propagator(Self {
            graph: Arc::clone(graph),
            labels,
            sources: vec![None; graph.nodes.len()],
        });
    }

    /// Gives a node the label that reaches it, or forbids what would bring it a second. Says whether
    /// it got one.
    fn visit(&mut self, node: usize, context: &mut Context) -> Result<bool, Conflict> {
        context.spend(8);
        let (graph, own) = (&*self.graph, context.get(self.labels[node]));
        let label_of = |arc: &(usize, usize)| context.get(self.labels[arc.1]);
        let labelled = graph.topology.arcs(node).filter(|arc| label_of(arc) != NO_LABEL);
        if own != NO_LABEL {
            let rivals = labelled
                .filter(|arc| label_of(arc) != own && !context.is_false(graph.edges[arc.0]));
            for (edge, rival) in rivals.collect_vec() {
                let token = self.record([node, rival], [], context);
                context.imply(!graph.edges[edge], token)?;
            }
            return Ok(false);
        }
        let mut joined = labelled.filter(|arc| context.is_true(graph.edges[arc.0]));
        let Some(first) = joined.next().filter(|_| !context.is_false(graph.nodes[node])) else {
            return Ok(false);
        };
        if let Some(second) = joined.find(|arc| label_of(arc) != label_of(&first)) {
            let token = self.record(
                [first.1, second.1],
                [first.0, second.0].map(|it| graph.edges[it]),
                context,
            );
            context.imply(!graph.nodes[node], token)?;
        } else if context.is_true(graph.nodes[node]) {
            context.set(self.labels[node], label_of(&first));
            self.sources[node] = Some(first);
            return Ok(true);
        }
        Ok(false)
    }

    /// Records the paths from two nodes back to their roots, and some other facts.
    fn record<const N: usize>(
        &self,
        nodes: [usize; 2],
        facts: [Lit; N],
        context: &mut Context,
    ) -> u32 {
        context.record(|why| {
            facts.into_iter().for_each(|fact| why.cite(fact));
            for mut node in nodes {
                while let Some((edge, source)) = self.sources[node] {
                    why.cite(self.graph.nodes[node]);
                    why.cite(self.graph.edges[edge]);
                    node = source;
                }
            }
        })
    }
}

impl Propagator for Separation {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.graph.subscribe(subscriptions);
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let mut pending = match context.changes() {
            Some(changes) => changes.iter().flat_map(|&tag| self.graph.nodes_at(tag)).collect_vec(),
            None => self.graph.topology.nodes().collect(),
        };
        while let Some(node) = pending.pop() {
            if self.visit(node, context)? {
                pending.extend(self.graph.topology.arcs(node).map(|arc| arc.1));
            }
        }
        Ok(())
    }
}
