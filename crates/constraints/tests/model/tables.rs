//! Tables with totals: fixed margins, costs, subtotals and large values.

use constraints::{Grid, Limit, Limits, Model, Outcome, Var};
use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::spec::{Rule, Spec, Terms, total};
use crate::{counting, solved};

fn with_margins(rows: &[i64], cols: &[i64], most: i64) -> (Model, Grid<Var>) {
    let mut model = Model::new();
    let cells = model.grid(rows.len(), cols.len(), 0..=most);
    model.row_sums(&cells, rows.iter().copied()).unwrap();
    model.col_sums(&cells, cols.iter().copied()).unwrap();
    (model, cells)
}

fn count(rows: &[i64], cols: &[i64], most: i64) -> String {
    let limits = Limits::none().with_steps(500_000_000);
    solved(with_margins(rows, cols, most).0.count(&limits)).to_string()
}

/// Half are pure margins. The others differ in one way that must not be overlooked.
fn nearly_margins(rng: &mut ChaCha8Rng) -> Spec {
    let pools: [&[i64]; 5] = [&[0, 1], &[4, 7], &[0, 1, 2, 3], &[-2, 0, 2], &[0, 1, 3]];
    let pool = *pools.choose(rng).unwrap();
    let (rows, cols) =
        (rng.random_range(2..=if pool.len() == 2 { 4 } else { 2 }), rng.random_range(2..=3));
    let hidden = (0..rows * cols).map(|_| pool[rng.random_range(0..2)]).collect_vec();
    let block =
        |rs, cs| iproduct!(rs, cs).map(|(row, col)| (row * cols + col, 1)).collect::<Terms>();
    let mut sums = (0..rows).map(|row| block(row..row + 1, 0..cols)).collect_vec();
    sums.extend((0..cols).map(|col| block(0..rows, col..col + 1)));
    sums.extend(rng.random_bool(0.3).then(|| block(0..rows, 0..cols)));
    sums.shuffle(rng);
    let mut sums =
        sums.into_iter().map(|terms| (vec![total(&terms, &hidden)], terms)).collect_vec();
    let mut domains = vec![pool.to_vec(); rows * cols];
    match rng.random_range(0..16) {
        0 => sums[0].0[0] += 1,
        1 => sums[0].0.push(pool[1]),
        2 => drop(sums.pop()),
        3 => sums[0].1[0].1 = 2,
        4 => sums[0].1[0] = sums[0].1[1],
        5 => domains[0].truncate(1),
        6 => domains[0].push(2 * pool[pool.len() - 1]),
        7 => (sums[0].0[0], sums[1].0[0]) = (sums[1].0[0], sums[0].0[0]),
        _ => {}
    }
    Spec {
        domains,
        rules: sums.into_iter().map(|(target, terms)| Rule::Sum(terms, target)).collect(),
    }
}

#[test]
fn margins_match_trying_every_filling() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    (0..1500).for_each(|_| counting::check(&nearly_margins(rng), &vec![(0, 1)]));
}

/// With a sum that binds nothing, the general engine counts the same tables.
#[test]
fn margins_match_the_general_engine() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for (most, side) in [(1, 7), (40, 4)].repeat(60) {
        let [rows, cols] = [0; 2].map(|_| rng.random_range(2..=side));
        let hidden = Grid::from_fn(rows, cols, |_, _| rng.random_range(0..=most.min(3)));
        let rows = (0..rows).map(|row| hidden.row(row).sum()).collect_vec();
        let cols = (0..cols).map(|col| hidden.col(col).sum()).collect_vec();
        let (mut model, cells) = with_margins(&rows, &cols, most);
        model.sum([cells[(0, 0)]], 0..);
        assert_eq!(count(&rows, &cols, most), solved(model.count(&Limits::none())).to_string());
    }
}

#[test]
fn counts_match_closed_forms() {
    let factorial_40 = "815915283247897734345611269596115894272000000000";
    assert_eq!(count(&[1; 40], &[1; 40], 1), factorial_40);
    // Each way to split 200 columns between two rows.
    let halves = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(count(&[100; 2], &[1; 200], 1), halves);
    // MacMahon's count of 3x3 squares with one sum for all lines.
    let sum = 300;
    let squares = (sum + 1) * (sum + 2) * (sum * sum + 3 * sum + 4) / 8;
    assert_eq!(count(&[sum; 3], &[sum; 3], sum), squares.to_string());
    assert_eq!(count(&[100_000, 900_000], &[400_000, 600_000], 1_000_000), "100001");
}

#[test]
fn counts_beyond_128_bits_agree_and_can_be_sampled() {
    let (mut model, cells) = with_margins(&[150, 150, 180], &[12; 40], 12);
    let drawn = solved(model.sampler(&Limits::none())).samples(0).next().unwrap().grid(&cells);
    assert_eq!([0, 1, 2].map(|row| drawn.row(row).sum::<i64>()), [150, 150, 180]);
    assert!((0..40).all(|col| drawn.col(col).sum::<i64>() == 12));
    // A column's first two cells are any pair that adds up to 12 or less.
    let mut ways = Grid::from_fn(151, 151, |row, col| f64::from(row + col == 0));
    for _ in 0..40 {
        ways = Grid::from_fn(151, 151, |row, col| {
            let pairs = iproduct!(0..=row.min(12), 0..=col.min(12)).filter(|(a, b)| a + b <= 12);
            pairs.map(|(a, b)| ways[(row - a, col - b)]).sum()
        });
    }
    model.sum(&cells, 480);
    let exact: f64 = solved(model.count(&Limits::none())).to_string().parse().unwrap();
    assert!(exact > 1e70 && (exact / ways[(150, 150)] - 1.0).abs() < 1e-12, "{exact}");
}

#[test]
fn every_table_is_drawn_about_equally_often() {
    let cases: [(&[i64], &[i64], i64); 3] = [
        (&[3, 2, 2, 1], &[2, 3, 1, 2], 1),
        (&[4, 2, 3], &[3, 1, 5], 9),
        (&[2, 1, 1], &[1, 1, 2], 9),
    ];
    for (rows, cols, most) in cases {
        let (model, cells) = with_margins(rows, cols, most);
        let tables: usize = count(rows, cols, most).parse().unwrap();
        let sampler = solved(model.sampler(&Limits::none()));
        let times =
            sampler.samples(1).take(1000 * tables).map(|it| it.grid(&cells).to_string()).counts();
        assert_eq!(times.len(), tables);
        assert!(times.values().all(|times| (870..1130).contains(times)), "{times:?}");
    }
}

#[test]
fn margins_that_are_too_large_stop_at_a_limit() {
    let limit = |sums: &[i64], most, limits: Limits| match with_margins(sums, sums, most)
        .0
        .count(&limits)
    {
        Ok(Outcome::Stopped(stopped)) => stopped.limit(),
        other => panic!("{other:?}"),
    };
    let huge = 1_000_000_000_000_000;
    assert_eq!(limit(&[huge; 4], huge, Limits::none()), Limit::Memory);
    assert_eq!(limit(&[huge; 4], huge, Limits::none().with_memory(usize::MAX)), Limit::Memory);
    assert_eq!(limit(&[30; 60], 1, Limits::none().with_memory(1 << 20)), Limit::Memory);
    assert_eq!(limit(&[500; 9], 500, Limits::none().with_steps(1_000_000)), Limit::Steps);
}

#[test]
fn costs_subtotals_and_large_values_are_one_flow() {
    let (mut model, big) = (Model::new(), 1_000_000_000_000);
    let cells = model.grid(2, 4, 0..=10 * big);
    model.row_sums(&cells, [6 * big, 4 * big + 1]).unwrap();
    model.col_sums(&cells, [3 * big, 3 * big, 2 * big, 2 * big + 1]).unwrap();
    model.sum(cells.block(0..1, 0..2), ..=5 * big);
    let costs = cells.iter().zip([1, 1, 5, 6, 4, 3, 1, 1]).map(|(cell, cost)| cost * cell);
    let few_steps = Limits::none().with_steps(10_000);
    // The first row is cheap on the left, but the subtotal sends one `big` of it to the right.
    assert_eq!(solved(model.minimize(costs, &few_steps)).objective(), (5 + 5 + 3 + 3) * big + 1);
    assert_eq!(solved(model.ranges(&cells, &few_steps))[&cells[(0, 0)]], 0..=3 * big);
}

#[test]
fn ranges_outside_a_flow_take_few_solves() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.var(0..=1_000_000_000_000));
    model.sum([3 * x, 2 * y], 600_000_000_000);
    let ranges = solved(model.ranges([x, y], &Limits::none().with_steps(10_000_000)));
    assert_eq!([&ranges[&x], &ranges[&y]], [&(0..=200_000_000_000), &(0..=300_000_000_000)]);
}
