//! Counts from the literature, on boards where the search has to learn and a list would be too long.
//! A-numbers are those of the On-Line Encyclopedia of Integer Sequences.

use constraints::{Automaton, Condition, Graph, Grid, Limits, Model, Outcome, Shape, Values, Var};
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{conflict, solved};

/// Counted in too few steps for a list of any length.
#[track_caller]
fn counted(model: &Model, steps: u64) -> String {
    solved(model.count(&Limits::none().with_steps(steps))).to_string()
}

fn listed<'a>(model: &Model, cells: impl IntoIterator<Item = &'a Var>) -> usize {
    model.solutions(cells, &Limits::none()).unwrap().map(Result::unwrap).count()
}

/// A140517.
#[test]
fn loops_on_a_grid() {
    let loops = |rows, cols| {
        let mut model = Model::new();
        let fence = model.edges_around(rows, cols);
        model.single_loop(&fence);
        (model, fence)
    };
    let (model, fence) = loops(4, 4);
    assert_eq!(listed(&model, &fence), 9349);
    assert_eq!(counted(&loops(5, 5).0, 20_000_000), "1222363");
    assert_eq!(counted(&loops(7, 7).0, 500_000_000), "603841648931");
    // A strip has a loop for each run of its cells, whichever way it lies.
    for (rows, cols) in [(1, 100), (100, 1)] {
        assert_eq!(counted(&loops(rows, cols).0, 20_000_000), "5050");
    }
}

/// A006052, with turns and reflections.
#[test]
fn magic_squares() {
    let mut model = Model::new();
    let square = model.grid(4, 4, 1..=16);
    model.all_different(&square);
    square.lines().for_each(|line| _ = model.sum(line, 34));
    model.sum(square.diagonal(), 34);
    model.sum(square.anti_diagonal(), 34);
    assert_eq!(counted(&model, 1_000_000_000), "7040");
}

/// A007341.
#[test]
fn spanning_trees() {
    let trees = |side| {
        let mut model = Model::new();
        let edges = model.edges_between(side, side, 0..=1);
        let nodes = (0..side).cartesian_product(0..side).map(|at| (at, true));
        model.tree(Graph::new(nodes, edges.indexed()));
        (model, edges)
    };
    let (model, edges) = trees(3);
    assert_eq!(listed(&model, &edges), 192);
    assert_eq!(counted(&trees(5).0, 50_000_000), "557568000");
}

/// A059525, and the empty set.
#[test]
fn connected_sets_of_cells() {
    let mut model = Model::new();
    let cells = model.grid(6, 6, 0..=1);
    model.connected(&cells, 1);
    assert_eq!(counted(&model, 50_000_000), "1732082742");
}

/// A007764.
#[test]
fn paths_between_corners() {
    let mut model = Model::new();
    let line = model.edges_between(5, 5, 0..=1);
    model.paths(&line, [((0, 0), (4, 4))]);
    assert_eq!(listed(&model, &line), 8512);
}

/// A003763, in both directions.
#[test]
fn circuits_on_a_grid() {
    let (mut model, numbers) =
        (Model::new(), Grid::from_fn(6, 6, |row, col| (6 * row + col) as i64));
    let next = numbers
        .positions()
        .map(|at| model.var(numbers.adjacent(at).copied().collect_vec()))
        .collect_vec();
    model.circuit(&next);
    assert_eq!(listed(&model, &next), 2 * 1072);
}

/// A172477.
#[test]
fn divisions_into_equal_regions() {
    let mut model = Model::new();
    let joined = model.edges_between(5, 5, 0..=1);
    model.regions(&joined, Grid::from_fn(5, 5, |_, _| 5).indexed());
    assert_eq!(listed(&model, &joined), 4006);
}

/// A145835.
#[test]
fn divisions_into_any_regions() {
    let mut model = Model::new();
    let joined = model.edges_between(3, 3, 0..=1);
    model.regions(&joined, [((0, 0), ..)]);
    assert_eq!(listed(&model, &joined), 1434);
}

/// The twelve pentominoes fill 3x20 in two ways, and their turns and reflections.
#[test]
fn pentominoes() {
    let pictures = [
        "#####",
        "####/#",
        "####/.#",
        "###/##",
        "###/..##",
        "###/.#/.#",
        "###/#.#",
        "###/#/#",
        "##/.##/..#",
        ".#/###/.#",
        "##/.#/.##",
        ".##/##/.#",
    ];
    let mut model = Model::new();
    let board = model.grid(20, 3, 0..12);
    for (label, picture) in (0..).zip(pictures) {
        let rows = picture.split('/').enumerate();
        let cells = rows.flat_map(|(row, line)| line.match_indices('#').map(move |it| (row, it.0)));
        model.shape(board.indexed(), label, &Shape::new(cells).turned().reflected());
    }
    assert_eq!(listed(&model, &board), 8);
}

#[test]
fn conditions_tables_and_automata_are_not_listed() {
    // No two 1s in a row: a Fibonacci number.
    let ways: [fn(&mut Model, &[Var]); 5] = [
        |model, line| line.windows(2).for_each(|it| _ = model.require(!Condition::all(it))),
        |model, line| line.windows(2).for_each(|it| _ = model.sum([it[1]], 0).when(it[0])),
        |model, line| line.windows(2).for_each(|it| _ = model.table(it, [[0, 0], [0, 1], [1, 0]])),
        |model, line| _ = model.sum(line.windows(2).map(Condition::all), 0),
        |model, line| {
            model.automaton(
                line.iter().rev(),
                &Automaton::new(2, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]),
            );
        },
    ];
    for require in ways {
        let mut model = Model::new();
        let line = (0..100).map(|_| model.var(0..=1)).collect_vec();
        require(&mut model, &line);
        assert_eq!(counted(&model, 5_000_000), "927372692193078999176");
    }
}

#[test]
fn chosen_cells_are_counted_and_sampled_evenly() {
    // Each of 60 cells has a helper that is free only while the cell is 1.
    let mut model = Model::new();
    let (cells, helpers) = (model.grid(1, 60, 0..=1), model.grid(1, 60, 0..=9));
    cells.iter().zip(&helpers).for_each(|(cell, helper)| _ = model.require(helper.is(0) | cell));
    model.sum(&cells, ..=59);
    let limits = &Limits::none().with_steps(10_000_000);
    assert_eq!(
        solved(model.count_over(&cells, limits)).to_string(),
        ((1u64 << 60) - 1).to_string()
    );
    let sampler = solved(model.sampler_over(&cells, limits));
    let ones: i64 = sampler.samples(1).take(200).flat_map(|it| it.grid(&cells)).sum();
    assert!((5800..6200).contains(&ones), "{ones} of 12,000");
}

#[test]
fn hall_sets_are_found_at_any_width() {
    for step in [1, 1_000_000] {
        // Twenty cells share nineteen values, among others that have values to spare.
        let mut model = Model::new();
        let mut cell = |count| model.var((0..count).map(|it| it * step).collect::<Values>());
        let cells = (0..30).map(|at| cell(if at % 3 == 0 { 60 } else { 19 })).collect_vec();
        model.all_different(cells);
        conflict(model.solve(&Limits::none().with_steps(500_000)));
    }
}

/// Random clues on 4x4, with some switched off, against every shading.
#[test]
fn islands_match_brute_force() {
    let places = Grid::from_fn(4, 4, |row, col| 4 * row + col);
    let grow =
        |set: u32| (set | set << 4 | set >> 4 | (set & 0x7777) << 1 | (set & 0xeeee) >> 1) & 0xffff;
    let mut solvable = 0;
    for seed in 0..60 {
        let (rng, mut model) = (&mut ChaCha8Rng::seed_from_u64(seed), Model::new());
        let land = model.grid(4, 4, 0..=1);
        let (islands, roots) = (land.graph(1), land.positions().sample(rng, 3));
        model.one_for_each(&islands, roots.clone());
        let mut clue = |&at: &_| {
            let size = rng.random_range(1..=5);
            (places[at], size, model.group_size(&islands, at, size).id(), rng.random_bool(0.8))
        };
        let clues = roots.iter().map(&mut clue).collect_vec();
        let is_solution = |&set: &u32| {
            let island = |place: usize| (0..16).fold(1 << place, |it, _| grow(it) & set);
            clues.iter().all(|it| {
                set >> it.0 & 1 == 1 && (!it.3 || i64::from(island(it.0).count_ones()) == it.1)
            }) && clues.iter().map(|it| island(it.0)).array_combinations().all(|[a, b]| a != b)
                && clues.iter().fold(0, |all, it| all | island(it.0)) == set
        };
        let expected = (0..1 << 16).filter(is_solution).count();
        let mut session =
            model.session(clues.iter().filter(|it| !it.3 || seed % 2 == 0).map(|it| it.2)).unwrap();
        clues.iter().filter(|it| !it.3).for_each(|it| session.switch_off(it.2).unwrap());
        assert_eq!(
            session.solutions(&land, &Limits::none()).unwrap().count(),
            expected,
            "seed {seed}"
        );
        solvable += usize::from(expected > 0);
    }
    assert!((10..50).contains(&solvable));
}

#[test]
fn a_formula_may_be_as_deep_as_it_is_long() {
    let mut model = Model::new();
    let cells = model.grid(1, 100_000, 0..=1);
    let nest = |all: Condition, (at, cell): (usize, &Var)| {
        if at % 2 == 0 { cell.is(1) & all } else { cell.is(0) | all }
    };
    let formula = cells.iter().enumerate().fold(true.into(), nest);
    model.require(&formula);
    let Ok(Outcome::Solved(found)) = model.solve(&Limits::none()) else { panic!() };
    let is_kept = |all: bool, (at, cell): (usize, &Var)| {
        if at % 2 == 0 { found[cell] == 1 && all } else { found[cell] == 0 || all }
    };
    assert!(cells.iter().enumerate().fold(true, is_kept));
}
