//! Random networks, compared with brute force and with petgraph.

use flowcore::graph::GraphNetwork;
use flowcore::{Bounds, Circulator, Error, Feasibility, Network, Outcome};
use itertools::Itertools;
use petgraph::graph::DiGraph;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::network;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn small_bounds() -> impl Strategy<Value = Bounds> {
    let any = (-2..3i64, 0..4i64).prop_map(|(lower, width)| (lower..=lower + width).into());
    prop_oneof![2 => any, 1 => Just((0..=1).into())]
}

fn extreme_bounds() -> impl Strategy<Value = Bounds> {
    let amount = || prop::sample::select(vec![i64::MIN, -3, 0, 0, 0, 2, 7, 1 << 62, i64::MAX]);
    prop_oneof![
        3 => (amount(), amount()).prop_map(|(a, b)| (a.min(b)..=a.max(b)).into()),
        1 => amount().prop_map(|lower| (lower..).into()),
    ]
}

fn networks(bounds: impl Strategy<Value = Bounds>) -> impl Strategy<Value = Network> {
    vec((0..4usize, 0..4usize, bounds), 1..7).prop_map(|edges| network(4, &edges).0)
}

/// Every circulation, by trying every amount on every edge.
fn all_circulations(network: &Network) -> Vec<Vec<i64>> {
    let choices = network.edges().map(|edge| network.bounds(edge));
    let flows = choices.map(|b| b.lower()..=b.upper().unwrap()).multi_cartesian_product();
    let conserved = |amounts: &Vec<i64>| {
        let mut gains = vec![0; network.node_count()];
        for ((from, to), amount) in network.edges().map(|edge| network.ends(edge)).zip(amounts) {
            gains[from.index()] -= amount;
            gains[to.index()] += amount;
        }
        gains.iter().all(|&gain| gain == 0)
    };
    flows.filter(conserved).collect()
}

/// The verified value of an answer, or `None` if it is verified to be infeasible.
fn verified(answer: Feasibility<flowcore::Extremum>, network: &Network) -> Option<i64> {
    match answer {
        Feasibility::Feasible(extremum) => {
            extremum.verify(network).unwrap();
            Some(extremum.value())
        }
        Feasibility::Infeasible(overload) => {
            overload.verify(network).unwrap();
            None
        }
    }
}

/// Whether a circulation exists when unlimited edges stop at `unlimited`, by Hoffman's theorem.
fn hoffman_holds(network: &Network, unlimited: i128) -> bool {
    network.nodes().powerset().all(|set| {
        let slack = network.edges().map(|edge| {
            let ((from, to), bounds) = (network.ends(edge), network.bounds(edge));
            match (set.contains(&from), set.contains(&to)) {
                (true, false) => bounds.upper().map_or(unlimited, i128::from),
                (false, true) => -i128::from(bounds.lower()),
                _ => 0,
            }
        });
        slack.sum::<i128>() >= 0
    })
}

#[test]
fn random_networks_are_often_feasible_and_often_not() {
    let (strategy, mut runner) = (networks(small_bounds()), TestRunner::new(config()));
    let samples = (0..200).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let feasible = samples.filter(|network| !all_circulations(network).is_empty()).count();
    assert!((40..160).contains(&feasible), "{feasible}");
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn circulations_match_trying_every_flow(network in networks(small_bounds())) {
        let all = all_circulations(&network);
        match network.circulation()? {
            Feasibility::Feasible(flow) => prop_assert!(all.iter().any(|one| one == flow.amounts())),
            Feasibility::Infeasible(_) => prop_assert!(all.is_empty()),
        }
        for edge in network.edges() {
            let amounts = || all.iter().map(|flow| flow[edge.index()]);
            prop_assert_eq!(verified(network.least_flow(edge)?, &network), amounts().min());
            prop_assert_eq!(verified(network.greatest_flow(edge)?, &network), amounts().max());
        }
    }

    #[test]
    fn extreme_bounds_give_a_proof_or_a_true_overflow(network in networks(extreme_bounds())) {
        let fits = hoffman_holds(&network, i64::MAX.into());
        match network.circulation() {
            Ok(Feasibility::Feasible(flow)) => flow.verify(&network)?,
            Ok(Feasibility::Infeasible(overload)) => overload.verify(&network)?,
            Err(error) => prop_assert!(error == Error::Overflow && !fits),
        }
        let has_unlimited = network.edges().any(|edge| network.bounds(edge).upper().is_none());
        for edge in network.edges() {
            for answer in [network.least_flow(edge), network.greatest_flow(edge)] {
                match answer {
                    Ok(answer) => prop_assert_eq!(verified(answer, &network).is_some(), fits),
                    Err(_) => prop_assert!(has_unlimited),
                }
            }
        }
    }

    #[test]
    fn repairs_match_fresh_solves(
        network in networks(small_bounds()),
        changes in vec((any::<prop::sample::Index>(), small_bounds(), 0..4usize), 1..8),
    ) {
        let edges = network.edges().collect_vec();
        let mut circulator = Circulator::new(network)?;
        for (edge, bounds, polls) in changes {
            circulator.set_bounds(*edge.get(&edges), bounds)?;
            // Work that is cut short must leave a state from which the next question is sound.
            let mut allowance = 0..polls;
            let _ = circulator.greatest_flow(*edge.get(&edges), |_| allowance.next().is_some())?;
            let repaired = match circulator.least_flow(edges[0], |_| true)? {
                Outcome::Feasible(least) => Feasibility::Feasible(least),
                Outcome::Infeasible(overload) => Feasibility::Infeasible(overload),
                Outcome::Stopped => panic!("nothing asked to stop"),
            };
            let network = circulator.network();
            prop_assert_eq!(
                verified(repaired, network),
                verified(network.least_flow(edges[0])?, network)
            );
        }
    }

    #[test]
    fn dense_unit_networks_give_proofs(
        units in vec((0..70usize, 0..70usize), 140..500),
        wide in vec((0..70usize, 0..70usize, small_bounds()), 1..12),
    ) {
        let units = units.into_iter().map(|(from, to)| (from, to, (0..=1).into()));
        let (network, _) = network(70, &wide.into_iter().chain(units).collect_vec());
        for edge in [network.edge(0), network.edge(100)] {
            let least = verified(network.least_flow(edge)?, &network);
            let greatest = verified(network.greatest_flow(edge)?, &network);
            prop_assert!(least <= greatest && least.is_some() == greatest.is_some());
        }
    }

    #[test]
    fn max_flow_matches_petgraph(edges in vec((0..12u32, 0..12u32, 0..50u32), 0..60)) {
        let mut graph = DiGraph::<(), u32>::new();
        let nodes = [(); 12].map(|()| graph.add_node(()));
        graph.extend_with_edges(edges);
        let (expected, _) = petgraph::algo::ford_fulkerson(&graph, nodes[0], nodes[1]);

        let ours = GraphNetwork::new(&graph, |edge| ..=i64::from(*edge.weight()));
        let flow = ours.network().max_flow(ours.node(nodes[0]), ours.node(nodes[1]))?;
        flow.verify(ours.network())?;
        prop_assert_eq!(flow.value(), i64::from(expected));
    }
}
