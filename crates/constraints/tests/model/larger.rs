//! Models beyond brute force, where the search learns, restarts and forgets.

use constraints::{Limits, Model, Outcome};
use itertools::Itertools;
use proptest::prelude::*;

use crate::generate::Generator;
use crate::spec::Spec;
use crate::{config, conflict, solved};

fn count(
    model: &Model,
    cells: impl IntoIterator<Item: std::borrow::Borrow<constraints::Var>>,
) -> usize {
    model.solutions(cells, &Limits::none()).unwrap().map(Result::unwrap).count()
}

/// Counts solutions, up to `most`, by giving the variables values in order and checking each rule
/// as soon as it can be.
fn backtrack(spec: &Spec, last_vars: &[usize], values: &mut Vec<i64>, most: usize) -> usize {
    let Some(domain) = spec.domains.get(values.len()) else { return 1 };
    let mut found = 0;
    for &value in domain {
        values.push(value);
        let mut due =
            spec.rules.iter().zip(last_vars).filter(|(_, last)| **last + 1 == values.len());
        if found < most && due.all(|(rule, _)| rule.holds(values)) {
            found += backtrack(spec, last_vars, values, most - found);
        }
        values.pop();
    }
    found
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn solutions_match_plain_backtracking(seed: u64) {
        let spec = Generator::new(seed, 14, 4).model(14, 0.02);
        let built = spec.build();
        let last_vars = spec.rules.iter().map(|rule| rule.last_var()).collect_vec();
        let listed = built.model.solutions(&built.vars, &Limits::none())?.take(200);
        let listed = listed.map(|solution| built.values(&solution.unwrap())).collect_vec();
        prop_assert!(listed.iter().all_unique());
        prop_assert!(listed.iter().all(|values| spec.rules.iter().all(|rule| rule.holds(values))));
        prop_assert_eq!(listed.len(), backtrack(&spec, &last_vars, &mut Vec::new(), 200));
    }
}

#[test]
fn queens() {
    let mut model = Model::new();
    let board = model.grid(10, 10, 0..=1);
    model.row_sums(&board, [1; 10]).unwrap();
    model.col_sums(&board, [1; 10]).unwrap();
    for slant in [|(row, col)| row + col, |(row, col)| 10 + row - col] {
        for diagonal in board.indexed().into_group_map_by(|cell| slant(cell.0)).into_iter().sorted()
        {
            model.sum(diagonal.1.into_iter().map(|cell| cell.1), ..=1);
        }
    }
    assert_eq!(count(&model, &board), 724);
}

#[test]
fn magic_squares() {
    // With 1 in a corner, of the 7,040 squares of order 4; scaled up, the cells are ranges.
    for scale in [1, 100] {
        let mut model = Model::new();
        let square = model.grid(4, 4, (1..=16).map(|value| value * scale).collect_vec());
        model.all_different(&square);
        model.row_sums(&square, [34 * scale; 4]).unwrap();
        model.col_sums(&square, [34 * scale; 4]).unwrap();
        model.sum(square.diagonal(), 34 * scale);
        model.sum(square.anti_diagonal(), 34 * scale);
        model.sum([square[(0, 0)]], scale);
        assert_eq!(count(&model, &square), 416);
    }
}

#[test]
fn more_pigeons_than_holes() {
    let mut model = Model::new();
    let perches = model.grid(9, 8, 0..=1);
    model.row_sums(&perches, [1; 9]).unwrap();
    for hole in 0..8 {
        model.occurrences(perches.col(hole), 1, ..=1);
    }
    conflict(model.solve(&Limits::none()));
    assert!(matches!(model.solve(&Limits::none().with_steps(20_000)), Ok(Outcome::Stopped(_))));
}

#[test]
fn long_list_from_wide_ranges() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=1_000_000_000_000), model.var(0..=1_000_000_000_000));
    model.sum([2 * x, 3 * y], 30_000);
    assert_eq!(count(&model, [x]), 5001);
}

#[test]
fn knapsack_matches_dynamic_programming() {
    let items = (1..=24).map(|item: i64| (item * 37 % 101 + 5, item * 53 % 89 + 3)).collect_vec();
    let mut best = [0; 501];
    for &(weight, worth) in &items {
        for room in (weight as usize..=500).rev() {
            best[room] = best[room].max(best[room - weight as usize] + worth);
        }
    }
    let mut model = Model::new();
    let taken = items.iter().map(|&item| (item, model.var(0..=1))).collect_vec();
    model.sum(taken.iter().map(|&((weight, _), var)| weight * var), ..=500);
    let worth = taken.iter().map(|&((_, worth), var)| worth * var);
    assert_eq!(solved(model.maximize(worth, &Limits::none())).objective(), best[500]);
}
