//! Shared rules on cells that hold numbers.

use constraints::{Grid, Var};

use crate::label::Place;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

impl Rules {
    /// Makes the cells of the answer, each from 1 to its `greatest`, and gives them the clues' numbers.
    pub(crate) fn numbers(
        &mut self,
        puzzle: &Puzzle,
        greatest: impl Fn((usize, usize)) -> usize,
    ) -> Grid<Var> {
        let given = |at| puzzle.clues[at].and_then(|clue| clue.number);
        let may_rely = self.may_rely_on_clues();
        let cells = self.cells_with(|at| match (given(at), 1..=greatest(at) as i64) {
            (Some(number), all) if may_rely && all.contains(&number) => number..=number,
            (_, all) => all,
        });
        self.givens(puzzle, &cells);
        cells
    }

    /// A cell with a number as its clue holds that number.
    pub(crate) fn givens(&mut self, puzzle: &Puzzle, cells: &Grid<Var>) {
        for (at, number) in puzzle.numbers() {
            self.given(at, cells[at], number);
        }
    }

    /// No number comes twice in a row or a column.
    pub(crate) fn latin(&mut self, cells: &Grid<Var>) {
        for (place, line) in line_places(cells).zip(cells.lines()) {
            self.rule("no number comes twice", place).all_different(line);
        }
    }

    /// No number comes twice in a box.
    pub(crate) fn boxes(&mut self, puzzle: &Puzzle, cells: &Grid<Var>) {
        let (rows, cols) = puzzle.box_size();
        for (top, left) in cells.positions().filter(|at| at.0 % rows == 0 && at.1 % cols == 0) {
            let place = Place::block((top, left), rows, cols);
            self.rule("no number comes twice", place)
                .all_different(cells.block(top..top + rows, left..left + cols));
        }
    }

    /// No number comes twice in a room.
    pub(crate) fn distinct_rooms(&mut self, puzzle: &Puzzle, cells: &Grid<Var>) {
        for room in puzzle.rooms() {
            self.rule("no number comes twice", Place::Room(room.cells[0]))
                .all_different(cells.select(&room.cells));
        }
    }
}

impl Puzzle {
    /// For each cell, how many cells its room has.
    pub(crate) fn room_sizes(&self) -> Grid<usize> {
        let rooms = self.rooms();
        self.rooms.map(|room| room.map_or(0, |room| rooms[room].cells.len()))
    }
}

/// The place of each of [`Grid::lines`].
pub(crate) fn line_places<T>(cells: &Grid<T>) -> impl Iterator<Item = Place> + use<T> {
    (0..cells.rows()).map(Place::Row).chain((0..cells.cols()).map(Place::Col))
}
