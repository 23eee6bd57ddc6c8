//! Linear programming, solved in floating point and proved in integers. It knows nothing of models.
//!
//! The [`solver`] is the place to start. It drives the [`simplex`] method, whose basis is kept as a
//! sparse [`factor`], has each claim checked by a [`certificate`], and tightens the program with [`cuts`].

mod certificate;
mod cuts;
mod factor;
mod program;
mod simplex;
mod solver;

pub(crate) use self::program::{Bounds, Premise, Program, Row};
pub(crate) use self::solver::{LinearSolver, Verdict};
