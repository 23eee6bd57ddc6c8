//! The groups are regions: no edge inside one is absent, and each node's has a size in its target.
//!
//! Each node has a variable for its size, which an edge passes on. One propagator serves the whole
//! board, and looks only at the regions where something has changed. A region that has found room to
//! grow *watches* that room, as a clause watches literals, and is looked at again when it changes.

use std::sync::Arc;

use itertools::Itertools;

use super::growth::{Group, Growth};
use super::present::Present;
use super::subgraph::Subgraph;
use crate::base::{Goal, Limit, Parts, Target};
use crate::cp::{Context, Events, IntVar, Lowering, Priority, Propagator, Subscriptions};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{require_equal, when};
use crate::kinds::kind::Kind;
use crate::kinds::measure::meets;
use crate::sat::{Conflict, Lit};

/// The steps that it takes to pass on the sizes along one edge.
const STEPS_FOR_EDGE: usize = 256;

#[derive(Debug)]
pub(crate) struct Regions {
    pub(crate) graph: Arc<Parts>,
    /// By node.
    pub(crate) sizes: Vec<Target>,
}

impl Kind for Regions {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.graph.cells().chain(self.sizes.iter().filter_map(Target::var)))
    }

    fn holds(&self, values: Assignment) -> bool {
        let (present, topology) = (Present(&self.graph, values), &self.graph.topology);
        present.groups(topology.nodes().filter(|&node| present.has_node(node))).into_iter().all(
            |mut region| {
                region.sort_unstable();
                let mut arcs = region.iter().flat_map(|&node| topology.arcs(node));
                arcs.all(|(edge, next)| {
                    present.has_edge(edge) || region.binary_search(&next).is_err()
                }) && region
                    .iter()
                    .all(|&node| meets(&self.sizes[node], region.len() as i64, values))
            },
        )
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let graph = Subgraph::of(&self.graph, lowering);
        let nodes = graph.nodes.len();
        // A node whose target no size meets gets the size 0, and so must be absent.
        let size = |Target(goal): &Target| match *goal {
            Goal::Equal(var) => lowering.var(var),
            Goal::Among(ref values) => match values.intersection(1..=nodes as i64) {
                none if none.is_empty() => IntVar::constant(0),
                sizes => lowering.new_var(&sizes),
            },
        };
        let sizes = self.sizes.iter().map(size).collect_vec();
        for (edge, is_present) in graph.present_edges(lowering).into_iter().enumerate() {
            lowering.spend(STEPS_FOR_EDGE)?;
            let [a, b] = graph.topology.ends(edge).map(|node| sizes[node]);
            when(is_present, lowering, |lowering| require_equal(a, b, lowering));
        }
        lowering.propagator(Division {
            graph,
            sizes,
            growth: Growth::new(nodes),
            watchers: vec![Vec::new(); nodes],
            visits: vec![Visit::default(); nodes],
            clock: 0,
        });
        Ok(())
    }
}

struct Division {
    graph: Arc<Subgraph>,
    sizes: Vec<IntVar>,
    growth: Growth,
    /// For each node, the roots that found room there, each with the time at which it did.
    watchers: Vec<Vec<(usize, u64)>>,
    visits: Vec<Visit>,
    /// Counts the runs.
    clock: u64,
}

/// The last times at which a node was in a region that was looked at, and was the root of one.
#[derive(Clone, Copy, Default)]
struct Visit {
    as_member: u64,
    as_root: u64,
}

impl Division {
    fn look_at(&mut self, root: usize, context: &mut Context) -> Result<(), Conflict> {
        let Self { graph, sizes, growth, watchers, visits, clock } = self;
        if visits[root].as_member == *clock || !context.is_true(graph.nodes[root]) {
            return Ok(());
        }
        let group = Group { graph, root, size: sizes[root], cap: i64::MAX, sizes };
        growth.gather(group, context)?;
        let mut token = None;
        for &(_, node) in &growth.reached {
            visits[node].as_member = *clock;
            for (edge, _) in graph.topology.arcs(node).filter(|arc| growth.is_reached(arc.1)) {
                if !context.is_true(graph.edges[edge]) {
                    let record =
                        || context.record(|why| growth.cite_reached(graph, Lit::TRUE, why));
                    let token = *token.get_or_insert_with(record);
                    context.imply(graph.edges[edge], token)?;
                }
            }
        }
        growth.grow(group, context)?;
        visits[root].as_root = *clock;
        for &(_, node) in &growth.reached[growth.sure..] {
            if watchers[node].len() == watchers[node].capacity() {
                watchers[node].retain(|&(root, time)| visits[root].as_root == time);
            }
            watchers[node].push((root, *clock));
        }
        Ok(())
    }
}

impl Propagator for Division {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.graph.subscribe(subscriptions);
        for (node, &size) in self.sizes.iter().enumerate() {
            subscriptions.tagged(size, Events::DOMAIN, node);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.clock += 1;
        let Some(changes) = context.changes() else {
            return self.graph.topology.nodes().try_for_each(|node| self.look_at(node, context));
        };
        let changed = changes.iter().flat_map(|&tag| self.graph.nodes_at(tag));
        let mut roots = changed.sorted_unstable().dedup().collect_vec();
        for at in 0..roots.len() {
            let node = roots[at];
            self.watchers[node].retain(|&(root, time)| self.visits[root].as_root == time);
            roots.extend(self.watchers[node].iter().map(|watcher| watcher.0));
            // A node that is absent closes the regions beside it.
            if context.is_false(self.graph.nodes[node]) {
                roots.extend(self.graph.topology.arcs(node).map(|arc| arc.1));
            }
        }
        context.spend(4 * roots.len());
        roots.into_iter().try_for_each(|root| self.look_at(root, context))
    }

    fn priority(&self) -> Priority {
        Priority::Middling
    }
}
