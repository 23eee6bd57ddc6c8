//! Counting the placements that fit a position.

use crate::statement::{Fact, Statement};
use crate::{Chances, Count, Limits, Outcome, Position};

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
