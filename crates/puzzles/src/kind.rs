//! How a kind of puzzle is declared.

use std::fmt;
use std::ops::RangeInclusive;

use constraints::Direction;

use crate::address::Address;
use crate::clue::Mark;
use crate::form::Form;
use crate::generate::Maker;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// No board has more rows or columns than this.
pub const MAX_SIDE: usize = 200;

/// A kind of puzzle, such as Sudoku. [`KINDS`](crate::KINDS) lists them all.
pub struct Kind {
    /// What it is called on a command line, such as `star_battle`.
    pub name: &'static str,
    /// What it is called in a sentence, such as "Star Battle".
    pub title: &'static str,
    /// Its rules, in plain words.
    pub rules: &'static str,
    /// What follows the size in a file, in order.
    #[doc(hidden)]
    pub layout: &'static [Part],
    /// What a board must be like to be of this kind at all.
    #[doc(hidden)]
    pub needs: &'static [Need],
    #[doc(hidden)]
    pub form: Form,
    /// How puzz.link writes it, if that has the kind.
    #[doc(hidden)]
    pub address: Option<Address>,
    /// The text of a small puzzle with one solution.
    #[doc(hidden)]
    pub sample: &'static str,
    #[doc(hidden)]
    pub model: fn(&Puzzle, &mut Rules),
    /// How new puzzles are made, if they can be.
    #[doc(hidden)]
    pub maker: Option<Maker>,
}

/// A part of a puzzle, and of its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// A further number on the line of the size, with its name.
    Setting(&'static str, RangeInclusive<i64>),
    /// A grid of clues, whose numbers lie in a range.
    Clues(&'static [Spelling], RangeInclusive<i64>),
    /// A number or none on each corner, of which there are one row and one column more.
    Corners(RangeInclusive<i64>),
    /// A grid of labels.
    Rooms,
    /// A line of numbers for the columns, and one for the rows.
    Sums,
    /// A line of numbers each for the top, the bottom, the left and the right.
    Views,
    /// A line of numbers for each column, and then for each row.
    Runs,
    /// A grid of squares to fill, and of blocks with a sum down and a sum across.
    Crossword,
}

/// How a mark is written. In the pattern `#` stands for a number, and `>` for `n`, `s`, `e` or `w`.
/// A clue is written with the first pattern that fits it.
pub type Spelling = (&'static str, Mark);

/// A number, or `?` for one that is not told.
pub(crate) const NUMBER_OR_NOT: &[Spelling] = &[("#", Mark::Plain), ("?", Mark::Plain)];
pub(crate) const NUMBER: &[Spelling] = &[("#", Mark::Plain)];

/// The most cells that a board has, and so the greatest number that counts any.
pub(crate) const AREA: i64 = (MAX_SIDE * MAX_SIDE) as i64;

/// Something that a board must be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It has as many rows as columns.
    Square,
    /// It is square, and can be cut into boxes that have as many cells as a row.
    Boxes,
    /// No number is greater than the side.
    NumbersUpToSide,
    /// Every cell has a clue.
    ClueInEveryCell,
    /// Every cell is in a room.
    RoomForEveryCell,
    /// A room has at most one clue.
    OneClueInRoom,
    /// Each clue is in a room, and all those of a room are the same.
    SameClueInRoom,
    /// Each number stands exactly twice.
    Pairs,
    /// There are exactly two clues.
    TwoEnds,
    /// Each dot is inside the board.
    DotsInside,
    /// The parts of each thermometer are numbered from 1, and each touches the one before.
    Thermometers,
}

impl Kind {
    pub(crate) fn spellings(&self) -> &'static [Spelling] {
        let of_part = |part: &Part| if let Part::Clues(all, _) = *part { Some(all) } else { None };
        self.layout.iter().find_map(of_part).unwrap_or(NUMBER)
    }

    /// Whether a clue speaks for its whole room, and so leaves its cell free for the answer.
    pub(crate) fn has_room_clues(&self) -> bool {
        self.needs.contains(&Need::OneClueInRoom) || self.needs.contains(&Need::SameClueInRoom)
    }

    /// The sides of the board that have clues beside them.
    pub(crate) fn clued_sides(&self) -> &'static [Direction] {
        let of_part = |part: &Part| match part {
            Part::Views => Some(&Direction::ALL[..]),
            Part::Sums | Part::Runs => Some(&[Direction::Up, Direction::Left][..]),
            _ => None,
        };
        self.layout.iter().find_map(of_part).unwrap_or_default()
    }

    pub(crate) fn has_corner_clues(&self) -> bool {
        self.layout.iter().any(|part| matches!(part, Part::Corners(_)))
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
