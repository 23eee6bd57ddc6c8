//! The plain values that every layer shares. Nothing here solves anything.

mod automaton;
mod condition;
mod conflict;
mod direction;
mod domains;
mod edges;
mod error;
mod grade;
mod graph;
mod grid;
mod handle;
mod limits;
mod linear;
mod name;
mod outcome;
mod shape;
mod step;
mod symmetry;
mod target;
mod topology;
mod values;

pub use self::automaton::Automaton;
pub use self::condition::Condition;
pub(crate) use self::condition::{Atom, Connective, Meaning, Symbol};
pub use self::conflict::{Cause, Conflict};
pub use self::direction::Direction;
pub(crate) use self::domains::{Domains, term_reach};
pub use self::edges::Edges;
pub use self::error::Error;
pub(crate) use self::error::Fault;
pub(crate) use self::grade::{Effort, SHORT_CHAIN};
pub use self::grade::{Grade, Level};
pub use self::graph::Graph;
pub(crate) use self::graph::Parts;
pub use self::grid::Grid;
pub(crate) use self::handle::Issuer;
pub use self::handle::{Constraint, Var};
pub(crate) use self::limits::Budget;
pub use self::limits::{Limit, Limits, Progress};
pub use self::linear::Term;
pub(crate) use self::linear::{Linear, Linears, merge_terms};
pub use self::name::with_and;
pub(crate) use self::name::{Name, phrase};
pub use self::outcome::{Outcome, Solution, Stopped, Uniqueness, Unsolved};
pub use self::shape::Shape;
pub use self::step::{Fact, Link, Method, Step, Supposition};
pub use self::symmetry::Symmetry;
pub(crate) use self::target::Goal;
pub use self::target::{Operand, Target};
pub(crate) use self::topology::Topology;
pub use self::values::Values;
pub(crate) use self::values::{MAX_MAGNITUDE, Span, bits};

/// Whether every solution and every flow is checked against its definition before it is used.
pub(crate) const IS_CHECKED: bool = cfg!(any(debug_assertions, test));
