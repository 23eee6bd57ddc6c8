//! Grids of integers with sum targets, solved exactly.
//!
//! Make a [`Model`], give it variables and sums, and ask a question. [`Values`], a set of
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
//!     Outcome::Unknown(stopped) => panic!("gave up: {stopped}"),
//! }
//! # Ok::<(), constraints::Error>(())
//! ```
//!
//! Sums that form two families, such as rows and columns, are solved as a flow, which
//! [`Model::network`] shows. Without gaps in the targets or domains, that takes polynomial time.

mod conflict;
mod domains;
mod error;
mod flow;
mod grid;
mod handle;
mod limits;
mod linear;
mod model;
mod name;
mod outcome;
mod questions;
mod values;

pub use conflict::{Cause, Conflict};
pub use error::Error;
pub use grid::Grid;
pub use handle::{Constraint, Var};
pub use limits::{Limit, Limits, Progress};
pub use linear::Term;
pub use model::{Model, Posted};
pub use outcome::{Outcome, Solution, Stopped};
pub use values::Values;
