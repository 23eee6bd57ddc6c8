//! Rectangular arrays.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Bound, Index, IndexMut, Range, RangeBounds};

use itertools::Itertools;

use crate::base::{Direction, Edges, Error};

/// A rectangular array, indexed by `(row, col)` from zero.
///
/// It holds givens, variables and answers alike. It prints a row a line, with spaces between cells.
/// A width, as in `{grid:3}`, applies to each cell.
///
/// ```
/// use constraints::Grid;
///
/// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// assert_eq!(grid[(1, 0)], 4);
/// assert_eq!(grid.col(2).sum::<i32>(), 9);
/// assert_eq!(grid.map(|cell| cell % 2).to_string(), "1 0 1\n0 1 0");
/// assert_eq!(format!("{grid:2}"), " 1  2  3\n 4  5  6");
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

    /// A cell, unless the position is off the grid.
    pub fn get(&self, (row, col): (usize, usize)) -> Option<&T> {
        (row < self.rows && col < self.cols).then(|| &self.cells[row * self.cols + col])
    }

    /// All the cells with their positions, row by row.
    pub fn indexed(&self) -> impl Iterator<Item = ((usize, usize), &T)> + Clone {
        let (cols, mut next) = (self.cols, (0, 0));
        self.cells.iter().map(move |cell| {
            let (row, col) = next;
            next = if col + 1 < cols { (row, col + 1) } else { (row + 1, 0) };
            ((row, col), cell)
        })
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

    /// The diagonal that runs down from the top left corner.
    pub fn diagonal(&self) -> impl Iterator<Item = &T> + Clone {
        (0..).map_while(|step| self.get((step, step)))
    }

    /// The diagonal that runs down from the top right corner.
    pub fn anti_diagonal(&self) -> impl Iterator<Item = &T> + Clone {
        (0..self.cols).rev().enumerate().map_while(|at| self.get(at))
    }

    /// The cells in these rows and columns, row by row. What lies off the grid is left out.
    ///
    /// ```
    /// let grid = constraints::Grid::from_fn(3, 3, |row, col| 10 * row + col);
    /// assert!(grid.block(1.., ..=1).eq(&[10, 11, 20, 21]));
    /// assert!(grid.block(.., 2..9).eq(&[2, 12, 22]));
    /// assert_eq!(grid.block(5.., ..).count(), 0);
    /// ```
    pub fn block(
        &self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> impl Iterator<Item = &T> + Clone {
        let cols = clip(cols, self.cols);
        clip(rows, self.rows).flat_map(move |row| &self.cells[row * self.cols..][cols.clone()])
    }

    /// The cell at a position and the up to eight around it, row by row.
    pub fn around(&self, (row, col): (usize, usize)) -> impl Iterator<Item = &T> + Clone {
        let near = |line: usize| line.saturating_sub(1)..line.saturating_add(2);
        self.block(near(row), near(col))
    }

    /// The up to eight cells that touch a position, at a side or a corner.
    pub fn neighbours(&self, at: (usize, usize)) -> impl Iterator<Item = &T> + Clone {
        self.offsets(at, &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)])
    }

    /// The up to four cells that share a side with a position.
    pub fn adjacent(&self, at: (usize, usize)) -> impl Iterator<Item = &T> + Clone {
        self.offsets(at, &[(-1, 0), (0, -1), (0, 1), (1, 0)])
    }

    /// The cells grouped by the label that another grid has in the same place.
    ///
    /// # Panics
    ///
    /// If the grids differ in shape.
    pub fn regions<'a, L: Ord>(&self, labels: &'a Grid<L>) -> BTreeMap<&'a L, Vec<&T>> {
        assert_eq!((self.rows, self.cols), (labels.rows, labels.cols), "the grids differ in shape");
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        for (label, cell) in labels.iter().zip(self) {
            regions.entry(label).or_default().push(cell);
        }
        regions
    }

    /// A grid of the same shape, with `cell` applied to each cell, row by row.
    pub fn map<U>(&self, cell: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, cells: self.cells.iter().map(cell).collect() }
    }

    fn offsets(
        &self,
        (row, col): (usize, usize),
        moves: &'static [(isize, isize)],
    ) -> impl Iterator<Item = &T> + Clone {
        moves.iter().filter_map(move |&(down, right)| {
            self.get((row.checked_add_signed(down)?, col.checked_add_signed(right)?))
        })
    }

    #[inline]
    fn offset(&self, (row, col): (usize, usize)) -> usize {
        let Self { rows, cols, .. } = self;
        assert!(row < *rows && col < *cols, "no cell ({row}, {col}) in a {rows}x{cols} grid");
        row * cols + col
    }
}

/// # Lines, blocks and rooms
///
/// ```
/// use constraints::{Direction, Grid};
///
/// let grid = Grid::from_rows([[1, 1, 2], [3, 1, 2]])?;
/// assert_eq!(grid.lines().count(), 5);
/// assert_eq!(grid.blocks(2, 2).map(|block| block.sum::<i32>()).collect::<Vec<_>>(), [6, 6]);
/// assert!(grid.ray((1, 2), Direction::Left).eq(&[1, 3]));
/// assert_eq!(grid.rooms()[&2], [(0, 2), (1, 2)]);
/// assert_eq!(grid.borders().iter().filter(|&&is_border| is_border).count(), 4);
/// # Ok::<(), constraints::Error>(())
/// ```
impl<T> Grid<T> {
    /// Every position, row by row.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// assert!(Grid::from_fn(2, 2, |_, _| ()).positions().eq([(0, 0), (0, 1), (1, 0), (1, 1)]));
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<T> {
        (0..self.rows).cartesian_product(0..self.cols)
    }

    /// The cells at some positions. Those off the grid are left out.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let grid = Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert!(grid.select([(1, 1), (5, 5), (0, 0)]).eq(&[4, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select(
        &self,
        positions: impl IntoIterator<Item: Borrow<(usize, usize)>>,
    ) -> impl Iterator<Item = &T> {
        positions.into_iter().filter_map(|at| self.get(*at.borrow()))
    }

    /// The next position in a direction, unless the grid ends there.
    ///
    /// ```
    /// use constraints::{Direction, Grid};
    ///
    /// let grid = Grid::from_fn(2, 2, |_, _| ());
    /// assert_eq!(grid.step((0, 0), Direction::Down), Some((1, 0)));
    /// assert_eq!(grid.step((0, 0), Direction::Up), None);
    /// ```
    pub fn step(&self, from: (usize, usize), direction: Direction) -> Option<(usize, usize)> {
        direction.step(from, (self.rows, self.cols))
    }

    /// The cells beyond a position in a direction, the nearest first.
    ///
    /// ```
    /// use constraints::{Direction, Grid};
    ///
    /// let grid = Grid::from_rows([[1, 2, 3, 4]])?;
    /// assert!(grid.ray((0, 2), Direction::Left).eq(&[2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ray(
        &self,
        from: (usize, usize),
        direction: Direction,
    ) -> impl Iterator<Item = &T> + Clone {
        let next = move |&at: &(usize, usize)| self.step(at, direction);
        std::iter::successors(next(&from), next).map(|at| &self[at])
    }

    /// The four rays from a position.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// assert!(grid.rays((0, 1)).into_iter().flatten().eq(&[5, 1, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rays(&self, from: (usize, usize)) -> [impl Iterator<Item = &T> + Clone; 4] {
        Direction::ALL.map(|direction| self.ray(from, direction))
    }

    /// Every row, and then every column.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let grid = Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert!(grid.lines().map(|line| line.sum::<i32>()).eq([3, 7, 4, 6]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = &T> + Clone> {
        let rows = (0..self.rows).map(|row| self.block(row..row + 1, 0..self.cols));
        rows.chain((0..self.cols).map(|col| self.block(0..self.rows, col..col + 1)))
    }

    /// Every rectangle of this many rows and columns that fits in the grid. They overlap.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// assert!(grid.blocks(2, 2).map(|block| block.sum::<i32>()).eq([12, 16]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn blocks(
        &self,
        rows: usize,
        cols: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = &T> + Clone> {
        let fits = move |&(row, col): &_| rows <= self.rows - row && cols <= self.cols - col;
        let block = move |(row, col)| self.block(row..row + rows, col..col + cols);
        self.positions().filter(fits).map(block)
    }

    /// A value for the edge between each two cells that share a side, from those cells.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let steps = Grid::from_rows([[1, 4, 9]])?.edges(|a, b| b - a);
    /// assert!(steps.iter().eq(&[3, 5]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edges<U>(&self, mut edge: impl FnMut(&T, &T) -> U) -> Edges<U> {
        Edges::from_fn(self.rows, self.cols, |a, b| edge(&self[a], &self[b]))
    }

    /// In a grid of labels, the positions that have each.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let labels = Grid::from_rows(["ab", "bb"].map(str::chars))?;
    /// assert_eq!(labels.rooms()[&'b'], [(0, 1), (1, 0), (1, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rooms(&self) -> BTreeMap<&T, Vec<(usize, usize)>>
    where
        T: Ord,
    {
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        self.indexed().for_each(|(at, label)| rooms.entry(label).or_default().push(at));
        rooms
    }

    /// In a grid of labels, whether each edge between cells leads from one room to another.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let labels = Grid::from_rows(["aab".chars()])?;
    /// assert!(labels.borders().iter().eq(&[false, true]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn borders(&self) -> Edges<bool>
    where
        T: PartialEq,
    {
        self.edges(|a, b| a != b)
    }
}

impl<T> Grid<Option<T>> {
    /// In a grid of clues, those that are there, with their positions.
    ///
    /// ```
    /// use constraints::Grid;
    ///
    /// let clues = Grid::from_rows([[None, Some(7)]])?;
    /// assert!(clues.given().eq([((0, 1), &7)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn given(&self) -> impl Iterator<Item = ((usize, usize), &T)> + Clone {
        self.indexed().filter_map(|(at, clue)| Some((at, clue.as_ref()?)))
    }
}

impl<T> Grid<T> {
    /// Writes a symbol for each cell and a newline between rows, for this project's own puzzles.
    #[doc(hidden)]
    pub fn write_rows(
        &self,
        f: &mut fmt::Formatter<'_>,
        symbol: impl Fn(&T) -> char,
    ) -> fmt::Result {
        let rows = (0..self.rows).map(|row| self.row(row).map(&symbol).collect::<String>());
        write!(f, "{}", rows.format("\n"))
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

impl<T> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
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
        for row in 0..self.rows {
            f.write_str(if row == 0 { "" } else { "\n" })?;
            self.row(row).format(" ").fmt(f)?;
        }
        Ok(())
    }
}

/// The part of a range that lies below `len`.
fn clip(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let end = match range.end_bound() {
        Bound::Included(last) => last.saturating_add(1).min(len),
        Bound::Excluded(&end) => end.min(len),
        Bound::Unbounded => len,
    };
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    start.min(end)..end
}
