//! Minesweeper Master (Code Jam 2014): a board that one click wins.
//!
//! The free cells form a staircase in the top left corner: each row starts with a run of them,
//! no longer than the run above. If every run has at least two cells and the first two runs are
//! equal, each free cell lies in a free 2x2 block. The top left cells of those blocks touch no
//! mine and form a staircase themselves, so a click in the corner opens everything.
//!
//! Conversely, what a blank opens on a board with both sides above 1 is a union of overlapping
//! blocks of at least 2x2. That never has 2, 3, 5 or 7 cells, nor an odd number if a side is 2.

use crate::{Board, Grid, Size};

impl Size {
    /// A board of this size on which a click at `(0, 0)` opens every free cell, or `None` if no
    /// click wins on any board. Takes linear time.
    ///
    /// ```
    /// use minesweeper::Size;
    ///
    /// assert!(Size::new(3, 4, 6)?.one_click_board().is_some());
    /// assert!(Size::new(3, 4, 7)?.one_click_board().is_none());
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    pub fn one_click_board(self) -> Option<Board> {
        let (rows, cols) = (self.rows(), self.cols());
        let runs = staircase(rows, cols, rows * cols - self.mines())?;
        let is_mined = |row: usize, col| runs.get(row).is_none_or(|&run| col >= run);
        Some(Board::new(Grid::from_fn(rows, cols, is_mined)))
    }
}

/// The number of free cells in each row, as far as there are any.
fn staircase(rows: usize, cols: usize, free: usize) -> Option<Vec<usize>> {
    let is_odd = free % 2 == 1;
    if free == 1 || rows == 1 {
        Some(vec![free])
    } else if cols == 1 {
        Some(vec![1; free])
    } else if matches!(free, 2 | 3 | 5 | 7) || (is_odd && rows.min(cols) == 2) {
        None
    } else if free < 2 * cols + 2 {
        Some(if is_odd { vec![(free - 3) / 2, (free - 3) / 2, 3] } else { vec![free / 2; 2] })
    } else {
        let (full, rest) = (free / cols, free % cols);
        let mut runs = vec![cols; full];
        runs.push(rest);
        // A run of one borrows a cell from the row above, which is at least the third.
        if rest == 1 {
            (runs[full - 1], runs[full]) = (cols - 1, 2);
        }
        Some(runs)
    }
}
