//! Why a model has no solution.

use std::fmt;

use itertools::Itertools;

use crate::base::{Constraint, Name, Var, phrase};

/// Why a model has no solution. It prints as a sentence, with the constraints' names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    cause: Cause,
    /// The names of the constraints in `cause`, in its order.
    names: Box<[Name]>,
}

/// A [`Conflict`] as data, for a puzzle to put in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// One sum misses its target whatever its cells hold.
    #[non_exhaustive]
    OutOfReach {
        /// The sum.
        sum: Constraint,
        /// The least that its cells add up to.
        least: i64,
        /// The most that they add up to.
        greatest: i64,
    },
    /// Some sums together need more than other sums leave room for.
    #[non_exhaustive]
    Shortfall {
        /// The sums that fall short.
        needy: Vec<Constraint>,
        /// The sums whose targets hold them back.
        limiting: Vec<Constraint>,
        /// The least total with which the needy sums meet their targets.
        need: i128,
        /// The most that they can total.
        room: i128,
    },
    /// The sums of one family, such as the rows, cannot add up to the same total as the other's.
    #[non_exhaustive]
    Totals,
    /// These constraints cannot all hold, but without any one of them the rest can. Constraints
    /// that were not in question stay in force throughout.
    #[non_exhaustive]
    Irreducible {
        /// The constraints, in the order that they were added.
        constraints: Vec<Constraint>,
        /// What a [`Session`](crate::Session) has assumed that takes part too, oldest first. None
        /// of these can be dropped either.
        assumptions: Vec<(Var, i64)>,
        /// Likewise for the values that it has excluded.
        exclusions: Vec<(Var, i64)>,
    },
    /// Only a search shows it: every possibility was ruled out. [`explain`](crate::Model::explain) can
    /// narrow that down to some constraints.
    #[non_exhaustive]
    Search,
}

impl Conflict {
    /// The conflict as data.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(crate) fn new(cause: Cause, name: impl Fn(&Constraint) -> Name) -> Self {
        let names = match &cause {
            Cause::OutOfReach { sum, .. } => vec![name(sum)],
            Cause::Shortfall { needy, limiting, .. } => {
                needy.iter().chain(limiting).map(name).collect()
            }
            Cause::Irreducible { constraints, assumptions, exclusions } => {
                let assumed = assumptions.iter().map(|&(var, value)| Name::Assumed(var, value));
                let excluded = exclusions.iter().map(|&(var, value)| Name::Excluded(var, value));
                constraints.iter().map(name).chain(assumed).chain(excluded).collect()
            }
            Cause::Totals | Cause::Search => Vec::new(),
        };
        Self { cause, names: names.into() }
    }
}

impl std::error::Error for Conflict {}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::OutOfReach { least, greatest, .. } if least == greatest => {
                write!(f, "{} adds up to {least}, which misses its target", self.names[0])
            }
            Cause::OutOfReach { least, greatest, .. } => write!(
                f,
                "{} misses its target with every sum that it can make, from {least} to {greatest}",
                self.names[0]
            ),
            Cause::Shortfall { needy, need, room, .. } => {
                let (needy, limiting) = self.names.split_at(needy.len());
                let verb = if limiting.len() == 1 { "leaves" } else { "leave" };
                let limiting =
                    if limiting.is_empty() { "the cells".into() } else { phrase(limiting) };
                write!(
                    f,
                    "{} must total at least {need}, but {limiting} {verb} room for only {room}",
                    phrase(needy)
                )
            }
            Cause::Totals => f.write_str(
                "the two families of sums, such as rows and columns, cannot have the same total",
            ),
            Cause::Irreducible { .. } => {
                match self.names.iter().map(Name::to_string).unique().count() {
                    0 => {
                        f.write_str("there is no solution even without the constraints in question")
                    }
                    1 => write!(f, "{} cannot hold", self.names[0]),
                    _ => write!(f, "{} cannot hold together", phrase(&self.names)),
                }
            }
            Cause::Search => f.write_str("a search ruled out every possibility"),
        }
    }
}
