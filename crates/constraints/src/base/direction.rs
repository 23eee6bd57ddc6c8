//! The four directions on a grid.

/// A direction on a grid, whose first row is at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// Up, down, left and right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    ///
    /// ```
    /// use constraints::Direction;
    ///
    /// assert_eq!(Direction::Left.opposite(), Direction::Right);
    /// ```
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The next position this way, unless that is off a grid of this many rows and columns.
    pub(crate) fn step(
        self,
        (row, col): (usize, usize),
        (rows, cols): (usize, usize),
    ) -> Option<(usize, usize)> {
        let next = match self {
            Self::Up => (row.checked_sub(1)?, col),
            Self::Down => (row.checked_add(1)?, col),
            Self::Left => (row, col.checked_sub(1)?),
            Self::Right => (row, col.checked_add(1)?),
        };
        (row.max(next.0) < rows && col.max(next.1) < cols).then_some(next)
    }
}
