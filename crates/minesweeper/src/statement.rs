//! A position as a model: a variable for each hidden cell, a sum for each digit, and one for the
//! total.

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
    /// For each unknown cell, the variable that is 1 if it holds a mine.
    pub mined: Grid<Option<Var>>,
}

impl Statement {
    pub fn new(facts: &Grid<Fact>, total: Option<usize>) -> Self {
        let mut model = Model::new();
        let mined = facts.map(|&fact| (fact == Fact::Unknown).then(|| model.var(0..=1)));
        for (at, &fact) in facts.indexed() {
            let Fact::Digit(digit) = fact else { continue };
            let (unknown, known) = tally(facts.around(at));
            let missing = i64::from(digit) - known;
            // Most digits of a game in progress are satisfied, and touch nothing unknown.
            if unknown > 0 || missing != 0 {
                model.sum(mined.around(at).flatten(), missing);
            }
        }
        if let Some(total) = total {
            let (_, known) = tally(facts.iter());
            model.sum(mined.iter().flatten(), total as i64 - known);
        }
        Self { model, mined }
    }
}

/// How many of some cells are unknown, and how many are known mines.
pub(crate) fn tally<'a>(facts: impl Iterator<Item = &'a Fact>) -> (i64, i64) {
    facts.fold((0, 0), |(unknown, known), &fact| {
        (unknown + i64::from(fact == Fact::Unknown), known + i64::from(fact == Fact::Mine))
    })
}
