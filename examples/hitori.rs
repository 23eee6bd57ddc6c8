//! Hitori: shade some cells, so that no number is left twice in a row or column. Shaded cells share
//! no side, and the others are all connected. No sum can say "connected", so that is a [`Rule`].
//!
//! Input: `ROWS COLS`, then the grid of numbers. A shaded cell is 1.

use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Broken, Error, Grid, Model, Rule, Values, Var};

pub(crate) struct Hitori {
    numbers: Grid<i64>,
}

impl Puzzle for Hitori {
    const SAMPLE: &str = include_str!("puzzles/hitori.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let (rows, cols) = (self.numbers.rows(), self.numbers.cols());
        let shaded = model.grid(rows, cols, 0..=1);
        let in_row = Grid::from_fn(rows, cols, |row, col| (row, self.numbers[(row, col)]));
        let in_col = Grid::from_fn(rows, cols, |row, col| (col, self.numbers[(row, col)]));
        for twins in [&in_row, &in_col].into_iter().flat_map(|at| shaded.regions(at).into_values())
        {
            model.occurrences(twins, 0, 0..=1);
        }
        for (at, &cell) in shaded.indexed() {
            model.sum(shaded.adjacent(at), 0).only_if(cell, 1);
        }
        model.rule(&shaded, Connected(Grid::from_fn(rows, cols, |row, col| row * cols + col)));
        Ok(shaded)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let size = text.size(50)?;
        Ok(Self { numbers: text.grid(size, |cell| cell.number(0..=9999))? })
    }
}

/// The 0s of a grid are joined through their sides. It holds each cell's index in the rule's list.
struct Connected(Grid<usize>);

impl Rule for Connected {
    /// Floods out from a cell that is 0, through all that may be. A cell left dry cannot be 0, and
    /// if that leaves it no value, the rule is broken.
    fn prune(&self, cells: &mut [Values]) -> Result<(), Broken> {
        let Self(indices) = self;
        let Some(start) = cells.iter().position(|cell| cell.single() == Some(0)) else {
            return Ok(());
        };
        let (mut is_dry, mut front) = (vec![true; cells.len()], vec![start]);
        while let Some(index) = front.pop() {
            if is_dry[index] && cells[index].contains(0) {
                is_dry[index] = false;
                front.extend(indices.adjacent((index / indices.cols(), index % indices.cols())));
            }
        }
        for (cell, _) in cells.iter_mut().zip(is_dry).filter(|&(_, is_dry)| is_dry) {
            cell.remove(0);
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    common::run::<Hitori>()
}
