//! A puzzle that is being read from an address, and where each of its clues came from.

use std::collections::BTreeMap;

use gridtext::{Error, Span};

use super::cursor::Cursor;
use crate::clue::{Clue, Position};
use crate::kind::{Part, Spelling};
use crate::needs::{Flaw, Site};
use crate::puzzle::Puzzle;

pub(super) struct Reader<'a> {
    pub(super) text: Cursor<'a>,
    pub(super) puzzle: Puzzle,
    /// Where the address gives the size.
    pub(super) size: Span<'a>,
    /// Where it gives each clue, or says that a cell is empty.
    origins: BTreeMap<Position, Span<'a>>,
}

impl<'a> Reader<'a> {
    /// Starts on the data of a blank puzzle, if its kind comes in that size.
    pub(super) fn new(text: Cursor<'a>, puzzle: Puzzle, size: Span<'a>) -> Result<Self, Error> {
        match puzzle.size_flaw() {
            Some(Flaw { message, help, .. }) => Err(size.error(&message, help)),
            None => Ok(Self { text, puzzle, size, origins: BTreeMap::new() }),
        }
    }

    /// How many cells or corners can have a clue.
    pub(super) fn places(&self) -> usize {
        self.puzzle.clues.rows() * self.puzzle.clues.cols()
    }

    /// The position of a cell or corner, from its number in reading order.
    pub(super) fn position(&self, index: usize) -> Position {
        (index / self.puzzle.clues.cols(), index % self.puzzle.clues.cols())
    }

    /// Sets a clue, if the kind's layout has such clues.
    pub(super) fn put(&mut self, at: Position, clue: Clue, origin: Span<'a>) -> Result<(), Error> {
        let kind = self.puzzle.kind;
        let fits = |&(pattern, mark): &Spelling| {
            mark == clue.mark
                && pattern.contains('#') == clue.number.is_some()
                && pattern.contains('>') == clue.direction.is_some()
        };
        if !kind.spellings().iter().any(fits) {
            let what = match (clue.number, clue.direction) {
                (Some(_), _) => "a number without an arrow",
                (None, Some(_)) => "an arrow without a number",
                (None, None) => "a clue without a number",
            };
            return Err(self.unsupported(what, origin));
        }
        for part in kind.layout {
            if let (Part::Clues(_, range) | Part::Corners(range), Some(number)) =
                (part, clue.number)
                && !range.contains(&number)
            {
                return Err(out_of_range(number, *range.start(), *range.end(), origin));
            }
        }
        self.puzzle.clues[at] = Some(clue);
        self.origins.insert(at, origin);
        Ok(())
    }

    /// Notes where a cell is said to be empty, in case that is a flaw.
    pub(super) fn leave_empty(&mut self, at: Position, origin: Span<'a>) {
        self.origins.insert(at, origin);
    }

    /// An error about something that the site has, and the kind has not.
    pub(super) fn unsupported(&self, what: &str, origin: Span) -> Error {
        let message = format!("{what} is not supported in {}", self.puzzle.kind.title);
        origin.error(&message, "expected a puzzle without it")
    }

    /// Checks that nothing is left, and that the board is of its kind.
    pub(super) fn finish(self) -> Result<Puzzle, Error> {
        if !self.text.is_at_end() {
            let help = "the puzzle is complete before it; check the size, and give one address";
            return Err(self.text.rest().error("this is surplus", help));
        }
        let Some(Flaw { site, message, help }) = self.puzzle.flaw() else { return Ok(self.puzzle) };
        let origin = match site {
            Site::Clue(at) => self.origins.get(&at).copied(),
            Site::Size | Site::Label(_) => None,
        };
        Err(origin.unwrap_or(self.size).error(&message, help))
    }
}

pub(super) fn out_of_range(number: i64, least: i64, most: i64, origin: Span) -> Error {
    let help = format!("expected a number from {least} to {most}");
    origin.error(&format!("this stands for {number}, which is out of range"), &help)
}
