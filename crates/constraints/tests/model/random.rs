//! A solution from a seed.

use constraints::{Engine, Grid, Limits, Model, Outcome, Var};
use itertools::Itertools;

use crate::mixed::cases;
use crate::solved;

#[test]
fn it_is_a_solution_and_the_same_for_a_seed() {
    for (seed, case) in cases().step_by(3) {
        let (expected, draw) =
            (case.solutions(|_| true), || case.model.random_solution(seed, &Limits::none()));
        match draw().unwrap() {
            Outcome::Solved(found) => assert!(expected.contains(&case.read(&found)), "seed {seed}"),
            _ => assert!(expected.is_empty(), "seed {seed}"),
        }
        assert_eq!(draw(), draw());
    }
}

/// Over many seeds all solutions differ, and each cell's mean is near the one that all share.
fn assert_spread(model: &Model, cells: &Grid<Var>, mean: f64) {
    let all = (0..100)
        .map(|seed| solved(model.random_solution(seed, &Limits::none())).grid(cells))
        .collect_vec();
    assert!(all.iter().map(Grid::to_string).all_unique());
    for at in cells.positions() {
        let own = all.iter().map(|grid| grid[at] as f64).sum::<f64>() / 100.0;
        assert!((0.5..1.7).contains(&(own / mean)), "{at:?} has {own} on average");
    }
}

#[test]
fn searches_are_well_spread() {
    let mut model = Model::new();
    let cells = model.grid(9, 9, 1..=9);
    cells.lines().for_each(|line| _ = model.all_different(line));
    assert_spread(&model, &cells, 5.0);
}

#[test]
fn flows_are_well_spread() {
    for (side, most, sum) in [(12, 1, 6), (4, 1000, 200)] {
        let mut model = Model::new();
        let cells = model.grid(side, side, 0..=most);
        cells.lines().for_each(|line| _ = model.sum(line, sum));
        assert_eq!(model.engine(), Ok(Engine::Flow));
        assert_spread(&model, &cells, sum as f64 / side as f64);
    }
}
