//! What a kind declares so that its puzzles can be made.

use super::draft::Draft;
use crate::clue::{Clue, Position};

/// Changes a draft, or gives `None` if that did not work out.
type Start = fn(&mut Draft) -> Option<()>;
type Vary = fn(&mut Draft, Position) -> Option<()>;

/// How the puzzles of a kind are made.
#[derive(Clone, Copy)]
pub struct Maker {
    pub(super) start: Start,
    pub(super) clue: fn(&Draft, Position) -> Option<Clue>,
    pub(super) beside: fn(&[i64]) -> Vec<i64>,
    pub(super) vary: Option<Vary>,
    pub(super) is_thinned: bool,
}

impl Maker {
    /// `start` lays out a board, and draws an answer on it.
    pub(crate) const fn new(start: Start) -> Self {
        Self {
            start,
            clue: |_, _| None,
            beside: |line| vec![line.iter().sum()],
            vary: None,
            is_thinned: false,
        }
    }

    /// The clue that the answer allows in a cell, on a corner, or in the first cell of a room. Where
    /// there is none, the board keeps what it has.
    pub(crate) const fn clues(self, clue: fn(&Draft, Position) -> Option<Clue>) -> Self {
        Self { clue, ..self }
    }

    /// The numbers beside a line that has these values from that side on. By default, their sum.
    pub(crate) const fn beside(self, beside: fn(&[i64]) -> Vec<i64>) -> Self {
        Self { beside, ..self }
    }

    /// A small change near a place that is open. Without one, such a draft is thrown away.
    pub(crate) const fn varied(self, vary: Vary) -> Self {
        Self { vary: Some(vary), ..self }
    }

    /// Clues that are not needed are left out.
    pub(crate) const fn thinned(self) -> Self {
        Self { is_thinned: true, ..self }
    }

    /// For a kind whose clues are cells of its answer.
    pub(crate) const fn of_givens(start: Start) -> Self {
        Self::new(start).clues(|draft, at| Clue::plain(draft.cells[at])).thinned()
    }
}
