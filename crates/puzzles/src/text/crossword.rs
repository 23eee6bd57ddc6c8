//! The grid of a Kakuro: `0` for a square to fill, `-` for a block, and `DOWN,ACROSS` for one with sums.
//!
//! With `DOWN\ACROSS` the size may be left out. In a grid without any `0`, blanks and dots are the
//! squares to fill.

use constraints::{Direction, Grid};
use gridtext::Error;

use super::cell::Cell;
use crate::clue::{Clue, Mark};

const LONGEST_RUN: usize = 9;

/// The blocks, and a warning about the first sum that has no run.
pub(super) fn read_blocks(
    cells: &Grid<Cell>,
) -> Result<(Grid<Option<Clue>>, Option<Error>), Error> {
    let blocks: Vec<_> = cells.iter().map(|&cell| block(cell)).collect::<Result<_, _>>()?;
    let has_zeros = blocks.contains(&None);
    // The top row and the left column have no room for a clue before them.
    let blocks = Grid::from_fn(cells.rows(), cells.cols(), |row, col| {
        let is_open =
            !has_zeros && row > 0 && col > 0 && matches!(cells[(row, col)].text(), "" | "." | "_");
        blocks[row * cells.cols() + col].filter(|_| !is_open)
    });
    let mut stray = None;
    for way in [Direction::Down, Direction::Right] {
        let sum_of = |clue: &Clue| if way == Direction::Down { clue.number } else { clue.second };
        for (at, own) in blocks.indexed() {
            let before = blocks.step(at, way.opposite()).map(|before| blocks[before]);
            let open_after =
                blocks.ray(at, way).take(LONGEST_RUN).take_while(|it| it.is_none()).count();
            if own.as_ref().and_then(sum_of).is_some() && open_after == 0 {
                stray.get_or_insert(cells[at]);
            } else if own.is_some() || before == Some(None) {
                continue;
            } else if open_after == LONGEST_RUN {
                let tenth = cells.ray(at, way).nth(LONGEST_RUN - 1).expect("it is open");
                return Err(tenth.error("this run is too long", "a run has at most 9 squares"));
            } else if open_after > 0
                && !has_zeros
                && before.flatten().as_ref().and_then(sum_of).is_none()
            {
                return Err(cells[at].error("this could be white or a block", "write `0` or `-`"));
            }
        }
    }
    if let Some(cell) = stray.filter(|_| blocks.iter().all(Option::is_some)) {
        return Err(cell.error("there is no square to fill", "write `0` for each white square"));
    }
    Ok((
        blocks,
        stray.map(|cell| cell.error("no run follows this clue", "clues are `DOWN,ACROSS`")),
    ))
}

pub(super) fn spell_block(block: &Option<Clue>) -> String {
    let sum = |sum: Option<i64>| sum.map_or_else(String::new, |it| it.to_string());
    match *block {
        None => "0".into(),
        Some(Clue { number: None, second: None, .. }) => "-".into(),
        Some(Clue { number, second, .. }) => format!("{},{}", sum(number), sum(second)),
    }
}

fn block(cell: Cell) -> Result<Option<Clue>, Error> {
    let unreadable = || cell.unexpected("`0`, `-` or `DOWN,ACROSS`, with sums up to 99");
    let sum = |text: &str| match (text, text.parse()) {
        ("" | "0", _) => Ok(None),
        (_, Ok(sum @ 1..=99)) => Ok(Some(sum)),
        _ => Err(unreadable()),
    };
    match cell.text().split_once([',', '\\']) {
        Some((down, across)) => {
            Ok(Some(Clue { number: sum(down)?, second: sum(across)?, ..Clue::of(Mark::Sums) }))
        }
        None if cell.is_empty() => Ok(Some(Clue::of(Mark::Sums))),
        None if cell.text() == "0" => Ok(None),
        None => Err(unreadable()),
    }
}
