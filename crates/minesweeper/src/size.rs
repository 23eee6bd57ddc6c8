//! The shape of a board, and its number of mines.

use crate::Error;

/// The most cells that a [`Size`] may have: those of a square of side 8,192.
pub(crate) const MAX_CELLS: usize = 1 << 26;

/// The rows, columns and mines of a board that is yet to be laid out. At least one cell is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
    mines: usize,
}

impl Size {
    /// 9 by 9, with 10 mines.
    pub const BEGINNER: Self = Self { rows: 9, cols: 9, mines: 10 };
    /// 16 by 16, with 40 mines.
    pub const INTERMEDIATE: Self = Self { rows: 16, cols: 16, mines: 40 };
    /// 16 rows of 30, with 99 mines.
    pub const EXPERT: Self = Self { rows: 16, cols: 30, mines: 99 };

    /// Checks a size.
    ///
    /// # Errors
    ///
    /// [`Error::Size`] unless it has 1 to 2<sup>26</sup> cells, and [`Error::TooManyMines`] or
    /// [`Error::NoFreeCell`] unless it has more cells than mines.
    pub fn new(rows: usize, cols: usize, mines: usize) -> Result<Self, Error> {
        match rows.saturating_mul(cols) {
            cells if cells == 0 || cells > MAX_CELLS => Err(Error::Size { rows, cols }),
            cells if mines > cells => Err(Error::TooManyMines { mines, cells }),
            cells if mines == cells => Err(Error::NoFreeCell),
            _ => Ok(Self { rows, cols, mines }),
        }
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// The number of mines.
    pub fn mines(self) -> usize {
        self.mines
    }
}
