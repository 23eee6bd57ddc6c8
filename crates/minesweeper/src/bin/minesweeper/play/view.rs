//! Which cells are on the screen, and where. Drawing and the mouse share it, and so agree.

use itertools::iproduct;
use minesweeper::Size;
use ratatui::layout::{Position, Rect};

/// The columns of text for a cell that may show a chance, and for one that has to save room.
pub const WIDE: u16 = 4;
const NARROW: u16 = 2;

#[derive(Default)]
pub struct View {
    /// The part of the screen that whole cells cover.
    pub area: Rect,
    pub cell_width: u16,
    /// The cell at the top left.
    origin: (usize, usize),
}

impl View {
    /// Fits the board into `room`, and scrolls only if the cursor is out of sight. A click
    /// therefore never moves the board from under the mouse.
    pub fn fit(&mut self, room: Rect, size: Size, cursor: (usize, usize), has_heat: bool) {
        let is_wide = has_heat || size.cols() <= usize::from(room.width / WIDE);
        self.cell_width = if is_wide { WIDE } else { NARROW };
        let rows = size.rows().min(room.height.into());
        let cols = size.cols().min((room.width / self.cell_width).into());
        let scroll = |first: usize, cursor: usize, shown: usize, all: usize| {
            let least = first.max((cursor + 1).saturating_sub(shown)).min(cursor);
            // A leap, as to a hint, lands in the middle, where the cell's neighbours show.
            let is_leap = least.abs_diff(first) > 1;
            if is_leap { cursor.saturating_sub(shown / 2) } else { least }.min(all - shown)
        };
        self.origin = (
            scroll(self.origin.0, cursor.0, rows, size.rows()),
            scroll(self.origin.1, cursor.1, cols, size.cols()),
        );
        self.area = Rect { width: cols as u16 * self.cell_width, height: rows as u16, ..room };
    }

    /// Each cell in sight, and where its text starts.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), Position)> {
        let Rect { x, y, width, height } = self.area;
        iproduct!(y..y + height, (x..x + width).step_by(self.cell_width.into()))
            .map(|(y, x)| Position { x, y })
            .filter_map(|point| Some((self.cell_at(point)?, point)))
    }

    pub fn cell_at(&self, point: Position) -> Option<(usize, usize)> {
        self.area.contains(point).then(|| {
            let (down, right) = (point.y - self.area.y, (point.x - self.area.x) / self.cell_width);
            (self.origin.0 + usize::from(down), self.origin.1 + usize::from(right))
        })
    }

    /// An arrow for each side on which the board goes on.
    pub fn beyond(&self, size: Size) -> String {
        let (top, left) = self.origin;
        let bottom = top + usize::from(self.area.height);
        let right = left + usize::from(self.area.width / self.cell_width);
        [(left > 0, '<'), (top > 0, '^'), (bottom < size.rows(), 'v'), (right < size.cols(), '>')]
            .into_iter()
            .filter_map(|(goes_on, arrow)| goes_on.then_some(arrow))
            .collect()
    }
}
