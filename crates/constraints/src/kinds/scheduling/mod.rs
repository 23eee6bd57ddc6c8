//! Tasks that share a resource over time.

mod cumulative;
mod disjunctive;
mod timetable;

pub(crate) use self::cumulative::Cumulative;
pub(crate) use self::disjunctive::Disjunctive;
