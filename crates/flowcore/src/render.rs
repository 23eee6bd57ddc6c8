//! Networks as labelled text and as DOT.

use std::fmt::{self, Write};

use itertools::Itertools;
use petgraph::dot::{Config, Dot, RankDir};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::cut::Crossing;
use crate::{EdgeId, Network, NodeId, Overload};

const ROOM: &str = "a string has room";

/// One edge a line, as in `source -> row 1   4..=5` or `mill -> shop   0..=6 at 2`, and then one
/// supply a line.
impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_edges(f, self.edges(), "")?;
        self.write_supplies(f, self.nonzero_supplies(), "")
    }
}

impl Network {
    /// The network in Graphviz's DOT language, with its labels, bounds, costs and supplies.
    pub fn dot(&self) -> String {
        let mut graph = DiGraph::with_capacity(self.node_count(), self.edge_count());
        for node in self.nodes() {
            // petgraph escapes quotes and backslashes, but Graphviz also reads `&lt;` as `<`.
            let name = self.name(node).replace('&', "&amp;");
            graph.add_node(match self.supply(node) {
                0 => name,
                supply => format!("{name} ({supply:+})"),
            });
        }
        for edge in self.edges() {
            let (from, to) = self.ends(edge);
            let [from, to]: [NodeIndex; 2] = [from.0.into(), to.0.into()];
            graph.add_edge(from, to, self.terms(edge));
        }
        Dot::with_config(&graph, &[Config::RankDir(RankDir::LR)]).to_string()
    }

    /// A node's label on one line, or its index.
    fn name(&self, node: NodeId) -> String {
        let Some(label) = self.label(node) else { return node.to_string() };
        label.chars().fold(String::new(), |mut name, symbol| {
            if symbol.is_control() {
                name.extend(symbol.escape_default());
            } else {
                name.push(symbol);
            }
            name
        })
    }

    /// An edge's bounds, and its cost if it has one.
    fn terms(&self, edge: EdgeId) -> String {
        match self.cost(edge) {
            0 => self.bounds(edge).to_string(),
            cost => format!("{} at {cost}", self.bounds(edge)),
        }
    }

    fn write_supplies(
        &self,
        out: &mut impl Write,
        mut supplies: impl Iterator<Item = (NodeId, i64)>,
        indent: &str,
    ) -> fmt::Result {
        supplies.try_for_each(|(node, supply)| {
            let verb = if supply > 0 { "supplies" } else { "demands" };
            writeln!(out, "{indent}{} {verb} {}", self.name(node), supply.unsigned_abs())
        })
    }

    fn write_edges(
        &self,
        out: &mut impl Write,
        edges: impl Iterator<Item = EdgeId> + Clone,
        indent: &str,
    ) -> fmt::Result {
        let names = self.nodes().map(|node| self.name(node)).collect_vec();
        let named = edges.map(|edge| {
            let (from, to) = self.ends(edge);
            (&names[from.index()], &names[to.index()], self.terms(edge))
        });
        // A very long label overruns its column instead of widening every line.
        let width = |name: &String| name.chars().count().min(40);
        let from_width = named.clone().map(|(from, ..)| width(from)).max().unwrap_or(0);
        let to_width = named.clone().map(|(_, to, _)| width(to)).max().unwrap_or(0);
        for (from, to, terms) in named {
            writeln!(out, "{indent}{from:from_width$} -> {to:to_width$}   {terms}")?;
        }
        Ok(())
    }
}

impl Overload {
    /// The proof as text: the nodes of `network` in the set, their supplies, and the edges across
    /// its border.
    pub fn explain(&self, network: &Network) -> String {
        let nodes = self.nodes().map(|node| network.name(node)).join(", ");
        let mut text = format!("overloaded: {nodes}\n");
        let may = if self.can_leave < self.must_enter { "can" } else { "must" };
        for (side, heading) in [
            (Crossing::Enters, format!("{} must enter\n", self.must_enter)),
            (Crossing::Leaves, format!("{} {may} leave\n", self.can_leave)),
        ] {
            text += &heading;
            let border = self.inside.border(network).filter(|&(_, crossing)| crossing == side);
            let edges = border.map(|(edge, _)| edge).collect_vec();
            network.write_edges(&mut text, edges.into_iter(), "  ").expect(ROOM);
            let on_this_side = |&(node, supply): &(NodeId, i64)| {
                self.contains(node) && (supply > 0) == (side == Crossing::Enters)
            };
            let supplies = network.nonzero_supplies().filter(on_this_side);
            network.write_supplies(&mut text, supplies, "  ").expect(ROOM);
        }
        text
    }
}
