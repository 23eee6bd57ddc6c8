//! Inputs at the edges of what a network can be.

use flowcore::{Bounds, Error, Feasibility, MinCost, Network, Solver};
use itertools::Itertools;

use crate::Verdict::{self, Infeasible, Overflow, Unbounded, Value};
use crate::{Question, agreed, ask, network, priced};

const MAX: i64 = i64::MAX;

/// The maximum flow from the first node to the last.
fn max_flow<B: Into<Bounds> + Clone>(nodes: usize, edges: &[(usize, usize, B)]) -> Verdict {
    agreed(&network(nodes, edges).0, Question::MaxFlow)
}

fn min_cost<B: Into<Bounds> + Clone>(
    supplies: &[i64],
    edges: &[(usize, usize, B, i64)],
) -> Verdict {
    agreed(&priced(supplies, edges), Question::MinCost)
}

#[test]
fn huge_edges_feed_a_small_one() {
    assert_eq!(max_flow(3, &[(0, 1, ..=MAX), (0, 1, ..=MAX), (1, 2, ..=7)]), Value(7));
}

#[test]
fn value_is_exact_up_to_the_last_i64() {
    assert_eq!(max_flow(2, &[(0, 1, ..=MAX)]), Value(MAX));
    assert_eq!(max_flow(2, &[(0, 1, ..=MAX), (0, 1, ..=1)]), Overflow);
    let widest = i64::from(i32::MAX);
    assert_eq!(max_flow(2, &[(0, 1, ..=widest); 5]), Value(5 * widest));
}

#[test]
fn cost_is_exact_up_to_the_last_i64() {
    assert_eq!(min_cost(&[1, -1], &[(0, 1, .., MAX)]), Value(MAX));
    assert_eq!(min_cost(&[1, -1], &[(0, 1, .., i64::MIN)]), Value(i64::MIN));
    assert_eq!(priced(&[2, -2], &[(0, 1, .., 1 << 62)]).min_cost_flow(), Err(Error::CostOverflow));
}

#[test]
fn costs_beyond_128_bits_cancel_exactly() {
    let loops = |cost| vec![(0, 0, MAX..=MAX, cost); 8];
    assert_eq!(
        min_cost(&[0], &[loops(MAX), loops(-MAX), vec![(0, 0, 2..=2, 3)]].concat()),
        Value(6)
    );
    // These add up to 2^128, which wraps to 0.
    assert_eq!(min_cost(&[0], &vec![(0, 0, 1 << 62..=1 << 62, 1 << 62); 16]), Overflow);
}

#[test]
fn unbounded_only_along_unlimited_edges() {
    let (unlimited, widest) = (Bounds::from(..), Bounds::from(..=MAX));
    assert_eq!(max_flow(3, &[(0, 1, unlimited), (1, 2, unlimited)]), Unbounded);
    assert_eq!(max_flow(3, &[(0, 1, unlimited), (1, 2, widest)]), Value(MAX));
    assert_eq!(max_flow(3, &[(0, 1, unlimited), (1, 2, widest), (1, 2, widest)]), Overflow);
    assert_eq!(
        agreed(&network(2, &[(0, 1, 3..), (1, 0, 0..)]).0, Question::Greatest(0)),
        Unbounded
    );

    assert_eq!(min_cost(&[0, 0], &[(0, 1, unlimited, -1), (1, 0, unlimited, 0)]), Unbounded);
    assert_eq!(min_cost(&[0, 0], &[(0, 1, unlimited, -1), (1, 0, widest, 0)]), Value(-MAX));
    assert_eq!(min_cost(&[0, 0], &[(0, 1, unlimited, -1), (1, 0, unlimited, 1)]), Value(0));
}

#[test]
fn negative_cycle_does_not_hide_that_no_flow_exists() {
    assert_eq!(min_cost(&[0, 0, 1, -1], &[(0, 1, .., -1), (1, 0, .., 0)]), Infeasible);
}

#[test]
fn self_loop_of_negative_cost_is_full() {
    assert_eq!(min_cost(&[0], &[(0, 0, 1..=5, -2), (0, 0, 1..=5, 3)]), Value(-7));
    assert_eq!(min_cost(&[0], &[(0, 0, .., -2)]), Unbounded);
}

#[test]
fn parallel_opposite_and_returning_edges_keep_their_own_flow() {
    let edges =
        [(0, 1, 0..=2), (0, 1, 0..=3), (1, 0, 1..=1), (1, 1, 4..=4), (1, 2, 0..=9), (2, 1, 2..=2)];
    let (network, nodes) = network(3, &edges);
    let flow = network.max_feasible_flow(nodes[0], nodes[2]).unwrap().feasible().unwrap();
    assert_eq!((flow.value(), flow.flow().amounts()), (4, &[2, 3, 1, 4, 6, 2][..]));
}

#[test]
fn malformed_questions_name_their_cause() {
    let refusal = |network: &Network| {
        let error = network.max_flow(network.node(0), network.nodes().last().unwrap());
        error.unwrap_err().to_string()
    };
    let (lower, upper) = (5, 2);
    let empty = network(2, &[(0, 1, 0..=1), (0, 1, lower..=upper)]).0;
    assert_eq!(refusal(&empty), "edge 1 needs at least 5 but carries at most 2");
    assert_eq!(empty.min_cost_flow().unwrap_err().to_string(), refusal(&empty));
    assert_eq!(
        refusal(&network(1, &[(0, 0, ..)]).0),
        "node 0 is both the source and the sink; they must differ"
    );
    assert_eq!(
        refusal(&network(2, &[(0, 1, 1..=2)]).0),
        "edge 0 has bounds 1..=2, but `max_flow` needs every edge to allow 0; use `max_feasible_flow`"
    );
    assert_eq!(
        refusal(&priced(&[1, -1], &[(0, 1, .., 0)])),
        "node 0 has a supply of 1, but `max_flow` allows none; use `max_feasible_flow`"
    );
}

#[test]
fn solver_recovers_from_empty_bounds() {
    let mut solver = Solver::new(network(2, &[(0, 1, ..=4)]).0);
    let (edge, (lower, upper)) = (solver.network().edge(0), (5, 2));
    assert_eq!(ask(&mut solver, Question::MaxFlow), Value(4));
    solver.set_bounds(edge, lower..=upper);
    assert!(matches!(solver.circulation(|_| true), Err(Error::EmptyBounds { .. })));
    solver.set_bounds(edge, ..=upper);
    assert_eq!(ask(&mut solver, Question::MaxFlow), Value(2));
}

#[test]
fn empty_network_costs_nothing() {
    assert_eq!(Network::new().min_cost_flow().unwrap().optimal().unwrap().cost(), 0);
}

#[test]
fn isolated_sink_gets_nothing() {
    assert_eq!(max_flow(3, &[(0, 1, ..=5)]), Value(0));
}

#[test]
fn supply_that_cannot_be_met_names_its_nodes() {
    let network = priced(&[5, 0, -5], &[(0, 1, ..=9, 1), (1, 2, ..=3, 1)]);
    let Ok(MinCost::Infeasible(overload)) = network.min_cost_flow() else { panic!() };
    assert!(overload.nodes().eq(network.nodes().take(2)));
    assert_eq!((overload.must_enter(), overload.can_leave()), (5, 3));
}

#[test]
fn unequal_supply_and_demand_are_infeasible() {
    for (supplies, question) in [[5, -4], [4, -5]].iter().cartesian_product([
        Question::Circulation,
        Question::MaxFlow,
        Question::Least(0),
        Question::MinCost,
    ]) {
        assert_eq!(agreed(&priced(supplies, &[(0, 1, ..=9, 1)]), question), Infeasible);
    }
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
    assert_eq!(max_flow(edges.len() + 1, &edges), Value(3));
    let (network, nodes) = network(edges.len() + 1, &edges);
    let flow = network.max_flow(nodes[0], nodes[edges.len()]).unwrap();
    assert_eq!(flow.flow().decompose(&network).paths()[0].nodes(), nodes);
}

#[test]
fn overload_totals_exceed_i64() {
    let (network, _) = network(2, &[(0, 1, MAX..=MAX), (0, 1, MAX..=MAX)]);
    let Ok(Feasibility::Infeasible(overload)) = network.circulation() else { panic!() };
    assert_eq!(overload.must_enter(), 2 * i128::from(MAX));
}
