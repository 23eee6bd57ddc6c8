//! Answers.

use std::fmt;

use crate::base::{Conflict, Constraint, Limit, Solution};

/// The answer to a question, the proof that there is none, or neither.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T = Solution> {
    /// The answer, proved. After `minimize` or `maximize`, no solution is better.
    Solved(T),
    /// The model has no solution.
    Infeasible(Conflict),
    /// A limit stopped the work first.
    Stopped(Stopped),
}

impl<T> Outcome<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(answer) => Outcome::Solved(change(answer)),
            Self::Infeasible(conflict) => Outcome::Infeasible(conflict),
            Self::Stopped(stopped) => Outcome::Stopped(stopped),
        }
    }

    /// The answer, for a caller that treats the other two outcomes as failures.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.sum([x, y], 18);
    /// assert_eq!(model.solve(&Limits::none())?.into_result()?[x], 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The conflict, or what was known at the limit.
    pub fn into_result(self) -> Result<T, Unsolved> {
        match self {
            Self::Solved(answer) => Ok(answer),
            Self::Infeasible(conflict) => Err(Unsolved::Infeasible(conflict)),
            Self::Stopped(stopped) => Err(Unsolved::Stopped(stopped)),
        }
    }
}

/// An [`Outcome`] without an answer, as an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// The model has no solution.
    #[error("there is no solution: {0}")]
    Infeasible(Conflict),
    /// A limit stopped the work first.
    #[error(transparent)]
    Stopped(Stopped),
}

/// Whether a model has one solution or more, judged on the cells that the question named.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Uniqueness<T = Solution> {
    /// All solutions agree on those cells.
    Unique(T),
    /// These two differ on at least one of them.
    Several(Solution, Solution),
}

/// What was known when a limit stopped a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped {
    pub(crate) limit: Limit,
    pub(crate) best: Option<Solution>,
    pub(crate) bound: Option<i64>,
    pub(crate) clues: Option<Box<[Constraint]>>,
}

impl Stopped {
    /// The limit that was reached.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// The best solution found. It keeps every constraint, but a better one may exist.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// An objective that no solution beats, if the question had an objective.
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }

    /// The clues that [`thin`](crate::Model::thin) had not dropped, once it had proved the solution
    /// unique. They keep it so, but more of them may be needless.
    pub fn clues(&self) -> Option<&[Constraint]> {
        self.clues.as_deref()
    }
}

/// Stopped before anything was known.
impl From<Limit> for Stopped {
    fn from(limit: Limit) -> Self {
        Self { limit, best: None, bound: None, clues: None }
    }
}

impl std::error::Error for Stopped {}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.limit.fmt(f)?;
        match (self.bound, &self.best) {
            (Some(bound), Some(best)) => {
                write!(f, "; the best so far is {}, and none beats {bound}", best.objective)
            }
            (Some(bound), None) => write!(f, "; no solution so far, and none beats {bound}"),
            (None, _) => Ok(()),
        }
    }
}
