//! Constraint propagation on top of the SAT solver, by lazy clause generation.
//!
//! [`integers`] gives literals their meaning. A [`propagator`] narrows integer variables, and
//! explains an inference in literals only when conflict analysis asks. The [`store`] runs the
//! propagators as the solver's theory, and a constraint adds itself through a [`lowering`].
//!
//! T. Feydy and P. Stuckey, "Lazy clause generation reengineered", 2009.

mod channel;
mod context;
mod cycles;
mod explanation;
mod integers;
mod lowering;
mod propagator;
mod queue;
mod records;
mod store;
mod trailed;
mod variable;

pub(crate) use self::context::Context;
pub(crate) use self::cycles::Inequality;
pub(crate) use self::explanation::Explanation;
pub(crate) use self::integers::IntVar;
pub(crate) use self::lowering::Lowering;
pub(crate) use self::propagator::{FAILURE, Propagator};
pub(crate) use self::queue::{Events, Priority, Source, Subscriptions};
pub(crate) use self::store::{Mode, Solver, Store};
pub(crate) use self::trailed::Trailed;
pub(crate) use self::variable::Side;
