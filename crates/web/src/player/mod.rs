//! A player's moves. What they do depends on the form of the answer, and never on the kind of puzzle.

mod pad;
mod stroke;

use itertools::izip;
use serde::{Deserialize, Serialize};

pub use self::pad::{Cells, Edges, Pad};
pub use self::stroke::{Lattice, Point, Tool};
use crate::Result;
use crate::board::Text;
use crate::note::Work;

/// The value of each cell of an answer and then of each edge, unless it is undecided.
pub type Entries = Vec<Option<i64>>;

/// A puzzle in play.
#[derive(Serialize, Deserialize)]
pub struct Game {
    pub puzzle: Text,
    /// What the board shows from the start, which no move changes.
    pub fixed: Entries,
    /// The player's moves, and what is fixed.
    pub entries: Entries,
    /// No entry has a larger value.
    pub largest: i64,
    /// The digits that can be typed.
    pub digits: Vec<i64>,
    /// Whether the keyboard's cursor goes from corner to corner, and not from cell to cell.
    pub is_on_corners: bool,
    /// Whether a player can mark anything as blank.
    pub can_rule_out: bool,
    /// Whether the cells take numbers, and so pencil marks.
    pub can_pencil: bool,
    /// How to play, in a sentence or two.
    pub help: String,
}

impl Game {
    pub fn start(puzzle: Text, work: &Work) -> Result<Self> {
        let board = puzzle.open()?;
        let (pad, (shown, values)) = (board.pad(), board.start(work)?);
        // What merely follows from the rules, such as the 1 in a room of one cell, is left to the player.
        let is_clued = pad.clued.iter().copied().chain(std::iter::repeat(false));
        let fixed: Entries = izip!(shown, &pad.blanks, is_clued)
            .map(|(value, &blank, is_clued)| value.filter(|_| is_clued || value == blank))
            .collect();
        let largest = *values.end();
        Ok(Self {
            entries: fixed.clone(),
            digits: pad.digits(largest),
            is_on_corners: pad.edges.lattice() == Lattice::Corners,
            can_rule_out: pad.blanks.iter().flatten().any(|blank| blank >= values.start()),
            can_pencil: matches!(pad.cells, Cells::Numbers),
            help: pad.help(),
            puzzle,
            fixed,
            largest,
        })
    }

    /// It has no mark for "nothing here" where the board itself says so.
    pub fn picture(&self) -> Result<String> {
        let board = self.puzzle.open()?;
        let shown = izip!(&self.entries, &self.fixed, board.pad().blanks)
            .map(|(entry, &fixed, blank)| entry.filter(|_| fixed.is_none() || fixed != blank));
        Ok(board.draw(&shown.collect()))
    }

    pub fn after_stroke(&self, points: &[Point], tool: Tool) -> Result<Entries> {
        Ok(self.with(stroke::changes(&self.puzzle.open()?.pad(), self, points, tool)))
    }

    /// After a digit is typed in a cell, or with none the cell is cleared. A digit that `appends` goes on
    /// with the number that is there, if that does not make it too large.
    pub fn after_key(&self, point: Point, digit: Option<i64>, appends: bool) -> Result<Entries> {
        let pad = self.puzzle.open()?.pad();
        let change = pad.cell_at(point).and_then(|cell| {
            let Some(digit) = digit else { return Some((cell, None)) };
            let longer = self.entries[cell].filter(|_| appends).map(|own| 10 * own + digit);
            let is_allowed = |&it: &i64| pad.allows(cell, it, self.largest);
            let value = longer.into_iter().chain([digit]).find(is_allowed);
            value.filter(|_| !self.digits.is_empty()).map(|value| (cell, Some(value)))
        });
        Ok(self.with(change))
    }

    fn with(&self, changes: impl IntoIterator<Item = (usize, Option<i64>)>) -> Entries {
        let mut entries = self.entries.clone();
        for (part, value) in changes {
            entries[part] = self.fixed[part].or(value);
        }
        entries
    }
}
