//! Random boards, and those that need no guess.
//!
//! Drawing boards until logic clears one makes each such board as likely as any other. Where too
//! few would pass, a board is [mended](mend) instead.

mod mend;

use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::referee::Referee;
use crate::{Board, Error, Grid, Limits, Size};

/// Boards with a greater share of mines are mended from the start.
const MAX_DRAWN_DENSITY: f64 = 0.28;

/// Boards are drawn until they have so many cells in all, or are so many.
const MAX_DRAWN_CELLS: usize = 4_000_000;
const MAX_DRAWS: usize = 10_000;

/// A drawn board is passed over if one of its positions takes more steps to count.
const MAX_STEPS: u64 = 2_000_000;

/// What the first click finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FirstClick {
    /// No mine.
    Safe,
    /// No mine in the cell or beside it, so that it opens an area.
    Opening,
}

impl Size {
    /// Any board that suits the first click, each as likely as another. A seed gives the same
    /// board on every machine. Takes linear time.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], or [`Error::NoOpening`] if the mines leave no room for one.
    pub fn random_board(
        self,
        start: (usize, usize),
        first: FirstClick,
        seed: u64,
    ) -> Result<Board, Error> {
        Ok(Board::new(Dealer::new(self, start, first, seed)?.deal()))
    }

    /// A board that opens at `start`, and that [logic alone](Board::solve) clears from there.
    ///
    /// All such boards are equally likely while they are common, which on an expert board is up to
    /// about 130 mines. Denser boards are mended, and their far side may be denser still.
    ///
    /// ```
    /// use minesweeper::{Clearing, Limits, Size};
    ///
    /// let board = Size::new(16, 30, 170)?.no_guess_board((3, 7), 1)?;
    /// assert_eq!(board.solve((3, 7), &Limits::none())?, Clearing::Cleared);
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`random_board`](Self::random_board). The work is capped at a few seconds' worth, so a
    /// very dense board, or one of many millions of cells, gives [`Error::NoBoardFound`].
    pub fn no_guess_board(self, start: (usize, usize), seed: u64) -> Result<Board, Error> {
        let mut dealer = Dealer::new(self, start, FirstClick::Opening, seed)?;
        let (cells, limits) = (self.rows() * self.cols(), &Limits::none().with_steps(MAX_STEPS));
        let is_sparse = self.mines() as f64 <= MAX_DRAWN_DENSITY * cells as f64;
        let draws = if is_sparse { (MAX_DRAWN_CELLS / cells).min(MAX_DRAWS) } else { 0 };
        let is_clear = |mines: &_| matches!(Referee::new(mines, start).reason(limits), Ok(None));
        let drawn = (0..draws).map(|_| dealer.deal()).find(is_clear);
        let mines = drawn.or_else(|| dealer.mend());
        mines.map(Board::new).ok_or(Error::NoBoardFound { mines: self.mines(), cells })
    }
}

struct Dealer {
    size: Size,
    start: (usize, usize),
    /// The cells that may hold a mine.
    room: Vec<(usize, usize)>,
    random: ChaCha8Rng,
}

impl Dealer {
    fn new(size: Size, start: (usize, usize), first: FirstClick, seed: u64) -> Result<Self, Error> {
        let (rows, cols, reach) =
            (size.rows(), size.cols(), usize::from(first == FirstClick::Opening));
        if start.0 >= rows || start.1 >= cols {
            return Err(Error::OffBoard { row: start.0, col: start.1, rows, cols });
        }
        let is_far = |&(row, col): &_| start.0.abs_diff(row).max(start.1.abs_diff(col)) > reach;
        let room = iproduct!(0..rows, 0..cols).filter(is_far).collect_vec();
        if room.len() < size.mines() {
            return Err(Error::NoOpening { mines: size.mines(), room: room.len() });
        }
        Ok(Self { size, start, room, random: ChaCha8Rng::seed_from_u64(seed) })
    }

    fn deal(&mut self) -> Grid<bool> {
        let mut mines = Grid::from_fn(self.size.rows(), self.size.cols(), |_, _| false);
        let (chosen, _) = self.room.partial_shuffle(&mut self.random, self.size.mines());
        chosen.iter().for_each(|&at| mines[at] = true);
        mines
    }
}
