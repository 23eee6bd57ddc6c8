//! A SAT solver for clauses and pseudo-Boolean constraints, which a [`Theory`] can extend.
//!
//! It knows nothing of integers. [`cdcl`] is the main loop, and the place to start reading.

mod analysis;
mod cdcl;
mod clauses;
mod formula;
mod lists;
mod lit;
mod pseudo_boolean;
mod theory;
mod totalizer;
mod trail;
mod vsids;

#[cfg(test)]
pub(crate) use self::cdcl::Schedule;
pub(crate) use self::cdcl::{Advice, Advisor, Solver, Verdict};
pub(crate) use self::formula::Formula;
pub(crate) use self::lit::Lit;
pub(crate) use self::theory::{Step, Theory};
pub(crate) use self::trail::{Conflict, Inference, Reason, Trail};
