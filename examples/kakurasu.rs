//! Kakurasu: shade some cells to give each line its sum. In a row, a shaded cell is worth the
//! number of its column, and in a column the number of its row, both counted from one.
//!
//! Input: `ROWS COLS`, the column sums, then the row sums; `-` allows any. A shaded cell is 1.

use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Error, Grid, Model, Var};

pub(crate) struct Kakurasu {
    col_sums: Vec<Option<i64>>,
    row_sums: Vec<Option<i64>>,
}

impl Puzzle for Kakurasu {
    const SAMPLE: &str = include_str!("puzzles/kakurasu.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let shaded = model.grid(self.row_sums.len(), self.col_sums.len(), 0..=1);
        for (row, &sum) in self.row_sums.iter().enumerate() {
            model.sum(shaded.row(row).zip(1_i64..).map(|(cell, worth)| worth * cell), sum);
        }
        for (col, &sum) in self.col_sums.iter().enumerate() {
            model.sum(shaded.col(col).zip(1_i64..).map(|(cell, worth)| worth * cell), sum);
        }
        Ok(shaded)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let (rows, cols) = text.size(100)?;
        Ok(Self { col_sums: text.sums(cols, "column")?, row_sums: text.sums(rows, "row")? })
    }
}

fn main() -> ExitCode {
    common::run::<Kakurasu>()
}
