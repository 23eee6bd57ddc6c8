//! Multi-valued decision diagrams (MDDs): a constraint as the paths through layers of nodes.
//!
//! A [`Machine`] reads one value for each layer. Its states become the nodes, and nodes with the
//! same completions are then merged. The search takes a diagram as [`clauses`], and counting has a
//! [`compiler`] make one for the order in which it goes through the cells.
//!
//! K. Cheng and R. Yap, "An MDD-based generalized arc consistency algorithm for positive and
//! negative table constraints and some global constraints", 2010.

mod clauses;
mod compiler;
mod diagram;
mod interner;
mod reorder;

pub(super) use self::clauses::lower_machine;
pub(crate) use self::compiler::{Compiled, Compiler, Input};
pub(crate) use self::diagram::{DEAD, Layer, Machine};
pub(crate) use self::interner::Interner;
