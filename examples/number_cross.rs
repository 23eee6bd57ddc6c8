//! Number Cross, also sold as Sumplete or Rullo: cross out some numbers, so that the rest give each
//! row and column its sum.
//!
//! Input: `ROWS COLS`, the column sums, the row sums, then the grid. A crossed-out number is 0.

use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Error, Grid, Model, Var};

pub(crate) struct NumberCross {
    col_sums: Vec<Option<i64>>,
    row_sums: Vec<Option<i64>>,
    numbers: Grid<i64>,
}

impl Puzzle for NumberCross {
    const SAMPLE: &str = include_str!("puzzles/number_cross.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let kept = self.numbers.map(|&number| model.var([0, number]));
        model.row_sums(&kept, &self.row_sums)?;
        model.col_sums(&kept, &self.col_sums)?;
        Ok(kept)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let (rows, cols) = text.size(100)?;
        Ok(Self {
            col_sums: text.sums(cols, "column")?,
            row_sums: text.sums(rows, "row")?,
            numbers: text.grid((rows, cols), |cell| cell.number(-1_000_000..=1_000_000))?,
        })
    }
}

fn main() -> ExitCode {
    common::run::<NumberCross>()
}
