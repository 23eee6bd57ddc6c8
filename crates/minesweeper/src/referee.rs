//! Lets the player play a board, telling it only the digits of the cells that it opens.

use crate::error::cell_at;
use crate::player::{self, Knowledge, Odds, Spot};
use crate::{Board, Cell, Error, Grid, Limits, Position, Stopped};

/// How far logic alone gets on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Clearing {
    /// Every free cell was opened without a guess.
    Cleared,
    /// No cell is safe in this position, in which the mines that are certain have flags.
    Stuck(Position),
    /// The first click was on a mine.
    Exploded,
    /// A limit stopped the work first.
    Stopped(Stopped),
}

/// How the player's game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Ending {
    /// Every free cell was opened.
    Won,
    /// The first click or a guess was on a mine.
    Lost,
    /// A limit stopped the game first.
    Stopped(Stopped),
}

impl Board {
    /// Opens `start`, and then every cell that the digits and the mine total show to be safe.
    ///
    /// It takes linear time, and a count as for [`Position::chances`] each time that simple deductions
    /// run out. A limit on time covers all the counts, and one on steps covers each.
    ///
    /// ```
    /// use minesweeper::{Board, Clearing, Limits};
    ///
    /// let board: Board = "*...\n....".parse()?;
    /// let Clearing::Stuck(position) = board.solve((0, 3), &Limits::none())? else { panic!() };
    /// assert_eq!(position.to_string(), "4x2x1\nH100\nH100");
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`].
    pub fn solve(&self, start: (usize, usize), limits: &Limits) -> Result<Clearing, Error> {
        if cell_at(self.mines(), start)? {
            return Ok(Clearing::Exploded);
        }
        let mut referee = Referee::new(self.mines(), start);
        Ok(match referee.reason(&limits.started()) {
            Ok(None) => Clearing::Cleared,
            Ok(Some(_)) => Clearing::Stuck(referee.position(self)),
            Err(stopped) => Clearing::Stopped(stopped),
        })
    }

    /// Plays from `start` as [`solve`](Self::solve) does, and where that sticks, guesses as
    /// [`Position::advice`] does, with the cost of those two.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`].
    pub fn autoplay(&self, start: (usize, usize), limits: &Limits) -> Result<Ending, Error> {
        if cell_at(self.mines(), start)? {
            return Ok(Ending::Lost);
        }
        let (mut referee, limits) = (Referee::new(self.mines(), start), &limits.started());
        let mut play = || {
            while let Some(odds) = referee.reason(limits)? {
                match player::guess(&referee.knowledge, &odds, limits)? {
                    Some((spot, _)) if !referee.is_mined[spot] => referee.open(spot),
                    _ => return Ok(Ending::Lost),
                }
            }
            Ok(Ending::Won)
        };
        Ok(play().unwrap_or_else(Ending::Stopped))
    }
}

pub(crate) struct Referee {
    pub(crate) knowledge: Knowledge,
    /// By spot.
    pub(crate) is_mined: Vec<bool>,
}

impl Referee {
    /// A game in which the first cell, which must be free, is open.
    pub(crate) fn new(mines: &Grid<bool>, start: (usize, usize)) -> Self {
        let total = mines.iter().filter(|&&is_mined| is_mined).count();
        let knowledge = Knowledge::new(mines.rows(), mines.cols(), Some(total));
        let mut is_mined = vec![false; knowledge.len()];
        for row in 0..mines.rows() {
            let spots = &mut is_mined[knowledge.spot((row, 0))..];
            spots.iter_mut().zip(mines.row(row)).for_each(|(spot, &is_mined)| *spot = is_mined);
        }
        let mut this = Self { knowledge, is_mined };
        this.open(this.knowledge.spot(start));
        this
    }

    /// Opens what cheap deductions show to be safe.
    pub(crate) fn deduce(&mut self) {
        while let Some(spot) = self.knowledge.next_safe() {
            self.open(spot);
        }
    }

    /// Opens all that is safe, and returns the odds unless that clears the board.
    pub(crate) fn reason(&mut self, limits: &Limits) -> Result<Option<Odds>, Stopped> {
        loop {
            self.deduce();
            if self.knowledge.is_complete() {
                return Ok(None);
            }
            let odds = Odds::new(&self.knowledge, limits)?.expect("the board is a placement");
            odds.settle(&mut self.knowledge);
            match self.knowledge.next_safe() {
                Some(spot) => self.open(spot),
                None => return Ok((!self.knowledge.is_complete()).then_some(odds)),
            }
        }
    }

    fn open(&mut self, spot: Spot) {
        assert!(!self.is_mined[spot], "a mine was taken to be safe");
        let digit = self.knowledge.around(spot).iter().map(|&it| u8::from(self.is_mined[it])).sum();
        self.knowledge.open(spot, digit);
    }

    fn position(&self, board: &Board) -> Position {
        let digits = board.neighbour_counts();
        let cells = Grid::from_fn(digits.rows(), digits.cols(), |row, col| {
            match self.knowledge.spot((row, col)) {
                spot if self.knowledge.is_open(spot) => Cell::Open(digits[(row, col)]),
                spot if self.knowledge.is_unknown(spot) => Cell::Hidden,
                _ => Cell::Flag,
            }
        });
        Position { cells, total: Some(self.is_mined.iter().filter(|&&it| it).count()) }
    }
}
