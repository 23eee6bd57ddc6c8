//! The *territory* of a root whose group has a bounded size: a literal for each node near enough,
//! which says that the root owns it.
//!
//! The owned nodes are closed under present edges and are as many as the group has, so they are the
//! group. A propagator gives up the nodes that are too far for what the group has left to spend.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use itertools::Itertools;

use super::connected::require_connected;
use super::subgraph::Subgraph;
use crate::base::Limit;
use crate::cp::{
    Context, Events, Explanation, IntVar, Lowering, Priority, Propagator, Side, Subscriptions,
};
use crate::kinds::sum::lower_sum;
use crate::sat::{Conflict, Lit};

/// The steps that it takes to lower one node of a territory.
const STEPS_FOR_NODE: usize = 256;

const FAR: i64 = i64::MAX;

/// Returns the nodes with their literals, all of which are false while the size's guard is. No other
/// of the ascending `roots` can be owned.
pub(super) fn territory(
    graph: &Subgraph,
    (root, roots): (usize, &[usize]),
    (size, guard): (IntVar, Lit),
    lowering: &mut Lowering,
) -> Result<BTreeMap<usize, Lit>, Limit> {
    let is_rival = |node: usize| node != root && roots.binary_search(&node).is_ok();
    let is_joined_to_rival =
        |(edge, node): (usize, usize)| graph.edges[edge] == Lit::TRUE && is_rival(node);
    let is_allowed =
        |node: usize| !is_rival(node) && !graph.topology.arcs(node).any(is_joined_to_rival);
    let radius = lowering.bounds(size).1 as usize - 1;
    let (mut ball, nodes) = graph.ball((root, radius), is_allowed, lowering);
    lowering.spend(STEPS_FOR_NODE * nodes.len())?;
    ball.nodes[0] = guard;
    for lit in &mut ball.nodes[1..] {
        *lit = lowering.new_lit();
        lowering.clause([guard, !*lit]);
    }
    let owned: BTreeMap<_, _> = nodes.into_iter().zip(ball.nodes.iter().copied()).collect();
    let lit_of = |node| owned.get(&node).copied().unwrap_or(Lit::FALSE);
    require_closed(graph, owned.iter().map(|(&node, &lit)| (node, lit)), lit_of, lowering);
    lowering.under(guard, |lowering| {
        let terms = ball.nodes.iter().map(|&lit| (lit.into(), 1)).chain([(size, -1)]);
        lower_sum(terms.collect(), 0, &0.into(), lowering);
        let graph = Arc::new(ball);
        lowering.propagator(Nearness { graph: Arc::clone(&graph), size });
        require_connected(graph, lowering);
        Ok(())
    })?;
    Ok(owned)
}

/// Requires an owned node to be present, and its owner to have all that it is joined to.
pub(super) fn require_closed(
    graph: &Subgraph,
    owned: impl Iterator<Item = (usize, Lit)>,
    lit_of: impl Fn(usize) -> Lit,
    lowering: &mut Lowering,
) {
    for (node, lit) in owned {
        lowering.clause([!lit, graph.nodes[node]]);
        for (edge, next) in graph.topology.arcs(node) {
            lowering.clause([!lit, !graph.edges[edge], !graph.nodes[next], lit_of(next)]);
        }
    }
}

/// A path from node 0 costs one for each node on it that is not yet true. No node may cost more than
/// the size has to spare. A token is the time of the run.
struct Nearness {
    graph: Arc<Subgraph>,
    size: IntVar,
}

impl Nearness {
    /// How many more nodes it can have, when it is at most this large.
    fn spare(&self, most: i64, is_true: impl Fn(Lit) -> bool) -> i64 {
        most - self.graph.nodes.iter().filter(|&&lit| is_true(lit)).count() as i64
    }

    /// The least costs from a start, itself aside, up to `spare`, by 0-1 breadth-first search.
    fn costs(
        &self,
        (start, spare): (usize, i64),
        is_true: impl Fn(Lit) -> bool,
        is_passable: impl Fn(Lit) -> bool,
    ) -> Vec<i64> {
        let Subgraph { topology, nodes, edges } = &*self.graph;
        let (mut costs, mut queue) = (vec![FAR; nodes.len()], VecDeque::from([start]));
        costs[start] = 0;
        while let Some(node) = queue.pop_front() {
            for (edge, next) in topology.arcs(node) {
                let is_free = is_true(nodes[next]);
                let cost = costs[node] + i64::from(!is_free);
                if cost < costs[next]
                    && cost <= spare
                    && is_passable(nodes[next])
                    && is_passable(edges[edge])
                {
                    costs[next] = cost;
                    if is_free { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        costs
    }
}

impl Propagator for Nearness {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.graph.subscribe(subscriptions);
        subscriptions.on(self.size, Events::bound(Side::Max));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        context.spend(8 * self.graph.nodes.len());
        let (is_true, time) = (|lit| context.is_true(lit), context.time());
        let spare = self.spare(context.bound(self.size, Side::Max), is_true);
        let costs = self.costs((0, spare), is_true, |lit| !context.is_false(lit));
        let mut far = self.graph.nodes.iter().zip(costs).filter(|node| node.1 == FAR);
        far.try_for_each(|(&lit, _)| context.imply(!lit, time))
    }

    /// Cites the true nodes, and the walls without which there might be a short enough path.
    fn explain(&self, time: u32, why: &mut Explanation) {
        let Subgraph { topology, nodes, edges } = &*self.graph;
        why.spend(24 * nodes.len());
        why.rewind(time);
        let far =
            nodes.iter().position(|&lit| !lit == why.conclusion()).expect("it is about a node");
        let (is_true, most) = (|lit| why.is_true(lit), why.bound(self.size, Side::Max));
        let spare = self.spare(most, is_true);
        let there = self.costs((0, spare), is_true, |lit| !is_true(!lit));
        let (back, left) =
            (self.costs((far, spare), is_true, |_| true), spare - i64::from(!is_true(nodes[far])));
        let mut facts = nodes.iter().copied().filter(|&lit| is_true(lit)).collect_vec();
        for node in topology.nodes().filter(|&node| there[node] != FAR) {
            for (edge, next) in topology.arcs(node).filter(|arc| back[arc.1] <= left - there[node])
            {
                facts.extend([!nodes[next], !edges[edge]].into_iter().find(|&wall| is_true(wall)));
            }
        }
        facts.into_iter().for_each(|fact| why.cite(fact));
        why.cite_bound(self.size, Side::Max, most);
    }

    fn priority(&self) -> Priority {
        Priority::Costly
    }
}
