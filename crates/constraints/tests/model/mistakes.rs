//! Malformed models get an error that names the place.

use constraints::{Automaton, Edges, Graph, Grid, Limits, Model, Posted, Shape, Var};
use itertools::Itertools;

use crate::{conflict, solved};

fn error(model: &Model) -> String {
    model.solve(&Limits::none()).unwrap_err().to_string()
}

#[test]
fn empty_domain() {
    let mut model = Model::new();
    model.var(1);
    let empty = model.var([]);
    model.sum([empty], 0);
    assert_eq!(error(&model), "variable 2 has an empty domain; it needs at least one value");
}

#[test]
fn overflow_starts_at_two_to_the_62() {
    let model_with = |greatest: i64| {
        let mut model = Model::new();
        let cells = [model.var(0..=1 << 61), model.var(0..=greatest)];
        model.sum(cells, 5).named("the load");
        model
    };
    solved(model_with((1 << 61) - 1).solve(&Limits::none()));
    assert!(error(&model_with(1 << 61)).starts_with("the load could overflow"));
    assert!(error(&model_with(i64::MAX)).starts_with("variable 2 could overflow"));
}

#[test]
fn variable_from_another_model() {
    let (mut ours, mut theirs) = (Model::new(), Model::new());
    ours.var(0..=1);
    let stranger = theirs.var(0..=1);
    let objective = ours.minimize([stranger], &Limits::none()).unwrap_err();
    assert_eq!(
        objective.to_string(),
        "the objective uses a variable or constraint from another model"
    );
    ours.sum([stranger], 1);
    assert!(error(&ours).starts_with("constraint 1 uses"));
}

#[test]
fn clone_shares_only_earlier_variables() {
    let mut original = Model::new();
    let shared = original.var(0..=9);
    let mut clone = original.clone();
    let (later, _) = (original.var(0..=9), clone.var(0..=9));
    clone.sum([shared], 4);
    assert_eq!(solved(clone.clone().solve(&Limits::none()))[shared], 4);
    clone.sum([later], 4);
    assert!(error(&clone).contains("another model"));
}

#[test]
fn wrong_number_of_targets() {
    let mut model = Model::new();
    let cells = model.grid(2, 3, 0..=1);
    let few = model.col_sums(&cells, [1, 1]).unwrap_err();
    assert_eq!(few.to_string(), "the grid has 3 columns and needs a target for each, but got 2");
    let endless = model.row_sums(&cells, std::iter::repeat(1)).unwrap_err();
    assert_eq!(
        endless.to_string(),
        "the grid has 2 rows and needs a target for each, but got more"
    );
}

#[test]
fn ragged_rows() {
    let error = Grid::from_rows([vec![1, 2], vec![3, 4, 5]]).unwrap_err();
    assert_eq!(error.to_string(), "row 2 has 3 cells, but the rows above it have 2");
}

#[test]
fn table_row_of_the_wrong_length() {
    let mut model = Model::new();
    let cells = model.grid(1, 2, 0..=1);
    model.table(&cells, [vec![0, 1], vec![1, 0, 1]]).named("the pair");
    assert_eq!(error(&model), "the pair is a table over 2 cells, but its row 2 has 3 values");
}

#[test]
fn every_use_of_a_stranger_is_refused() {
    let mut theirs = Model::new();
    let stranger = theirs.var(0..=1);
    let their_clue = theirs.sum([stranger], 1).id();
    let mut ours = Model::new();
    let cell = ours.var(0..=1);
    let clue = ours.sum([cell], 1).id();
    let none = &Limits::none();
    let mut session = ours.session([]).unwrap();
    let (mut distinct, mut conditional) = (ours.clone(), ours.clone());
    distinct.all_different([cell, stranger]);
    conditional.sum([cell], 1).only_if(stranger, 1);
    for refusal in [
        ours.uniqueness([stranger], none).err(),
        ours.solutions([stranger], none).err(),
        ours.possible_values([stranger], none).err(),
        ours.thin([their_clue], [cell], 0, none).err(),
        session.assume(stranger, 1).err(),
        session.switch_off(their_clue).err(),
        distinct.solve(none).err(),
        conditional.explain(none).err(),
    ] {
        assert!(matches!(refusal, Some(constraints::Error::Foreign { .. })), "{refusal:?}");
    }
    let fixed = session.switch_off(clue).unwrap_err();
    assert_eq!(
        fixed.to_string(),
        "constraint 1 cannot be switched; pass it to `Model::session` first"
    );
}

#[test]
fn a_missing_clue_is_no_domain() {
    let mut model = Model::new();
    model.var(None::<i64>);
    let error = model.solve(&Limits::none()).unwrap_err().to_string();
    assert!(error.contains("a domain needs both ends, so `None`"), "{error}");
}

#[test]
fn malformed_constraints_are_named() {
    type Post = for<'m> fn(&'m mut Model, &Grid<Var>) -> Posted<'m>;
    let cases: [(Post, &str); 16] = [
        (|model, _| model.maximum([] as [Var; 0], 1), "it has no cells, and needs at least one"),
        (|model, _| model.circuit([] as [Var; 0]), "it has no cells"),
        (|model, _| model.element([] as [i64; 0], 0, 1), "it has no cells"),
        (
            |model, it| model.forbid(it, [[1]]),
            "is a table over 4 cells, but its row 1 has 1 values",
        ),
        (
            |model, it| model.global_cardinality(it, [(1, 2), (1, 3)]),
            "it has two targets for the value 1",
        ),
        (|model, it| model.runs(it, 1, [1, -2]), "it has a run of length -2"),
        (
            |model, it| model.automaton(it, &Automaton::new(2, [(0, 1, 2)], [0])),
            "has 2 states, numbered from 0, and so no state 2",
        ),
        (
            |model, it| {
                model.automaton(it, &Automaton::new(2, [(0, 0..=4, 0), (0, 4..=5, 1)], [0]))
            },
            "two moves from state 0 on the value 4",
        ),
        (
            |model, _| model.tree(Graph::of_nodes([("a", true)], [("a", "b")])),
            r#"an edge from "a" to "b", but no node "b""#,
        ),
        (|model, _| model.acyclic(Graph::of_edges([(1, 1, true)])), "an edge from 1 to itself"),
        (
            |model, _| model.single_loop(Graph::of_nodes([(1, true); 2], [])),
            "lists the node 1 twice",
        ),
        (|model, it| model.group_size(it.graph(1), (2, 0), 1), "its graph has no node (2, 0)"),
        (
            |model, it| model.paths(it.graph(1), [((0, 0), (0, 0))]),
            "it lists the node (0, 0) twice",
        ),
        (|model, _| model.regions(Graph::of_nodes([(0, true); 0], []), [(3, 1)]), "no node 3"),
        (|model, it| model.shape(it.indexed(), 1, &Shape::new([])), "its shape has no cells"),
        (|model, it| model.product([it[(0, 0)]; 62], 1), "could overflow"),
    ];
    for (post, reason) in cases {
        let mut model = Model::new();
        let cells = model.grid(2, 2, 0..=2);
        post(&mut model, &cells).named("the rule");
        let error = error(&model);
        assert!(error.starts_with("the rule ") && error.contains(reason), "{error}");
    }
}

#[test]
fn every_constraint_refuses_a_stranger() {
    let stranger = Model::new().grid(9, 9, 0..=1)[(8, 8)];
    let cases: [for<'m> fn(&'m mut Model, Var) -> Posted<'m>; 9] = [
        |model, it| model.require(it.is(1) | true),
        |model, it| model.require(true).when(it),
        |model, it| model.sum([] as [Var; 0], it),
        |model, it| model.product([it], 1),
        |model, it| model.absolute([it], it),
        |model, it| model.quotient(1, it, 1),
        |model, it| model.connected_graph(Graph::of_edges([(0, 1, it)])),
        |model, it| model.group_size(Graph::of_edges([(0, 1, true)]), 0, it),
        |model, it| model.regions(Graph::of_edges([(0, 1, true)]), [(0, it)]),
    ];
    for post in cases {
        let mut model = Model::new();
        drop(post(&mut model, stranger).truth());
        assert!(error(&model).starts_with("constraint 1 uses a variable"), "{}", error(&model));
    }
}

#[test]
fn what_has_no_value_is_infeasible() {
    let cases: [fn(&mut Model, Var); 6] = [
        |model, zero| _ = model.quotient(5, zero, ..),
        |model, _| _ = model.remainder(5, 0, ..),
        |model, zero| _ = model.element([zero], 1, ..),
        |model, zero| _ = model.runs([zero], 0, [i64::MAX, i64::MAX]),
        |model, _| _ = model.single_loop(&Edges::from_fn(0, 0, |_, _| true)),
        |model, zero| _ = model.circuit([zero, zero]),
    ];
    for post in cases {
        let mut model = Model::new();
        let zero = model.var(0);
        post(&mut model, zero);
        conflict(model.solve(&Limits::none()));
        conflict(model.count(&Limits::none()));
    }
}

#[test]
fn a_given_must_be_in_the_domain() {
    let mut model = Model::new();
    model.grid_with(&Grid::from_rows([[None, Some(12)]]).unwrap(), 1..=9);
    assert_eq!(
        error(&model),
        "the given at row 1, column 2 is malformed: it is 12, but its domain is 1..=9"
    );
}

#[test]
fn counted_conditions_take_no_numbers() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    model.sum([x.is(1), x.is(2)], 1);
    model.require(x.is(3..));
    assert_eq!(
        conflict(model.explain(&Limits::none())).to_string(),
        "constraint 1 and constraint 2 cannot hold together"
    );
}

#[test]
fn a_session_is_unchanged_by_a_mistake() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    let mut session = model.session([]).unwrap();
    let ragged = session.add(|model| _ = model.table([x], [[1, 2]]));
    assert!(ragged.unwrap_err().to_string().starts_with("constraint 1 is a table"));
    assert!(session.add(|model| *model = Model::new()).is_err());
    session.add(|model| _ = model.require(x.is([3, 5])).named("the choice")).unwrap();
    [3, 4, 5].into_iter().for_each(|value| session.exclude(x, value).unwrap());
    assert_eq!(
        conflict(session.explain(&Limits::none())).to_string(),
        "the choice, the assumption that unknown 1 is not 3 and the assumption that unknown 1 is not 5 \
         cannot hold together"
    );
}

#[test]
fn the_widest_numbers_do_not_overflow() {
    const MOST: i64 = (1 << 62) - 1;
    type Case = (fn(&mut Model, [Var; 3]), fn([i64; 3]) -> bool);
    let cases: [Case; 8] = [
        (|model, [a, b, c]| _ = model.quotient(a, b, c), |[a, b, c]| a / b == c),
        (|model, [a, b, c]| _ = model.remainder(a, b, c), |[a, b, c]| a % b == c),
        (|model, [a, b, c]| _ = model.maximum([a, b], c), |[a, b, c]| a.max(b) == c),
        (|model, [a, b, c]| _ = model.element([a, a], b, c), |[a, b, c]| a == c && b / 2 == 0),
        (|model, [a, _, c]| _ = model.absolute([a], c), |[a, _, c]| a.abs() == c),
        (
            |model, [a, b, c]| _ = model.towers([a, b], c),
            |[a, b, c]| i64::from(a > 0) + i64::from(b > a.max(0)) == c,
        ),
        (
            |model, [a, b, c]| _ = model.occurrences([a, b], MOST, c),
            |[a, b, c]| i64::from(a == MOST) + i64::from(b == MOST) == c,
        ),
        (|model, [a, b, c]| _ = model.lexicographic([a, b], [b, c]), |[a, b, c]| (a, b) <= (b, c)),
    ];
    for ((post, holds), end) in cases.into_iter().cartesian_product([-MOST, MOST]) {
        let mut model = Model::new();
        let cells = [(); 3].map(|()| model.var(-MOST..=MOST));
        post(&mut model, cells);
        let mut session = model.session([]).unwrap();
        session.assume(cells[0], end).unwrap();
        let found = solved(session.solve(&Limits::none().with_steps(10_000_000)));
        assert!(holds(cells.map(|cell| found[cell])));
    }
}
