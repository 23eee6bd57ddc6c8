//! Star Battle: put the same number of stars in every row, column and region. Stars do not touch,
//! even at a corner, and a cell outside the regions has none.
//!
//! Input: `ROWS COLS STARS`, then the grid of region labels. A star is 1.

use std::iter::repeat_n;
use std::process::ExitCode;

use common::{BadInput, Puzzle, Reader};
use constraints::{Error, Grid, Model, Var};

pub(crate) struct StarBattle {
    stars: i64,
    regions: Grid<Option<usize>>,
}

impl Puzzle for StarBattle {
    const SAMPLE: &str = include_str!("puzzles/star_battle.txt");

    fn model(&self, model: &mut Model) -> Result<Grid<Var>, Error> {
        let (rows, cols) = (self.regions.rows(), self.regions.cols());
        let sky = model.grid(rows, cols, 0..=1);
        model.row_sums(&sky, repeat_n(self.stars, rows))?;
        model.col_sums(&sky, repeat_n(self.stars, cols))?;
        for (label, region) in sky.regions(&self.regions) {
            model.sum(region, if label.is_some() { self.stars } else { 0 });
        }
        for ((row, col), _) in sky.indexed() {
            model.sum(sky.block(row..row + 2, col..col + 2), 0..=1);
        }
        Ok(sky)
    }

    fn read(text: &mut Reader) -> Result<Self, BadInput> {
        let [rows, cols, stars] = text.header(["ROWS", "COLS", "STARS"])?;
        let size = (rows.number(1..=100)?, cols.number(1..=100)?);
        Ok(Self { stars: stars.number(1..=100)?, regions: text.labels(size)? })
    }
}

fn main() -> ExitCode {
    common::run::<StarBattle>()
}
