//! Black cells that are part of the board.

use constraints::{Direction, Grid};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::draft::Draft;
use crate::clue::{Clue, Mark, Position};

/// A crossword gets blocks until no run is longer than this, where that can be done.
const LONG_RUN: usize = 5;
const LONGEST_RUN: usize = 9;

impl Draft {
    /// Makes about so many cells in a hundred black.
    pub(crate) fn walls(&mut self, percent: usize) -> &mut Self {
        let mut orbits = self.orbits(&self.cells);
        orbits.shuffle(&mut self.rng);
        orbits.truncate(orbits.len() * percent / 100 + 1);
        orbits
            .into_iter()
            .flatten()
            .for_each(|at| self.board.clues[at] = Some(Clue::of(Mark::Wall)));
        self
    }

    /// Draws the answer again around a place, or adds or removes a wall there first.
    pub(crate) fn move_wall(&mut self, near: Position) -> Option<()> {
        if self.rng.random_bool(0.5) {
            return self.redraw(near);
        }
        let at = self.beside(near)?;
        let wall = self.board.clues[at].xor(Some(Clue::of(Mark::Wall)));
        let orbit = self.orbits(&self.cells).into_iter().find(|orbit| orbit.contains(&at))?;
        orbit.iter().for_each(|&at| self.board.clues[at] = wall);
        let is_near =
            |at: Position, it: &Position| at.0.abs_diff(it.0).min(at.1.abs_diff(it.1)) <= 1;
        self.answer_keeping(|at| !orbit.iter().any(|it| is_near(at, it)))
    }

    /// Lays out a crossword. Its top row and left column are blocks, its white squares are connected, and
    /// each is in two runs of at least two.
    pub(crate) fn crossword(&mut self) -> Option<&mut Self> {
        let mut is_white = Grid::from_fn(self.board.rows - 1, self.board.cols - 1, |_, _| true);
        let mut orbits = self.orbits(&is_white);
        orbits.shuffle(&mut self.rng);
        let long = LONG_RUN.min(self.board.rows.min(self.board.cols) * 2 / 3);
        for orbit in orbits.iter().cycle().take(2 * orbits.len()) {
            self.limits.reached().is_none().then_some(())?;
            if runs_at(&is_white, orbit[0]).into_iter().any(|length| length > long) {
                is_white = self.with_blocks(&is_white, orbit).unwrap_or(is_white);
            }
        }
        let mut runs = is_white.positions().flat_map(|at| runs_at(&is_white, at));
        runs.all(|length| length != 1 && length <= LONGEST_RUN).then_some(())?;
        self.board.clues = self.board.places().map(|&(row, col)| {
            let is_open = is_white.get((row.wrapping_sub(1), col.wrapping_sub(1))) == Some(&true);
            (!is_open).then_some(Clue::of(Mark::Sums))
        });
        Some(self)
    }

    /// A crossword with more blocks, and any that those make necessary, unless it would lose too much.
    fn with_blocks(&self, old: &Grid<bool>, blocks: &[Position]) -> Option<Grid<bool>> {
        let (mut is_white, mut added) = (old.clone(), blocks.to_vec());
        blocks.iter().for_each(|&at| is_white[at] = false);
        for index in 0.. {
            let Some(&block) = added.get(index) else { break };
            for at in Direction::ALL.into_iter().filter_map(|way| old.step(block, way)) {
                if runs_at(&is_white, at).contains(&1) {
                    is_white[at] = false;
                    added.push(at);
                }
            }
        }
        let white = is_white.indexed().filter(|it| *it.1).map(|it| it.0).collect_vec();
        let joined = self.group(*white.first()?, |at| is_white.get(at) == Some(&true));
        (added.len() <= 2 * blocks.len() && joined.len() == white.len()).then_some(is_white)
    }
}

/// The lengths of the two runs through a square, or 0 for a block.
fn runs_at(is_white: &Grid<bool>, at: Position) -> [usize; 2] {
    let [up, down, left, right] = is_white.rays(at).map(|ray| ray.take_while(|&&it| it).count());
    if is_white[at] { [up + down + 1, left + right + 1] } else { [0; 2] }
}
