//! The parts that the data of an address is made of. Each is read and written in one file.

mod arrows;
mod crossword;
mod dots;
mod marks;
mod numbers;
mod packed;
mod rooms;
mod settings;
mod sides;
mod sparse;

use constraints::Direction;
use gridtext::Error;

use super::reader::Reader;
use crate::clue::{Clue, Mark};
use crate::puzzle::Puzzle;

/// One part of the data. Where no mark is named, clues have that of the kind's first spelling.
#[derive(Clone, Copy)]
pub(crate) enum Codec {
    /// A number or a question mark in some cells.
    Numbers,
    /// The same with numbers up to 4, in cells or on corners.
    SmallNumbers,
    /// A number in every cell.
    DenseNumbers,
    /// A number and an arrow in some cells.
    Arrows,
    /// The same, each on a grey, a white or a black wall.
    ArrowsOnWalls,
    /// One of these clues, each with its character, in some cells.
    Marks(&'static [(char, Clue)]),
    /// A white or a black circle in some cells, and the marks that they stand for, if any.
    Circles(Option<Mark>, Option<Mark>),
    /// A mark in a few cells.
    Trees,
    /// For each cell, whether it has a mark.
    Blocks,
    /// A dot in some cells, on their sides or on their corners.
    Dots,
    /// The borders between rooms.
    Borders,
    /// A number or none for each room. It follows [`Self::Borders`].
    RoomNumbers,
    /// A number or none for each line, on these sides of the board.
    Sides(&'static [Direction]),
    /// A number for every column and every row.
    DenseSums,
    /// The runs of each column and each row.
    Runs,
    /// Blocks with sums. The site does not count the top row and the left column.
    Crossword,
    /// The kind's one setting.
    Setting,
    /// The ships, whose counts by length are the settings.
    Fleet,
    /// No data: the kind's one setting is the side of the board.
    SideAsSetting,
    /// No data: the site has boxes that are square, or 2 by 3.
    Boxes,
    /// A last part, which is left out if no cell has a clue.
    Optional(&'static Self),
    /// A last part for given borders, which the kind lacks.
    NoBorders,
    /// A last part for cells that are cut out of the board, which the kind lacks.
    NoHoles,
}

/// The text of a part, or what it cannot hold.
type Written = Result<String, &'static str>;

impl Codec {
    /// Sums above the board and to its left.
    pub(crate) const SUMS: Self = Self::Sides(&[Direction::Up, Direction::Left]);

    pub(super) fn read(self, reader: &mut Reader) -> Result<(), Error> {
        match self {
            Self::Numbers => numbers::read(reader),
            Self::SmallNumbers => numbers::read_small(reader),
            Self::DenseNumbers => numbers::read_dense(reader),
            Self::Arrows => arrows::read(reader, false),
            Self::ArrowsOnWalls => arrows::read(reader, true),
            Self::Marks(table) => marks::read(reader, table),
            Self::Circles(white, black) => marks::read_circles(reader, [white, black]),
            Self::Trees => marks::read_trees(reader),
            Self::Blocks => marks::read_blocks(reader),
            Self::Dots => dots::read(reader),
            Self::Borders => rooms::read_borders(reader),
            Self::RoomNumbers => rooms::read_numbers(reader),
            Self::Sides(used) => sides::read(reader, used),
            Self::DenseSums => sides::read_dense(reader),
            Self::Runs => sides::read_runs(reader),
            Self::Crossword => crossword::read(reader),
            Self::Setting => settings::read(reader),
            Self::Fleet => settings::read_fleet(reader),
            Self::SideAsSetting => settings::read_side(reader),
            Self::Boxes => settings::read_boxes(reader),
            Self::Optional(_) | Self::NoBorders | Self::NoHoles if reader.text.is_at_end() => {
                Ok(())
            }
            Self::Optional(part) => part.read(reader),
            Self::NoBorders => rooms::read_no_borders(reader),
            Self::NoHoles => marks::read_no_holes(reader),
        }
    }

    pub(super) fn write(self, puzzle: &Puzzle) -> Written {
        match self {
            Self::Numbers => Ok(numbers::write(puzzle)),
            Self::SmallNumbers => Ok(numbers::write_small(puzzle)),
            Self::DenseNumbers => numbers::write_dense(puzzle),
            Self::Arrows => arrows::write(puzzle, false),
            Self::ArrowsOnWalls => arrows::write(puzzle, true),
            Self::Marks(table) => marks::write(puzzle, table),
            Self::Circles(white, black) => Ok(marks::write_circles(puzzle, [white, black])),
            Self::Trees => Ok(marks::write_trees(puzzle)),
            Self::Blocks => Ok(marks::write_blocks(puzzle)),
            Self::Dots => Ok(dots::write(puzzle)),
            Self::Borders => rooms::write_borders(puzzle),
            Self::RoomNumbers => Ok(rooms::write_numbers(puzzle)),
            Self::Sides(used) => sides::write(puzzle, used),
            Self::DenseSums => sides::write_dense(puzzle),
            Self::Runs => sides::write_runs(puzzle),
            Self::Crossword => crossword::write(puzzle),
            Self::Setting => Ok(settings::write(puzzle)),
            Self::Fleet => Ok(settings::write_fleet(puzzle)),
            Self::SideAsSetting => settings::write_side(puzzle),
            Self::Boxes => settings::write_boxes(puzzle),
            Self::Optional(part) if puzzle.given().next().is_some() => part.write(puzzle),
            Self::Optional(_) | Self::NoBorders | Self::NoHoles => Ok(String::new()),
        }
    }
}

/// A clue with the mark of the kind's first spelling.
fn usual_clue(puzzle: &Puzzle, number: Option<i64>) -> Clue {
    Clue { number, ..Clue::of(puzzle.kind.spellings()[0].1) }
}
