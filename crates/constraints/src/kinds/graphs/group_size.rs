//! The size of the group that a node is in, or would be in if it were present.
//!
//! Only the nodes near enough to matter take part, so a small clue costs the same on any board.

use std::sync::Arc;

use super::growth::{Group, Growth};
use super::present::Present;
use super::subgraph::{Notes, Subgraph};
use crate::base::{Condition, Goal, Limit, Parts, Span, Target, Values, Var};
use crate::cp::{Context, Events, IntVar, Lowering, Priority, Propagator, Side, Subscriptions};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::measure::Measure;
use crate::sat::{Conflict, Lit};

/// The steps that it takes to lower one node near the clue.
const STEPS_FOR_NODE: usize = 64;

#[derive(Debug)]
pub(crate) struct GroupSize {
    graph: Arc<Parts>,
    node: usize,
    /// Its value is never more than this, since the target treats all larger sizes alike.
    cap: usize,
}

impl GroupSize {
    pub(crate) fn new(
        graph: Arc<Parts>,
        node: usize,
        target: &Target,
        domain_of: impl Fn(Var) -> Values,
    ) -> Self {
        let nodes = graph.topology.nodes().len() as i64;
        let last = |values: &Values| values.at_most(nodes).unwrap_or(0).max(0);
        let last_told_apart = match target.0 {
            Goal::Among(ref values) if values.contains(nodes + 1) => last(&values.complement()),
            Goal::Among(ref values) => last(values),
            Goal::Equal(var) => domain_of(var).max().unwrap_or(0).clamp(0, nodes),
        };
        Self { graph, node, cap: last_told_apart as usize + 1 }
    }
}

impl Measure for GroupSize {
    fn scope(&self) -> Vec<usize> {
        let (_, nodes, edges) = self.graph.topology.ball(self.node, self.cap - 1, |_| true);
        let conditions = [(&self.graph.nodes, nodes), (&self.graph.edges, edges)].into_iter();
        let near = conditions
            .flat_map(|(all, near)| near.into_iter().filter_map(|it| Some(&all.as_ref()?[it])));
        unknowns(near.flat_map(Condition::cells))
    }

    /// Lowering counts its own work.
    fn size(&self) -> usize {
        1
    }

    fn value(&self, values: Assignment) -> i64 {
        Present(&self.graph, values).group_of(self.node, self.cap).len() as i64
    }

    fn range(&self, _: &Lowering) -> Span {
        (1, self.cap as i64)
    }

    fn lower(&self, size: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let whole = Subgraph::of(&self.graph, lowering);
        let (mut graph, _) = whole.ball((self.node, self.cap - 1), |_| true, lowering);
        lowering.spend(STEPS_FOR_NODE * graph.nodes.len())?;
        graph.nodes[0] = Lit::TRUE;
        if lowering.bounds(size).1 < self.cap as i64 {
            let guard = lowering.guard();
            lowering.memo::<Notes>(&self.graph).sizes.entry(self.node).or_insert((size, guard));
        }
        let growth = Growth::new(graph.nodes.len());
        lowering.propagator(Clue { graph, size, cap: self.cap as i64, growth });
        Ok(())
    }
}

/// The group is that of node 0.
struct Clue {
    graph: Subgraph,
    size: IntVar,
    cap: i64,
    growth: Growth,
}

impl Propagator for Clue {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.graph.subscribe(subscriptions);
        subscriptions.on(self.size, Events::bound(Side::Min) | Events::bound(Side::Max));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let group =
            Group { graph: &self.graph, root: 0, size: self.size, cap: self.cap, sizes: &[] };
        self.growth.gather(group, context)?;
        self.growth.grow(group, context)
    }

    fn priority(&self) -> Priority {
        Priority::Middling
    }
}
