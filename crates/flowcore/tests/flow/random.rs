//! Seeded random networks.

use flowcore::{Bounds, Network};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::priced;

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(config(0));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

pub fn small_bounds() -> impl Strategy<Value = Bounds> + Clone {
    let any = (-2..3i64, 0..4i64).prop_map(|(lower, width)| (lower..=lower + width).into());
    prop_oneof![2 => any, 1 => Just((0..=1).into()), 1 => (0..4i64).prop_map(|it| (..=it).into())]
}

/// Numbers at the limits of both widths that the solvers work in.
pub fn extreme() -> impl Strategy<Value = i64> + Clone {
    let (low, high) = (i64::from(i32::MIN), i64::from(i32::MAX));
    let narrow = [low, low + 1, high, high + 1, -3, 0, 0, 0, 0, 2, 7];
    prop::sample::select([&narrow[..], &[i64::MIN, 1 << 57, 1 << 62, i64::MAX]].concat())
}

pub fn extreme_bounds() -> impl Strategy<Value = Bounds> + Clone {
    prop_oneof![
        3 => (extreme(), extreme()).prop_map(|(a, b)| (a.min(b)..=a.max(b)).into()),
        1 => extreme().prop_map(|lower| (lower..).into()),
    ]
}

/// Mostly plain capacities, so that a large network is often feasible.
pub fn roomy_bounds() -> impl Strategy<Value = Bounds> + Clone {
    prop_oneof![
        30 => (0..60i64).prop_map(|upper| (..=upper).into()),
        10 => Just((0..=1).into()),
        3 => (-9..3i64, 3..40i64).prop_map(|(lower, upper)| (lower..=upper).into()),
        1 => Just((..).into()),
    ]
}

/// Some have supplies, each of which is a demand elsewhere.
pub fn networks(
    nodes: usize,
    edges: std::ops::Range<usize>,
    bounds: impl Strategy<Value = Bounds>,
    numbers: impl Strategy<Value = i64> + Clone,
) -> impl Strategy<Value = Network> {
    let edges = vec((0..nodes, 0..nodes, bounds, numbers.clone()), edges);
    (edges, vec((0..nodes, 0..nodes, numbers), 0..3)).prop_map(move |(edges, orders)| {
        let mut supplies = vec![0; nodes];
        for (from, to, amount) in orders {
            if from != to && supplies[from] == 0 && supplies[to] == 0 && amount != i64::MIN {
                (supplies[from], supplies[to]) = (amount, -amount);
            }
        }
        priced(&supplies, &edges)
    })
}

pub fn tiny_networks() -> impl Strategy<Value = Network> {
    networks(4, 1..7, small_bounds(), -2..3i64)
}

/// A square of nodes with an edge each way between neighbours, and wide edges that join the
/// first node to the left side and the right side to the last.
pub fn lattices(side: usize) -> impl Strategy<Value = Network> {
    vec((1..100i64, 0..1000i64), 4 * side * side).prop_map(move |numbers| {
        let pairs = (0..side * side).flat_map(|node| {
            let right = (node % side + 1 < side).then_some((node, node + 1));
            right.into_iter().chain((node / side + 1 < side).then_some((node, node + side)))
        });
        let both_ways = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).zip(numbers);
        let edges = both_ways.map(|((a, b), (upper, cost))| (a, b, ..=upper, cost - 200));
        let sides = (1..side).flat_map(|row| [(0, row * side), (row * side - 1, side * side - 1)]);
        let edges = edges.chain(sides.map(|(a, b)| (a, b, ..=1000, 0)));
        priced(&vec![0; side * side], &edges.collect::<Vec<_>>())
    })
}
