//! The search engine, for any model: lazy clause generation, with a linear relaxation.
//!
//! [`lower`] gives the model to a solver, and the [`engine`] answers queries with it under
//! assumptions, so that everything learnt stays true for the next query. A hard query [`alternates`]
//! between plain search and search that consults the [`relaxation`].
//!
//! [`alternates`]: alternation

mod alternation;
mod branching;
mod engine;
mod linearize;
mod lower;
mod optimize;
mod presolve;
mod relaxation;
#[cfg(test)]
mod tests;

pub(super) use self::engine::SearchEngine;
pub(super) use self::lower::lower;
