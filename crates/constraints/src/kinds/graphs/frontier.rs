//! Counting on graphs, by a machine that reads their nodes and edges in any order.
//!
//! The *frontier* is the nodes of which some part has been read and some not. The state says which of
//! them are present and which are joined, and for a loop how many edges each has. A group is *closed*
//! when its last node leaves the frontier.
//!
//! J. Kawahara, T. Inoue, H. Iwashita and S. Minato, "Frontier-based search for enumerating all
//! constrained subgraphs with compressed representation", 2017.

use itertools::Itertools;

use super::present::Present;
use crate::base::{Condition, Limit, Parts};
use crate::kinds::assignment::unknowns;
use crate::kinds::mdd::{Compiled, Compiler, Input, Machine};

#[derive(Clone, Copy, Default)]
pub(super) struct Demands {
    pub(super) is_connected: bool,
    pub(super) is_acyclic: bool,
    /// There is a node, and each has two edges.
    pub(super) is_loop: bool,
}

pub(super) fn compile_graph(
    graph: &Parts,
    demands: Demands,
    compiler: &mut Compiler,
) -> Result<Compiled, Limit> {
    let nodes = graph.topology.nodes().filter(|_| graph.nodes.is_some());
    let (mut inputs, mut touched) = (Vec::new(), Vec::new());
    for node in nodes {
        let scope = scope_of(&graph.nodes, node).collect();
        inputs.push(Input::new(scope, move |values| Present(graph, values).has_node(node).into()));
        touched.push(vec![node]);
    }
    for edge in graph.topology.edges() {
        let scope = edge_scope(graph, edge).collect();
        inputs.push(Input::new(scope, move |values| Present(graph, values).has_edge(edge).into()));
        touched.push(graph.topology.ends(edge).to_vec());
    }
    let nodes = graph.topology.nodes().len();
    compiler.unordered(&inputs, |order| {
        Frontier::new(nodes, order.iter().map(|&it| &touched[it]).collect(), demands)
    })
}

/// For each edge its unknowns, if they are several, and otherwise those of the edges at each node.
pub(super) fn neighbourhoods(graph: &Parts) -> Vec<Vec<usize>> {
    let topology = &graph.topology;
    let of_node = |node| topology.arcs(node).flat_map(|arc| edge_scope(graph, arc.0)).collect();
    match graph.edges {
        Some(_) => topology.nodes().map(of_node).collect(),
        None => topology.edges().map(|edge| edge_scope(graph, edge).collect()).collect(),
    }
}

fn edge_scope(graph: &Parts, edge: usize) -> impl Iterator<Item = usize> {
    let ends = graph.topology.ends(edge).into_iter().flat_map(|node| scope_of(&graph.nodes, node));
    scope_of(&graph.edges, edge).chain(ends)
}

fn scope_of(conditions: &Option<Vec<Condition>>, index: usize) -> impl Iterator<Item = usize> {
    conditions.iter().flat_map(move |conditions| unknowns(conditions[index].cells()))
}

/// The state is whether a group has been closed, and then two numbers for each slot that a node of
/// the frontier may have: the label of its group, or 0 while it is absent, and its degree.
struct Frontier {
    demands: Demands,
    /// For each position, the slots of its nodes, each with whether the node then leaves.
    steps: Vec<Vec<(usize, bool)>>,
    slots: usize,
}

impl Frontier {
    fn new(nodes: usize, touched: Vec<&Vec<usize>>, demands: Demands) -> Self {
        let (mut last, mut slot_of) = (vec![0; nodes], vec![None; nodes]);
        touched
            .iter()
            .enumerate()
            .for_each(|(at, own)| own.iter().for_each(|&node| last[node] = at));
        let (mut slots, mut free, mut steps) = (0, Vec::new(), Vec::new());
        for (at, own) in touched.iter().enumerate() {
            let mut new_slot = || free.pop().unwrap_or_else(|| (slots, slots += 1).0);
            let step = own
                .iter()
                .map(|&it| (*slot_of[it].get_or_insert_with(&mut new_slot), last[it] == at));
            let step = step.collect_vec();
            free.extend(step.iter().filter(|it| it.1).map(|it| it.0));
            steps.push(step);
        }
        Self { demands, steps, slots }
    }
}

impl Machine for Frontier {
    fn read(&self, position: usize, is_present: i64, state: &mut Vec<i64>) -> bool {
        let (Demands { is_connected, is_acyclic, is_loop }, step) =
            (self.demands, &self.steps[position]);
        state.resize(1 + 2 * self.slots, 0);
        let (is_closed, rest) = state.split_first_mut().expect("it is not empty");
        let (labels, degrees) = rest.split_at_mut(self.slots);
        if is_present != 0 {
            let (old, new) =
                (step.iter().map(|it| labels[it.0]).collect_vec(), self.slots as i64 + 1);
            if *is_closed == 1 || is_acyclic && matches!(old[..], [a, b] if a == b && a != 0) {
                return false;
            }
            labels
                .iter_mut()
                .filter(|it| **it != 0 && old.contains(it))
                .for_each(|label| *label = new);
            for &(slot, _) in step {
                labels[slot] = new;
                degrees[slot] += i64::from(is_loop && step.len() == 2);
            }
        }
        for &(slot, leaves) in step {
            if degrees[slot] > 2 || leaves && is_loop && labels[slot] != 0 && degrees[slot] < 2 {
                return false;
            } else if leaves {
                let label = std::mem::take(&mut labels[slot]);
                degrees[slot] = 0;
                *is_closed |= i64::from(is_connected && label != 0 && !labels.contains(&label));
                if *is_closed == 1 && labels.iter().any(|&other| other != 0) {
                    return false;
                }
            }
        }
        // Each group takes the number of its first slot, so that equal states look the same.
        let first_of =
            |label: &i64| labels.iter().position(|it| it == label).map_or(0, |at| at as i64 + 1);
        let canonical =
            labels.iter().map(|it| if *it == 0 { 0 } else { first_of(it) }).collect_vec();
        labels.copy_from_slice(&canonical);
        true
    }

    fn accepts(&self, state: &[i64]) -> bool {
        !self.demands.is_loop || state.first() == Some(&1)
    }
}
