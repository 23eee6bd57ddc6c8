//! What stands in a cell of a puzzle.

use constraints::Direction;

/// A row and a column, counted from 0.
pub type Position = (usize, usize);

/// A mark, with the numbers and the arrow that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clue {
    /// What it looks like.
    pub mark: Mark,
    /// Its number. On a [`Mark::Sums`] that is the sum down.
    pub number: Option<i64>,
    /// The sum across on a [`Mark::Sums`], or the place along a [`Mark::Thermometer`].
    pub second: Option<i64>,
    /// Where its arrow points, or which end of a ship it is.
    pub direction: Option<Direction>,
}

/// What a clue looks like. Its kind of puzzle says what that means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A number alone, or a question mark for one that is not told.
    Plain,
    /// A black cell.
    Wall,
    /// A white cell with a heavy outline.
    WhiteWall,
    /// A grey cell with a heavy outline.
    GreyWall,
    /// A white circle.
    White,
    /// A black circle.
    Black,
    /// A cell that is shaded from the start.
    Shaded,
    /// A tree.
    Tree,
    /// Water, where no ship is.
    Water,
    /// A whole ship of one cell, or with a direction that end of a longer one.
    Ship,
    /// The middle of a ship.
    Midship,
    /// A sun.
    Sun,
    /// A moon.
    Moon,
    /// A cage whose numbers are added.
    Plus,
    /// A cage whose numbers are subtracted.
    Minus,
    /// A cage whose numbers are multiplied.
    Times,
    /// A cage whose numbers are divided.
    Divide,
    /// A cross, for a square.
    Square,
    /// A level bar, for a wide rectangle.
    Wide,
    /// An upright bar, for a tall rectangle.
    Tall,
    /// A dot, which is half a cell lower, further right, or both.
    Dot {
        /// Whether it is on the cell's lower side.
        is_lower: bool,
        /// Whether it is on the cell's right side.
        is_right: bool,
    },
    /// A part of the thermometer that has its number.
    Thermometer,
    /// A block with a sum down, a sum across, both or neither.
    Sums,
}

impl Clue {
    pub(crate) const fn of(mark: Mark) -> Self {
        Self { mark, number: None, second: None, direction: None }
    }

    pub(crate) const fn numbered(mark: Mark, number: i64) -> Self {
        Self { number: Some(number), ..Self::of(mark) }
    }

    /// A number alone, as a cell of a board has it.
    pub(crate) const fn plain(number: i64) -> Option<Self> {
        Some(Self::numbered(Mark::Plain, number))
    }

    pub(crate) const fn ship_end(direction: Direction) -> Self {
        Self { direction: Some(direction), ..Self::of(Mark::Ship) }
    }
}
