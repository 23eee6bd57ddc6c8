//! Models on which one method alone would stall: they take few steps, and agree with plain enumeration.

use std::sync::mpsc;

use constraints::{Grid, Limits, Model, Outcome, Var};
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

#[test]
fn cycles_of_differences_match_longest_paths() {
    let mut impossible = 0;
    for seed in 0..200 {
        let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(seed));
        let times = [(); 6].map(|()| model.var(0..=1_000_000_000_000_000));
        let on = model.var(0..=1);
        let mut draw =
            || (rand::seq::index::sample_array(rng, 6).unwrap(), rng.random_range(-5..5));
        let arcs: [([usize; 2], i64); 9] = [(); 9].map(|()| draw());
        for ([from, to], length) in arcs {
            model.sum([1 * times[to], -times[from]], length..).only_if(on, 1);
        }
        let mut earliest = [0; 6];
        for &([from, to], length) in arcs.iter().cycle().take(6 * arcs.len()) {
            earliest[to] = earliest[to].max(earliest[from] + length);
        }
        let fits = arcs.iter().all(|&([from, to], it)| earliest[to] >= earliest[from] + it);
        let mut session = model.session([]).unwrap();
        session.assume(on, 1).unwrap();
        match session.solve(&Limits::none().with_steps(100_000)).unwrap() {
            Outcome::Solved(_) => assert!(fits, "seed {seed}"),
            Outcome::Infeasible(_) => assert!(!fits, "seed {seed}"),
            Outcome::Stopped(_) => panic!("seed {seed}"),
        }
        session.retract(on);
        solved(session.solve(&steps(1)));
        impossible += usize::from(!fits);
    }
    assert!((40..160).contains(&impossible), "{impossible}");
}

/// Lines that are nearly parallel make the bounds creep towards where they cross.
#[test]
fn weighted_cycles_lose_no_solution() {
    let mut impossible = 0;
    for seed in 0..150 {
        let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(seed));
        let ([x, y], z) = ([(); 2].map(|()| model.var(0..=250)), model.var(0..=2));
        let [a, b] = [(); 2].map(|()| rng.random_range(60..64));
        let rows = [1, -1].map(|sign| {
            let weights =
                [a + rng.random_range(0..2) * (seed as i64 % 2), -b, rng.random_range(-20..20)];
            (weights.map(|it| sign * it), rng.random_range(-60..30))
        });
        rows.iter().for_each(|&([p, q, r], most)| _ = model.sum([p * x, q * y, r * z], ..=most));
        let holds = |&(x, y, z): &(i64, i64, i64)| {
            rows.iter().all(|&([p, q, r], most)| p * x + q * y + r * z <= most)
        };
        let least = iproduct!(0..=250, 0..=250, 0..=2).find(holds).map(|it| it.0);
        let found = model.minimize([x], &Limits::none()).unwrap().into_result().ok();
        assert_eq!(found.map(|it| it.objective()), least, "seed {seed}");
        impossible += usize::from(least.is_none());
    }
    assert!((20..130).contains(&impossible), "{impossible}");
}

#[test]
fn picture_with_a_diagonal_follows_its_flow() {
    let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(1));
    let picture = Grid::from_fn(200, 200, |_, _| rng.random_range(0..=1));
    let cells = model.grid(200, 200, 0..=1);
    model.sum(cells.diagonal(), picture.diagonal().sum::<i64>());
    model.row_sums(&cells, (0..200).map(|at| picture.row(at).sum::<i64>())).unwrap();
    model.col_sums(&cells, (0..200).map(|at| picture.col(at).sum::<i64>())).unwrap();
    solved(model.solve(&steps(4)));
}

#[test]
fn long_permutation_takes_steps_near_its_size() {
    let mut model = Model::new();
    let cells = model.grid(1, 2000, 1..=2000);
    model.all_different(&cells);
    let found = solved(model.solve(&steps(1)));
    assert!(cells.iter().map(|cell| found[cell]).all_unique());
}

#[test]
fn production_plans_match_dynamic_programming() {
    for seed in 0..6 {
        let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(seed));
        let demands = [(); 30].map(|()| rng.random_range(10..100));
        let (mut stock, mut costs) = (model.var(0), Vec::new());
        for demand in demands {
            let (made, runs, left) = (model.var(0..=3000), model.var(0..=1), model.var(0..=3000));
            model.sum([1 * stock, 1 * made, -left], demand);
            model.sum([made], 0).only_if(runs, 0);
            costs.extend([150 * runs, 1 * left]);
            stock = left;
        }
        // Each run makes just enough to last until the next.
        let mut least = vec![0];
        for end in 1..=demands.len() {
            let held =
                |run: usize| (0..).zip(&demands[run..end]).map(|(wait, it)| wait * it).sum::<i64>();
            least.push((0..end).map(|run| least[run] + 150 + held(run)).min().unwrap());
        }
        assert_eq!(
            solved(model.minimize(costs, &steps(100))).objective(),
            least[30],
            "seed {seed}"
        );
    }
}

#[test]
fn each_better_solution_is_reported_from_the_start_on() {
    for parts in [1, 3] {
        let (mut model, rng) = (Model::new(), &mut ChaCha8Rng::seed_from_u64(2));
        let (worths, mosts): (Vec<_>, Vec<_>) =
            (0..parts).map(|_| knapsack(&mut model, 30, rng)).unzip();
        let (worths, (sender, reports)) = (worths.concat(), mpsc::channel());
        let limits = Limits::none().with_improvements(move |it| sender.send(it.clone()).unwrap());
        let mut session = model.session([]).unwrap();
        // The second start takes every item, and so is no solution.
        for taken in [1, worths.len()] {
            session
                .start_from((0..).zip(&worths).map(|(at, it)| (it.1, i64::from(at < taken))))
                .unwrap();
            let best =
                solved(session.maximize(worths.iter().map(|&(worth, it)| worth * it), &limits));
            let reports = reports.try_iter().collect_vec();
            assert_eq!((best.objective(), reports.last()), (mosts.iter().sum(), Some(&best)));
            assert!(reports.is_sorted_by(|a, b| a.objective() < b.objective()));
            assert!(taken > 1 || reports[0].objective() == worths[0].0);
            for report in reports {
                assert_eq!(
                    worths.iter().map(|it| it.0 * report[it.1]).sum::<i64>(),
                    report.objective()
                );
            }
        }
    }
}
