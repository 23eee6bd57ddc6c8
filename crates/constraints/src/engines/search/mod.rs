//! The search engine, for any model: lazy clause generation, with a linear relaxation.
//!
//! [`lower`] gives the model to a solver, and the [`engine`] answers queries with it under
//! assumptions, so that everything learnt stays true for the next query. A hard query [`alternates`]
//! between plain search and search that consults a flow [`network`] or the [`relaxation`]. To [`optimize`],
//! it also searches [`neighbourhoods`] and [`cores`].
//!
//! [`alternates`]: alternation

mod alternation;
mod branching;
mod cores;
mod engine;
mod gap;
mod guide;
mod linearize;
mod lower;
mod neighbourhoods;
mod network;
mod optimize;
mod plan;
mod presolve;
mod relaxation;
#[cfg(test)]
mod tests;

pub(super) use self::engine::SearchEngine;
pub(super) use self::lower::lower;
