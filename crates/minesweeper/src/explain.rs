//! Why a position is inconsistent, and why a cell is forced.
//!
//! A cell is safe exactly when marking it as a mine makes the position inconsistent, so both
//! questions ask for clues that conflict, none of which can be dropped. Start with all of them, and
//! drop each one that the conflict survives. Fewer clues only allow more placements, so a clue
//! that was needed once is still needed at the end.

use std::cmp::Reverse;

use crate::statement::{Fact, Nearby, Statement};
use crate::{Cell, Error, Grid, Limits, Outcome, Position, Stopped};

/// Something that a position says about the mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clue {
    /// The digit in this cell. Without it, the cell is still known to be clear.
    Digit((usize, usize)),
    /// The flag on this cell. Without it, the cell is hidden.
    Flag((usize, usize)),
    /// The number of mines.
    Total,
}

/// Whether any placement of mines fits a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Consistency {
    /// At least one does.
    Consistent,
    /// None fits these clues, but without any one of them some placement fits the rest.
    Inconsistent(Vec<Clue>),
    /// A limit stopped the work first.
    Stopped(Stopped),
}

/// What forces a hidden cell. No clue can be dropped from a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Why {
    /// These clues leave no room for a mine there.
    Safe(Vec<Clue>),
    /// These clues need a mine there.
    Mine(Vec<Clue>),
    /// Some placements mine the cell, and some do not.
    Undecided,
}

impl Position {
    /// Whether any placement fits, and if none does, which clues conflict.
    ///
    /// The total is blamed only if the digits and flags alone are consistent. Explaining asks about
    /// two questions for each clue: a limit on time covers them all, and one on steps covers each.
    ///
    /// ```
    /// use minesweeper::{Clue, Consistency, Limits, Position};
    ///
    /// let position: Position = "1H0".parse()?;
    /// let conflict = vec![Clue::Digit((0, 0)), Clue::Digit((0, 2))];
    /// assert_eq!(position.consistency(&Limits::none()), Consistency::Inconsistent(conflict));
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    pub fn consistency(&self, limits: &Limits) -> Consistency {
        let limits = limits.started();
        let trial = Trial::new(self, &limits);
        let focus = trial.impossible_digit().unwrap_or_default();
        match trial.conflict(focus) {
            Ok(None) => Consistency::Consistent,
            Ok(Some(clues)) => Consistency::Inconsistent(clues),
            Err(stopped) => Consistency::Stopped(stopped),
        }
    }

    /// The clues that make a hidden cell safe or a mine, preferring those that lie near it.
    ///
    /// It costs about as much as [`consistency`](Self::consistency).
    ///
    /// ```
    /// use minesweeper::{Clue, Limits, Outcome, Position, Why};
    ///
    /// let position: Position = "F1H".parse()?;
    /// let clues = vec![Clue::Digit((0, 1)), Clue::Flag((0, 0))];
    /// assert_eq!(position.why((0, 2), &Limits::none())?, Outcome::Solved(Why::Safe(clues)));
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`] or [`Error::NotHidden`].
    pub fn why(&self, at: (usize, usize), limits: &Limits) -> Result<Outcome<Why>, Error> {
        self.check_hidden(at)?;
        Ok(self.force(at, &limits.started()).unwrap_or_else(Outcome::Stopped))
    }

    fn force(&self, at: (usize, usize), limits: &Limits) -> Result<Outcome<Why>, Stopped> {
        let Some(chances) = self.chances(limits).unless_stopped()? else {
            return Ok(Outcome::Infeasible);
        };
        let refute = |fact| {
            let mut trial = Trial::new(self, limits);
            trial.facts[at] = fact;
            trial.conflict(at).map(|clues| clues.expect("the opposite of a certainty conflicts"))
        };
        Ok(Outcome::Solved(match chances.of(at) {
            Some(0.0) => Why::Safe(refute(Fact::Mine)?),
            Some(1.0) => Why::Mine(refute(Fact::Clear)?),
            _ => Why::Undecided,
        }))
    }
}

/// A position with some of its clues dropped.
struct Trial<'a> {
    position: &'a Position,
    limits: &'a Limits,
    facts: Grid<Fact>,
    total: Option<usize>,
}

impl<'a> Trial<'a> {
    /// Starts with every clue but the total.
    fn new(position: &'a Position, limits: &'a Limits) -> Self {
        Self { position, limits, facts: position.cells.map(|cell| Fact::from(cell)), total: None }
    }

    /// Clues that conflict, in order, if any do. Those far from `focus` are dropped first.
    fn conflict(mut self, focus: (usize, usize)) -> Result<Option<Vec<Clue>>, Stopped> {
        if self.is_consistent()? {
            self.total = self.position.total;
            if self.total.is_none() || self.is_consistent()? {
                return Ok(None);
            }
        }
        let cells = self.position.cells.indexed();
        let mut suspects: Vec<_> =
            cells.filter(|(_, cell)| **cell != Cell::Hidden).map(|(at, _)| at).collect();
        suspects.sort_by_key(|&(row, col)| {
            Reverse(row.abs_diff(focus.0).pow(2) + col.abs_diff(focus.1).pow(2))
        });
        let clue = |at| match self.position.cells[at] {
            Cell::Flag => Clue::Flag(at),
            _ => Clue::Digit(at),
        };
        let mut clues: Vec<_> = self.needed(&suspects)?.into_iter().map(clue).collect();
        clues.extend(self.total.map(|_| Clue::Total));
        clues.sort_unstable();
        Ok(Some(clues))
    }

    /// Drops every suspect that the conflict survives, and returns the others. They are tried in
    /// batches that double after a success and halve after a failure, so a small conflict on a
    /// large board takes few questions.
    fn needed(&mut self, mut suspects: &[(usize, usize)]) -> Result<Vec<(usize, usize)>, Stopped> {
        let (mut needed, mut stride) = (Vec::new(), suspects.len());
        while !suspects.is_empty() {
            let (batch, rest) = suspects.split_at(stride.clamp(1, suspects.len()));
            if self.try_dropping(batch)? {
                (suspects, stride) = (rest, 2 * batch.len());
            } else if let [only] = *batch {
                needed.push(only);
                (suspects, stride) = (rest, 1);
            } else {
                stride = batch.len() / 2;
            }
        }
        Ok(needed)
    }

    /// Drops these clues if the others still conflict, and says whether it did.
    fn try_dropping(&mut self, batch: &[(usize, usize)]) -> Result<bool, Stopped> {
        let cells = &self.position.cells;
        for &at in batch {
            self.facts[at] = if cells[at] == Cell::Flag { Fact::Unknown } else { Fact::Clear };
        }
        let is_consistent = self.is_consistent()?;
        if is_consistent {
            batch.iter().for_each(|&at| self.facts[at] = Fact::from(&cells[at]));
        }
        Ok(!is_consistent)
    }

    /// Search settles digits quickly, but may take exponential time over an argument about the
    /// total, which counting does not.
    fn is_consistent(&self) -> Result<bool, Stopped> {
        let model = Statement::new(&self.facts, self.total).model;
        Ok(match self.total {
            None => Outcome::of(model.solve(self.limits)).unless_stopped()?.is_some(),
            Some(_) => Outcome::of(model.chances(self.limits)).unless_stopped()?.is_some(),
        })
    }

    /// A digit that its own neighbours cannot satisfy, which makes the plainest explanation.
    fn impossible_digit(&self) -> Option<(usize, usize)> {
        let nearby = Nearby::of(&self.facts);
        self.facts.indexed().find_map(|(at, fact)| {
            matches!(fact, Fact::Digit(digit) if !nearby.mines(at).contains(digit)).then_some(at)
        })
    }
}
