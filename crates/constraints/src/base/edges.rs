//! Values on the edges of a grid.

use std::fmt;

use crate::base::Direction;

type Position = (usize, usize);

/// A value for each edge between two neighbouring points of a grid.
///
/// For a line that runs through cells, the points are the cells. For one that runs around them, the
/// points are their corners, of which there is one more row and one more column. A cell and its top
/// left corner have the same position.
///
/// Edges of numbers print as a drawing, with a line wherever the number is not 0.
///
/// ```
/// use constraints::{Direction, Edges};
///
/// let ring = Edges::from_fn(2, 3, |_, (_, col)| i64::from(col < 2));
/// assert_eq!(ring.to_string(), "┌─┐ ·\n└─┘ ·");
/// assert_eq!(ring.around((0, 0)).sum::<i64>(), 4);
/// assert_eq!(ring.at((0, 1)).count(), 3);
/// assert_eq!(ring.toward((0, 1), Direction::Right), Some(&0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edges<T> {
    rows: usize,
    cols: usize,
    /// Point by point, the edge to its right and the edge below it.
    edges: Vec<T>,
}

impl<T> Edges<T> {
    /// Asks `edge(a, b)` for each edge between this many rows and columns of points. The point `a`
    /// is to the left of `b`, or above it.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// let is_level = Edges::from_fn(2, 3, |a, b| a.0 == b.0);
    /// assert_eq!(is_level.iter().filter(|&&it| it).count(), 4);
    /// ```
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut edge: impl FnMut(Position, Position) -> T,
    ) -> Self {
        Self { rows, cols, edges: ends(rows, cols).map(|(a, b)| edge(a, b)).collect() }
    }

    /// The number of rows of points.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// assert_eq!(Edges::from_fn(2, 3, |_, _| 0).rows(), 2);
    /// ```
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns of points.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// assert_eq!(Edges::from_fn(2, 3, |_, _| 0).cols(), 3);
    /// ```
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// All the edges.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// assert_eq!(Edges::from_fn(2, 3, |_, _| 1).iter().sum::<i32>(), 7);
    /// ```
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.edges.iter()
    }

    /// All the edges, each with its two ends as [`from_fn`](Self::from_fn) has them.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// let edges = Edges::from_fn(1, 2, |_, _| 'x');
    /// assert!(edges.indexed().eq([((0, 0), (0, 1), &'x')]));
    /// ```
    pub fn indexed(&self) -> impl Iterator<Item = (Position, Position, &T)> + Clone {
        ends(self.rows, self.cols).zip(&self.edges).map(|((a, b), edge)| (a, b, edge))
    }

    /// The edge that leaves a point in a direction, unless the grid ends there.
    ///
    /// ```
    /// use constraints::{Direction, Edges};
    ///
    /// let ends = Edges::from_fn(2, 2, |a, b| (a, b));
    /// assert_eq!(ends.toward((1, 1), Direction::Up), Some(&((0, 1), (1, 1))));
    /// assert_eq!(ends.toward((1, 1), Direction::Down), None);
    /// ```
    pub fn toward(&self, from: Position, direction: Direction) -> Option<&T> {
        let to = direction.step(from, (self.rows, self.cols))?;
        let (row, col) = from.min(to);
        let in_row = match direction {
            Direction::Up | Direction::Down => 2 * col + usize::from(col + 1 < self.cols),
            _ if row + 1 < self.rows => 2 * col,
            _ => col,
        };
        Some(&self.edges[row * (2 * self.cols - 1) + in_row])
    }

    /// The up to four edges that meet at a point.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// let edges = Edges::from_fn(3, 3, |_, _| ());
    /// assert_eq!([(0, 0), (0, 1), (1, 1)].map(|point| edges.at(point).count()), [2, 3, 4]);
    /// ```
    pub fn at(&self, point: Position) -> impl Iterator<Item = &T> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.toward(point, direction))
    }

    /// The four sides of the square that has this point as its top left corner. Off the grid there
    /// are none.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let fence = model.edges_around(1, 1);
    /// model.sum(fence.around((0, 0)), 3);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn around(&self, (row, col): Position) -> impl Iterator<Item = &T> + Clone {
        let far = (row.saturating_add(1), col.saturating_add(1));
        let sides = [
            ((row, col), Direction::Right),
            ((row, col), Direction::Down),
            (far, Direction::Up),
            (far, Direction::Left),
        ];
        let is_square = far.0 < self.rows && far.1 < self.cols;
        sides.into_iter().filter(move |_| is_square).filter_map(|(at, way)| self.toward(at, way))
    }

    /// The edges in a straight line from a point to the end of the grid, the nearest first.
    ///
    /// ```
    /// use constraints::{Direction, Edges};
    ///
    /// let starts = Edges::from_fn(1, 4, |a, _| a.1);
    /// assert!(starts.ray((0, 2), Direction::Left).eq(&[1, 0]));
    /// ```
    pub fn ray(&self, from: Position, direction: Direction) -> impl Iterator<Item = &T> + Clone {
        let next = move |&at: &Position| direction.step(at, (self.rows, self.cols));
        std::iter::successors(Some(from), next).map_while(move |at| self.toward(at, direction))
    }

    /// The four rays from a point.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// let edges = Edges::from_fn(3, 4, |_, _| ());
    /// assert_eq!(edges.rays((0, 1)).map(Iterator::count), [0, 2, 1, 2]);
    /// ```
    pub fn rays(&self, from: Position) -> [impl Iterator<Item = &T> + Clone; 4] {
        Direction::ALL.map(|direction| self.ray(from, direction))
    }

    /// The same edges, with `edge` applied to each.
    ///
    /// ```
    /// use constraints::Edges;
    ///
    /// let doubled = Edges::from_fn(2, 2, |_, _| 1).map(|edge| 2 * edge);
    /// assert!(doubled.iter().all(|&edge| edge == 2));
    /// ```
    pub fn map<U>(&self, edge: impl FnMut(&T) -> U) -> Edges<U> {
        Edges { rows: self.rows, cols: self.cols, edges: self.edges.iter().map(edge).collect() }
    }
}

/// The ends of each edge, in the order in which edges are kept.
pub(super) fn ends(rows: usize, cols: usize) -> impl Iterator<Item = (Position, Position)> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col))).flat_map(move |at| {
        let next = move |direction: Direction| Some((at, direction.step(at, (rows, cols))?));
        [Direction::Right, Direction::Down].into_iter().filter_map(next)
    })
}

impl<'a, T> IntoIterator for &'a Edges<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Edges<i64> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// By the directions in which lines leave a point, each a bit.
        const JOINTS: [char; 16] =
            ['·', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
        for row in 0..self.rows {
            f.write_str(if row == 0 { "" } else { "\n" })?;
            for col in 0..self.cols {
                let is_drawn = |way| self.toward((row, col), way).is_some_and(|&edge| edge != 0);
                let ways = Direction::ALL.into_iter().filter(|&way| is_drawn(way));
                if col > 0 {
                    f.write_str(if is_drawn(Direction::Left) { "─" } else { " " })?;
                }
                write!(f, "{}", JOINTS[ways.map(|way| 1 << way as usize).sum::<usize>()])?;
            }
        }
        Ok(())
    }
}
