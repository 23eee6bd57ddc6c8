//! Discrete tomography: find a picture of 0s and 1s from the sums of its rows and columns. The
//! library sees that this is a flow, and solves it in polynomial time.
//!
//! Input: `ROWS COLS`, the column sums, then the row sums; `-` allows any.

use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Error, Grid, Model, Var};

pub(crate) struct Tomography {
    col_sums: Vec<Option<i64>>,
    row_sums: Vec<Option<i64>>,
}

impl Puzzle for Tomography {
    const SAMPLE: &str = include_str!("puzzles/tomography.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let picture = model.grid(self.row_sums.len(), self.col_sums.len(), 0..=1);
        model.row_sums(&picture, &self.row_sums)?;
        model.col_sums(&picture, &self.col_sums)?;
        Ok(picture)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let (rows, cols) = text.size(1000)?;
        Ok(Self { col_sums: text.sums(cols, "column")?, row_sums: text.sums(rows, "row")? })
    }
}

fn main() -> ExitCode {
    common::run::<Tomography>()
}
