//! A position as a model: a variable for each cell, a sum for each digit, and one for the
//! total.

use std::ops::RangeInclusive;

use constraints::{Model, Var};

use crate::{Cell, Grid};

/// What is taken to be true of a cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fact {
    Unknown,
    Mine,
    /// No mine, and nothing is said of the neighbours.
    Clear,
    Digit(u8),
}

impl From<&Cell> for Fact {
    fn from(cell: &Cell) -> Self {
        match *cell {
            Cell::Hidden => Self::Unknown,
            Cell::Flag => Self::Mine,
            Cell::Open(digit) => Self::Digit(digit),
        }
    }
}

/// A model whose solutions are the placements that fit some facts.
pub(crate) struct Statement {
    pub model: Model,
    /// For each cell, the variable that is 1 if it holds a mine.
    pub mined: Grid<Var>,
}

impl Statement {
    pub fn new(facts: &Grid<Fact>, total: Option<usize>) -> Self {
        let mut model = Model::new();
        let mined = facts.map(|&fact| match fact {
            Fact::Unknown => model.var(0..=1),
            known => model.var(i64::from(known == Fact::Mine)),
        });
        let nearby = Nearby::of(facts);
        for (at, &fact) in facts.indexed() {
            // Most digits of a game in progress are satisfied, and touch nothing unknown.
            if let Fact::Digit(digit) = fact
                && nearby.mines(at) != (digit..=digit)
            {
                model.sum(mined.around(at), i64::from(digit));
            }
        }
        if let Some(total) = total {
            model.sum(&mined, total as i64);
        }
        Self { model, mined }
    }
}

/// What is known of the 3x3 block around each cell.
pub(crate) struct Nearby {
    cols: usize,
    /// For the cells of each row, with an empty row above and below: the known mines among the cell
    /// and the two beside it, plus 16 for each unknown.
    across: Vec<u8>,
}

impl Nearby {
    pub fn of(facts: &Grid<Fact>) -> Self {
        let cols = facts.cols();
        let (mut across, mut padded) = (vec![0; (facts.rows() + 2) * cols], vec![0; cols + 2]);
        for row in 0..facts.rows() {
            for (code, &fact) in padded[1..].iter_mut().zip(facts.row(row)) {
                *code = u8::from(fact == Fact::Mine) + 16 * u8::from(fact == Fact::Unknown);
            }
            for (sum, three) in across[(row + 1) * cols..].iter_mut().zip(padded.windows(3)) {
                *sum = three.iter().sum();
            }
        }
        Self { cols, across }
    }

    /// How many mines the block around a cell could hold.
    pub fn mines(&self, (row, col): (usize, usize)) -> RangeInclusive<u8> {
        let from_above = &self.across[row * self.cols + col..][..=2 * self.cols];
        let sum = from_above[0] + from_above[self.cols] + from_above[2 * self.cols];
        sum % 16..=sum % 16 + sum / 16
    }
}
