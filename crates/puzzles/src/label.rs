//! Clues and rules, as data and in a player's words.

use std::fmt;

use constraints::Direction;
use itertools::Itertools;

use crate::clue::{Clue, Mark, Position};
use crate::form::Form;
use crate::puzzle::Puzzle;

/// A part of a board. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Place {
    /// All of it.
    Board,
    /// One cell.
    Cell(Position),
    /// The top left corner of this cell, which may be just off the board.
    Corner(Position),
    /// The rectangle from one cell to another.
    Block(Position, Position),
    /// The room that has this cell.
    Room(Position),
    /// One row.
    Row(usize),
    /// One column.
    Col(usize),
    /// The margin on one side of the board, beside one row or column.
    Side(Direction, usize),
    /// The straight way from the middle of one cell to that of another, below it or to its right.
    Link(Position, Position),
    /// One side of a cell.
    Border(Position, Direction),
}

impl Place {
    /// The rectangle of this many rows and columns that starts at a cell.
    pub(crate) fn block((row, col): Position, rows: usize, cols: usize) -> Self {
        Self::Block((row, col), (row + rows - 1, col + cols - 1))
    }
}

impl From<Position> for Place {
    fn from(at: Position) -> Self {
        Self::Cell(at)
    }
}

/// A phrase that can follow a noun, with rows and columns counted from 1.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |(row, col): Position| format!("row {}, column {}", row + 1, col + 1);
        let lines = |name: &str, first: usize, last: usize| match last.abs_diff(first) {
            0 => format!("{name} {}", first + 1),
            1 => format!("{name}s {} and {}", first + 1, last + 1),
            _ => format!("{name}s {} to {}", first + 1, last + 1),
        };
        match *self {
            Self::Board => f.write_str("on the board"),
            Self::Cell(at) => write!(f, "at {}", cell(at)),
            Self::Corner((row, col)) => {
                write!(f, "at row {}, column {} of the corners", row + 1, col + 1)
            }
            Self::Block(a, b) => {
                write!(f, "at {}, {}", lines("row", a.0, b.0), lines("column", a.1, b.1))
            }
            Self::Room(at) => write!(f, "in the room at {}", cell(at)),
            Self::Row(row) => write!(f, "in row {}", row + 1),
            Self::Col(col) => write!(f, "in column {}", col + 1),
            Self::Side(Direction::Up, col) => write!(f, "above column {}", col + 1),
            Self::Side(Direction::Down, col) => write!(f, "below column {}", col + 1),
            Self::Side(Direction::Left, row) => write!(f, "left of row {}", row + 1),
            Self::Side(Direction::Right, row) => write!(f, "right of row {}", row + 1),
            Self::Link(a, b) => write!(f, "from {} to {}", cell(a), cell(b)),
            Self::Border(at, side) => write!(f, "on the {} side of {}", side_name(side), cell(at)),
        }
    }
}

/// Such as `R1C2`, counted from 1.
pub(crate) fn cell_name((row, col): Position) -> String {
    format!("R{}C{}", row + 1, col + 1)
}

pub(crate) fn side_name(side: Direction) -> &'static str {
    ["top", "bottom", "left", "right"][side as usize]
}

/// A rule at a place, or without a rule the clue that stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label {
    pub(crate) rule: Option<&'static str>,
    pub(crate) place: Place,
}

/// A clue, or a rule at some place. It prints as a phrase, such as "the 3 at row 1, column 2".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub(crate) words: String,
    pub(crate) place: Place,
}

impl Reason {
    /// Where it applies.
    ///
    /// ```
    /// use constraints::Limits;
    /// use gridtext::Source;
    /// use puzzles::{Kind, Place, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 2\n3 1")?)?;
    /// let reasons = puzzle.conflict(&Limits::none())?.unwrap();
    /// assert_eq!(reasons[1].place(), Place::Cell((0, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place(&self) -> Place {
        self.place
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl Puzzle {
    pub(crate) fn reason(&self, Label { rule, place }: Label) -> Reason {
        let words = match (rule, place) {
            (Some(rule), Place::Board) => format!("the rule that {rule}"),
            (Some(rule), _) => format!("the rule that {rule}, {place}"),
            (None, Place::Side(side, line)) => match &self.beside(side)[line][..] {
                [] => format!("the empty clue {place}"),
                numbers => format!("the {} {place}", numbers.iter().format(" ")),
            },
            (None, Place::Cell(at)) if self.kind.form == Form::Bridges => {
                let number = self.clues[at].and_then(|clue| clue.number);
                format!("the {} {place}", number.map_or("island".into(), |it| it.to_string()))
            }
            (None, Place::Cell(at) | Place::Corner(at)) if self.clues[at].is_some() => {
                format!("the {} {place}", self.clues[at].iter().map(noun).format(""))
            }
            (None, _) => format!("the clue {place}"),
        };
        Reason { words, place }
    }
}

pub(crate) fn noun(clue: &Clue) -> String {
    let way = |names: [&'static str; 4]| clue.direction.map(|it| names[it as usize]);
    let name = match clue.mark {
        Mark::Plain if clue.number.is_none() && clue.direction.is_none() => "question mark",
        Mark::Plain if clue.number.is_none() => "arrow",
        Mark::Plain => "",
        Mark::Wall | Mark::Black if clue.number.is_some() => "black",
        Mark::WhiteWall | Mark::White if clue.number.is_some() => "white",
        Mark::Wall => "black cell",
        Mark::WhiteWall => "white wall",
        Mark::GreyWall => "grey wall",
        Mark::White => "white circle",
        Mark::Black => "black circle",
        Mark::Shaded => "shaded cell",
        Mark::Tree => "tree",
        Mark::Water => "water",
        Mark::Ship => {
            way(["ship's top end", "ship's bottom end", "ship's left end", "ship's right end"])
                .unwrap_or("ship")
        }
        Mark::Midship => "ship's middle",
        Mark::Sun => "sun",
        Mark::Moon => "moon",
        Mark::Plus => "sum",
        Mark::Minus => "difference",
        Mark::Times => "product",
        Mark::Divide => "quotient",
        Mark::Square => "cross",
        Mark::Wide => "level bar",
        Mark::Tall => "upright bar",
        Mark::Dot { .. } => "dot",
        Mark::Thermometer => return "thermometer".into(),
        Mark::Sums => {
            let sums = [(clue.number, "down"), (clue.second, "across")].into_iter();
            return sums.filter_map(|(sum, way)| Some(format!("{} {way}", sum?))).join(" and ");
        }
    };
    let arrow = way(["pointing up", "pointing down", "pointing left", "pointing right"]);
    let words = [
        Some(name.to_owned()),
        clue.number.map(|it| it.to_string()),
        arrow.filter(|_| clue.mark != Mark::Ship).map(str::to_owned),
    ];
    words.into_iter().flatten().filter(|word| !word.is_empty()).join(" ")
}
