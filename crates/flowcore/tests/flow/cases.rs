//! Inputs at the edges of what a network can be.

use flowcore::graph::GraphNetwork;
use flowcore::{Bounds, Circulator, Error, Feasibility, Network, Outcome};
use itertools::Itertools;
use petgraph::stable_graph::StableDiGraph;

use crate::network;

const MAX: i64 = i64::MAX;

/// The verified maximum flow from the first node to the last.
fn max_flow<B: Into<Bounds> + Clone>(
    nodes: usize,
    edges: &[(usize, usize, B)],
) -> Result<i64, Error> {
    let (network, ids) = network(nodes, edges);
    let flow = network.max_flow(ids[0], ids[nodes - 1])?;
    flow.verify(&network).unwrap();
    Ok(flow.value())
}

#[test]
fn huge_edges_feed_a_small_one() {
    assert_eq!(max_flow(3, &[(0, 1, ..=MAX), (0, 1, ..=MAX), (1, 2, ..=7)]), Ok(7));
}

#[test]
fn value_is_exact_up_to_the_last_i64() {
    assert_eq!(max_flow(2, &[(0, 1, ..=MAX)]), Ok(MAX));
    assert_eq!(max_flow(2, &[(0, 1, ..=MAX), (0, 1, ..=1)]), Err(Error::Overflow));
}

#[test]
fn unbounded_only_along_unlimited_edges() {
    let (unlimited, widest) = (Bounds::from(..), Bounds::from(..=MAX));
    assert_eq!(max_flow(3, &[(0, 1, unlimited), (1, 2, unlimited)]), Err(Error::Unbounded));
    assert_eq!(max_flow(3, &[(0, 1, unlimited), (1, 2, widest)]), Ok(MAX));
    let two_ways = [(0, 1, unlimited), (1, 2, widest), (1, 2, widest)];
    assert_eq!(max_flow(3, &two_ways), Err(Error::Overflow));

    let (cycle, _) = network(2, &[(0, 1, 3..), (1, 0, 0..)]);
    assert_eq!(cycle.greatest_flow(cycle.edges().next().unwrap()), Err(Error::Unbounded));
}

#[test]
fn malformed_questions_name_their_cause() {
    let message = |result: Result<i64, Error>| result.unwrap_err().to_string();
    let (lower, upper) = (5, 2);
    assert_eq!(
        message(max_flow(2, &[(0, 1, 0..=1), (0, 1, lower..=upper)])),
        "edge 1 needs at least 5 but carries at most 2"
    );
    assert_eq!(
        message(max_flow(1, &[(0, 0, ..)])),
        "node 0 is both the source and the sink; they must differ"
    );
    assert_eq!(
        message(max_flow(2, &[(0, 1, 1..=2)])),
        "edge 0 has bounds 1..=2, but `max_flow` needs every edge to allow 0"
    );
}

#[test]
fn isolated_sink_gets_nothing() {
    assert_eq!(max_flow(3, &[(0, 1, ..=5)]), Ok(0));
}

#[test]
fn negative_lower_bound_carries_flow_backwards() {
    let (network, nodes) = network(2, &[(1, 0, -4..=9)]);
    let flow = network.max_flow(nodes[0], nodes[1]).unwrap();
    assert_eq!(flow.flow().amounts(), [-4]);
    assert!(flow.min_cut().edges(&network).eq(network.edges()));
}

#[test]
fn min_cut_is_the_one_nearest_the_source() {
    let (network, nodes) = network(4, &[(0, 1, ..=9), (1, 2, ..=3), (2, 3, ..=3)]);
    let flow = network.max_flow(nodes[0], nodes[3]).unwrap();
    assert_eq!(flow.min_cut().nodes().collect_vec(), nodes[..2]);
}

#[test]
fn long_path_does_not_overflow_the_stack() {
    let edges = (0..1_000_000).map(|node| (node, node + 1, ..=3)).collect_vec();
    assert_eq!(max_flow(edges.len() + 1, &edges), Ok(3));
}

#[test]
fn stable_graph_with_holes_keeps_its_own_ids() {
    let mut graph = StableDiGraph::new();
    let [gone, source, sink] = [(); 3].map(|()| graph.add_node(()));
    graph.add_edge(source, gone, 1);
    let kept = graph.add_edge(source, sink, 6);
    graph.remove_node(gone);
    let ours = GraphNetwork::new(&graph, |edge| ..=*edge.weight());
    let flow = ours.network().max_flow(ours.node(source), ours.node(sink)).unwrap();
    assert_eq!(flow[ours.edge(kept)], 6);
}

/// `width` unit paths that share one hub, and an edge back that asks for all but one of them.
fn fan(width: usize) -> Circulator {
    let spokes = (2..width + 2).flat_map(|spoke| [(0, spoke, 0..=1), (spoke, 1, 0..=1)]);
    let demand = width as i64 - 1;
    let edges = spokes.chain([(1, 0, demand..=demand)]).collect_vec();
    Circulator::new(network(width + 2, &edges).0).unwrap()
}

fn steps_to_solve(circulator: &mut Circulator) -> u64 {
    let mut total = 0;
    let outcome = circulator.circulation(|steps| {
        total += steps;
        true
    });
    let Ok(Outcome::Feasible(flow)) = outcome else { panic!("{outcome:?}") };
    flow.verify(circulator.network()).unwrap();
    total
}

#[test]
fn hub_is_scanned_once_a_phase() {
    assert!(steps_to_solve(&mut fan(5000)) < 20 * 5000);
}

#[test]
fn repair_takes_fewer_steps_than_a_fresh_solve() {
    let mut circulator = fan(5000);
    steps_to_solve(&mut circulator);
    circulator.set_bounds(circulator.network().edges().next().unwrap(), ..=0).unwrap();
    let mut fresh = Circulator::new(circulator.network().clone()).unwrap();
    assert!(steps_to_solve(&mut circulator) < steps_to_solve(&mut fresh));
}

#[test]
fn stopping_is_not_infeasibility() {
    let mut circulator = fan(10);
    assert_eq!(circulator.circulation(|_| false), Ok(Outcome::Stopped));
    assert!(matches!(circulator.circulation(|_| true), Ok(Outcome::Feasible(_))));
}

#[test]
fn overload_totals_exceed_i64() {
    let (network, _) = network(2, &[(0, 1, MAX..=MAX), (0, 1, MAX..=MAX)]);
    let Ok(Feasibility::Infeasible(overload)) = network.circulation() else { panic!() };
    assert_eq!(overload.must_enter(), 2 * i128::from(MAX));
}

#[test]
fn least_flow_finishes_in_short_turns() {
    // Paths of different lengths take a phase each, and each must carry one unit.
    let mut network = Network::new();
    let (source, sink) = (network.add_node(), network.add_node());
    for length in 1..=10 {
        let mut end = source;
        for _ in 0..length {
            let next = network.add_node();
            network.add_edge(end, next, 0..=5);
            end = next;
        }
        let last = network.add_node();
        network.add_edge(end, last, 1..=5);
        network.add_edge(last, sink, 0..=5);
    }
    let back = network.add_edge(sink, source, ..);
    let mut circulator = Circulator::new(network).unwrap();
    let least = (0..100).find_map(|_| {
        let mut turn = 0..2;
        match circulator.least_flow(back, |_| turn.next().is_some()).unwrap() {
            Outcome::Feasible(least) => Some(least),
            _ => None,
        }
    });
    let least = least.expect("every turn makes progress");
    assert_eq!((least.value(), least.verify(circulator.network())), (10, Ok(())));
}
