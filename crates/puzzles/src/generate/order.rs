//! From an order to a puzzle, by hill climbing on what reasoning leaves open.

use std::collections::HashMap;

use constraints::{Level, Limit, Limits, Outcome, Stopped, Symmetry};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use super::maker::Maker;
use crate::clue::Position;
use crate::kind::{Kind, MAX_SIDE, Part};
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::WELL_FORMED;

/// An order is given up after this many drafts and changes to them, which on a tiny board is soon.
const MAX_TRIES: u64 = 50_000;

/// A draft is thrown away after this many changes that bring nothing, and one more for each cell.
const PATIENCE: usize = 50;

/// The puzzle that is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// Its kind.
    pub kind: &'static Kind,
    /// Its rows and columns of cells.
    pub size: (usize, usize),
    /// Its level. With `None` it is any but [`Level::Expert`].
    pub level: Option<Level>,
    /// The symmetry of the places of its clues.
    pub symmetry: Symmetry,
}

/// Why there is no new puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotMade {
    /// The kind cannot be made, or not in this size or with this symmetry.
    #[error("{0}")]
    Refused(String),
    /// Very many drafts were tried in vain, so there is probably no such puzzle.
    #[error("none was found in {MAX_TRIES} tries, so there may be no such puzzle")]
    NoneFound,
    /// A limit came first.
    #[error("{0} before one was found")]
    Stopped(Limit),
}

impl From<Stopped> for NotMade {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped.limit())
    }
}

impl Kind {
    /// Whether an [`Order`] can make puzzles of this kind.
    ///
    /// ```
    /// use puzzles::Kind;
    ///
    /// assert!(Kind::named("sudoku")?.can_be_made());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_be_made(&self) -> bool {
        self.maker.is_some()
    }

    /// Whether it can also give their clues a symmetry, which takes a free choice of their places.
    ///
    /// ```
    /// use puzzles::Kind;
    ///
    /// assert!(!Kind::named("nonogram")?.can_be_symmetric());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_be_symmetric(&self) -> bool {
        let are_free = |maker: &Maker| {
            maker.is_thinned && !self.has_room_clues() && self.clued_sides().is_empty()
        };
        self.maker
            .as_ref()
            .is_some_and(|maker| are_free(maker) || self.layout.contains(&Part::Crossword))
    }
}

impl Order {
    /// An order for any level, and no symmetry.
    ///
    /// ```
    /// use constraints::Limits;
    /// use puzzles::{Kind, Order};
    ///
    /// let puzzle = Order::new(Kind::named("akari")?, 4, 5).make(1, &Limits::none())?;
    /// assert_eq!((puzzle.rows(), puzzle.cols()), (4, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(kind: &'static Kind, rows: usize, cols: usize) -> Self {
        Self { kind, size: (rows, cols), level: None, symmetry: Symmetry::None }
    }

    /// Makes a puzzle with one solution. Within a release, a seed gives the same one on every machine.
    ///
    /// ```
    /// use constraints::{Level, Limits};
    /// use puzzles::{Ending, Kind, Order};
    ///
    /// let mut order = Order::new(Kind::named("slant")?, 5, 5);
    /// order.level = Some(Level::Medium);
    /// let puzzle = order.make(1, &Limits::none())?;
    /// let Ending::Solved(grade) = puzzle.steps(&Limits::none()).ending else { panic!() };
    /// assert_eq!(grade.level, Level::Medium);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the order cannot be met, or a limit stops the work.
    pub fn make(&self, seed: u64, limits: &Limits) -> Result<Puzzle, NotMade> {
        self.make_reporting(seed, limits, |_| {})
    }

    /// The same, and `report` is told the number of each try.
    #[doc(hidden)]
    pub fn make_reporting(
        &self,
        seed: u64,
        limits: &Limits,
        mut report: impl FnMut(u64),
    ) -> Result<Puzzle, NotMade> {
        let ((maker, board), limits) = (self.checked()?, &limits.started());
        let (rng, patience) =
            (&mut ChaCha8Rng::seed_from_u64(seed), PATIENCE + board.rows * board.cols);
        let (mut best, mut idle) = (None::<(Draft, Vec<Position>)>, 0);
        for number in 1..=MAX_TRIES {
            limits.reached().map_or(Ok(()), |limit| Err(NotMade::Stopped(limit)))?;
            report(number);
            idle += 1;
            best = best.filter(|_| idle <= patience && maker.vary.is_some());
            let draft = match (&best, maker.vary) {
                (Some((draft, open)), Some(vary)) => {
                    let anywhere =
                        (rng.random_range(0..board.rows), rng.random_range(0..board.cols));
                    let at = open.choose(rng).copied().unwrap_or(anywhere);
                    let mut next = Draft { rng: ChaCha8Rng::from_rng(rng), ..draft.clone() };
                    vary(&mut next, at).map(|()| next)
                }
                _ => {
                    let mut new = Draft::new(board.clone(), self.symmetry, rng.random(), limits);
                    (maker.start)(&mut new).map(|()| new)
                }
            };
            let Some(draft) = draft else { continue };
            let puzzle = draft.puzzle(maker);
            let Some(open) = puzzle.left_open(self.ceiling(), &draft.limits) else { continue };
            if open.is_empty()
                && let Some(made) = self.finished(puzzle, maker, rng.random(), limits)?
            {
                return Ok(made);
            }
            let old = best.as_ref().map_or(usize::MAX, |it| it.1.len());
            if open.len() <= old {
                idle = if open.len() < old { 0 } else { idle };
                best = Some((draft, open));
            }
        }
        Err(NotMade::NoneFound)
    }

    fn ceiling(&self) -> Level {
        self.level.unwrap_or(Level::Hard)
    }

    /// A proper puzzle with its clues thinned, if it then has the level.
    fn finished(
        &self,
        mut puzzle: Puzzle,
        maker: &Maker,
        seed: u64,
        limits: &Limits,
    ) -> Result<Option<Puzzle>, Stopped> {
        if maker.is_thinned {
            puzzle.thin(self.symmetry, (self.ceiling(), seed), limits)?;
        }
        let Some(level) = self.level else { return Ok(Some(puzzle)) };
        // Most are too easy, which shows far sooner than their steps would.
        let below = Level::ALL.into_iter().rfind(|&it| it < level);
        let is_too_easy = below
            .is_some_and(|it| puzzle.left_open(it, limits).is_some_and(|open| open.is_empty()));
        Ok((!is_too_easy && puzzle.level(limits)? == Some(level)).then_some(puzzle))
    }

    /// The kind's maker and an empty board, unless the order is refused.
    fn checked(&self) -> Result<(&'static Maker, Puzzle), NotMade> {
        let (&Self { kind, size: (rows, cols), symmetry, .. }, title) = (self, self.kind.title);
        let refuse = |reason: String| Err(NotMade::Refused(reason));
        let Some(maker) = &kind.maker else {
            return refuse(format!("{title} cannot be generated"));
        };
        if [rows, cols].iter().any(|side| !(2..=MAX_SIDE).contains(side)) {
            return refuse(format!(
                "a new board has from 2 to {MAX_SIDE} rows and columns, and not {rows}x{cols}"
            ));
        }
        let board = Puzzle::blank(kind, rows, cols);
        if let Some(flaw) = board.size_flaw() {
            refuse(format!("there is no {title} of {rows}x{cols}: {}; {}", flaw.message, flaw.help))
        } else if symmetry != Symmetry::None && !kind.can_be_symmetric() {
            refuse(format!("the clues of {title} cannot be placed symmetrically"))
        } else if symmetry == Symmetry::QuarterTurn && rows != cols {
            refuse(format!("a board of {rows}x{cols} cannot look the same after a quarter turn"))
        } else {
            Ok((maker, board))
        }
    }
}

impl Puzzle {
    /// The places that reasoning up to a level leaves open, each once for each value too many. `None` if
    /// there is no solution, or if a limit is reached.
    fn left_open(&self, ceiling: Level, limits: &Limits) -> Option<Vec<Position>> {
        let Stated { model, answer, .. } = self.state(Purpose::Solving, limits).ok()?;
        let open = model.left_open(answer.iter(), ceiling, limits).expect(WELL_FORMED);
        let Outcome::Solved(open) = open else { return None };
        let mut spare: HashMap<_, _> =
            open.iter().map(|it| (it.cell, it.values.iter().count() - 1)).collect();
        let on_board = |(row, col): Position| (row.min(self.rows - 1), col.min(self.cols - 1));
        let places =
            answer.cells.positions().chain(answer.edges.indexed().map(|it| on_board(it.0)));
        let repeated = |(var, at)| std::iter::repeat_n(at, spare.remove(var).unwrap_or(0));
        Some(answer.iter().zip(places).flat_map(repeated).collect())
    }
}
