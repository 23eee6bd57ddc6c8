//! The player, which sees only what a position shows. Nothing in here knows of a board.
//!
//! It keeps its [`knowledge`] up to date by cheap deductions. When those run out, it asks
//! `constraints` for the exact [`odds`]. If no cell is safe then, it plays a toss-up that nothing
//! can settle ([`tossup`]), searches the [`endgame`] if few placements are left, or else
//! [`looks ahead`](lookahead) from the safest cells.

mod endgame;
mod knowledge;
mod lookahead;
mod odds;
mod tossup;

pub(crate) use self::knowledge::{Knowledge, Spot};
pub(crate) use self::odds::Odds;
use crate::{Limit, Limits, Outcome, Position, Stopped};

/// No single question about a guess may take more steps than this.
const THINKING: u64 = 3_000_000;

/// The cell that the player would open, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    cell: (usize, usize),
    chance: f64,
    reason: Reason,
}

/// Why the player chose a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// No placement mines it.
    Safe,
    /// Nothing can ever tell it from a cell beside it, so it may as well be opened now.
    TossUp,
    /// A search of every way to play on shows that no cell wins more often.
    #[non_exhaustive]
    Endgame {
        /// The chance of winning the game from here.
        wins: f64,
    },
    /// It is among the safest cells, and has the best prospects after that.
    #[non_exhaustive]
    LookAhead {
        /// The chance that it is clear and shows another cell to be safe.
        progress: f64,
    },
    /// No cell is less likely to be a mine. Looking further would not help, or take too long.
    LeastRisk,
}

impl Advice {
    /// The cell to open.
    pub fn cell(&self) -> (usize, usize) {
        self.cell
    }

    /// Its chance of a mine.
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// Why it was chosen.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

impl Position {
    /// The player's move, or `None` if every hidden cell is a mine.
    ///
    /// A guess costs up to a hundred times as much as [`chances`](Self::chances). Where that would
    /// be slow, it is simply the least risky cell. A limit on steps covers the chances alone, since
    /// the guess has its own.
    ///
    /// ```
    /// use minesweeper::{Limits, Outcome, Position, Reason};
    ///
    /// let position: Position = "3x2x2\nHHH\n121".parse()?;
    /// let Outcome::Solved(Some(advice)) = position.advice(&Limits::none()) else { panic!() };
    /// assert_eq!((advice.cell(), advice.reason()), ((0, 1), Reason::Safe));
    /// # Ok::<(), minesweeper::Error>(())
    /// ```
    pub fn advice(&self, limits: &Limits) -> Outcome<Option<Advice>> {
        let limits = limits.started();
        let mut knowledge = Knowledge::of(self);
        let mut advise = || {
            let Some(odds) = Odds::new(&knowledge, &limits)? else { return Ok(None) };
            odds.settle(&mut knowledge);
            let choice = match odds.cells().find(|&(_, chance)| chance == 0.0) {
                Some((safe, _)) => Some((safe, Reason::Safe)),
                None => guess(&knowledge, &odds, &limits)?,
            };
            let advice = |(spot, reason)| Advice {
                cell: knowledge.place(spot),
                chance: odds.of(spot),
                reason,
            };
            Ok(Some(choice.map(advice)))
        };
        match advise() {
            Ok(advice) => advice.map_or(Outcome::Infeasible, Outcome::Solved),
            Err(stopped) => Outcome::Stopped(stopped),
        }
    }
}

/// The cell to risk when none is safe, unless none is left. The odds must have been settled.
pub(crate) fn guess(
    knowledge: &Knowledge,
    odds: &Odds,
    limits: &Limits,
) -> Result<Option<(Spot, Reason)>, Stopped> {
    let Some(safest) = odds.safest(knowledge) else { return Ok(None) };
    let limits = &limits.clone().with_steps(THINKING);
    let think = || {
        if let Some((spot, wins)) = endgame::best(knowledge, odds, limits)? {
            return Ok(Some((spot, Reason::Endgame { wins })));
        }
        if let Some(spot) = tossup::find(knowledge, odds) {
            return Ok(Some((spot, Reason::TossUp)));
        }
        let best = lookahead::best(knowledge, odds, limits)?;
        Ok(best.map(|(spot, progress)| (spot, Reason::LookAhead { progress })))
    };
    let thought = think().or_else(|stopped: Stopped| match stopped.limit() {
        Limit::Steps | Limit::Memory => Ok(None),
        _ => Err(stopped),
    })?;
    Ok(thought.or(Some((safest, Reason::LeastRisk))))
}
