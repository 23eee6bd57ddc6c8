//! Each cell's chance of a mine, and what follows from it.

use crate::{Cell, Grid};

/// The chance of a mine in each cell of a consistent position.
///
/// A chance is exactly 0 or 1 only if exact reasoning shows it: rounding never makes it so.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    cells: Grid<Cell>,
    chances: Grid<f64>,
}

impl Chances {
    pub(crate) fn new(cells: Grid<Cell>, chances: Grid<f64>) -> Self {
        Self { cells, chances }
    }

    /// A cell's chance of a mine: 1 for a flag, and `None` if it is open or off the board.
    pub fn of(&self, at: (usize, usize)) -> Option<f64> {
        matches!(self.cells.get(at)?, Cell::Hidden | Cell::Flag).then(|| self.chances[at])
    }

    /// The hidden cells that are clear in every placement, row by row.
    pub fn safe(&self) -> impl Iterator<Item = (usize, usize)> {
        self.hidden().filter(|&at| self.chances[at] == 0.0)
    }

    /// The hidden cells that are mined in every placement, row by row. Flags are not among them.
    pub fn mines(&self) -> impl Iterator<Item = (usize, usize)> {
        self.hidden().filter(|&at| self.chances[at] == 1.0)
    }

    fn hidden(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.indexed().filter(|(_, cell)| **cell == Cell::Hidden).map(|(at, _)| at)
    }
}
