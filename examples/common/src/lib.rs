//! What the examples share. Each states a [`Puzzle`], and [`run`] makes a command of it.

#![allow(clippy::missing_errors_doc, reason = "every error is a place in a bad input")]

mod cell;
mod command;
mod line;
mod reader;

use constraints::{Error, Grid, Model, Var};

pub use cell::Cell;
pub use command::{read, run, warn};
pub use gridtext::Error as BadInput;
pub use reader::Reader;

/// A kind of puzzle: how it is written, and its rules.
pub trait Puzzle: Sized {
    /// What to solve at a terminal, when there is no input.
    const SAMPLE: &str;

    /// Whether a comma can be part of a cell. It then separates cells only in CSV and in arrays.
    const COMMAS_IN_CELLS: bool = false;

    /// Reads the size and the clues.
    fn read(text: &mut Reader) -> Result<Self, BadInput>;

    /// States the rules in an empty model, and returns the cells of the answer.
    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error>;

    /// Spells a cell of the answer.
    fn show(value: i64) -> String {
        value.to_string()
    }
}
