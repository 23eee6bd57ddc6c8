//! A graph with a literal for each node and edge.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::base::{Condition, Parts, Topology};
use crate::cp::{Context, Events, IntVar, Lowering, Subscriptions};
use crate::kinds::condition::condition_lit;
use crate::kinds::sum::lower_sum;
use crate::sat::Lit;

/// A node with more edges than this has its degree counted by a sum, and not by clauses.
const MAX_BY_CLAUSES: usize = 4;

/// An edge is present when its own literal and those of both its ends are true.
#[derive(Clone, Debug)]
pub(super) struct Subgraph {
    pub(super) topology: Arc<Topology>,
    pub(super) nodes: Vec<Lit>,
    pub(super) edges: Vec<Lit>,
}

/// What the constraints on one graph share.
#[derive(Default)]
pub(super) struct Notes {
    subgraph: Option<Arc<Subgraph>>,
    /// For some nodes, a variable that is the size of the group while a literal is true.
    pub(super) sizes: BTreeMap<usize, (IntVar, Lit)>,
}

impl Subgraph {
    pub(super) fn of(parts: &Arc<Parts>, lowering: &mut Lowering) -> Arc<Self> {
        if let Some(known) = &lowering.memo::<Notes>(parts).subgraph {
            return Arc::clone(known);
        }
        let topology = Arc::clone(&parts.topology);
        let mut lits = |conditions: &Option<Vec<Condition>>, count: usize| match conditions {
            Some(conditions) => conditions.iter().map(|it| condition_lit(it, lowering)).collect(),
            None => vec![Lit::TRUE; count],
        };
        let nodes = lits(&parts.nodes, topology.nodes().len());
        let edges = lits(&parts.edges, topology.edges().len());
        let new = Arc::new(Self { topology, nodes, edges });
        Arc::clone(lowering.memo::<Notes>(parts).subgraph.insert(new))
    }

    /// For each edge, a literal that says that it is present.
    pub(super) fn present_edges(&self, lowering: &mut Lowering) -> Vec<Lit> {
        let present = |edge: usize| {
            let ends = self.topology.ends(edge).map(|node| self.nodes[node]);
            ends.into_iter()
                .fold(self.edges[edge], |all, end| lowering.and(all, lowering.simplify(end)))
        };
        self.topology.edges().map(present).collect()
    }

    /// The same edges, with a node present only while one of them touches it.
    pub(super) fn without_lone_nodes(&self, lowering: &mut Lowering) -> Self {
        let touched = |node| {
            lowering.or(&self.topology.arcs(node).map(|arc| self.edges[arc.0]).collect_vec())
        };
        Self { nodes: self.topology.nodes().map(touched).collect(), ..self.clone() }
    }

    /// Subscribes to every node under its number, and to every edge under a number after those.
    pub(super) fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (tag, &lit) in self.nodes.iter().chain(&self.edges).enumerate() {
            if lit.var() != Lit::TRUE.var() {
                subscriptions.tagged(lit, Events::FIXED, tag);
            }
        }
    }

    /// The node that has a tag, twice, or the ends of the edge that has it.
    pub(super) fn nodes_at(&self, tag: u32) -> [usize; 2] {
        let edge = (tag as usize).checked_sub(self.nodes.len());
        edge.map_or([tag as usize; 2], |edge| self.topology.ends(edge))
    }

    /// Whether an arc and the node that it leads to are both true.
    #[inline]
    pub(super) fn is_sure(&self, (edge, node): (usize, usize), context: &Context) -> bool {
        context.is_true(self.edges[edge]) && context.is_true(self.nodes[node])
    }

    /// The false literal that closes an arc, if there is one.
    #[inline]
    pub(super) fn blocker(&self, (edge, node): (usize, usize), context: &Context) -> Option<Lit> {
        [self.nodes[node], self.edges[edge]].into_iter().find(|&lit| context.is_false(lit))
    }

    /// The part around a node that [`Topology::ball`] gives, which is entered only by arcs that are
    /// not false and to nodes that are `allowed`. Returns it with the old numbers of its nodes.
    pub(super) fn ball(
        &self,
        (start, radius): (usize, usize),
        allowed: impl Fn(usize) -> bool,
        lowering: &Lowering,
    ) -> (Self, Vec<usize>) {
        let is_open = |(edge, node): (usize, usize)| {
            [self.edges[edge], self.nodes[node]]
                .iter()
                .all(|&it| lowering.simplify(it) != Lit::FALSE)
                && allowed(node)
        };
        let (topology, nodes, edges) = self.topology.ball(start, radius, is_open);
        let lits = |all: &[Lit], kept: &[usize]| {
            kept.iter().map(|&it| lowering.simplify(all[it])).collect()
        };
        let ball = Self {
            topology: Arc::new(topology),
            nodes: lits(&self.nodes, &nodes),
            edges: lits(&self.edges, &edges),
        };
        (ball, nodes)
    }
}

/// Requires two of some edges or none, and if there is a `node`, two just when that is true.
pub(super) fn require_passage(edges: &[Lit], node: Option<Lit>, lowering: &mut Lowering) {
    let edges =
        edges.iter().copied().filter(|&it| lowering.simplify(it) != Lit::FALSE).collect_vec();
    if edges.len() > MAX_BY_CLAUSES {
        let terms =
            edges.iter().map(|&edge| (edge.into(), 1)).chain(node.map(|it| (it.into(), -2)));
        return lower_sum(
            terms.collect(),
            0,
            &[0, if node.is_some() { 0 } else { 2 }].into(),
            lowering,
        );
    }
    for (at, &edge) in edges.iter().enumerate() {
        let others = edges[..at].iter().chain(&edges[at + 1..]).copied();
        lowering.clause(others.chain([!node.unwrap_or(edge)]));
        node.into_iter().for_each(|node| lowering.clause([!edge, node]));
    }
    edges
        .iter()
        .array_combinations()
        .for_each(|three: [&Lit; 3]| lowering.clause(three.map(|&it| !it)));
    node.filter(|_| edges.is_empty()).into_iter().for_each(|node| lowering.clause([!node]));
}
