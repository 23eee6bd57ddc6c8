//! Killer Sudoku: fill a square of side N with 1 to N, all different in each row, column, box and
//! cage, so that each cage has its sum.
//!
//! Input: `N N`, a grid with each cage's sum in one of its cells, then the grid of cage labels.

use std::collections::BTreeMap;
use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Error, Grid, Model, Var};

pub(crate) struct KillerSudoku {
    /// The rows and columns of a box.
    shape: (usize, usize),
    cages: Grid<Option<usize>>,
    sums: BTreeMap<usize, i64>,
}

impl Puzzle for KillerSudoku {
    const SAMPLE: &str = include_str!("puzzles/killer_sudoku.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let (side, (height, width)) = (self.cages.rows(), self.shape);
        let digits = model.grid(side, side, 1..=side as i64);
        for index in 0..side {
            let (top, left) = (index / height * height, index % height * width);
            model.all_different(digits.row(index));
            model.all_different(digits.col(index));
            model.all_different(digits.block(top..top + height, left..left + width));
        }
        for (label, cage) in digits.regions(&self.cages) {
            let Some(label) = label else { continue };
            model.all_different(cage.iter().copied());
            model.sum(cage, self.sums.get(label).copied());
        }
        Ok(digits)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let [rows, cols] = text.header(["ROWS", "COLS"])?;
        let (side, shape) = match (rows.text(), cols.text()) {
            ("4", "4") => (4, (2, 2)),
            ("6", "6") => (6, (2, 3)),
            ("9", "9") => (9, (3, 3)),
            _ => return Err(rows.error("no boxes fit this size", "expected 4 4, 6 6 or 9 9")),
        };
        let clues = text.grid((side, side), |cell| Ok((cell, cell.clue(1..=99)?)))?;
        let cages = text.labels((side, side))?;
        let mut sums = BTreeMap::new();
        for (&(cell, clue), cage) in clues.iter().zip(&cages) {
            let Some(sum) = clue else { continue };
            let cage = cage.ok_or_else(|| cell.error("this sum has no cage", "label its cell"))?;
            if sums.insert(cage, sum).is_some_and(|other| other != sum) {
                return Err(cell.error("this cage has another sum", "give each cage one sum"));
            }
        }
        Ok(Self { shape, cages, sums })
    }
}

fn main() -> ExitCode {
    common::run::<KillerSudoku>()
}
