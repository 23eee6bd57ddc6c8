//! What an engine is asked. Every question of a session is made of these.

use crate::base::{Budget, Linear, Pick, Span, Split};

/// What holds for one query. Unknowns go by number, and constraints by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assumption {
    /// A switchable constraint is on, or off. Each needs one of these.
    Switch(usize, bool),
    Within(usize, Span),
    /// An unknown does not have this value. Only the search takes these.
    Not(usize, i64),
    /// A given is supposed to have another value.
    Impossible,
}

/// What a caller wants of a solution, beyond the assumptions. Each is unknowns with values.
#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'a> {
    /// It must not have all of these.
    pub(crate) unlike: Option<&'a [(usize, i64)]>,
    /// The search should head for these, from now on.
    pub(crate) prefer: &'a [(usize, i64)],
    /// The search should decide these before others, the last one first.
    pub(crate) try_first: &'a [(usize, i64)],
}

/// Unknowns that the search is to decide together, and how.
#[derive(Clone)]
pub(crate) struct Phase {
    pub(crate) unknowns: Vec<usize>,
    pub(crate) pick: Pick,
    pub(crate) split: Split,
}

/// A request, with the assumptions under which it is made.
#[derive(Clone, Copy, Default)]
pub(crate) struct Query<'a> {
    pub(super) assumptions: &'a [Assumption],
    /// How many assumptions at the start are those of the engine's last query.
    pub(super) unchanged: usize,
    /// By index, the constraints that they switch off. The list may stop early.
    pub(super) off: &'a [bool],
    pub(super) request: Request<'a>,
}

/// A sum to make as small or as large as possible.
#[derive(Clone, Copy)]
pub(crate) struct Objective<'a> {
    pub(crate) linear: Linear<'a>,
    pub(crate) sense: Sense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Minimize,
    Maximize,
}

impl Sense {
    /// The sign that makes a better objective a lower one.
    pub(super) fn sign(self) -> i64 {
        if self == Self::Minimize { 1 } else { -1 }
    }
}

/// The best solution so far: the unknowns' values, and the objective.
pub(crate) struct Best {
    pub(crate) values: Vec<i64>,
    pub(crate) objective: i64,
}

impl Best {
    /// A solution that is better than all before it, of which the caller is told.
    pub(crate) fn reported(values: Vec<i64>, objective: Objective, budget: &mut Budget) -> Self {
        let objective = objective.linear.value(&values);
        budget.report_solution(&values, objective);
        Self { values, objective }
    }
}
