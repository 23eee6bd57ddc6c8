//! The bounds for tables with one wide gap, on tables where they matter.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::case::Case;
use super::{EXACT_METHODS, Method, budget, follow, least_cost, small_cases};
use crate::engines::flow::gaps::State;
use crate::engines::flow::gaps::annealing::Annealing;
use crate::engines::flow::gaps::branch_and_bound::Tree;
use crate::engines::flow::gaps::branching::FlowOnly;
use crate::engines::flow::gaps::cardinality::Cardinality;
use crate::engines::flow::gaps::mixing::Mixing;
use crate::engines::flow::gaps::overflow::Overflow;
use crate::engines::flow::gaps::split::Split;
use crate::engines::flow::gaps::symmetry::Orbits;
use crate::engines::flow::gaps::table::Table;
use crate::engines::flow::reduction::Reduction;

/// Tables with a best solution each. It is from trying every filling or, for the larger ones, from
/// the tree that has no bound but the flow.
fn solved_cases() -> impl Iterator<Item = (Case, Vec<i64>)> {
    let small = (0..3000).map(|seed| Case::wide(seed, 4..=5)).filter(|case| case.fillings() < 1e4);
    let small = small.chain(small_cases()).filter_map(|case| {
        let best = case.solutions().into_iter().min_by_key(|values| case.cost(values))?;
        Some((case, best))
    });
    let large = (0..600).map(|seed| Case::wide(seed, 6..=9)).filter_map(|case| {
        let unknowns = case.with_state(|state, reduction| {
            Tree::new(FlowOnly).explore(state, &Orbits::default(), 1 << 60, &mut budget()).unwrap();
            Some(reduction.values(&state.incumbent.as_ref()?.flow))
        })??;
        let best = case.filling(unknowns);
        Some((case, best))
    });
    small.chain(large)
}

#[test]
fn each_method_finds_the_best() {
    for (case, best) in solved_cases() {
        for (name, method) in EXACT_METHODS {
            assert_eq!(least_cost(&case, method), Some(case.cost(&best)), "{name}: {case:?}");
        }
    }
}

#[test]
fn annealing_finds_only_solutions_and_mostly_the_best() {
    let annealing: Method = |state, reduction, budget| {
        let table = Table::new(state, reduction);
        let split = Split::new(&table, reduction, state).unwrap();
        Annealing::new(&split).run(state, 200_000, budget).unwrap();
    };
    let splits = |state: &mut State, reduction: &Reduction| {
        Split::new(&Table::new(state, reduction), reduction, state).is_some()
    };
    let (mut all, mut found) = (0, 0);
    for (case, best) in solved_cases().filter(|it| it.0.with_state(splits) == Some(true)) {
        all += 1;
        found += usize::from(least_cost(&case, annealing) == Some(case.cost(&best)));
    }
    assert!(all > 200 && 4 * found > 3 * all, "{found} of {all}");
}

#[test]
fn program_keeps_the_best_solution_and_narrows_more_than_cardinality() {
    let (mut with, mut without) = (0, 0);
    for (seed, (case, best)) in (0..).zip(solved_cases()) {
        case.with_state(|state, reduction| {
            let (table, amounts) = (Table::new(state, reduction), case.amounts(&best, reduction));
            let split = Split::new(&table, reduction, state);
            for (split, narrowed) in [(split.as_ref(), &mut with), (None, &mut without)] {
                let overflow = Overflow::new(Cardinality::new(&table, reduction, state)?, split);
                *narrowed +=
                    follow(overflow, &amounts, state, &mut ChaCha8Rng::seed_from_u64(seed), &case);
            }
            Some(())
        });
    }
    assert!(with > without, "{with} against {without}");
}

/// The bound is tightest when few lines are open, so some are first held to their runs.
#[test]
fn mixing_bound_keeps_the_best_solution_and_often_beats_the_flow() {
    let (random, mut stronger) = (&mut ChaCha8Rng::seed_from_u64(0), 0);
    for ((case, best), held) in solved_cases().collect_vec().iter().cartesian_product(0..4) {
        case.with_state(|state, reduction| {
            let amounts = case.amounts(best, reduction);
            for (edge, allowed) in state.gapped[1..].iter().filter(|_| random.random_ratio(held, 4))
            {
                let run = allowed.spans().iter().find(|run| run.1 >= amounts[*edge]).unwrap();
                state.network.intersect(*edge, *run);
            }
            stronger += usize::from(is_mixing_stronger(state, reduction) == Some(true));
            let (low, high) = state.network.span(reduction.back_edge());
            assert!((low..=high).contains(&amounts[reduction.back_edge()]), "{case:?}");
            assert!(state.lower_bound < i64::MAX, "{case:?}");
        });
    }
    assert!(stronger > 50, "{stronger}");
}

/// Narrows the total by the flow and then by the mixing bound, and says if the second did more.
fn is_mixing_stronger(state: &mut State, reduction: &Reduction) -> Option<bool> {
    let table = Table::new(state, reduction);
    let split = Split::new(&table, reduction, state)?;
    let by_flow = state.relax(&mut budget()).unwrap().expect("there is a solution");
    Mixing::new(&split)?.narrow(state, &mut budget()).unwrap();
    Some(state.lower_bound > by_flow)
}
