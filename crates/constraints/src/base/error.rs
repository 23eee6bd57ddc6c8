//! Malformed models and questions.

use crate::base::MAX_MAGNITUDE;

/// A malformed model or question. "Impossible" and "stopped" are not errors but
/// [`Outcome`](crate::Outcome)s.
///
/// Most calls that build a model cannot fail: the model keeps its first mistake, and every
/// question then reports it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rows of a grid differ in length.
    #[error("row {} has {found} cells, but the rows above it have {expected}", row + 1)]
    #[non_exhaustive]
    Ragged {
        /// The first row of another length, from zero.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the rows above.
        expected: usize,
    },
    /// A grid was given more or fewer targets than it has lines.
    #[error("the grid has {lines} {kind} and needs a target for each, but got {}",
        if targets > lines { "more".to_owned() } else { targets.to_string() })]
    #[non_exhaustive]
    TargetCount {
        /// `"rows"` or `"columns"`.
        kind: &'static str,
        /// How many the grid has.
        lines: usize,
        /// How many targets were read, which is at most one too many.
        targets: usize,
    },
    /// A row of a table does not have one value for each cell.
    #[error("{place} is a table over {expected} cells, but its row {} has {found} values", row + 1)]
    #[non_exhaustive]
    TableRow {
        /// The constraint.
        place: String,
        /// The row, from zero.
        row: usize,
        /// Its length.
        found: usize,
        /// The number of cells.
        expected: usize,
    },
    /// A constraint was given something that it cannot work with, such as an edge to nowhere.
    #[error("{place} is malformed: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// The constraint.
        place: String,
        /// What is wrong.
        reason: String,
    },
    /// A session was asked to switch a constraint that it was not given.
    #[error("{place} cannot be switched; pass it to `Model::session` first")]
    #[non_exhaustive]
    NotSwitchable {
        /// The constraint.
        place: String,
    },
    /// A variable has no value to take.
    #[error("variable {} has an empty domain; it needs at least one value", var + 1)]
    #[non_exhaustive]
    EmptyDomain {
        /// How many variables were made before it.
        var: usize,
    },
    /// A domain or a sum could go beyond ±(2<sup>62</sup> − 1).
    #[error("{place} could overflow: it must stay within ±{MAX_MAGNITUDE}{}", if *is_open {
        "; a domain needs both ends, so `None` and open ranges suit only targets" } else { "" })]
    #[non_exhaustive]
    Overflow {
        /// The variable, constraint or objective.
        place: String,
        /// Whether it is a domain with no limit at one end, such as `None` or `0..`.
        is_open: bool,
    },
    /// A variable or constraint was used in a model that did not make it.
    #[error("{place} uses a variable or constraint from another model")]
    #[non_exhaustive]
    Foreign {
        /// Where it was used.
        place: String,
    },
    /// The model is not a flow, so it has no network.
    #[error("the model is not a flow: {reason}")]
    #[non_exhaustive]
    NotFlow {
        /// What rules it out.
        reason: String,
    },
}

/// What is wrong with a constraint or an objective.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Malformed(String),
    Foreign,
    Overflow,
    RowLength { row: usize, found: usize, expected: usize },
}

impl Fault {
    pub(crate) fn at(self, place: impl ToString) -> Error {
        let place = place.to_string();
        match self {
            Self::Malformed(reason) => Error::Malformed { place, reason },
            Self::Foreign => Error::Foreign { place },
            Self::Overflow => Error::Overflow { place, is_open: false },
            Self::RowLength { row, found, expected } => {
                Error::TableRow { place, row, found, expected }
            }
        }
    }
}
