//! What there is to draw of an answer, in a terminal or in a picture.

use luckygrid::{Digit, Outcome, Puzzle, Solution};

/// A puzzle, with the grid that fills it or the lines that keep it from being won.
pub struct Board<'a> {
    puzzle: &'a Puzzle,
    filling: Option<&'a Solution>,
    pub blamed_rows: &'a [usize],
    pub blamed_cols: &'a [usize],
}

#[derive(Clone, Copy)]
pub enum Cell {
    Given(Digit),
    Filled(Digit),
    Empty,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle, answer: &'a Outcome) -> Self {
        let (blamed_rows, blamed_cols) = match answer {
            Outcome::Infeasible(reason) => (reason.rows(), reason.cols()),
            _ => Default::default(),
        };
        Self { puzzle, filling: best(answer), blamed_rows, blamed_cols }
    }

    pub fn size(&self) -> usize {
        self.puzzle.size()
    }

    /// Whether the board shows more than the puzzle did.
    pub fn is_telling(&self) -> bool {
        self.filling.is_some() || !self.blamed_rows.is_empty() || !self.blamed_cols.is_empty()
    }

    pub fn cell(&self, row: usize, col: usize) -> Cell {
        match (self.puzzle.givens()[(row, col)], self.filling) {
            (Some(digit), _) => Cell::Given(digit),
            (None, Some(filling)) => Cell::Filled(filling.grid()[(row, col)]),
            (None, None) => Cell::Empty,
        }
    }

    pub fn row_sum(&self, row: usize) -> Option<i64> {
        Some(self.filling?.grid().row(row).map(|digit| digit.value()).sum())
    }

    pub fn col_sum(&self, col: usize) -> Option<i64> {
        Some(self.filling?.grid().col(col).map(|digit| digit.value()).sum())
    }
}

/// The best winning grid that is known, proved or not.
pub fn best(answer: &Outcome) -> Option<&Solution> {
    match answer {
        Outcome::Solved(solution) => Some(solution),
        Outcome::Infeasible(_) => None,
        Outcome::Stopped(stopped) => stopped.best(),
    }
}
