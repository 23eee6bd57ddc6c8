//! A linear program with integer data, and the bounds within which it is solved.

use crate::base::{Span, term_reach};

/// Every column is an integer. No sum of a row's terms may go beyond [`Program::MAX_REACH`].
#[derive(Default)]
pub(crate) struct Program {
    /// The loosest bounds that each column can have. None is a single value.
    pub(crate) columns: Vec<Span>,
    pub(crate) rows: Vec<Row>,
    /// What is to be least. Its target is all that it can reach.
    pub(crate) objective: Option<Row>,
}

impl Program {
    /// Floating point could not follow larger sums.
    pub(crate) const MAX_REACH: i128 = 1 << 52;

    /// What some terms can add up to within the columns' loosest bounds.
    pub(crate) fn reach(&self, terms: &[(usize, i64)]) -> Span {
        let ends = terms.iter().map(|&(column, weight)| term_reach(weight, self.columns[column]));
        ends.fold((0, 0), |sum, (low, high)| (sum.0 + low, sum.1 + high))
    }
}

/// A weighted sum of columns, each of which comes once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) terms: Vec<(usize, i64)>,
    /// What it may add up to, which lies within its reach.
    pub(crate) target: Span,
}

impl Row {
    pub(super) fn total(&self, values: &[f64]) -> f64 {
        self.terms.iter().map(|&(column, weight)| weight as f64 * values[column]).sum()
    }
}

/// The bounds at one node of a search.
#[derive(Default)]
pub(crate) struct Bounds {
    pub(crate) columns: Vec<Span>,
    /// The most that the objective may be, which is within its reach.
    pub(crate) cutoff: i64,
}

/// One of the [`Bounds`], on which a proof rests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Premise {
    Lower(usize),
    Upper(usize),
    Cutoff,
}
