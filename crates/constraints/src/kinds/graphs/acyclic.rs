//! The edges that are present form no cycle. If they must also be connected, they form a tree.
//!
//! Each node is labelled with its group. When an edge joins two groups, the smaller takes the label
//! of the larger, and every other edge between them is made false. That removes every impossible
//! edge, and a node is relabelled at most `log n` times on a branch. The reason is the path that the
//! edge would close.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use itertools::Itertools;

use super::connected::Connected;
use super::frontier::{Demands, compile_graph, neighbourhoods};
use super::present::Present;
use super::subgraph::Subgraph;
use crate::base::{Limit, Parts, Topology};
use crate::cp::{Context, Events, Explanation, Lowering, Propagator, Side, Subscriptions, Trailed};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;
use crate::kinds::mdd::{Compiled, Compiler};
use crate::sat::{Conflict, Lit};

#[derive(Debug)]
pub(crate) struct Acyclic {
    pub(crate) graph: Arc<Parts>,
    pub(crate) is_tree: bool,
}

impl Acyclic {
    fn connected(&self) -> Option<Connected> {
        self.is_tree.then(|| Connected(Arc::clone(&self.graph)))
    }
}

impl Kind for Acyclic {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.graph.cells())
    }

    fn holds(&self, values: Assignment) -> bool {
        !Present(&self.graph, values).has_cycle()
            && self.connected().is_none_or(|it| it.holds(values))
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let edges = Subgraph::of(&self.graph, lowering).present_edges(lowering);
        let topology = Arc::clone(&self.graph.topology);
        let labels = topology.nodes().map(|node| lowering.new_trailed(node as i64)).collect();
        let sizes = topology.nodes().map(|_| lowering.new_trailed(1)).collect();
        lowering.propagator(Forest { topology, edges, labels, sizes, pending: Vec::new() });
        self.connected().map_or(Ok(()), |connected| connected.lower(lowering))
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        let demands = Demands { is_connected: self.is_tree, is_acyclic: true, is_loop: false };
        compile_graph(&self.graph, demands, compiler)
    }

    fn neighbourhoods(&self) -> Vec<Vec<usize>> {
        neighbourhoods(&self.graph)
    }
}

/// A token is the edge that would close a cycle.
struct Forest {
    topology: Arc<Topology>,
    edges: Vec<Lit>,
    /// For each node, some node of its group; and for that node, the group's size.
    labels: Vec<Trailed>,
    sizes: Vec<Trailed>,
    pending: Vec<usize>,
}

impl Forest {
    fn join(&mut self, edge: usize, context: &mut Context) -> Result<(), Conflict> {
        let mut ends = self.topology.ends(edge).map(|node| (node, context.get(self.labels[node])));
        ends.sort_by_key(|end| context.get(self.sizes[end.1 as usize]));
        let [(start, old), (_, new)] = ends;
        if old == new {
            return context.imply(!self.edges[edge], edge as u32);
        }
        let [smaller, larger] = [old, new].map(|label| self.sizes[label as usize]);
        context.set(larger, context.get(larger) + context.get(smaller));
        // The smaller group goes without a label for a while, to tell its own edges from the others.
        context.set(self.labels[start], -1);
        self.pending = vec![start];
        for at in 0.. {
            let Some(&node) = self.pending.get(at) else { break };
            context.spend(8);
            for (other, next) in self.topology.arcs(node).filter(|arc| arc.0 != edge) {
                let label = context.get(self.labels[next]);
                if label == old && context.is_true(self.edges[other]) {
                    context.set(self.labels[next], -1);
                    self.pending.push(next);
                } else if label == new {
                    context.imply(!self.edges[other], other as u32)?;
                }
            }
        }
        self.pending.iter().for_each(|&node| context.set(self.labels[node], new));
        Ok(())
    }
}

impl Propagator for Forest {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (edge, &lit) in self.edges.iter().enumerate() {
            subscriptions.tagged(lit, Events::bound(Side::Min), edge);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let drawn = match context.changes() {
            Some(changes) => changes.iter().map(|&edge| edge as usize).collect_vec(),
            None => self.edges.iter().positions(|&lit| context.is_true(lit)).collect(),
        };
        drawn.into_iter().try_for_each(|edge| self.join(edge, context))
    }

    fn is_global(&self) -> bool {
        true
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        let [start, mut end] = self.topology.ends(token as usize);
        let (mut reached, mut came_by) = (vec![start], BTreeMap::from([(start, (0, start))]));
        for at in 0.. {
            for (edge, next) in self.topology.arcs(reached[at]) {
                if edge != token as usize
                    && why.is_true(self.edges[edge])
                    && let Entry::Vacant(entry) = came_by.entry(next)
                {
                    entry.insert((edge, reached[at]));
                    reached.push(next);
                }
            }
            if came_by.contains_key(&end) {
                break;
            }
        }
        why.spend(16 * reached.len());
        while end != start {
            why.cite(self.edges[came_by[&end].0]);
            end = came_by[&end].1;
        }
    }
}
