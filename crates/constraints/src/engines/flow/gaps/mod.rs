//! Branch and bound over the gaps in targets and domains.
//!
//! An edge's bounds are an interval, so the *flow relaxation* replaces each set of allowed flows by
//! its hull. Usually the optimal flow then lies in no gap, or a short [`branch_and_bound`] settles
//! the problem. If not, a [`portfolio`] runs these methods on one shared [`state`]:
//!
//! - a tree that branches on how many lines lie above each wide gap, with [`cardinality`] bounds
//!   and then a linear program of the lines' [`overflow`];
//! - a tree with [`lagrangian`] bounds;
//! - a tree that restarts often, and branches on the edges that took part in most conflicts;
//! - a bound from the expander [`mixing`] lemma, once;
//! - [`annealing`] and a [`local_search`], for better incumbents.
//!
//! Each tree is complete on its own, and each exploits [`symmetry`].
//!
//! A *run* is a maximal interval of allowed flows. A *line* is a row or a column of the model seen
//! as a [`table`]. A *score* is the [`objective`] rescaled so that lower is better.

mod annealing;
mod branch_and_bound;
mod branching;
mod cardinality;
mod heuristics;
mod lagrangian;
mod local_search;
mod mixing;
mod objective;
mod overflow;
mod portfolio;
mod split;
mod state;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod threshold;

pub(super) use self::objective::{Gapped, Objective, Scale};
pub(super) use self::portfolio::solve;
pub(super) use self::state::{Incumbent, State};
