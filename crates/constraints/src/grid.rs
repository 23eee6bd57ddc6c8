//! Rectangular arrays.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::Itertools;

use crate::Error;

/// A rectangular array, indexed by `(row, col)` from zero.
///
/// It holds givens, variables and answers alike. It prints a row a line, with spaces between cells.
///
/// ```
/// use constraints::Grid;
///
/// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// assert_eq!(grid[(1, 0)], 4);
/// assert_eq!(grid.col(2).sum::<i32>(), 9);
/// assert_eq!(grid.map(|cell| cell % 2).to_string(), "1 0 1\n0 1 0");
/// # Ok::<(), constraints::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Asks `cell(row, col)` for each cell, row by row.
    ///
    /// # Panics
    ///
    /// If the number of cells overflows `usize`.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows.checked_mul(cols).expect("too many cells"));
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(row, col)));
        }
        Self { rows, cols, cells }
    }

    /// Collects rows of cells.
    ///
    /// # Errors
    ///
    /// [`Error::Ragged`] if the rows differ in length.
    pub fn from_rows(rows: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Result<Self, Error> {
        let mut grid = Self { rows: 0, cols: 0, cells: Vec::new() };
        for row in rows {
            let before = grid.cells.len();
            grid.cells.extend(row);
            let found = grid.cells.len() - before;
            if grid.rows > 0 && found != grid.cols {
                return Err(Error::Ragged { row: grid.rows, found, expected: grid.cols });
            }
            (grid.rows, grid.cols) = (grid.rows + 1, found);
        }
        Ok(grid)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// All the cells, row by row.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.cells.iter()
    }

    /// The cells of a row, from the left.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = &T> + Clone {
        assert!(row < self.rows, "no row {row} in a grid of {} rows", self.rows);
        self.cells[row * self.cols..][..self.cols].iter()
    }

    /// The cells of a column, from the top.
    ///
    /// # Panics
    ///
    /// If there is no such column.
    pub fn col(&self, col: usize) -> impl ExactSizeIterator<Item = &T> + Clone {
        assert!(col < self.cols, "no column {col} in a grid of {} columns", self.cols);
        (0..self.rows).map(move |row| &self.cells[row * self.cols + col])
    }

    /// A grid of the same shape, with `cell` applied to each cell, row by row.
    pub fn map<U>(&self, cell: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, cells: self.cells.iter().map(cell).collect() }
    }

    #[inline]
    fn offset(&self, (row, col): (usize, usize)) -> usize {
        let Self { rows, cols, .. } = self;
        assert!(row < *rows && col < *cols, "no cell ({row}, {col}) in a {rows}x{cols} grid");
        row * cols + col
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, at: (usize, usize)) -> &T {
        &self.cells[self.offset(at)]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, at: (usize, usize)) -> &mut T {
        let offset = self.offset(at);
        &mut self.cells[offset]
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (0..self.rows).map(|row| self.row(row).format(" ")).format("\n"))
    }
}
