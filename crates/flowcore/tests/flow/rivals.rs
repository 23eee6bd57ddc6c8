//! Larger random networks, on which the algorithms are held to each other and to their proofs.

use flowcore::{Algorithm, Bounds, Feasibility, Flow, Network, Run, Solver};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::random::{
    config, extreme_bounds, lattices, networks, roomy_bounds, samples, small_bounds,
};
use crate::{PRICING, Question, ROUTING, Verdict, agreed, ask, ask_within, network};

const QUESTIONS: [Question; 5] = [
    Question::Circulation,
    Question::MaxFlow,
    Question::Least(0),
    Question::Greatest(1),
    Question::MinCost,
];

fn middling() -> impl Strategy<Value = Network> {
    prop_oneof![
        networks(8, 10..40, roomy_bounds(), -9..20i64),
        networks(70, 300..600, roomy_bounds(), -9..20i64),
        lattices(12),
    ]
}

/// The source's side of the minimum cut, by each algorithm and by the call on the network.
fn min_cuts(network: &Network) -> Vec<Option<Vec<usize>>> {
    let (source, sink) = (network.node(0), network.node(network.node_count() - 1));
    let by_solver = ROUTING.map(|algorithm| {
        let mut solver = Solver::with_algorithm(network.clone(), algorithm);
        solver.max_feasible_flow(source, sink, |_| true).map(|outcome| outcome.finished().unwrap())
    });
    let answers = by_solver.into_iter().chain([network.max_feasible_flow(source, sink)]);
    let flows = answers.map(|answer| answer.ok()?.feasible());
    flows.map(|flow| Some(flow?.min_cut().nodes().map(|node| node.index()).collect())).collect()
}

fn assert_decomposes(flow: &Flow, network: &Network) {
    let parts = flow.decompose(network);
    assert!(parts.paths().len() + parts.cycles().len() <= network.edge_count());
    let mut amounts = vec![0; network.edge_count()];
    for strand in parts.paths().iter().chain(parts.cycles()) {
        assert!(strand.amount() > 0 && strand.nodes()[1..].iter().all_unique());
        for (&edge, (&a, &b)) in strand.edges().iter().zip_eq(strand.nodes().iter().tuple_windows())
        {
            assert_eq!(network.ends(edge), if flow[edge] > 0 { (a, b) } else { (b, a) });
            amounts[edge.index()] += strand.amount() as i64 * flow[edge].signum();
        }
    }
    assert_eq!(amounts, flow.amounts());
    assert!(parts.cycles().iter().all(|cycle| cycle.nodes().first() == cycle.nodes().last()));
    let starts = parts.paths().iter().map(|path| path.nodes()[0]).collect_vec();
    assert!(parts.paths().iter().all(|path| !starts.contains(path.nodes().last().unwrap())));
}

#[test]
fn middling_networks_reach_every_verdict() {
    let verdicts = samples(middling(), 150).into_iter().map(|it| agreed(&it, Question::MinCost));
    assert_eq!(verdicts.map(|verdict| std::mem::discriminant(&verdict)).unique().count(), 3);
}

/// Only at this size does push-relabel survey again, and the automatic choice scale costs.
#[test]
fn algorithms_agree_on_large_lattices() {
    for network in samples(lattices(60), 3) {
        assert!(matches!(agreed(&network, Question::MaxFlow), Verdict::Value(1..)));
        let automatic = ask(&mut Solver::new(network.clone()), Question::MinCost);
        assert_eq!(automatic, agreed(&network, Question::MinCost));
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn algorithms_agree(network in middling()) {
        for question in QUESTIONS {
            prop_assert_ne!(agreed(&network, question), Verdict::Overflow);
        }
        prop_assert!(min_cuts(&network).iter().all_equal());
    }

    #[test]
    fn chains_change_neither_value_nor_cut(
        chains in vec((0..5usize, 0..5usize, vec(prop::option::weighted(0.9, 0..5i64), 9..30)), 6..9),
    ) {
        let (mut edges, mut nodes) = (Vec::new(), 5);
        let last = 5 + chains.iter().map(|chain| chain.2.len() - 1).sum::<usize>();
        for (from, to, uppers) in chains {
            let inner = nodes..nodes + uppers.len() - 1;
            nodes = inner.end;
            let stops = [from].into_iter().chain(inner).chain([if to == 4 { last } else { to }]);
            for ((a, b), upper) in stops.tuple_windows().zip(uppers) {
                edges.push((a, b, upper.map_or(Bounds::from(..), |upper| (..=upper + 1).into())));
            }
        }
        let (network, _) = network(last + 1, &edges);
        prop_assert_ne!(agreed(&network, Question::MaxFlow), Verdict::Infeasible);
        prop_assert!(min_cuts(&network).iter().all_equal());
    }

    #[test]
    fn paths_and_cycles_add_up_to_the_flow(network in middling()) {
        if let Some(best) = network.min_cost_flow()?.optimal() {
            assert_decomposes(best.flow(), &network);
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn stopping_at_any_point_changes_no_answer(
        network in prop_oneof![middling(), networks(3, 2..5, small_bounds(), -3..4i64)],
        algorithm in select([&ROUTING[..], &PRICING].concat()),
        question in select(&QUESTIONS[..]),
    ) {
        let new = || Solver::with_algorithm(network.clone(), algorithm);
        let expected = ask(&mut new(), question);
        for polls in 0..12 {
            let (mut solver, mut allowance) = (new(), 0..polls);
            ask_within(&mut solver, question, |_| allowance.next().is_some());
            prop_assert_eq!(ask(&mut solver, question), expected);
        }
    }

    #[test]
    fn repairs_match_fresh_solves(
        network in middling(),
        algorithm in select([&ROUTING[..], &PRICING].concat()),
        changes in vec(
            (
                any::<[Index; 3]>(),
                prop_oneof![9 => roomy_bounds(), 2 => small_bounds(), 1 => extreme_bounds()],
                -9..20i64,
                select(&QUESTIONS[..]),
                (select(&QUESTIONS[..]), 0..4usize),
            ),
            1..8,
        ),
    ) {
        let mut solver = Solver::with_algorithm(network.clone(), algorithm);
        let mut has_extremes = false;
        for ([edge, from, to], bounds, number, question, (other, polls)) in changes {
            let edge = network.edge(edge.index(network.edge_count()));
            solver.set_bounds(edge, bounds);
            solver.set_cost(edge, number);
            for (node, change) in [(from, number / 8), (to, -number / 8)] {
                let node = network.node(node.index(network.node_count()));
                solver.set_supply(node, solver.network().supply(node) + change);
            }
            // Work that is cut short must leave a state from which the next question is sound.
            let mut allowance = 0..polls;
            ask_within(&mut solver, other, |_| allowance.next().is_some());
            let fresh = &mut Solver::with_algorithm(solver.network().clone(), Algorithm::Dinic);
            let both = [ask(&mut solver, question), ask(fresh, question)];
            let is_huge = |amount: i64| amount.unsigned_abs() >> 40 > 0;
            has_extremes |= is_huge(bounds.lower()) || bounds.upper().is_some_and(is_huge);
            let is_excused = has_extremes && both.contains(&Verdict::Overflow);
            prop_assert!(both[0] == both[1] || is_excused, "{both:?}");
            if polls == 0 && let Ok(repaired) = solver.repair(|_| true) {
                let amounts = network.edges().map(|edge| solver.amount(edge).unwrap()).collect_vec();
                match solver.circulation(|_| true)?.finished().unwrap() {
                    Feasibility::Feasible(flow) => {
                        prop_assert_eq!(repaired, Run::Finished(Feasibility::Feasible(())));
                        prop_assert_eq!(amounts, flow.amounts());
                    }
                    Feasibility::Infeasible(overload) => {
                        prop_assert_eq!(repaired, Run::Finished(Feasibility::Infeasible(overload)));
                    }
                }
            }
        }
    }
}
