//! A puzzle in the making: a board without its clues, and the answer that they are to give.

use constraints::{Direction, Edges, Grid, Limits, Outcome, Symmetry};
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::maker::Maker;
use crate::clue::{Clue, Position};
use crate::label::Place;
use crate::parts::distances;
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::WELL_FORMED;

/// The steps that one question about a draft may take, for each cell and besides. A draft that needs
/// more is thrown away, which is quicker than to wait.
const STEPS_FOR_CELL: u64 = 1 << 15;
const STEPS_BESIDES: u64 = 1 << 22;

#[derive(Clone)]
pub(crate) struct Draft {
    /// The walls, rooms and settings.
    pub(crate) board: Puzzle,
    /// The answer.
    pub(crate) cells: Grid<i64>,
    pub(crate) edges: Edges<i64>,
    /// Where the answer is made of regions, their labels. Where it is a loop, 1 for each square inside.
    pub(super) regions: Grid<usize>,
    /// A random number for each cell, for choices that should last while the draft is varied.
    pub(crate) dice: Grid<u32>,
    /// No room grows beyond this many cells.
    pub(super) largest: usize,
    pub(super) symmetry: Symmetry,
    pub(super) rng: ChaCha8Rng,
    pub(super) limits: Limits,
}

impl Draft {
    pub(super) fn new(board: Puzzle, symmetry: Symmetry, seed: u64, limits: &Limits) -> Self {
        let (places, mut rng) = (board.places(), ChaCha8Rng::seed_from_u64(seed));
        let area = board.rows * board.cols;
        Self {
            cells: places.map(|_| 0),
            edges: places.edges(|_, _| 0),
            regions: places.map(|_| 0),
            dice: places.map(|_| rng.random()),
            largest: area,
            limits: limits.clone().with_steps(STEPS_BESIDES + STEPS_FOR_CELL * area as u64),
            board,
            symmetry,
            rng,
        }
    }

    /// The board with every clue that the answer allows, but for those that break the symmetry.
    pub(super) fn puzzle(&self, maker: &Maker) -> Puzzle {
        let (mut puzzle, mut numbers) =
            (self.board.clone(), vec![None; self.dice.iter().len() + 1]);
        let (mut count, has_room_clues) = (0, puzzle.kind.has_room_clues());
        for at in puzzle.clues.positions() {
            let mut is_first = false;
            if let Some(&Some(room)) = self.board.rooms.get(at) {
                is_first = numbers[room].is_none();
                puzzle.rooms[at] = Some(*numbers[room].get_or_insert(count));
                count += usize::from(is_first);
            }
            if is_first || !has_room_clues {
                puzzle.clues[at] = (maker.clue)(self, at).or(puzzle.clues[at]);
            }
        }
        for orbit in self.orbits(&puzzle.clues).into_iter().filter(|_| maker.is_thinned) {
            if orbit.iter().any(|&at| puzzle.clues[at].is_none()) {
                orbit.into_iter().for_each(|at| puzzle.clues[at] = None);
            }
        }
        for &side in puzzle.kind.clued_sides() {
            let count = if side < Direction::Left { puzzle.cols } else { puzzle.rows };
            puzzle.sides[side as usize] = vec![Vec::new(); count];
        }
        for (place, line, _) in puzzle.clone().lines_from_sides(&self.cells) {
            if let Place::Side(side, index) = place {
                puzzle.sides[side as usize][index] = (maker.beside)(&line);
            }
        }
        puzzle
    }

    /// The places of a grid, in groups that the symmetry takes into each other.
    pub(super) fn orbits<T>(&self, grid: &Grid<T>) -> Vec<Vec<Position>> {
        self.symmetry.orbits(&Grid::from_fn(grid.rows(), grid.cols(), |row, col| Some((row, col))))
    }

    /// Draws any answer that keeps the rules on the board.
    pub(crate) fn any_answer(&mut self) -> Option<()> {
        self.answer_keeping(|_| false)
    }

    /// Draws the answer again around a place, and keeps the rest.
    pub(crate) fn redraw(&mut self, (row, col): Position) -> Option<()> {
        let is_beyond = |reach, at: Position| at.0.abs_diff(row).max(at.1.abs_diff(col)) > reach;
        let least = self.rng.random_range(0..3);
        [least, 3, 6].into_iter().find_map(|reach| {
            let old = self.cells.clone();
            self.answer_keeping(|at| is_beyond(reach, at)).filter(|()| self.cells != old)
        })
    }

    /// Casts the dice again for a cell and one beside it, which moves or changes a clue that rests on them.
    pub(crate) fn recast(&mut self, at: Position) -> Option<()> {
        let near = self.beside(at)?;
        self.region(near).into_iter().for_each(|at| self.dice[at] = self.rng.random());
        Some(())
    }

    /// Gives each cell of the board a number from 1 up to this.
    pub(crate) fn numbered(&mut self, most: i64) -> &mut Self {
        self.board.clues = self.dice.map(|&it| Clue::plain(1 + i64::from(it) % most));
        self
    }

    /// Sets the board's one setting, from its shorter side.
    pub(crate) fn setting(&mut self, of_side: fn(i64) -> i64) -> &mut Self {
        self.board.settings = vec![of_side(self.board.rows.min(self.board.cols) as i64)];
        self
    }

    pub(super) fn answer_keeping(&mut self, is_kept: impl Fn(Position) -> bool) -> Option<()> {
        let Stated { mut model, answer, .. } =
            self.board.state(Purpose::Solving, &self.limits).ok()?;
        for (at, cell) in answer.cells.indexed().filter(|it| is_kept(it.0)) {
            model.require(cell.is(self.cells[at]));
        }
        let found = model.random_solution(self.rng.random(), &self.limits).expect(WELL_FORMED);
        let Outcome::Solved(solution) = found else { return None };
        self.cells = solution.grid(&answer.cells);
        Some(())
    }

    pub(super) fn shuffled_places(&mut self) -> Vec<Position> {
        let mut places = self.cells.positions().collect_vec();
        places.shuffle(&mut self.rng);
        places
    }

    /// A cell at random, from this one and those that share a side with it.
    pub(super) fn beside(&mut self, at: Position) -> Option<Position> {
        self.adjacent(at).chain([at]).collect_vec().choose(&mut self.rng).copied()
    }

    pub(super) fn adjacent(&self, at: Position) -> impl Iterator<Item = Position> + use<'_> {
        Direction::ALL.into_iter().filter_map(move |way| self.cells.step(at, way))
    }

    /// A cell, and those that can be reached from it through cells that are `within`.
    pub(crate) fn group(
        &self,
        start: Position,
        within: impl Fn(Position) -> bool,
    ) -> Vec<Position> {
        let reached = distances(&self.board, start, usize::MAX, &within).into_keys();
        reached.filter(|&at| at == start || within(at)).collect()
    }

    /// The cells of the answer's region that has this one.
    pub(crate) fn region(&self, start: Position) -> Vec<Position> {
        self.group(start, |at| self.regions[at] == self.regions[start])
    }

    /// The answer's region that has this cell, if this is the one cell of it that is to have the clue.
    pub(crate) fn region_with_clue(&self, at: Position) -> Option<Vec<Position>> {
        Some(self.region(at)).filter(|all| all.iter().max_by_key(|&&it| self.dice[it]) == Some(&at))
    }

    /// The answer's values in the room that has this cell.
    pub(crate) fn room(&self, start: Position) -> Vec<i64> {
        let cells = self.group(start, |at| self.board.rooms[at] == self.board.rooms[start]);
        self.cells.select(cells).copied().collect()
    }

    /// How many cells with a value are in an unbroken line from this one, in all four directions.
    pub(crate) fn seen(&self, at: Position, value: i64) -> i64 {
        let runs = self.cells.rays(at).map(|ray| ray.take_while(|&&it| it == value).count());
        runs.iter().sum::<usize>() as i64
    }
}
