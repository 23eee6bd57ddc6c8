//! A constraint solver for grids: sums, logic, sequences, loops and regions, solved exactly.
//!
//! Make a [`Model`], give it variables and constraints, and ask a question. [`Values`], a set of
//! integers, serves both as a variable's domain and as a sum's target.
//!
//! ```
//! use constraints::{Limits, Model, Outcome, Values};
//!
//! // Coins of 1, 2 and 5, with prime rows and given columns, at the least total.
//! let primes = Values::from([2, 3, 5, 7, 11, 13]);
//! let mut model = Model::new();
//! let coins = model.grid(2, 3, [1, 2, 5]);
//! model.row_sums(&coins, [&primes, &primes])?;
//! model.col_sums(&coins, [6..=7, 3..=4, 2..=10])?;
//!
//! match model.minimize(&coins, &Limits::none())? {
//!     Outcome::Solved(best) => assert_eq!(best.objective(), 12),
//!     Outcome::Infeasible(why) => panic!("impossible: {why}"),
//!     Outcome::Stopped(stopped) => panic!("gave up: {stopped}"),
//! }
//! # Ok::<(), constraints::Error>(())
//! ```
//!
//! | Constraint | Call |
//! | --- | --- |
//! | A sum, weighted or not | [`Model::sum`], [`Model::row_sums`], [`Model::col_sums`] |
//! | A [`Condition`] on some cells | [`Model::require`] |
//! | Different values, and how many of each | [`Model::all_different`], [`Model::occurrences`], [`Model::global_cardinality`] |
//! | Arithmetic | [`Model::element`], [`Model::minimum`], [`Model::absolute`], [`Model::product`], [`Model::quotient`] |
//! | Allowed combinations | [`Model::table`], [`Model::forbid`], [`Model::relation`] |
//! | Cells in a line | [`Model::automaton`], [`Model::runs`], [`Model::sight`], [`Model::towers`] |
//! | Groups in a [`Graph`] | [`Model::connected`], [`Model::group_size`], [`Model::one_for_each`], [`Model::regions`] |
//! | Lines along [`Edges`] | [`Model::single_loop`], [`Model::paths`], [`Model::tree`], [`Model::circuit`] |
//! | Tasks in time | [`Model::disjunctive`], [`Model::cumulative`] |
//! | A [`Shape`] | [`Model::shape`] |
//! | Anything else | [`Model::rule`], [`Model::incremental_rule`] |
//! | Any of these under a condition, or as one | [`Posted::when`], [`Posted::truth`] |
//!
//! | Question | Call |
//! | --- | --- |
//! | A solution, or the best | [`Model::solve`], [`Model::minimize`], [`Model::maximize`] |
//! | None, one or several? | [`Model::uniqueness`] |
//! | Every solution | [`Model::solutions`] |
//! | What can each cell be? | [`Model::possible_values`], [`Model::ranges`] |
//! | Why is it impossible? | [`Model::explain`] |
//! | Which clues are enough? | [`Model::thin`], [`Model::thin_groups`] |
//! | What follows most easily, and why? | [`Model::steps`], [`Session::steps`] |
//! | How hard is it? | [`Grade::of`], [`Model::left_open`] |
//! | How many solutions? | [`Model::count`], [`Model::count_over`], [`Model::count_by`] |
//! | How likely is each value? | [`Model::chances`] |
//! | One at random | [`Model::sampler`], [`Model::random_solution`] |
//! | What if? | [`Model::session`] |
//!
//! The model picks its [`Engine`]. Sums that form two families, such as rows and columns, are
//! solved as a flow, in polynomial time unless a target or domain has gaps. Anything else goes to
//! a search that learns from its conflicts, and that a linear relaxation guides if it goes on long.

mod base;
mod cp;
mod engines;
mod kinds;
mod lp;
mod model;
mod questions;
mod sat;

#[doc(hidden)]
pub use base::with_and;
pub use base::{
    Automaton, Cause, Condition, Conflict, Constraint, Direction, Edges, Error, Fact, Grade, Graph,
    Grid, Level, Limit, Limits, Link, Method, Operand, Outcome, Pick, Progress, Shape, Solution,
    Split, Step, Stopped, Supposition, Symmetry, Target, Term, Uniqueness, Unsolved, Values, Var,
};
pub use engines::Engine;
pub use engines::count::{Chances, Count, Sampler};
pub use kinds::{Broken, Cells, IncrementalRule, Rule};
pub use model::{Model, Posted, Summand};
pub use questions::{Session, Steps};
