//! Least cost on paths, trees and other networks that are mostly series-parallel.

use flowcore::{Bounds, Network, Solver};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::limits::steps;
use crate::random::samples;
use crate::{Question, Verdict, agreed, ask, ask_within, priced};

/// Each node but the first has a demand, which the first meets unless `is_mixed`.
fn shape(name: &str, size: usize, is_mixed: bool) -> Network {
    let numbers = samples(vec((1..20i64, 0..100i64, 1..9000i64), size), 1).remove(0);
    let supply = |node: usize| if is_mixed { numbers[node].0 - 10 } else { -numbers[node].0 };
    let mut supplies = (0..size).map(supply).collect_vec();
    supplies[0] -= supplies.iter().sum::<i64>();
    let edges = (1..size).flat_map(|node| {
        let ((_, cost, price), any) = (numbers[node], Bounds::from(..));
        let both_ways = |other| vec![(other, node, any, cost), (node, other, any, price % 7)];
        match name {
            "path" => vec![(node - 1, node, any, cost)],
            "two-way path" => both_ways(node - 1),
            "caterpillar" => both_ways((node - 1) / 2 * 2),
            "tree" => both_ways(node.saturating_sub(1 + price as usize % 5)),
            "strip" => [both_ways(node - 1), both_ways(node.saturating_sub(2))].concat(),
            "lots" => vec![(node - 1, node, any, cost / 50), (0, node, any, price)],
            "small lots" => {
                vec![(node - 1, node, any, cost / 99), (0, node, (..=25).into(), price)]
            }
            "path from a mesh" if node < 30 => (0..node).flat_map(both_ways).collect(),
            "path from a mesh" => both_ways(node - 1),
            _ => unreachable!("{name}"),
        }
    });
    priced(&supplies, &edges.collect_vec())
}

#[test]
fn work_grows_with_the_size() {
    let one_way = ["path", "lots", "small lots"].map(|name| (name, false));
    let two_way = ["two-way path", "caterpillar", "tree", "strip", "path from a mesh"];
    for (name, is_mixed) in two_way.into_iter().cartesian_product([false, true]).chain(one_way) {
        let network = shape(name, 20_000, is_mixed);
        let edges = network.edge_count() as u64;
        let steps = steps(&mut Solver::new(network), Question::MinCost);
        assert!(steps < 40 * edges, "{name}: {steps} steps for {edges} edges");
    }
}

#[test]
fn contraction_goes_on_after_a_stop_and_is_repaired_after_a_change() {
    let network = shape("path from a mesh", 30_000, true);
    let expected = ask(&mut Solver::new(network.clone()), Question::MinCost);
    let mut solver = Solver::new(network.clone());
    let turns = (0..100).map(|_| ask_within(&mut solver, Question::MinCost, |it| it < 1 << 16));
    let (turn, verdict) = turns.enumerate().find(|it| it.1.is_some()).unwrap();
    assert!(turn > 1);
    assert_eq!(verdict, Some(expected));
    solver.set_cost(network.edge(2000), 777);
    let fresh = ask(&mut Solver::new(solver.network().clone()), Question::MinCost);
    assert_eq!(ask(&mut solver, Question::MinCost), fresh);
}

/// Each new node is joined to one or both ends of an earlier edge, and a few edges go anywhere.
/// The supplies are those of a flow, which in some networks breaks a bound.
fn nearly_series_parallel() -> impl Strategy<Value = Network> {
    let size = 1100;
    let edge = (any::<bool>(), -3..3i64, 0..5i64, 0..5i64, -6..9i64, 0..400);
    let nodes = vec((any::<usize>(), vec(edge, 1..4)), size - 1);
    (nodes, 1..2000usize, 0..60usize, 0..6).prop_map(move |(nodes, reach, strays, flaw)| {
        let (mut supplies, mut edges) = (vec![0; size], vec![(0, 0, Bounds::from(1..=2), -1)]);
        for (node, (choice, own)) in (1..).zip(nodes) {
            let (a, b, ..) = edges[edges.len() - 1 - choice % edges.len().min(reach)];
            let third = if choice % size < strays { choice / size % node } else { a };
            for (other, (is_out, lower, below, above, cost, rare)) in
                [a, b, third].into_iter().zip(own)
            {
                let (from, to) = if is_out { (node, other) } else { (other, node) };
                let amount = lower + below + if flaw == 0 && rare == 0 { 9 } else { 0 };
                let is_unlimited = above == 4 && cost >= 0 || flaw == 1 && rare < 200;
                let upper = lower + below + above;
                let bounds = if is_unlimited { (lower..).into() } else { (lower..=upper).into() };
                edges.push((from, to, bounds, cost));
                supplies[from] += amount;
                supplies[to] -= amount;
            }
        }
        priced(&supplies, &edges)
    })
}

#[test]
fn contraction_agrees_with_the_other_methods() {
    let mut verdicts = Vec::new();
    for network in samples(nearly_series_parallel(), 120) {
        let verdict = agreed(&network, Question::MinCost);
        assert_eq!(ask(&mut Solver::new(network.clone()), Question::MinCost), verdict);
        if matches!(verdict, Verdict::Value(_)) {
            let edges = network.edge_count() as u64;
            let steps = steps(&mut Solver::new(network), Question::MinCost);
            assert!(steps < 60 * edges, "{steps} steps for {edges} edges");
        }
        verdicts.push(std::mem::discriminant(&verdict));
    }
    assert_eq!(verdicts.into_iter().unique().count(), 3);
}
