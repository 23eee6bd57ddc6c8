//! The three ways in which a question ends.

use crate::Limit;

/// The answer to a question about a position, the proof that it has none, or neither.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// The answer, which is exact.
    Solved(T),
    /// No placement of mines fits. [`Position::consistency`](crate::Position::consistency) says why.
    Infeasible,
    /// A limit stopped the work first.
    Stopped(Stopped),
}

impl<T> Outcome<T> {
    pub(crate) fn of(outcome: Result<constraints::Outcome<T>, constraints::Error>) -> Self {
        match outcome.expect("a model of cells that are 0 or 1 is well formed") {
            constraints::Outcome::Solved(answer) => Self::Solved(answer),
            constraints::Outcome::Infeasible(_) => Self::Infeasible,
            constraints::Outcome::Stopped(stopped) => Self::Stopped(stopped.limit().into()),
        }
    }

    /// The answer, or `None` for an inconsistent position, in a form that suits the `?` operator.
    ///
    /// # Errors
    ///
    /// If a limit stopped the question.
    pub fn unless_stopped(self) -> Result<Option<T>, Stopped> {
        match self {
            Self::Solved(answer) => Ok(Some(answer)),
            Self::Infeasible => Ok(None),
            Self::Stopped(stopped) => Err(stopped),
        }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(answer) => Outcome::Solved(change(answer)),
            Self::Infeasible => Outcome::Infeasible,
            Self::Stopped(stopped) => Outcome::Stopped(stopped),
        }
    }
}

/// Why a question was left unanswered. It prints as the limit that was reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{limit}")]
pub struct Stopped {
    limit: Limit,
}

impl Stopped {
    /// The limit that was reached.
    pub fn limit(&self) -> Limit {
        self.limit
    }
}

impl From<Limit> for Stopped {
    fn from(limit: Limit) -> Self {
        Self { limit }
    }
}
