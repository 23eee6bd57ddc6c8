//! Seeded choices from which puzzles are made: sizes, rooms, planted answers and clues that suit them.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::*;
use crate::fillings::search;
use crate::lines::toggle;
use crate::trial::Game;

/// What an answer is made of, which decides what a small change to it is.
#[derive(Clone, Copy)]
pub enum Form {
    /// A change writes one of these words, or swaps two cells.
    Words(&'static str),
    /// A change draws or erases lines, or writes one of these words where there is none.
    Lines(&'static str),
    Regions,
}

pub struct Maker {
    pub game: Game,
    pub round: u64,
    rng: ChaCha8Rng,
    /// The share of possible clues that are given.
    density: f64,
}

impl Maker {
    pub fn new(game: Game, round: u64) -> Self {
        let density = [0.6, 0.3, 1.0, 0.0, 0.15, 0.3, 0.6][round as usize % 7];
        Self { game, round, rng: ChaCha8Rng::seed_from_u64(round), density }
    }

    pub fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.rng.random_range(range)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.rng.random_bool(share)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.int(0..=items.len() as i64 - 1) as usize].clone()
    }

    pub fn any<T: Clone>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items = Vec::from_iter(items);
        (!items.is_empty()).then(|| self.pick(&items))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.rng);
    }

    pub fn cell(&mut self, size: Pos) -> Pos {
        (self.int(0..=size.0 - 1), self.int(0..=size.1 - 1))
    }

    /// Whether to give a clue.
    pub fn tells(&mut self) -> bool {
        self.chance(self.density)
    }

    /// Whether to change something without regard to the planted answer.
    pub fn spoils(&mut self) -> bool {
        self.chance(0.3)
    }

    /// Mostly a size of about this area. Some rounds have one cell, one line, or a larger board.
    pub fn size(&mut self, area: i64) -> Pos {
        let area = match self.round % 18 {
            0 => return (1, 1),
            1 => return (1, self.int(2..=7)),
            2 => return (self.int(2..=7), 1),
            3 | 4 => 6,
            5 | 11 | 17 => (2 * area).max(30),
            _ => area,
        };
        let suits = |&(rows, cols): &Pos| (area * 2 / 3..=area).contains(&(rows * cols));
        self.any(iproduct!(2..=6, 2..=6).filter(suits)).unwrap()
    }

    /// A square of one of these sides, or in some rounds of one cell.
    pub fn square(&mut self, sides: &[i64]) -> Pos {
        let side = if self.round.is_multiple_of(18) { 1 } else { self.pick(sides) };
        (side, side)
    }

    /// A grid of these words, of which some may be listed several times.
    pub fn grid(&mut self, size: Pos, list: &'static str) -> Grid {
        let list = words(list);
        Grid::from_fn(size, |_| self.pick(&list))
    }

    /// Connected rooms of about this area, or in some rounds one room.
    pub fn rooms(&mut self, size: Pos, area: i64) -> Grid {
        let usual = (size.0 * size.1 / area).max(1);
        let count = if self.round % 9 == 4 { 1 } else { usual + self.int(0..=1) };
        let mut seeds = Grid::new(size, "-");
        one_to(count).into_iter().for_each(|label| seeds[self.cell(size)] = label);
        self.grown(seeds).renumbered()
    }

    /// Spreads the words of a grid over its empty cells. It must have some.
    pub fn grown(&mut self, mut grid: Grid) -> Grid {
        while grid.words.contains(&"-") {
            let at = self.cell(grid.size);
            let from = self.pick(&beside(at));
            if grid[at] == "-" && grid.has(from) {
                grid[at] = grid[from];
            }
        }
        grid
    }

    /// Lays pieces in a random order wherever they are free. Other cells are regions of their own.
    pub fn division(&mut self, size: Pos, mut pieces: Vec<Vec<Pos>>) -> Grid {
        let mut grid = Grid::new(size, "-");
        self.shuffle(&mut pieces);
        for (index, piece) in pieces.into_iter().chain(cells(size).map(|it| vec![it])).enumerate() {
            if grid.count(piece.iter().copied(), "-") == piece.len() {
                grid.paint(&piece, word(index));
            }
        }
        grid.renumbered()
    }

    /// A filling in which each cell fits those before it, or failing that any filling.
    pub fn filling(&mut self, size: Pos, list: &[Word], fits: impl Fn(&Grid, Pos) -> bool) -> Grid {
        let shuffled = || {
            let mut list = list.to_vec();
            self.shuffle(&mut list);
            list
        };
        let found = search(size, 1, shuffled, fits).and_then(|mut it| it.pop());
        found.unwrap_or_else(|| Grid::from_fn(size, |_| self.pick(list)))
    }

    /// A solution from the list of fillings, or failing that a grid of this word.
    pub fn solution(&mut self, board: &Board, otherwise: Word) -> Grid {
        let mut all = (self.game.fillings)(board).unwrap_or_default();
        self.shuffle(&mut all);
        let found = all.into_iter().find(|it| (self.game.obeys)(board, it));
        found.unwrap_or_else(|| Grid::new(board.size, otherwise))
    }

    /// Makes small changes at random. Once the filling is good, it stays so.
    pub fn wander(&mut self, mut grid: Grid, is_good: impl Fn(&Grid) -> bool) -> Grid {
        let mut was_good = is_good(&grid);
        for _ in 0..grid.words.len() * 12 {
            let next = self.nudged(grid.clone());
            let stays_good = is_good(&next);
            if stays_good || !was_good {
                (grid, was_good) = (next, stays_good);
            }
        }
        grid
    }

    /// Makes puzzles until the planted answer solves one, or it seems hopeless.
    pub fn retry(&mut self, make: impl Fn(&mut Self) -> (Board, Grid)) -> (Board, Grid) {
        let obeys = self.game.obeys;
        (0..40).map(|_| make(self)).find_or_last(|(board, planted)| obeys(board, planted)).unwrap()
    }

    /// Makes a small change, as the [`Form`] says.
    pub fn nudged(&mut self, mut grid: Grid) -> Grid {
        let (at, other) = (self.cell(grid.size), self.cell(grid.size));
        let next = self.pick(&beside(at));
        match (self.game.form, self.int(0..=5)) {
            (Form::Words(_), 0 | 1) => (grid[at], grid[other]) = (grid[other], grid[at]),
            (Form::Words(list), _) => grid[at] = self.pick(&words(list)),
            (Form::Lines(list), 0) if arrow(grid[at]).is_none() => {
                grid[at] = self.pick(&words(list));
            }
            (Form::Lines(_), 1) if grid.has(next) => toggle(&mut grid, at, next),
            (Form::Lines(_), _) if at.0 > 0 && at.1 > 0 => {
                let corners = block(at);
                (0..4).for_each(|it| toggle(&mut grid, corners[it], corners[(it + 1) % 4]));
            }
            (Form::Lines(_), _) => {}
            (Form::Regions, choice) => {
                let moved = if choice == 0 { grid.having(grid[at]).collect() } else { vec![at] };
                grid.paint(&moved, if choice == 1 { "new" } else { grid[next] });
                grid = grid.renumbered();
            }
        }
        grid
    }

    /// Writes clues from a list in some of the spots, each such that the planted answer still obeys.
    /// Then it may write one that need not suit.
    pub fn clues_at(&mut self, made: (Board, Grid), spots: &[Pos], list: &[Word]) -> (Board, Grid) {
        let ((mut board, planted), mut list) = (made, list.to_vec());
        for &at in spots {
            if self.tells() {
                self.shuffle(&mut list);
                for clue in list.iter().copied().chain([board.clues[at]]) {
                    board.clues[at] = clue;
                    if (self.game.obeys)(&board, &planted) {
                        break;
                    }
                }
            }
        }
        if !spots.is_empty() && self.spoils() {
            board.clues[self.pick(spots)] = self.pick(&list);
        }
        (board, planted)
    }

    /// The same, with every cell as a spot.
    pub fn clues(&mut self, made: (Board, Grid), list: &[Word]) -> (Board, Grid) {
        let spots = made.0.clues.cells().collect_vec();
        self.clues_at(made, &spots, list)
    }

    /// The same, with one spot in each room.
    pub fn room_clues(&mut self, made: (Board, Grid), list: &[Word]) -> (Board, Grid) {
        let spots = made.0.all_rooms().iter().map(|room| self.pick(room)).collect_vec();
        self.clues_at(made, &spots, list)
    }

    /// Sometimes writes one of these clues anywhere.
    pub fn spoil(&mut self, (mut board, planted): (Board, Grid), list: &[Word]) -> (Board, Grid) {
        if self.spoils() {
            board.clues[self.cell(board.size)] = self.pick(list);
        }
        (board, planted)
    }

    /// Some of the sums of the columns and the rows, of which one may be wrong.
    pub fn sums(&mut self, size: Pos, worth: impl Fn(Pos) -> i64) -> Vec<Vec<Word>> {
        let sums = lines(size).map(|line| line.into_iter().map(&worth).sum()).collect();
        let mut columns = self.some_of(sums, -1);
        let rows = columns.split_off(size.1 as usize);
        vec![columns, rows]
    }

    /// Some of these numbers, and `-` for the others. One may be wrong, but not below the least.
    pub fn some_of(&mut self, numbers: Vec<i64>, least: i64) -> Vec<Word> {
        let spell = |it: &i64| if self.tells() { word(it) } else { "-" };
        let mut told = numbers.iter().map(spell).collect_vec();
        if !told.is_empty() && self.spoils() {
            let index = self.int(0..=told.len() as i64 - 1) as usize;
            told[index] = word((numbers[index] + self.pick(&[-1, -1, 1, 1, 50])).max(least));
        }
        told
    }
}

/// Clues for counts from the least up to 12, one that no board here reaches, and one without a number.
pub fn counts_from(least: i64) -> Vec<Word> {
    (least..=12).map(word).chain(["99", "?"]).collect()
}
