//! Variables and the constraints on them: a [`Model`] builds them, and engines read a [`Problem`].

mod builder;
mod graphs;
mod numbers;
mod problem;
mod relations;
mod schedules;
mod sequences;
mod sums;

pub use self::builder::{Model, Posted};
pub(crate) use self::problem::{Held, Problem};
pub use self::sums::Summand;
