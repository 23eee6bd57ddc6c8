//! The nodes and edges that are present under an assignment, in the plainest code.

use itertools::Itertools;

use crate::base::{Condition, Parts};
use crate::kinds::assignment::Assignment;

#[derive(Clone, Copy)]
pub(super) struct Present<'a>(pub(super) &'a Parts, pub(super) Assignment<'a>);

impl Present<'_> {
    pub(super) fn has_node(self, node: usize) -> bool {
        self.holds(&self.0.nodes, node)
    }

    /// Whether an edge's own condition holds, whatever its ends.
    pub(super) fn allows_edge(self, edge: usize) -> bool {
        self.holds(&self.0.edges, edge)
    }

    pub(super) fn has_edge(self, edge: usize) -> bool {
        self.allows_edge(edge) && self.0.topology.ends(edge).into_iter().all(|it| self.has_node(it))
    }

    pub(super) fn degree(self, node: usize) -> usize {
        self.0.topology.arcs(node).filter(|arc| self.has_edge(arc.0)).count()
    }

    /// The nodes that are present, but for those that have neither a condition nor an edge.
    pub(super) fn members(self) -> Vec<usize> {
        let is_member = |&node: &usize| match self.0.nodes {
            Some(_) => self.has_node(node),
            None => self.degree(node) > 0,
        };
        self.0.topology.nodes().filter(is_member).collect()
    }

    /// The group of a node, which is taken to be present. It stops once it has this many nodes.
    pub(super) fn group_of(self, start: usize, most: usize) -> Vec<usize> {
        let (mut group, mut seen) = (vec![start], std::collections::BTreeSet::from([start]));
        for at in 0.. {
            let Some(&node) = group.get(at).filter(|_| group.len() < most) else { break };
            for (edge, next) in self.0.topology.arcs(node) {
                if self.allows_edge(edge) && !seen.contains(&next) && self.has_node(next) {
                    seen.insert(next);
                    group.push(next);
                }
            }
        }
        group.truncate(most);
        group
    }

    /// The groups that hold any of these nodes, which are present.
    pub(super) fn groups(self, nodes: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut is_seen = vec![false; self.0.topology.nodes().len()];
        let new_group = |node: usize| {
            let group = (!is_seen[node]).then(|| self.group_of(node, usize::MAX))?;
            group.iter().for_each(|&member| is_seen[member] = true);
            Some(group)
        };
        nodes.into_iter().filter_map(new_group).collect_vec()
    }

    /// Whether there is a cycle, since there are more edges than a forest of the members has.
    pub(super) fn has_cycle(self) -> bool {
        let edges = self.0.topology.edges().filter(|&edge| self.has_edge(edge)).count();
        edges + self.groups(self.members()).len() > self.members().len()
    }

    fn holds(self, conditions: &Option<Vec<Condition>>, index: usize) -> bool {
        conditions.as_ref().is_none_or(|conditions| self.1.satisfies(&conditions[index]))
    }
}
