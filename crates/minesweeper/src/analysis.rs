//! Counting the placements that fit a position.

use crate::statement::{Fact, Statement};
use crate::{Chances, Count, Limit, Limits, Position};

/// The answer to a question about a position, the proof that it has none, or neither.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// The answer, which is exact.
    Solved(T),
    /// No placement of mines fits. [`Position::consistency`] says why.
    Infeasible,
    /// A limit stopped the work first.
    Stopped(Limit),
}

impl Position {
    /// Each cell's chance of a mine, where all the placements that fit are equally likely.
    ///
    /// Time and memory grow exponentially with the width of the frontier, but not with its length.
    ///
    /// ```
    /// use minesweeper::{Limits, Outcome, Position};
    ///
    /// let position: Position = "HH\n11".parse()?;
    /// let Outcome::Solved(chances) = position.chances(&Limits::none()) else { panic!() };
    /// assert_eq!(chances.of((0, 0)), Some(0.5));
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    pub fn chances(&self, limits: &Limits) -> Outcome<Chances> {
        let limits = limits.started();
        let Statement { model, mined } = self.statement();
        Outcome::of(model.chances(&limits))
            .map(|chances| Chances::new(self.cells.clone(), mined.map(|var| chances.of(var, 1))))
    }

    /// The number of placements that fit, with the total if the position has one.
    ///
    /// It is slower than [`chances`](Self::chances), which needs no big integers.
    pub fn count(&self, limits: &Limits) -> Outcome<Count> {
        let limits = limits.started();
        Outcome::of(self.statement().model.count(&limits))
    }

    fn statement(&self) -> Statement {
        Statement::new(&self.cells.map(|cell| Fact::from(cell)), self.total)
    }
}

impl<T> Outcome<T> {
    pub(crate) fn of(outcome: Result<constraints::Outcome<T>, constraints::Error>) -> Self {
        match outcome.expect("a model of cells that are 0 or 1 is well formed") {
            constraints::Outcome::Solved(answer) => Self::Solved(answer),
            constraints::Outcome::Infeasible(_) => Self::Infeasible,
            constraints::Outcome::Stopped(stopped) => Self::Stopped(stopped.limit()),
        }
    }

    /// The answer, or `None` for an inconsistent position, in a form that suits the `?` operator.
    ///
    /// # Errors
    ///
    /// The limit that stopped the question.
    pub fn finished(self) -> Result<Option<T>, Limit> {
        match self {
            Self::Solved(answer) => Ok(Some(answer)),
            Self::Infeasible => Ok(None),
            Self::Stopped(limit) => Err(limit),
        }
    }

    fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(answer) => Outcome::Solved(change(answer)),
            Self::Infeasible => Outcome::Infeasible,
            Self::Stopped(limit) => Outcome::Stopped(limit),
        }
    }
}
