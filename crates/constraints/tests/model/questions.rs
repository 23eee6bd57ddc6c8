//! Every question, on both engines, compared with brute force.

use std::collections::BTreeSet;

use constraints::{Cause, Engine, Limits, Model, Outcome, Session, Uniqueness, Values, Var};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::flow_oracle::flow_models;
use crate::generate::Generator;
use crate::spec::{Built, Spec, Terms, total};
use crate::{config, conflict, solved};

fn small_model(seed: u64) -> (Spec, Generator) {
    let mut generator = Generator::new(seed, 3 + seed as usize % 4, 4);
    (generator.model(1 + seed as usize % 5, 0.3), generator)
}

fn project(values: &[i64], cells: &[usize]) -> Vec<i64> {
    cells.iter().map(|&cell| values[cell]).collect()
}

fn fillings(solutions: &[Vec<i64>], cells: &[usize]) -> BTreeSet<Vec<i64>> {
    solutions.iter().map(|values| project(values, cells)).collect()
}

fn vars(built: &Built, cells: &[usize]) -> Vec<Var> {
    cells.iter().map(|&cell| built.vars[cell]).collect()
}

/// Asks a session everything but `explain`, and expects these solutions.
fn check_session(
    session: &mut Session,
    built: &Built,
    solutions: &[Vec<i64>],
    cells: &[usize],
    objective: &Terms,
) {
    let (none, named, expected) = (&Limits::none(), vars(built, cells), fillings(solutions, cells));
    let checked = |solution| {
        let values = built.values(&solution);
        assert!(solutions.contains(&values), "{values:?} is no solution");
        values
    };
    let listed = session
        .solutions(&named, none)
        .unwrap()
        .map(|next| project(&checked(next.unwrap()), cells));
    assert_eq!(listed.sorted().collect_vec(), expected.iter().cloned().collect_vec());
    if solutions.is_empty() {
        conflict(session.solve(none));
        conflict(session.uniqueness(&named, none));
        conflict(session.possible_values(&named, none));
        conflict(session.ranges(&named, none));
        conflict(session.maximize(built.terms(objective), none));
        return;
    }

    checked(solved(session.solve(none)));
    match solved(session.uniqueness(&named, none)) {
        Uniqueness::Unique(only) => assert_eq!(expected, [project(&checked(only), cells)].into()),
        Uniqueness::Several(a, b) => {
            assert_ne!(project(&checked(a), cells), project(&checked(b), cells))
        }
    }
    let possible = solved(session.possible_values(&named, none));
    let ranges = solved(session.ranges(&named, none));
    for (&cell, var) in cells.iter().zip(&named) {
        let values: Values = solutions.iter().map(|values| values[cell]).collect();
        assert_eq!(ranges[var], values.min().unwrap()..=values.max().unwrap());
        assert_eq!(possible[var], values);
    }
    let totals = solutions.iter().map(|values| total(objective, values));
    let least = solved(session.minimize(built.terms(objective), none));
    let greatest = solved(session.maximize(built.terms(objective), none));
    for (best, expected) in [(least, totals.clone().min()), (greatest, totals.max())] {
        assert_eq!(Some(best.objective()), expected);
        assert_eq!(Some(total(objective, &checked(best))), expected);
    }
}

/// Asks the plain model, and then one session through a run of switches and assumptions.
fn check_model(spec: &Spec, objective: &Terms, generator: &mut Generator) {
    let built = spec.build();
    let cells =
        if generator.rng.random() { generator.cells() } else { (0..spec.domains.len()).collect() };
    check_session(
        &mut built.model.session([]).unwrap(),
        &built,
        &spec.solutions(),
        &cells,
        objective,
    );

    let mut session = built.model.session(built.constraints.clone()).unwrap();
    let (mut on, mut assumed) = (vec![true; spec.rules.len()], vec![None; spec.domains.len()]);
    for _ in 0..4 {
        let (rule, cell) = (generator.rng.random_range(0..on.len()), generator.cells()[0]);
        on[rule] ^= true;
        let switch = if on[rule] { Session::switch_on } else { Session::switch_off };
        switch(&mut session, built.constraints[rule]).unwrap();
        let near = spec.domains[cell][0] + generator.rng.random_range(0..2);
        assumed[cell] = generator.rng.random_bool(0.4).then_some(near);
        match assumed[cell] {
            Some(value) => session.assume(built.vars[cell], value).unwrap(),
            None => session.retract(built.vars[cell]),
        }

        let solutions_of = |kept: &dyn Fn(usize) -> bool| {
            let agrees = |values: &Vec<i64>| {
                assumed.iter().zip(values).all(|(a, b)| a.is_none_or(|a| a == *b))
            };
            spec.solutions_of(kept).into_iter().filter(agrees).collect_vec()
        };
        let solutions = solutions_of(&|rule| on[rule]);
        check_session(&mut session, &built, &solutions, &cells, objective);
        if solutions.is_empty() {
            let why = conflict(session.explain(&Limits::none()));
            let Cause::Irreducible { constraints, .. } = why.cause() else { panic!("{why}") };
            let blamed = |rule: usize| constraints.contains(&built.constraints[rule]);
            assert!(solutions_of(&blamed).is_empty());
            for spared in (0..on.len()).filter(|&rule| blamed(rule)) {
                assert!(
                    on[spared] && !solutions_of(&|rule| blamed(rule) && rule != spared).is_empty()
                );
            }
        }
    }
    check_thinning(spec, &built, &cells, generator.rng.random());
}

fn check_thinning(spec: &Spec, built: &Built, cells: &[usize], seed: u64) {
    let ways = |kept: &dyn Fn(usize) -> bool| fillings(&spec.solutions_of(kept), cells).len();
    match built
        .model
        .thin(built.constraints.clone(), vars(built, cells), seed, &Limits::none())
        .unwrap()
    {
        Outcome::Solved(Uniqueness::Unique(clues)) => {
            let kept = |rule: usize| clues.contains(&built.constraints[rule]);
            assert_eq!(ways(&kept), 1);
            for dropped in (0..spec.rules.len()).filter(|&rule| kept(rule)) {
                assert!(ways(&|rule| kept(rule) && rule != dropped) > 1);
            }
        }
        Outcome::Solved(Uniqueness::Several(..)) => assert!(ways(&|_| true) > 1),
        Outcome::Infeasible(_) => assert_eq!(ways(&|_| true), 0),
        Outcome::Stopped(stopped) => panic!("{stopped}"),
    }
}

#[test]
fn random_models_have_none_one_and_several_solutions() {
    let counts = (0..300).map(|seed| small_model(seed).0.solutions().len().min(2)).counts();
    assert!((0..3).all(|solutions| counts[&solutions] > 15), "{counts:?}");
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_model_matches_brute_force(seed: u32) {
        let (spec, mut generator) = small_model(seed.into());
        check_model(&spec, &generator.terms(), &mut generator);
    }

    #[test]
    fn flow_models_match_brute_force((spec, objective) in flow_models(), seed: u64) {
        prop_assume!(!spec.rules.is_empty() && spec.assignments().count() < 1000);
        check_model(&spec, &objective, &mut Generator::new(seed, spec.domains.len(), 2));
    }

    #[test]
    fn engines_agree((spec, objective) in flow_models()) {
        let mut built = spec.build();
        let least = |built: &Built| match built.model.minimize(built.terms(&objective), &Limits::none()).unwrap() {
            Outcome::Solved(best) => Some(best.objective()),
            _ => None,
        };
        let by_flow = least(&built);
        built.model.all_different(&built.vars[..1]);
        prop_assert_ne!(built.model.engine()?, Engine::Flow);
        prop_assert_eq!(least(&built), by_flow);
    }

    #[test]
    fn stopping_early_claims_nothing_false(seed: u32, steps in 0..1500u64) {
        let (spec, mut generator) = small_model(seed.into());
        let (built, solutions, objective) = (spec.build(), spec.solutions(), generator.terms());
        let least = solutions.iter().map(|values| total(&objective, values)).min();
        let mut session = built.model.session([])?;
        let limits = Limits::none().with_steps(steps);
        match session.minimize(built.terms(&objective), &limits)? {
            Outcome::Solved(best) => prop_assert_eq!(Some(best.objective()), least),
            Outcome::Infeasible(_) => prop_assert_eq!(least, None),
            Outcome::Stopped(stopped) => {
                prop_assert!(least.is_none_or(|least| stopped.bound().unwrap() <= least));
                prop_assert!(stopped.best().is_none_or(|best| solutions.contains(&built.values(best))));
            }
        }
        let listed = session.solutions(&built.vars, &limits)?.collect_vec();
        prop_assert!(listed.last().is_some_and(Result::is_err) || listed.len() == solutions.len());
        // A stop leaves the session sound.
        check_session(&mut session, &built, &solutions, &generator.cells(), &objective);
    }
}

#[test]
fn neighbours_that_are_listed_both_ways_are_joined_once() {
    let mut model = Model::new();
    let pair = model.grid(1, 2, 0..=1);
    model.acyclic(constraints::Graph::of_nodes(pair.iter().enumerate(), [(0, 1), (1, 0), (0, 1)]));
    assert_eq!(solved(model.count(&Limits::none())).to_string(), "4");
}

#[test]
fn a_grid_of_conditions_can_be_summed() {
    let mut model = Model::new();
    let dice = model.grid(1, 2, 1..=6);
    model.sum(dice.map(|die| die.is(6)).row(0), 1);
    assert_eq!(solved(model.count(&Limits::none())).to_string(), "10");
}

#[test]
fn an_explanation_blames_what_requires_a_truth() {
    let mut model = Model::new();
    let x = model.var(0..=3);
    let always = model.sum([x], 0..=3).named("the cage").truth();
    model.require(!always);
    let conflict = conflict(model.explain(&Limits::none()));
    assert_eq!(conflict.to_string(), "constraint 2 cannot hold");
}

#[test]
fn no_paths_cover_no_board() {
    let mut model = Model::new();
    let lines = model.edges_between(12, 12, 0..=1);
    model.paths(&lines, []);
    (0..12).cartesian_product(0..12).for_each(|at| _ = model.sum(lines.at(at), 2));
    conflict(model.solve(&Limits::none().with_steps(10_000_000)));
}
