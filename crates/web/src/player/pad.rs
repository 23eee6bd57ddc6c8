//! The parts of an answer that a player can touch, and the values that each takes.

use std::collections::HashMap;

use itertools::Itertools;

use super::Entries;
use super::stroke::{Lattice, Point, Spot};
use crate::Result;

pub struct Pad {
    pub size: (usize, usize),
    pub cells: Cells,
    pub edges: Edges,
    /// The place among the entries of the edge that has each midpoint.
    pub midpoints: HashMap<Spot, usize>,
    /// For each entry, the value that means "nothing here", if it has one.
    pub blanks: Entries,
    /// Whether each cell has a clue.
    pub clued: Vec<bool>,
}

pub enum Cells {
    None,
    /// A tap goes through these values.
    Symbols(Vec<i64>),
    /// The same, and they can be typed too.
    Digits(Vec<i64>),
    /// Any number from 1 is typed.
    Numbers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edges {
    None,
    /// Lines from cell to cell.
    Links,
    /// One or two lines from a clue to the next.
    Bridges,
    /// Lines from corner to corner.
    Fence,
    /// The same, where a line is a 0, since an edge says whether two cells are in one region.
    Borders,
}

impl Edges {
    /// The points that its lines join.
    pub fn lattice(self) -> Lattice {
        if matches!(self, Self::Fence | Self::Borders) {
            Lattice::Corners
        } else {
            Lattice::Centres
        }
    }
}

impl Pad {
    /// The place among the entries of the cell at a point.
    pub fn cell_at(&self, point: Point) -> Option<usize> {
        let (row, col) = point.cell(self.size).filter(|_| self.cell_count() > 0)?;
        Some(row * self.size.1 + col)
    }

    /// Whether a point is in a cell without a clue, over which a bridge can go.
    pub fn is_water(&self, point: Point) -> bool {
        point.cell(self.size).is_some_and(|(row, col)| !self.clued[row * self.size.1 + col])
    }

    /// The values that a player draws in an entry, in the order that taps go through them.
    pub fn inks(&self, part: usize) -> &[i64] {
        match (&self.cells, self.edges) {
            (Cells::Symbols(inks) | Cells::Digits(inks), _) if part < self.cell_count() => inks,
            (Cells::Numbers, _) => &[],
            (_, Edges::Bridges) => &[1, 2],
            (_, Edges::Borders) => &[0],
            _ => &[1],
        }
    }

    pub fn allows(&self, part: usize, value: i64, largest: i64) -> bool {
        self.inks(part).contains(&value)
            || self.blanks[part] == Some(value)
            || matches!(self.cells, Cells::Numbers) && (1..=largest).contains(&value)
    }

    /// The entries without those that this answer has no place for.
    pub fn kept(&self, entries: &Entries) -> Entries {
        let kept = |part: usize| {
            entries.get(part).copied()?.filter(|&it| self.allows(part, it, u32::MAX.into()))
        };
        (0..self.blanks.len()).map(kept).collect()
    }

    /// Refuses stored entries that are not for this answer.
    pub fn fit(&self, entries: &Entries) -> Result<()> {
        if self.kept(entries) == *entries {
            Ok(())
        } else {
            Err("the moves do not fit the puzzle")?
        }
    }

    pub fn digits(&self, largest: i64) -> Vec<i64> {
        match &self.cells {
            Cells::Digits(digits) => digits.clone(),
            Cells::Numbers => (1..=largest.min(10)).map(|number| number % 10).collect(),
            Cells::None | Cells::Symbols(_) => Vec::new(),
        }
    }

    pub fn help(&self) -> String {
        let cells = match self.cells {
            Cells::None => None,
            Cells::Symbols(_) => Some("Click a cell to change it."),
            Cells::Digits(_) => Some("Click a cell to change it, or type its digit."),
            Cells::Numbers => Some("Choose a cell, and type its number."),
        };
        let edges = match self.edges {
            Edges::None => None,
            Edges::Links => Some("Drag from cell to cell to draw a line."),
            Edges::Bridges => Some("Drag from an island to draw a bridge, and again for a second."),
            Edges::Fence => Some("Drag from dot to dot to draw a line."),
            Edges::Borders => {
                Some("Drag along the grid to draw a border, or across cells to join them.")
            }
        };
        edges.into_iter().chain(cells).join(" ")
    }

    fn cell_count(&self) -> usize {
        if matches!(self.cells, Cells::None) { 0 } else { self.size.0 * self.size.1 }
    }
}
