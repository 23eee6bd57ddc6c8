//! Random flow models, compared with brute force.

use std::collections::HashSet;
use std::mem::discriminant;

use constraints::{Cause, Limits, Outcome};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::config;
use crate::spec::{Built, Rule, Spec, Terms, total, with_sums};

/// Rows and columns of a small grid, parts of them and bands of them, in any order, and as the
/// objective, one more such sum or any cells with any weights.
pub fn flow_models() -> impl Strategy<Value = (Spec, Terms)> {
    (1..4usize, 1..4usize).prop_flat_map(|(rows, cols)| {
        let block = |rs: std::ops::Range<usize>, cs: std::ops::Range<usize>| -> Terms {
            rs.cartesian_product(cs).map(|(row, col)| (row * cols + col, 1)).collect()
        };
        let mut sums = vec![block(0..rows, 0..cols)];
        sums.extend((0..rows).map(|row| block(row..row + 1, 0..cols)));
        sums.extend((0..cols).map(|col| block(0..rows, col..col + 1)));
        sums.extend([block(0..rows - 1, 0..cols), block(0..1, 1..cols), block(1..rows, 0..1)]);
        let weight = prop_oneof![Just(1), -4..5i64];
        let costs = prop::collection::vec((0..rows * cols, weight), 1..9);
        let objective =
            prop_oneof![Just(sums[0].clone()), prop::sample::select(sums.clone()), costs];
        let chosen = subsequence(sums.clone(), sums.len() / 2..=sums.len()).prop_shuffle();
        (chosen.prop_flat_map(move |sums| with_sums(rows * cols, sums)), objective)
    })
}

/// Checks what a conflict claims against every assignment.
fn check_cause(spec: &Spec, built: &Built, cause: &Cause) -> Result<(), TestCaseError> {
    let rule = |id| &spec.rules[built.constraints.binary_search(id).unwrap()];
    let value = |id, values: &[i64]| {
        let Rule::Sum(terms, _) = rule(id) else { panic!("not a sum") };
        total(terms, values)
    };
    match cause {
        Cause::OutOfReach { sum, least, greatest, .. } => {
            prop_assert!(!spec.assignments().any(|values| rule(sum).holds(&values)));
            let reach = spec.assignments().map(|values| value(sum, &values)).minmax();
            prop_assert_eq!(reach.into_option(), Some((*least, *greatest)));
        }
        Cause::Shortfall { needy, limiting, need, room, .. } => {
            prop_assert!(need > room && !needy.is_empty());
            for values in spec.assignments() {
                let together = i128::from(needy.iter().map(|id| value(id, &values)).sum::<i64>());
                let all_hold = |ids: &[_]| {
                    ids.iter().all(|id| {
                        spec.rules[built.constraints.binary_search(id).unwrap()].holds(&values)
                    })
                };
                prop_assert!(!all_hold(needy) || together >= *need);
                prop_assert!(!all_hold(limiting) || together <= *room);
            }
        }
        _ => {}
    }
    Ok(())
}

#[test]
fn random_models_reach_every_kind_of_answer() {
    let (strategy, mut runner) = (flow_models(), TestRunner::new(config(0)));
    let kinds: HashSet<_> = (0..4000)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current().0.build().model)
        .map(|model| match model.solve(&Limits::none()).unwrap() {
            Outcome::Infeasible(conflict) => Some(discriminant(conflict.cause())),
            _ => None,
        })
        .collect();
    assert_eq!(kinds.len(), 5);
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn answers_match_trying_every_filling((spec, objective) in flow_models()) {
        let (built, solutions, none) = (spec.build(), spec.solutions(), Limits::none());
        built.model.network()?;
        let totals = || solutions.iter().map(|values| total(&objective, values));
        for (outcome, expected) in [
            (built.model.solve(&none)?, solutions.first().map(|_| 0)),
            (built.model.minimize(built.terms(&objective), &none)?, totals().min()),
            (built.model.maximize(built.terms(&objective), &none)?, totals().max()),
        ] {
            match outcome {
                Outcome::Solved(solution) => {
                    prop_assert!(solutions.contains(&built.values(&solution)));
                    prop_assert_eq!(Some(solution.objective()), expected);
                }
                Outcome::Infeasible(conflict) => {
                    prop_assert_eq!(expected, None);
                    check_cause(&spec, &built, conflict.cause())?;
                }
                Outcome::Stopped(stopped) => panic!("{stopped}"),
            }
        }
    }

    #[test]
    fn stopping_early_claims_nothing_false((spec, objective) in flow_models(), steps in 0..400u64) {
        let (built, solutions) = (spec.build(), spec.solutions());
        let least = solutions.iter().map(|values| total(&objective, values)).min();
        match built.model.minimize(built.terms(&objective), &Limits::none().with_steps(steps))? {
            Outcome::Solved(solution) => {
                prop_assert_eq!(Some(total(&objective, &built.values(&solution))), least);
            }
            Outcome::Infeasible(_) => prop_assert_eq!(least, None),
            Outcome::Stopped(stopped) => {
                prop_assert!(least.is_none_or(|least| stopped.bound().unwrap() <= least));
                prop_assert!(stopped.best().is_none_or(|best| solutions.contains(&built.values(best))));
            }
        }
    }
}
