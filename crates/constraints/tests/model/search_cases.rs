//! The search engine at the edges: huge ranges, the choice of engine, and explanations.

use constraints::{
    Condition, Engine, Graph, Grid, Limits, Model, Outcome, Uniqueness, Values, Var,
};
use itertools::Itertools;

use crate::{conflict, solved};

const HUGE: i64 = 1_000_000_000_000;

fn few_steps() -> Limits {
    Limits::none().with_steps(1_000_000)
}

#[test]
fn huge_ranges_take_few_steps() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.var(0..=HUGE));
    model.sum([x, y], HUGE);
    model.sum([1 * x, -y], 2);
    model.sum([3 * z, -x], 0..);
    model.all_different([x, y, z]);
    let Uniqueness::Unique(only) = solved(model.uniqueness([x, y], &few_steps())) else { panic!() };
    assert_eq!((only[x], only[y]), (HUGE / 2 + 1, HUGE / 2 - 1));
    assert_eq!(solved(model.minimize([z], &few_steps())).objective(), (HUGE / 2 + 1) / 3);
    assert_eq!(solved(model.maximize([5 * z], &few_steps())).objective(), 5 * HUGE);
}

#[test]
fn even_terms_never_make_an_odd_sum() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.var(0..=HUGE));
    model.sum([2 * x, -4 * y], 7);
    conflict(model.solve(&few_steps()));
}

#[test]
fn sums_at_the_limit_do_not_overflow() {
    let half = (1 << 61) - 1;
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.var(-half..=half));
    model.sum([1 * x, -y], [-2 * half, 1 - 2 * half, 2 * half, i64::MAX]);
    assert_eq!(model.solutions([x, y], &few_steps()).unwrap().map(Result::unwrap).count(), 4);
    assert_eq!(solved(model.minimize([x, y], &few_steps())).objective(), -1);
}

#[test]
fn flow_gives_whole_ranges_of_possible_values() {
    let mut model = Model::new();
    let cells = model.grid(2, 2, 0..=HUGE);
    model.row_sums(&cells, [HUGE, 10]).unwrap();
    model.col_sums(&cells, [HUGE - 5, 15]).unwrap();
    let possible = solved(model.possible_values(&cells, &few_steps()));
    assert_eq!(possible[&cells[(0, 0)]], Values::from(HUGE - 15..=HUGE - 5));
}

#[test]
fn sum_and_all_different_reason_together() {
    // Apart, each allows nine digits to add up to 44 until nearly all are placed.
    let mut model = Model::new();
    let run = model.grid(1, 9, 1..=9);
    model.all_different(&run);
    model.sum(&run, 44);
    conflict(model.solve(&Limits::none().with_steps(1000)));
}

#[test]
fn engine_says_what_rules_out_flow() {
    let reason = |add: fn(&mut Model, &Grid<Var>)| {
        let mut model = Model::new();
        let cells = model.grid(2, 2, 0..=1);
        model.row_sums(&cells, [1, 1]).unwrap();
        model.col_sums(&cells, [1, 1]).unwrap();
        add(&mut model, &cells);
        match model.engine().unwrap() {
            Engine::Search { reason, .. } => reason,
            other => format!("{other:?}"),
        }
    };
    let reasons = [
        reason(|model, cells| _ = model.sum(cells, 2)),
        reason(|model, cells| _ = model.sum(cells.diagonal(), 2).named("the diagonal")),
        reason(|model, cells| _ = model.sum([2 * cells[(0, 0)]], 2)),
        reason(|model, cells| _ = model.sum([cells[(0, 0)]; 2], 2)),
        reason(|model, cells| _ = model.sum(cells, 2).only_if(cells[(0, 0)], 1)),
        reason(|model, cells| _ = model.all_different(cells.row(0))),
        reason(|model, _| _ = model.grid(3, 3, [0, 9])),
        reason(|model, _| _ = model.grid(1, 5, 0..=1 << 61)),
    ];
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn unnamed_constraints_are_blamed_only_on_their_own() {
    let mut model = Model::new();
    let cells = model.grid(1, 3, 1..=2);
    model.sum(&cells, 3..).named("the total");
    model.sum(cells.row(0).take(2), 2);
    model.sum(cells.row(0).skip(1), 4).named("the right");
    assert_eq!(conflict(model.explain(&few_steps())).to_string(), "the right cannot hold");
    model.all_different(cells.row(0).take(2));
    assert_eq!(
        conflict(model.explain(&few_steps())).to_string(),
        "constraint 2 and constraint 4 cannot hold together"
    );
}

#[test]
fn asking_again_reuses_what_was_learnt() {
    let mut model = Model::new();
    let perches = model.grid(7, 6, 0..=1);
    model.row_sums(&perches, [1; 7]).unwrap();
    let holes = (0..6).map(|hole| model.occurrences(perches.col(hole), 1, ..=1).id()).collect_vec();
    let brief = Limits::none().with_steps(3000);
    let mut session = model.session(holes.clone()).unwrap();
    assert!(matches!(session.solve(&brief), Ok(Outcome::Stopped(_))));
    conflict(session.solve(&Limits::none()));
    session.switch_off(holes[0]).unwrap();
    solved(session.solve(&Limits::none()));
    session.switch_on(holes[0]).unwrap();
    conflict(session.solve(&brief));
}

#[test]
fn limits_stop_a_large_constraint_while_it_is_posted() {
    let large: [fn(&mut Model); 3] = [
        |model| {
            let cells = model.grid(1, 2, 0..100);
            model.table(&cells, (0..5000).map(|row| [row / 100, row % 100]));
        },
        |model| {
            let cells = model.grid(1, 140, 0..140);
            model.all_different(&cells);
        },
        |model| {
            let cells = model.grid(100, 100, 0..=1);
            model.connected(&cells, 1);
        },
    ];
    for add in large {
        // Nothing is left to search, so all the steps go to posting.
        let mut model = Model::new();
        add(&mut model);
        model.table([] as [Var; 0], [] as [[i64; 0]; 0]);
        assert!(matches!(model.solve(&Limits::none().with_steps(10_000)), Ok(Outcome::Stopped(_))));
        conflict(model.solve(&Limits::none()));
    }
}

#[test]
fn old_objectives_do_not_slow_a_session() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.var(0..=20));
    model.all_different([x, y, z]);
    let (mut session, brief) = (model.session([]).unwrap(), Limits::none().with_steps(40_000));
    for weight in 2..1000 {
        let terms = [weight * x, 2 * y, 1 * z];
        assert_eq!(solved(session.minimize(terms, &brief)).objective(), 4);
        assert_eq!(solved(session.maximize(terms, &brief)).objective(), 20 * weight + 56);
    }
}

#[test]
fn asking_for_the_best_again_reuses_the_proof() {
    let mut model = Model::new();
    let perches = model.grid(5, 4, 0..=1);
    for hole in 0..4 {
        model.occurrences(perches.col(hole), 1, ..=1);
    }
    let mut session = model.session([]).unwrap();
    assert_eq!(solved(session.maximize(&perches, &Limits::none())).objective(), 4);
    let again = session.maximize(&perches, &Limits::none().with_steps(10_000));
    assert_eq!(solved(again).objective(), 4);
}

#[test]
fn grid_helpers_are_clipped() {
    let grid = Grid::from_fn(3, 4, |row, col| 10 * row + col);
    let list = |cells: &mut dyn Iterator<Item = &usize>| cells.join(" ");
    assert_eq!(list(&mut grid.diagonal()), "0 11 22");
    assert_eq!(list(&mut grid.anti_diagonal()), "3 12 21");
    assert_eq!(list(&mut grid.block(1..9, 2..9)), "12 13 22 23");
    assert_eq!(list(&mut grid.block(0..2, 7..9)), "");
    assert_eq!(list(&mut grid.around((0, 3))), "2 3 12 13");
    assert_eq!(list(&mut grid.neighbours((2, 1))), "10 11 12 20 22");
    assert_eq!(list(&mut grid.adjacent((1, 0))), "0 11 20");
    assert_eq!(grid.regions(&grid.map(|cell| cell % 10 == 3))[&true], [&3, &13, &23]);
}

#[test]
fn models_and_answers_cross_threads() {
    fn send<T: Send>(_: &T) {}
    let mut model = Model::new();
    let cell = model.var(1000);
    send(&(model.session([]), model.solutions([cell], &few_steps())));
    let outcome = std::thread::spawn(move || model.solve(&few_steps())).join().unwrap();
    assert_eq!(solved(outcome)[cell], 1000);
}

#[test]
fn cancel_is_seen_before_each_run_of_a_rule() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    struct Cancels(Arc<AtomicBool>);
    impl constraints::Rule for Cancels {
        fn prune(&self, _: &mut [Values]) -> Result<(), constraints::Broken> {
            assert!(!self.0.swap(true, Ordering::Relaxed), "run again after the cancel");
            Ok(())
        }
    }
    let (mut model, flag) = (Model::new(), Arc::new(AtomicBool::new(false)));
    let cells = model.grid(1, 3, 0..=1);
    model.rule(&cells, Cancels(flag.clone()));
    let outcome = model.solve(&Limits::none().with_cancel(flag));
    assert!(matches!(outcome, Ok(Outcome::Stopped(_))));
}

#[test]
fn choosing_an_engine_gives_up_on_a_tangle() {
    let mut model = Model::new();
    let x = model.grid(1, 3, 0..=1).iter().copied().collect_vec();
    for pair in [[0, 1]; 2000].into_iter().chain([[1, 2], [0, 2]]) {
        model.sum(pair.map(|cell| x[cell]), ..=1);
    }
    assert!(matches!(model.engine(), Ok(Engine::Search { .. })));
    assert_eq!(solved(model.maximize(&x, &Limits::none())).objective(), 1);
}

#[test]
fn a_shared_name_is_said_once() {
    let mut model = Model::new();
    let cell = model.var(0..=9);
    model.sum([cell], ..=3).named("the bulb");
    model.sum([cell], 5..).named("the bulb");
    assert_eq!(conflict(model.explain(&few_steps())).to_string(), "the bulb cannot hold");
}

#[test]
fn the_assumptions_of_a_conflict_are_named() {
    let mut model = Model::new();
    let ([x, y, z], given) = ([(); 3].map(|()| model.var(1..=9)), model.var(4));
    model.all_different([x, y, z]);
    let clue = model.sum([y, z], 5).named("the 5").id();
    for (assumed, needed, sentence) in [
        (
            vec![(x, 2), (z, 1), (y, 2)],
            vec![(x, 2), (y, 2)],
            "the assumption that unknown 1 is 2 and the assumption that unknown 2 is 2 \
             cannot hold together",
        ),
        (
            vec![(given, 4), (y, 7), (x, 1)],
            vec![(y, 7)],
            "the 5 and the assumption that unknown 2 is 7 cannot hold together",
        ),
        (
            vec![(x, 9), (given, 3)],
            vec![(given, 3)],
            "the assumption that a given 4 is 3 cannot hold",
        ),
    ] {
        let mut session = model.session([clue]).unwrap();
        assumed.into_iter().for_each(|(var, value)| session.assume(var, value).unwrap());
        let why = conflict(session.explain(&Limits::none()));
        let constraints::Cause::Irreducible { assumptions, .. } = why.cause() else { panic!() };
        assert_eq!((assumptions, &*why.to_string()), (&needed, sentence));
    }
}

/// Node 0 would have 4, 6 or more edges, whatever the cells are.
#[test]
fn a_cell_may_stand_for_one_edge_and_its_opposite_for_another() {
    let mut model = Model::new();
    let [y, x, z] = [(); 3].map(|()| model.var(0..=1));
    let by_x = [(1, 0, 0), (0, 2, 0), (1, 0, 1), (0, 2, 1), (0, 3, 1), (0, 3, 1)];
    let by_y = [(0, 4, 0), (0, 5, 0), (4, 5, 0), (0, 6, 1), (0, 6, 1), (0, 7, 1), (0, 7, 1)];
    let edges = [(x, &by_x[..]), (y, &by_y), (z, &[(0, 8, 1)])].into_iter();
    let edges =
        edges.flat_map(|(cell, own)| own.iter().map(move |&(a, b, value)| (a, b, cell.is(value))));
    model.paths(Graph::of_edges(edges), [(1, 2)]);
    conflict(model.solve(&Limits::none()));
}

#[test]
fn opposite_comparisons_of_wide_cells_take_few_steps() {
    let mut model = Model::new();
    let cells = model.grid(2, 3, 0..=1_000_000_000);
    let (a, b) = (cells[(0, 0)], cells[(0, 1)]);
    model.require(a.is_less_than(b));
    model.require(b.is_less_than(a) | a.is(b) | a.is(5));
    let is_ordered = model.lexicographic(cells.row(0), cells.row(1)).truth();
    model.require(!is_ordered);
    assert_eq!(solved(model.solve(&Limits::none().with_steps(200_000)))[a], 5);
}

#[test]
fn a_long_condition_is_stopped_while_it_is_lowered() {
    let mut model = Model::new();
    let (cells, evens) =
        (model.grid(30, 30, 0..=20_000), Values::from_iter((0..20_000).step_by(2)));
    model.require(Condition::any(cells.iter().map(|cell| cell.is(&evens))));
    assert!(matches!(model.solve(&Limits::none().with_steps(100_000)), Ok(Outcome::Stopped(_))));
}
