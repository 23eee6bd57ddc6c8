//! Shared rules on cells of 0 or 1, where 1 is shaded.

use constraints::{Condition, Direction, Grid, Var};

use crate::clue::Position;
use crate::label::Place;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

impl Rules {
    /// A cell with a clue is not shaded.
    pub(crate) fn clues_stay_white(&mut self, puzzle: &Puzzle, shaded: &Grid<Var>) {
        for (at, _) in puzzle.given() {
            self.given(at, shaded[at], 0);
        }
    }

    /// A room's number counts its shaded cells.
    pub(crate) fn room_counts(&mut self, puzzle: &Puzzle, shaded: &Grid<Var>) {
        for room in puzzle.rooms() {
            if let Some((at, count)) = room.number() {
                self.clue(at).sum(shaded.select(&room.cells), count);
            }
        }
    }

    /// The numbers above the columns and before the rows are their sums.
    pub fn line_sums(&mut self, puzzle: &Puzzle, cells: &Grid<Var>) {
        for (place, line, sum) in puzzle.lines_from_sides(cells) {
            sum.iter().for_each(|sum| _ = self.clue(place).sum(&line, sum));
        }
    }

    /// No two shaded cells share a side.
    pub(crate) fn shaded_apart(&mut self, shaded: &Grid<Var>) {
        for (a, b, &(one, other)) in shaded.edges(|&a, &b| (a, b)).indexed() {
            self.rule("shaded cells share no side", Place::Block(a, b))
                .require(one.is(0) | other.is(0));
        }
    }

    /// No two cells that are 1 touch, even at a corner.
    pub(crate) fn never_touch(&mut self, rule: &'static str, cells: &Grid<Var>) {
        for (place, block) in windows(cells, cells.rows().min(2), cells.cols().min(2)) {
            self.rule(rule, place).sum(block, ..=1);
        }
    }

    /// No rectangle of this many rows and columns has one of these values throughout.
    pub(crate) fn never_filled(
        &mut self,
        rule: &'static str,
        cells: &Grid<Var>,
        (rows, cols): (usize, usize),
        values: &[i64],
    ) {
        for (place, block) in windows(cells, rows, cols) {
            for &value in values {
                self.rule(rule, place)
                    .require(Condition::any(block.clone().map(|cell| cell.is_not(value))));
            }
        }
    }

    /// No 2x2 block has any of these patterns, each read row by row.
    pub(crate) fn never_like(
        &mut self,
        rule: &'static str,
        cells: &Grid<Var>,
        patterns: &[[i64; 4]],
    ) {
        for (place, block) in windows(cells, 2, 2) {
            for pattern in patterns {
                let differs = block.clone().zip(pattern).map(|(cell, value)| cell.is_not(value));
                self.rule(rule, place).require(Condition::any(differs));
            }
        }
    }

    /// No 2x2 block is chequered.
    pub(crate) fn never_chequered(&mut self, rule: &'static str, cells: &Grid<Var>) {
        self.never_like(rule, cells, &[[0, 1, 1, 0], [1, 0, 0, 1]]);
    }
}

impl Puzzle {
    /// For each clue beside the board: its place, its line from that side on, and its numbers.
    pub(crate) fn lines_from_sides<T: Copy>(
        &self,
        cells: &Grid<T>,
    ) -> impl Iterator<Item = (Place, Vec<T>, &[i64])> {
        Direction::ALL.into_iter().flat_map(move |side| {
            self.beside(side).iter().enumerate().map(move |(index, numbers)| {
                let mut line: Vec<_> = match side {
                    Direction::Up | Direction::Down => cells.col(index).copied().collect(),
                    Direction::Left | Direction::Right => cells.row(index).copied().collect(),
                };
                if matches!(side, Direction::Down | Direction::Right) {
                    line.reverse();
                }
                (Place::Side(side, index), line, &numbers[..])
            })
        })
    }
}

/// Every rectangle of this many rows and columns, with its place.
pub(crate) fn windows<T>(
    cells: &Grid<T>,
    rows: usize,
    cols: usize,
) -> impl Iterator<Item = (Place, impl Iterator<Item = &T> + Clone)> {
    let fits = move |at: &Position| at.0 + rows <= cells.rows() && at.1 + cols <= cells.cols();
    cells
        .positions()
        .filter(fits)
        .map(move |at| Place::block(at, rows, cols))
        .zip(cells.blocks(rows, cols))
}

/// The up to four cells that have a corner.
pub(crate) fn at_corner<T>(
    cells: &Grid<T>,
    (row, col): Position,
) -> impl Iterator<Item = &T> + Clone {
    cells.block(row.saturating_sub(1)..=row, col.saturating_sub(1)..=col)
}
