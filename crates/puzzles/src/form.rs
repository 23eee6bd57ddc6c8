//! The forms that an answer can have.

use constraints::{Edges, Grid};

/// What a player draws or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One of these in each cell, each with its spelling. A cell's value is a place in the list.
    Symbols(&'static [(&'static str, Symbol)]),
    /// A number in each cell. If 0 stands for none, this has its spelling.
    Numbers(Option<&'static str>),
    /// Lines through the cells: an edge between two cells is 1 where a line joins them.
    Lines,
    /// The same, and a cell is 1 where it is shaded.
    LinesAndShading,
    /// A loop around the cells: an edge between two corners is 1 where the loop runs.
    Fence,
    /// Bridges between clues: an edge between two cells is the number of bridges over it.
    Bridges,
    /// Regions: an edge between two cells is 1 where they are in one region.
    Regions,
    /// Numbers, of which equal neighbours make a region. The regions are drawn with outlines.
    Sizes,
    /// As [`BITS`](Self::BITS), where a cell is worth its place in the line. The worths are drawn on
    /// the right and at the bottom.
    Weighted,
}

/// What can fill a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Nothing.
    Empty,
    /// The whole cell is dark.
    Shaded,
    /// A lamp.
    Lamp,
    /// A tent.
    Tent,
    /// A star.
    Star,
    /// A part of a ship.
    Ship,
    /// A white circle.
    White,
    /// A black circle.
    Black,
    /// A line from the bottom left corner to the top right.
    Slash,
    /// A line from the top left corner to the bottom right.
    Backslash,
    /// The half of the cell at one corner is dark.
    Triangle {
        /// Whether the corner is a lower one.
        is_lower: bool,
        /// Whether the corner is on the right.
        is_right: bool,
    },
}

impl Form {
    /// `x` is a shaded cell.
    pub const SHADING: Self = Self::Symbols(&[("-", Symbol::Empty), ("x", Symbol::Shaded)]);

    /// `1` is a shaded cell.
    pub const BITS: Self = Self::Symbols(&[("0", Symbol::Empty), ("1", Symbol::Shaded)]);

    /// The form that it is read and written as, without what only a drawing adds.
    pub(crate) fn plain(self) -> Self {
        match self {
            Self::Sizes => Self::Numbers(None),
            Self::Weighted => Self::BITS,
            _ => self,
        }
    }
}

/// Something for each part of an answer. Its [`Form`] says whether those are cells, edges or both,
/// and the others have no rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet<T> {
    pub(crate) cells: Grid<T>,
    pub(crate) edges: Edges<T>,
}

impl<T> Sheet<T> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.cells.iter().chain(&self.edges)
    }

    pub(crate) fn map<U>(&self, mut part: impl FnMut(&T) -> U) -> Sheet<U> {
        Sheet { cells: self.cells.map(&mut part), edges: self.edges.map(part) }
    }
}

impl<T> Default for Sheet<T> {
    fn default() -> Self {
        Self {
            cells: Grid::from_fn(0, 0, |_, _| unreachable!()),
            edges: Edges::from_fn(0, 0, |_, _| unreachable!()),
        }
    }
}
