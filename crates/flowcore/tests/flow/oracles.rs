//! Small random networks, compared with brute force.

use flowcore::{Error, Feasibility, Network};
use itertools::Itertools;
use proptest::prelude::*;

use crate::random::{config, extreme, extreme_bounds, networks, samples, tiny_networks};
use crate::{Question, Verdict, agreed, verdicts};

/// Every way to put an amount on each edge, with what each node then gains.
fn all_fillings(network: &Network) -> impl Iterator<Item = (Vec<i64>, Vec<i64>)> {
    let choices = network.edges().map(|edge| network.bounds(edge));
    let fillings = choices.map(|it| it.lower()..=it.upper().unwrap()).multi_cartesian_product();
    fillings.map(|amounts| {
        let mut gains = network.nodes().map(|node| network.supply(node)).collect_vec();
        for ((from, to), amount) in network.edges().map(|edge| network.ends(edge)).zip(&amounts) {
            gains[from.index()] -= amount;
            gains[to.index()] += amount;
        }
        (amounts, gains)
    })
}

fn all_circulations(network: &Network) -> Vec<Vec<i64>> {
    let conserved = all_fillings(network).filter(|(_, gains)| gains.iter().all(|&gain| gain == 0));
    conserved.map(|(amounts, _)| amounts).collect()
}

fn verdict(best: Option<i64>) -> Verdict {
    best.map_or(Verdict::Infeasible, Verdict::Value)
}

/// Whether a circulation exists when unlimited edges stop at `i64::MAX`, by Hoffman's theorem.
fn hoffman_holds(network: &Network) -> bool {
    network.nodes().powerset().all(|set| {
        let slack = network.edges().map(|edge| {
            let ((from, to), bounds) = (network.ends(edge), network.bounds(edge));
            match (set.contains(&from), set.contains(&to)) {
                (true, false) => i128::from(bounds.upper().unwrap_or(i64::MAX)),
                (false, true) => -i128::from(bounds.lower()),
                _ => 0,
            }
        });
        slack.sum::<i128>() >= set.iter().map(|&node| i128::from(network.supply(node))).sum()
    })
}

#[test]
fn random_networks_are_often_feasible_and_often_not() {
    let networks = samples(tiny_networks(), 200);
    let feasible = networks.iter().filter(|network| !all_circulations(network).is_empty()).count();
    assert!((40..160).contains(&feasible), "{feasible}");
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn circulations_match_trying_every_flow(network in tiny_networks()) {
        let all = all_circulations(&network);
        prop_assert_eq!(agreed(&network, Question::Circulation), verdict(all.first().map(|_| 0)));
        prop_assert_eq!(network.circulation()?.feasible().is_some(), !all.is_empty());
        for edge in 0..network.edge_count() {
            let amounts = || all.iter().map(|flow| flow[edge]);
            prop_assert_eq!(agreed(&network, Question::Least(edge)), verdict(amounts().min()));
            prop_assert_eq!(agreed(&network, Question::Greatest(edge)), verdict(amounts().max()));
        }
    }

    #[test]
    fn least_cost_matches_trying_every_flow(network in tiny_networks()) {
        let cost = |flow: Vec<i64>| network.edges().zip(flow).map(|(edge, it)| network.cost(edge) * it).sum();
        let least = all_circulations(&network).into_iter().map(cost).min();
        prop_assert_eq!(agreed(&network, Question::MinCost), verdict(least));
        prop_assert_eq!(network.min_cost_flow()?.optimal().map(|best| best.cost()), least);
    }

    #[test]
    fn max_flow_matches_trying_every_flow(network in tiny_networks()) {
        let flows = all_fillings(&network).filter(|(_, gains)| gains[1..3] == [0, 0]);
        let greatest = flows.map(|(_, gains)| gains[3]).max();
        prop_assert_eq!(agreed(&network, Question::MaxFlow), verdict(greatest));
        let (source, sink) = (network.node(0), network.node(3));
        match network.max_feasible_flow(source, sink)? {
            Feasibility::Feasible(flow) => prop_assert_eq!(Some(flow.value()), greatest),
            Feasibility::Infeasible(set) => prop_assert_eq!(set.contains(source), set.contains(sink)),
        }
    }

    #[test]
    fn extreme_numbers_give_a_proof_or_a_true_overflow(
        network in networks(4, 1..7, extreme_bounds(), extreme()),
    ) {
        let fits = hoffman_holds(&network);
        let has_unlimited = network.edges().any(|edge| network.bounds(edge).upper().is_none());
        let edges = 0..network.edge_count();
        let extrema = edges.flat_map(|edge| [Question::Least(edge), Question::Greatest(edge)]);
        for question in extrema.chain([Question::Circulation]) {
            for verdict in verdicts(&network, question) {
                match (verdict, question) {
                    (Verdict::Value(_), _) => prop_assert!(fits),
                    (Verdict::Infeasible, _) | (_, Question::Circulation) => prop_assert!(!fits),
                    _ => prop_assert!(has_unlimited),
                }
            }
        }
        for question in [Question::MaxFlow, Question::MinCost] {
            let all = verdicts(&network, question);
            prop_assert!(has_unlimited || all.iter().all_equal(), "{all:?}");
            prop_assert!(!fits || !all.contains(&Verdict::Infeasible));
        }
        prop_assert!(has_unlimited || network.min_cost_flow() != Err(Error::Overflow));
    }
}
