//! The edges that are present form one path between each pair of ends, and nothing else.
//!
//! An end has one edge and any other node two or none, and [`Strands`] forbids loops. That leaves
//! paths between ends. To pair them rightly, each node has a colour, which an edge passes on.

use std::sync::Arc;

use itertools::Itertools;

use super::present::Present;
use super::strands::Strands;
use super::subgraph::{Subgraph, require_passage};
use crate::base::{Limit, Parts};
use crate::cp::{IntVar, Lowering};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{require_equal, when};
use crate::kinds::kind::Kind;
use crate::kinds::sum::lower_sum;

/// The steps that it takes to pass on the colours along one edge.
const STEPS_FOR_EDGE: usize = 256;

#[derive(Debug)]
pub(crate) struct Paths {
    pub(crate) graph: Arc<Parts>,
    /// No node comes twice.
    pub(crate) ends: Vec<[usize; 2]>,
}

impl Kind for Paths {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.graph.cells())
    }

    fn holds(&self, values: Assignment) -> bool {
        let present = Present(&self.graph, values);
        let is_path = |&[a, b]: &[usize; 2]| {
            let group = present.group_of(a, usize::MAX);
            let degree = |node| if node == a || node == b { 1 } else { 2 };
            group.contains(&b) && group.iter().all(|&node| present.degree(node) == degree(node))
        };
        self.ends.iter().all(is_path) && present.groups(present.members()).len() == self.ends.len()
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let (graph, topology) = (Subgraph::of(&self.graph, lowering), &self.graph.topology);
        let (edges, mut colours) =
            (graph.present_edges(lowering), vec![None; topology.nodes().len()]);
        for (colour, ends) in (0..).zip(&self.ends) {
            ends.iter().for_each(|&end| colours[end] = Some(IntVar::constant(colour)));
        }
        for node in topology.nodes() {
            let own = topology.arcs(node).map(|arc| edges[arc.0]).collect_vec();
            if colours[node].is_some() {
                lower_sum(
                    own.iter().map(|&edge| (edge.into(), 1)).collect(),
                    0,
                    &1.into(),
                    lowering,
                );
            } else {
                require_passage(
                    &own,
                    self.graph.nodes.is_some().then_some(graph.nodes[node]),
                    lowering,
                );
            }
        }
        // Without ends there is no edge, which the search would learn only by trying every loop.
        if self.ends.is_empty() {
            edges.iter().for_each(|&edge| lowering.clause([!edge]));
        }
        if self.ends.len() > 1 {
            let any = (0..self.ends.len() as i64).into();
            let colours =
                colours.iter().map(|it| it.unwrap_or_else(|| lowering.new_var(&any))).collect_vec();
            for edge in topology.edges() {
                lowering.spend(STEPS_FOR_EDGE)?;
                let [a, b] = topology.ends(edge).map(|node| colours[node]);
                when(edges[edge], lowering, |lowering| require_equal(a, b, lowering));
            }
        }
        Strands::post(topology, edges, false, lowering);
        Ok(())
    }
}
