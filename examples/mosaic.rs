//! Mosaic, or Fill-a-Pix: shade some cells, so that each clue counts the shaded ones in the 3x3
//! block around it, its own cell included.
//!
//! Input: `ROWS COLS`, then the grid of clues, with `-` where there is none. A shaded cell is 1.

use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Error, Grid, Model, Var};

pub(crate) struct Mosaic {
    clues: Grid<Option<i64>>,
}

impl Puzzle for Mosaic {
    const SAMPLE: &str = include_str!("puzzles/mosaic.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let shaded = model.grid(self.clues.rows(), self.clues.cols(), 0..=1);
        for (at, &clue) in self.clues.indexed() {
            if let Some(count) = clue {
                model.sum(shaded.around(at), count);
            }
        }
        Ok(shaded)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let size = text.size(500)?;
        Ok(Self { clues: text.grid(size, |cell| cell.clue(0..=9))? })
    }
}

fn main() -> ExitCode {
    common::run::<Mosaic>()
}
