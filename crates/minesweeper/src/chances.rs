//! Each cell's chance of a mine, and what follows from it.

use crate::{Cell, Grid};

/// Chances whose ratio is within this of 1 differ only by rounding.
const TIE: f64 = 1e-10;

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

    /// The cell to open, unless every hidden cell is a mine.
    ///
    /// It has the least chance of a mine. Among equals it has the fewest undecided neighbours,
    /// since its digit then says most about each, and among those it comes first.
    pub fn best(&self) -> Option<(usize, usize)> {
        let playable = || self.hidden().filter(|&at| self.chances[at] < 1.0);
        let least = playable().map(|at| self.chances[at]).min_by(f64::total_cmp)?;
        let undecided =
            |&at: &_| self.chances.neighbours(at).filter(|&&p| 0.0 < p && p < 1.0).count();
        playable().filter(|&at| self.chances[at] <= least * (1.0 + TIE)).min_by_key(undecided)
    }

    fn hidden(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.indexed().filter(|(_, cell)| **cell == Cell::Hidden).map(|(at, _)| at)
    }
}
