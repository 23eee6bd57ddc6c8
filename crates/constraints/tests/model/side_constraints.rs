//! Models that are nearly flows, which search settles only with its linear relaxation.

use constraints::{Cause, Engine, Grid, Limits, Model, Outcome, Term, Var};

use crate::{conflict, solved};

/// Plain search needs thousands of times more.
fn limits() -> Limits {
    Limits::none().with_steps(200_000_000)
}

/// Eight people, who work 3 to 5 days of a week, and 7 to 9 of the fortnight.
fn roster(needs: [i64; 14]) -> (Model, Grid<Var>) {
    let mut model = Model::new();
    let works = model.grid(8, 14, 0..=1);
    model.col_sums(&works, needs).unwrap();
    model.row_sums(&works, [const { 7..=9 }; 8]).unwrap();
    for (person, monday) in itertools::iproduct!(0..8, [0, 7]) {
        model.sum(works.row(person).skip(monday).take(7), 3..=5);
    }
    (model, works)
}

fn limit_runs(model: &mut Model, works: &Grid<Var>, days: usize) {
    for (person, start) in itertools::iproduct!(0..8, 0..14 - days) {
        model.sum(works.row(person).skip(start).take(days + 1), ..=days as i64);
    }
    assert_ne!(model.engine().unwrap(), Engine::Flow);
}

fn costs(works: &Grid<Var>) -> Vec<Term> {
    let cost =
        |(person, day)| (10 + 2 * person + (7 * person + 13 * day + person * day) % 9) as i64;
    works.indexed().map(|(at, cell)| cost(at) * cell).collect()
}

const NEEDS: [i64; 14] = [5, 5, 4, 5, 6, 4, 3, 5, 4, 5, 5, 6, 4, 3];

#[test]
fn a_rule_that_the_cheapest_flow_keeps_costs_nothing() {
    let (mut model, works) = roster(NEEDS);
    let by_flow = solved(model.minimize(costs(&works), &limits()));
    let grid = by_flow.grid(&works);
    let diagonal: i64 = grid.diagonal().sum();
    model.sum(works.diagonal(), diagonal);
    assert_ne!(model.engine().unwrap(), Engine::Flow);
    assert_eq!(solved(model.minimize(costs(&works), &limits())).objective(), by_flow.objective());
}

#[test]
fn a_stopped_search_has_at_least_the_bound_of_the_flow() {
    let (mut model, works) = roster(NEEDS);
    let by_flow = solved(model.minimize(costs(&works), &limits())).objective();
    limit_runs(&mut model, &works, 3);
    let least = solved(model.minimize(costs(&works), &limits())).objective();
    assert!(least > by_flow);

    let bounds = (1..).map_while(|turn| {
        let limits = Limits::none().with_steps(turn * 20_000);
        let Outcome::Stopped(stopped) = model.minimize(costs(&works), &limits).unwrap() else {
            return None;
        };
        stopped.bound()
    });
    let best = bounds.max().unwrap();
    assert!((by_flow..=least).contains(&best), "{by_flow} <= {best} <= {least}");
}

#[test]
fn too_few_people_are_found_out_despite_other_rules() {
    let (mut model, works) = roster([5, 5, 5, 5, 6, 5, 5, 6, 6, 6, 6, 6, 5, 5]);
    limit_runs(&mut model, &works, 5);
    conflict(model.solve(&limits()));
    let why = conflict(model.explain(&limits()));
    assert!(matches!(why.cause(), Cause::Irreducible { constraints, .. } if constraints.len() > 8));
}

#[test]
fn a_cycle_of_inequalities_is_refuted_at_any_width() {
    let mut model = Model::new();
    let vars = [(); 3].map(|()| model.var(0..=1_000_000_000_000));
    for next in 0..3 {
        model.sum([1 * vars[next], -vars[(next + 1) % 3]], 1..);
    }
    conflict(model.solve(&limits()));
}

#[test]
fn pigeons_do_not_fit_as_occurrences() {
    let mut model = Model::new();
    let holes = model.grid(1, 15, 1..=14);
    for hole in 1..=14 {
        model.occurrences(&holes, hole, ..=1);
    }
    conflict(model.solve(&limits()));
}
