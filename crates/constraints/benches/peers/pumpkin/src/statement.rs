//! A puzzle as plain data. It is made before the clock starts, so Pumpkin pays for no geometry.

use std::ops::Range;

/// A grid of cells, numbered row by row, and constraints on lists of them.
pub struct Statement {
    pub rows: usize,
    pub cols: usize,
    pub domains: Vec<Domain>,
    pub constraints: Vec<(Vec<usize>, Constraint)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Domain {
    /// There is no cell here.
    Absent,
    Range(i32, i32),
    ZeroOr(i32),
}

#[derive(Clone, Copy)]
pub enum Constraint {
    Sum(i32),
    /// A sum whose cells have the weights 1, 2, 3 and so on.
    RisingSum(i32),
    AtMost(i32),
    AllDifferent,
}

impl Statement {
    /// A grid of 0s and 1s, with no constraint.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            domains: vec![Domain::Range(0, 1); rows * cols],
            constraints: Vec::new(),
        }
    }

    /// Adds the constraint, if there is one.
    pub fn add(&mut self, cells: Vec<usize>, constraint: impl Into<Option<Constraint>>) {
        self.constraints.extend(constraint.into().map(|constraint| (cells, constraint)));
    }

    /// The cells of a rectangle, clipped to the grid.
    pub fn block(&self, rows: Range<usize>, cols: Range<usize>) -> Vec<usize> {
        let (rows, cols) =
            (rows.start..rows.end.min(self.rows), cols.start..cols.end.min(self.cols));
        rows.flat_map(|row| cols.clone().map(move |col| row * self.cols + col)).collect()
    }

    /// The cells of each column, then of each row.
    pub fn lines(&self) -> Vec<Vec<usize>> {
        let cols = (0..self.cols).map(|col| self.block(0..self.rows, col..col + 1));
        cols.chain((0..self.rows).map(|row| self.block(row..row + 1, 0..self.cols))).collect()
    }
}
