//! The edges that are present form one loop, on which every node that is present lies.
//!
//! Clauses give each node two edges or none, and [`Strands`] keeps a loop from closing early. If the
//! search goes on, each square of a grid also gets a literal that says whether it is inside the loop,
//! and an edge lies between squares that differ. That shows that a loop crosses any border an even
//! number of times, which the search could otherwise learn only case by case.

use std::sync::Arc;

use itertools::Itertools;

use super::frontier::{Demands, compile_graph, neighbourhoods};
use super::present::Present;
use super::strands::Strands;
use super::subgraph::{Subgraph, require_passage};
use crate::base::{Edges, Grid, Limit, Parts};
use crate::cp::Lowering;
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::kind::Kind;
use crate::kinds::mdd::{Compiled, Compiler};
use crate::sat::Lit;

/// The steps that it takes to put one edge between two squares.
const STEPS_FOR_EDGE: usize = 64;

#[derive(Debug)]
pub(crate) struct SingleLoop(pub(crate) Arc<Parts>);

impl Kind for SingleLoop {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.0.cells())
    }

    fn holds(&self, values: Assignment) -> bool {
        let present = Present(&self.0, values);
        let members = present.members();
        members.iter().all(|&node| present.degree(node) == 2) && present.groups(members).len() == 1
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let (graph, topology) = (Subgraph::of(&self.0, lowering), &self.0.topology);
        let edges = graph.present_edges(lowering);
        for node in topology.nodes() {
            let own = topology.arcs(node).map(|arc| edges[arc.0]).collect_vec();
            require_passage(&own, self.0.nodes.is_some().then_some(graph.nodes[node]), lowering);
        }
        lowering.clause(edges.iter().copied());
        Strands::post(topology, edges, true, lowering);
        Ok(())
    }

    fn reinforce(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let Some(size) = self.0.lattice else { return Ok(()) };
        let edges = Subgraph::of(&self.0, lowering).present_edges(lowering);
        require_two_sides(size, &edges, lowering);
        lowering.spend(STEPS_FOR_EDGE * edges.len())
    }

    fn compile(&self, compiler: &mut Compiler) -> Result<Compiled, Limit> {
        compile_graph(
            &self.0,
            Demands { is_connected: true, is_acyclic: false, is_loop: true },
            compiler,
        )
    }

    fn neighbourhoods(&self) -> Vec<Vec<usize>> {
        neighbourhoods(&self.0)
    }
}

fn require_two_sides((rows, cols): (usize, usize), edges: &[Lit], lowering: &mut Lowering) {
    // A square goes by its bottom right corner, and those around the grid are outside.
    let is_inside = Grid::from_fn(rows + 1, cols + 1, |row, col| {
        if (1..rows).contains(&row) && (1..cols).contains(&col) {
            lowering.new_lit()
        } else {
            Lit::FALSE
        }
    });
    let sides = Edges::from_fn(rows, cols, |(row, col), far| [far, (row + 1, col + 1)]);
    for (&edge, &[a, b]) in edges.iter().zip(&sides) {
        lowering.even([edge, is_inside[a], is_inside[b]]);
    }
}
