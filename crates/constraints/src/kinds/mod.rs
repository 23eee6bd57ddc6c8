//! The kinds of constraint, one to a file. Each implements [`Kind`], or is a [`measure`] that meets a
//! target.

mod all_different;
mod assignment;
mod compare;
mod condition;
mod distinct_sum;
mod graphs;
#[cfg(test)]
mod harness;
mod implied;
mod incremental_rule;
mod kind;
mod logic;
mod mdd;
mod measure;
mod numbers;
mod occurrences;
mod propagators;
mod relation;
mod row;
mod rule;
mod scheduling;
mod sequences;
mod sum;
mod table;

pub(crate) use self::all_different::{AllDifferent, lower_all_different};
pub(crate) use self::assignment::Assignment;
pub(crate) use self::condition::condition_lit;
pub(crate) use self::distinct_sum::DistinctSum;
pub(crate) use self::graphs::{
    Acyclic, Circuit, Connected, GroupSize, OneForEach, Paths, Placement, Regions, SingleLoop,
};
pub(crate) use self::implied::{Implied, Reading, Strength};
pub(crate) use self::incremental_rule::UserIncrementalRule;
pub use self::incremental_rule::{Cells, IncrementalRule};
pub(crate) use self::kind::Kind;
pub(crate) use self::logic::Truth;
pub(crate) use self::mdd::{Compiled, Compiler, DEAD, Interner, Layer as MddLayer};
pub(crate) use self::measure::{Measure, Measured};
pub(crate) use self::numbers::{Absolute, Counts, Division, Element, Extremum, Part, Product};
pub(crate) use self::occurrences::Occurrences;
pub(crate) use self::propagators::{LinearAtMost, post_at_most};
pub(crate) use self::relation::Relation;
pub(crate) use self::row::Row;
pub(crate) use self::rule::UserRule;
pub use self::rule::{Broken, Rule};
pub(crate) use self::scheduling::{Cumulative, Disjunctive};
pub(crate) use self::sequences::{Lexicographic, Regular, Sight, Towers};
pub(crate) use self::sum::{LoneSum, Sum, lower_sum};
pub(crate) use self::table::Table;
