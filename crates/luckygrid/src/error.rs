//! Puzzles that are malformed.

use crate::MAX_SIZE;

/// A malformed puzzle. One that cannot be won is not an error but an [`Answer`](crate::Answer).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The side is not 1 to [`MAX_SIZE`].
    #[error("a puzzle has 1 to {MAX_SIZE} rows, not {size}")]
    #[non_exhaustive]
    Size {
        /// The number of rows.
        size: usize,
    },
    /// A row's length is not the number of rows.
    #[error("the grid must be square, but row {} has length {cells} and the height is {rows}", row + 1)]
    #[non_exhaustive]
    NotSquare {
        /// The row, from zero.
        row: usize,
        /// Its length.
        cells: usize,
        /// The number of rows.
        rows: usize,
    },
    /// A cell is not `4`, `7` or `.`.
    #[error("row {}, column {} holds {symbol:?}; a cell is 4, 7 or '.'", row + 1, col + 1)]
    #[non_exhaustive]
    Symbol {
        /// The row, from zero.
        row: usize,
        /// The column, from zero.
        col: usize,
        /// What stands there.
        symbol: char,
    },
}
