//! Each library, filled from the arrays and asked for its answer.

use flowcore::{MinCost, Network};
use petgraph::graph::{DiGraph, NodeIndex};
use rs_graph::maxflow::{Dinic, PushRelabel};
use rs_graph::mcf::{NetworkSimplex, SolutionState};
use rs_graph::traits::IndexGraph;
use rs_graph::{Buildable, Builder, Net};

use crate::problem::Problem;

/// Runs the solving part, and times it.
type Stopwatch<'a> = &'a mut dyn FnMut(&mut dyn FnMut() -> String) -> String;

pub struct Solver {
    pub name: &'static str,
    pub has_costs: bool,
    pub run: fn(&Problem, Stopwatch) -> String,
}

pub const SOLVERS: &[Solver] = &[
    Solver { name: "flowcore", has_costs: false, run: flowcore_max_flow },
    Solver { name: "petgraph-dinics", has_costs: false, run: petgraph_dinics },
    Solver { name: "petgraph-ford-fulkerson", has_costs: false, run: petgraph_ford_fulkerson },
    Solver { name: "rs-graph-dinic", has_costs: false, run: rs_graph_dinic },
    Solver { name: "rs-graph-push-relabel", has_costs: false, run: rs_graph_push_relabel },
    Solver { name: "flowcore-min-cost", has_costs: true, run: flowcore_min_cost },
    Solver { name: "rs-graph-simplex", has_costs: true, run: rs_graph_simplex },
];

fn flowcore_max_flow(problem: &Problem, time: Stopwatch) -> String {
    let mut network = Network::with_capacity(problem.edges.len());
    for _ in &problem.supplies {
        network.add_node();
    }
    for edge in &problem.edges {
        network.add_edge(network.node(edge.from), network.node(edge.to), ..=edge.upper);
    }
    let (source, sink) = (network.node(problem.source), network.node(problem.sink));
    time(&mut || network.max_flow(source, sink).expect("a sound file").value().to_string())
}

fn flowcore_min_cost(problem: &Problem, time: Stopwatch) -> String {
    let mut network = Network::with_capacity(problem.edges.len());
    for &supply in &problem.supplies {
        let node = network.add_node();
        network.set_supply(node, supply);
    }
    for edge in &problem.edges {
        let (from, to) = (network.node(edge.from), network.node(edge.to));
        let id = network.add_edge(from, to, edge.lower..=edge.upper);
        network.set_cost(id, edge.cost);
    }
    time(&mut || match network.min_cost_flow().expect("a sound file") {
        MinCost::Optimal(optimum) => optimum.cost().to_string(),
        MinCost::Infeasible(_) => "infeasible".into(),
        MinCost::Unbounded(_) => "unbounded".into(),
    })
}

fn petgraph_dinics(problem: &Problem, time: Stopwatch) -> String {
    let (graph, source, sink) = petgraph_graph(problem);
    time(&mut || petgraph::algo::dinics(&graph, source, sink).0.to_string())
}

fn petgraph_ford_fulkerson(problem: &Problem, time: Stopwatch) -> String {
    let (graph, source, sink) = petgraph_graph(problem);
    time(&mut || petgraph::algo::ford_fulkerson(&graph, source, sink).0.to_string())
}

fn petgraph_graph(problem: &Problem) -> (DiGraph<(), u64>, NodeIndex, NodeIndex) {
    let mut graph = DiGraph::with_capacity(problem.supplies.len(), problem.edges.len());
    for _ in &problem.supplies {
        graph.add_node(());
    }
    for edge in &problem.edges {
        graph.add_edge(NodeIndex::new(edge.from), NodeIndex::new(edge.to), edge.upper as u64);
    }
    (graph, NodeIndex::new(problem.source), NodeIndex::new(problem.sink))
}

fn rs_graph_dinic(problem: &Problem, time: Stopwatch) -> String {
    let net = rs_graph_net(problem);
    time(&mut || {
        let mut solver = Dinic::new(&net);
        let (source, sink) = (net.id2node(problem.source), net.id2node(problem.sink));
        solver.solve(source, sink, |edge| problem.edges[net.edge_id(edge)].upper);
        solver.value().to_string()
    })
}

fn rs_graph_push_relabel(problem: &Problem, time: Stopwatch) -> String {
    let net = rs_graph_net(problem);
    time(&mut || {
        let mut solver = PushRelabel::new(&net);
        let (source, sink) = (net.id2node(problem.source), net.id2node(problem.sink));
        solver.solve(source, sink, |edge| problem.edges[net.edge_id(edge)].upper);
        solver.value().to_string()
    })
}

fn rs_graph_simplex(problem: &Problem, time: Stopwatch) -> String {
    let net = rs_graph_net(problem);
    time(&mut || {
        let mut solver = NetworkSimplex::new(&net);
        solver.set_balances(|node| problem.supplies[net.node_id(node)]);
        solver.set_lowers(|edge| problem.edges[net.edge_id(edge)].lower);
        solver.set_uppers(|edge| problem.edges[net.edge_id(edge)].upper);
        solver.set_costs(|edge| problem.edges[net.edge_id(edge)].cost);
        match solver.solve() {
            SolutionState::Optimal => solver.value().to_string(),
            SolutionState::Infeasible => "infeasible".into(),
            SolutionState::Unbounded => "unbounded".into(),
            SolutionState::Unknown => "unknown".into(),
        }
    })
}

fn rs_graph_net(problem: &Problem) -> Net {
    Net::new_with(|builder| {
        builder.reserve(problem.supplies.len(), problem.edges.len());
        let nodes = builder.add_nodes(problem.supplies.len());
        for edge in &problem.edges {
            builder.add_edge(nodes[edge.from], nodes[edge.to]);
        }
    })
}
