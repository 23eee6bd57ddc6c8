//! Models on which one method alone would stall: they take few steps, and agree with plain enumeration.

use constraints::{Limits, Model, Outcome, Var};
use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{conflict, solved};

fn steps(millions: u64) -> Limits {
    Limits::none().with_steps(millions * 1_000_000)
}

/// Posts a knapsack of random items. Returns their worths, and the most that fits by dynamic programming.
fn knapsack(model: &mut Model, items: usize, rng: &mut ChaCha8Rng) -> (Vec<(i64, Var)>, i64) {
    let mut draw = || (rng.random_range(5..60), rng.random_range(5..60), model.var(0..=1));
    let items: Vec<(i64, i64, Var)> = (0..items).map(|_| draw()).collect();
    let room = items.iter().map(|item| item.0).sum::<i64>() / 2;
    model.sum(items.iter().map(|&(weight, _, taken)| weight * taken), ..=room);
    let mut most = vec![0; room as usize + 1];
    for &(weight, worth, _) in &items {
        for used in (weight as usize..most.len()).rev() {
            most[used] = most[used].max(most[used - weight as usize] + worth);
        }
    }
    (items.iter().map(|item| (item.1, item.2)).collect(), most[room as usize])
}

#[test]
fn search_takes_over_from_a_flow_that_stalls() {
    for seed in 0..4 {
        let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(seed));
        let coins = [(); 8].map(|()| [(); 8].map(|()| [1, 2, 5][rng.random_range(0..3)]));
        let cells = model.grid(8, 8, [1, 2, 5]);
        model.row_sums(&cells, coins.map(|row| row.iter().sum::<i64>())).unwrap();
        model
            .col_sums(&cells, (0..8).map(|at| coins.iter().map(|row| row[at]).sum::<i64>()))
            .unwrap();
        solved(model.solve(&steps(20)));
    }
}

#[test]
fn pigeons_that_differ_in_pairs_are_counted() {
    for (holes, fit) in [(19, false), (20, true)] {
        let mut model = Model::new();
        let pigeons = (0..20).map(|_| model.var(1..=holes)).collect_vec();
        for [&a, &b] in pigeons.iter().array_combinations() {
            model.all_different([a, b]);
        }
        if fit {
            solved(model.solve(&steps(2)));
        } else {
            conflict(model.solve(&steps(2)));
        }
    }
}

#[test]
fn equation_with_large_weights_takes_few_steps() {
    let (mut model, [a, b]) = (Model::new(), [1_000_003, 999_983]);
    let [x, y] = [(); 2].map(|()| model.var(0..=1_000_000_000));
    // No greater number is out of reach of two coprime weights.
    let greatest = a * b - a - b;
    let mut next = model.clone();
    model.sum([a * x, b * y], greatest);
    conflict(model.solve(&steps(1)));
    next.sum([a * x, b * y], greatest + 1);
    let found = solved(next.solve(&steps(1)));
    assert_eq!(a * found[x] + b * found[y], greatest + 1);
}

#[test]
fn equations_keep_all_their_solutions() {
    let mut with_solutions = 0;
    for seed in 0..150 {
        let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(seed));
        let most = [200, 100_000, 1 << 50][seed as usize % 3];
        let weights =
            [(); 3].map(|()| rng.random_range(65..most) * [-1, 1][rng.random_range(0..2)]);
        let ranges = [70, 70, 12].map(|width| {
            let low: i64 = rng.random_range(-80..20);
            low..=low + width
        });
        let total = |values: [i64; 3]| (0..3).map(|at| weights[at] * values[at]).sum::<i64>();
        let target = total(ranges.clone().map(|it| rng.random_range(it))) + rng.random_range(0..2);
        let vars = ranges.clone().map(|range| model.var(range));
        model.sum((0..3).map(|at| weights[at] * vars[at]), target);

        let [xs, ys, zs] = ranges;
        let all = iproduct!(xs, ys, zs).map(|(x, y, z)| [x, y, z]);
        let expected = all.filter(|&it| total(it) == target).collect_vec();
        let listed = model.solutions(vars, &steps(50)).unwrap().map(Result::unwrap);
        let found = listed.map(|solution| vars.map(|it| solution[it])).sorted().collect_vec();
        assert_eq!(found, expected, "seed {seed}");
        with_solutions += usize::from(!found.is_empty());
    }
    assert!((50..150).contains(&with_solutions));
}

#[test]
fn knapsacks_match_dynamic_programming() {
    for seed in 0..12 {
        let mut model = Model::new();
        let (worths, most) = knapsack(&mut model, 45, &mut ChaCha8Rng::seed_from_u64(seed));
        let best =
            solved(model.maximize(worths.iter().map(|&(worth, it)| worth * it), &steps(100)));
        assert_eq!(best.objective(), most, "seed {seed}");
    }
}

#[test]
fn parts_are_optimised_apart_and_bounded_together() {
    let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(1));
    let (worths, mosts): (Vec<_>, Vec<_>) = (0..12).map(|_| knapsack(&mut model, 12, rng)).unzip();
    let free = model.var(-3..=4);
    let terms = || worths.iter().flatten().map(|&(worth, it)| worth * it).chain([2 * free]);
    let most = mosts.iter().sum::<i64>() + 8;
    assert_eq!(solved(model.maximize(terms(), &steps(20))).objective(), most);

    let mut stops = 0;
    for limit in (8..24).map(|power| Limits::none().with_steps(1 << power)) {
        let Outcome::Stopped(stopped) = model.maximize(terms(), &limit).unwrap() else { break };
        assert!(stopped.bound() >= Some(most));
        stops += stopped.best().iter().inspect(|best| assert!(best.objective() <= most)).count();
    }
    assert!(stops > 0);
}
