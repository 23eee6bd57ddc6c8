//! Each method alone, against brute force. Through the public questions, the first dive would
//! settle every model that is small enough for that.

mod case;
mod wide;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::case::Case;
use super::branch_and_bound::Tree;
use super::branching::{FlowOnly, Strategy};
use super::cardinality::Cardinality;
use super::lagrangian::Lagrangian;
use super::local_search::LocalSearch;
use super::overflow::Overflow;
use super::split::Split;
use super::symmetry::Orbits;
use super::table::Table;
use super::{Incumbent, State, portfolio};
use crate::base::{Budget, Limits};
use crate::engines::flow::reduction::Reduction;

type Method = fn(&mut State, &Reduction, &mut Budget);

const EXACT_METHODS: [(&str, Method); 5] = [
    ("orbits", |state, reduction, budget| finish(Some(FlowOnly), state, reduction, budget)),
    ("cardinality", |state, reduction, budget| {
        let table = Table::new(state, reduction);
        match Cardinality::new(&table, reduction, state) {
            None => finish(Some(FlowOnly), state, reduction, budget),
            cardinality => finish(cardinality, state, reduction, budget),
        }
    }),
    ("overflow", |state, reduction, budget| {
        let table = Table::new(state, reduction);
        let split = Split::new(&table, reduction, state);
        match Cardinality::new(&table, reduction, state).map(|it| Overflow::new(it, split.as_ref()))
        {
            None => finish(Some(FlowOnly), state, reduction, budget),
            overflow => finish(overflow, state, reduction, budget),
        }
    }),
    ("lagrangian", |state, reduction, budget| {
        let table = Table::new(state, reduction);
        finish(Lagrangian::new(&table, reduction, state), state, reduction, budget);
    }),
    ("portfolio", |state, reduction, budget| {
        portfolio::rounds(state, reduction, 50, budget).unwrap()
    }),
];

/// Runs a tree to its end, in slices so short that it is often suspended.
fn finish(
    strategy: Option<impl Strategy>,
    state: &mut State,
    reduction: &Reduction,
    budget: &mut Budget,
) {
    let (mut tree, orbits) =
        (Tree::new(strategy.unwrap()), Orbits::new(state, reduction, budget).unwrap());
    let mut steps = 50;
    while !state.is_solved() {
        tree.explore(state, &orbits, steps, budget).unwrap();
        steps += steps / 4;
    }
}

fn budget() -> Budget {
    Budget::new(&Limits::none())
}

fn small_cases() -> impl Iterator<Item = Case> {
    (0..).map(|seed| Case::new(seed, 3..=5)).filter(|case| case.fillings() < 1e4).take(1500)
}

/// The cost of the best solution that a method finds.
fn least_cost(case: &Case, method: Method) -> Option<i64> {
    let values = case.with_state(|state, reduction| {
        method(state, reduction, &mut budget());
        Some(case.filling(reduction.values(&state.incumbent.as_ref()?.flow)))
    })??;
    assert!(case.holds(&values), "{case:?}");
    Some(case.cost(&values))
}

#[test]
fn each_method_matches_trying_every_filling() {
    let mut feasible = 0;
    for case in small_cases() {
        let least = case.solutions().iter().map(|values| case.cost(values)).min();
        for (name, method) in EXACT_METHODS {
            assert_eq!(least_cost(&case, method), least, "{name}: {case:?}");
        }
        feasible += usize::from(least.is_some());
    }
    assert!((500..1400).contains(&feasible), "{feasible}");
}

#[test]
fn each_method_matches_the_bare_tree_on_larger_tables() {
    let bare: Method = |state, _, budget| {
        Tree::new(FlowOnly).explore(state, &Orbits::default(), 1 << 60, budget).unwrap();
    };
    for case in (0..400).map(|seed| Case::new(seed, 5..=7)).filter(|it| !it.has_gaps_in_cells()) {
        let least = least_cost(&case, bare);
        for (name, method) in EXACT_METHODS {
            assert_eq!(least_cost(&case, method), least, "{name}: {case:?}");
        }
    }
}

#[test]
fn local_search_finds_only_solutions_and_mostly_the_best() {
    let local_search: Method =
        |state, _, budget| LocalSearch::near().run(state, 20_000, budget).unwrap();
    let (mut feasible, mut best) = (0, 0);
    for case in small_cases().take(300) {
        let least = case.solutions().iter().map(|values| case.cost(values)).min();
        feasible += usize::from(least.is_some());
        best += usize::from(least_cost(&case, local_search) == least && least.is_some());
    }
    assert!(4 * best > 3 * feasible, "{best} of {feasible}");
}

#[test]
fn cases_have_symmetric_lines() {
    let has_symmetry = |state: &mut State, reduction: &Reduction| {
        let orbits = Orbits::new(state, reduction, &mut budget()).unwrap();
        (0..state.gapped.len()).any(|index| orbits.of(index).count() > 1)
    };
    assert!(small_cases().filter(|case| case.with_state(has_symmetry) == Some(true)).count() > 200);
}

/// A wrong bound mostly hides behind another solution that is as good, so follow one solution.
#[test]
fn no_bound_rules_out_a_solution_that_would_beat_the_incumbent() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let small = small_cases().map(|case| (case.solutions(), case));
    let large = (0..600).map(|seed| Case::new(seed, 6..=12));
    let large =
        large.filter(|case| case.holds(&case.planted)).map(|it| (vec![it.planted.clone()], it));
    let mut narrowed = [0; 3];
    for (mut solutions, case) in small.chain(large) {
        solutions.sort_by_key(|values| case.cost(values));
        for values in solutions.first().into_iter().chain(solutions.sample(random, 2)) {
            let followed = case.with_state(|state, reduction| {
                let (table, amounts) =
                    (Table::new(state, reduction), case.amounts(values, reduction));
                if let Some(cardinality) = Cardinality::new(&table, reduction, state) {
                    narrowed[0] += follow(cardinality, &amounts, state, random, &case);
                }
                let split = Split::new(&table, reduction, state);
                let overflow = Cardinality::new(&table, reduction, state)
                    .map(|it| Overflow::new(it, split.as_ref()));
                if let Some(overflow) = overflow.filter(Overflow::has_program) {
                    narrowed[2] += follow(overflow, &amounts, state, random, &case);
                }
                let lagrangian = Lagrangian::new(&table, reduction, state).unwrap();
                narrowed[1] += follow(lagrangian, &amounts, state, random, &case);
            });
            assert!(followed.is_some(), "{case:?}");
        }
    }
    assert!(narrowed.iter().all(|&edges| edges > 1000), "{narrowed:?}");
}

/// Makes decisions that lead to a solution which only just beats the incumbent, and checks that a
/// strategy never excludes it. Returns how many edges the strategy narrowed.
fn follow(
    mut strategy: impl Strategy,
    amounts: &[i64],
    state: &mut State,
    random: &mut ChaCha8Rng,
    case: &Case,
) -> usize {
    let (start, loose_counts, budget) = (state.network.mark(), strategy.counts(), &mut budget());
    let pin = |state: &mut State, edge: usize| {
        state.network.intersect(edge, (amounts[edge], amounts[edge]))
    };
    state.incumbent = None;
    assert!((0..amounts.len()).all(|edge| pin(state, edge)), "{case:?}");
    let score = state.relax(budget).unwrap().expect("it is a solution");
    state.incumbent = Some(Incumbent { score: score + 1, flow: state.network.last_flow() });
    assert!(strategy.bound(state, true, budget).unwrap().is_some(), "{case:?}");
    let counts = strategy.counts();
    strategy.set_counts(&loose_counts);
    state.network.undo(start);

    let mut narrowed = 0;
    for _ in 0..6 {
        assert!(state.apply_cutoff());
        let mark = state.network.mark();
        let lower_bound = strategy.bound(state, true, budget).unwrap();
        assert!(lower_bound.is_some_and(|lower_bound| lower_bound <= score), "{case:?}");
        let changes = state.network.changes(mark);
        assert!(
            changes.iter().all(|&(edge, (low, high))| (low..=high).contains(&amounts[edge])),
            "{case:?}"
        );
        narrowed += changes.len();
        let mut choose = |(now, own): ((i64, i64), &(i64, i64))| {
            assert!(now.0 <= own.0 && own.1 <= now.1, "{case:?}");
            *[*own, (now.0, own.1), (own.0, now.1)].choose(random).unwrap()
        };
        strategy
            .set_counts(&strategy.counts().into_iter().zip(&counts).map(&mut choose).collect_vec());
        for &(edge, ref allowed) in state.gapped.iter().filter(|_| random.random_ratio(1, 4)) {
            let run = allowed.spans().iter().find(|run| run.1 >= amounts[edge]).unwrap();
            state.network.intersect(edge, *run);
        }
    }
    state.network.undo(start);
    narrowed
}
