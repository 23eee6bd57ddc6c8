//! constraints, tested through its public API.

mod cliffs;
mod counting;
mod flow_cases;
mod flow_oracle;
mod generate;
mod grids;
mod known;
mod larger;
mod long_work;
mod mistakes;
mod mixed;
mod questions;
mod random;
mod scaling;
mod search_cases;
mod side_constraints;
mod spec;
mod steps;
mod tables;

use constraints::{Conflict, Error, Outcome};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[track_caller]
fn solved<T: std::fmt::Debug>(outcome: Result<Outcome<T>, Error>) -> T {
    let Ok(Outcome::Solved(answer)) = outcome else { panic!("not solved: {outcome:?}") };
    answer
}

#[track_caller]
fn conflict<T: std::fmt::Debug>(outcome: Result<Outcome<T>, Error>) -> Conflict {
    let Ok(Outcome::Infeasible(conflict)) = outcome else { panic!("no conflict: {outcome:?}") };
    conflict
}
