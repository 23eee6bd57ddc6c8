//! No cut loses a solution, on random programs that are small enough to try every filling.

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Point, aggregation, clique, cover, mixing, parity, rounding};
use crate::lp::program::{Program, Row};

fn total(row: &Row, values: &[i64]) -> i64 {
    row.terms.iter().map(|&(column, weight)| weight * values[column]).sum()
}

/// Its rows are tight at a point of halves, as they would be at an optimum.
fn program(rng: &mut ChaCha8Rng) -> (Program, Vec<f64>) {
    let pools: [&[i64]; 4] =
        [&[1], &[-1, 1, 2], &[-7, 3, 4, 5, 9], &[-1_000_000_007, 1, 999_999_937, 3_000_000_019]];
    let (pool, is_binary) = (*pools.choose(rng).unwrap(), rng.random_bool(0.6));
    let column =
        |_| if is_binary { (0, 1) } else { *[(0, 1), (-2, 1), (3, 5)].choose(rng).unwrap() };
    let mut program = Program { columns: (0..6).map(column).collect(), ..Program::default() };
    let doubled =
        program.columns.iter().map(|it| rng.random_range(2 * it.0..=2 * it.1)).collect_vec();
    for _ in 0..rng.random_range(2..9) {
        let count = rng.random_range(2..5);
        let terms = (0..6)
            .sample(rng, count)
            .into_iter()
            .map(|it| (it, *pool.choose(rng).unwrap()))
            .collect_vec();
        let (low, high) = program.reach(&terms);
        let at = total(&Row { terms: terms.clone(), target: (0, 0) }, &doubled);
        let (below, above) = (at.div_euclid(2), (at + 1).div_euclid(2));
        let target =
            *[(low, above), (low, above), (below, high), (below, above)].choose(rng).unwrap();
        program.rows.push(Row { terms, target });
    }
    (program, doubled.iter().map(|&it| it as f64 / 2.0).collect())
}

#[test]
fn every_solution_keeps_every_cut() {
    let mut broken = [0; 6];
    for seed in 0..4000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (program, values) = program(rng);
        let keeps =
            |row: &Row, all: &[i64]| (row.target.0..=row.target.1).contains(&total(row, all));
        let fillings = program.columns.iter().map(|it| it.0..=it.1).multi_cartesian_product();
        let solutions =
            fillings.filter(|all| program.rows.iter().all(|row| keeps(row, all))).collect_vec();
        let point = &Point::new(&program, program.rows.len(), &values);
        let multipliers = (0..program.rows.len())
            .map(|row| (row, f64::from(rng.random_range(-6..=6)) / 6.0))
            .collect_vec();
        let gomory = rounding::gomory_cut(point, &multipliers).into_iter().collect();
        let sums = (1..=program.rows.len()).map(|count| (0..count).map(|row| (row, 1)));
        let sums = sums.map(|rows| rounding::Equation::of_rows(point, rows)).collect_vec();
        let all = [
            clique::cuts(point),
            cover::cuts(point),
            parity::cuts(point),
            aggregation::cuts(point),
            [1, -1].into_iter().filter_map(|sign| mixing::cut(point, &sums, sign)).collect(),
            gomory,
        ];
        for (cuts, count) in all.iter().zip(&mut broken) {
            assert!(
                cuts.iter().all(|cut| solutions.iter().all(|it| keeps(cut, it))),
                "seed {seed}: {cuts:?}"
            );
            *count += cuts.iter().filter(|cut| cut.total(&values) > cut.target.1 as f64).count();
        }
    }
    assert!(broken.iter().all(|&count| count > 10), "{broken:?}");
}
