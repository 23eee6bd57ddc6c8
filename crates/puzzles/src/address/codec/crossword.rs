//! The blocks of a Kakuro.
//!
//! The cells below the top row and right of the left column come first. A block is `.`, or its sum
//! down and its sum across. Then comes a sum for each run that starts at the top, and for each that
//! starts on the left.

use constraints::Direction;
use gridtext::Error;
use itertools::Itertools;

use super::Written;
use super::sparse::Gaps;
use crate::address::cursor::Cursor;
use crate::address::reader::Reader;
use crate::clue::{Clue, Mark, Position};
use crate::puzzle::Puzzle;

const GAPS: Gaps = Gaps(b'k');
const BLOCK: Clue = Clue::of(Mark::Sums);
const LONGEST_RUN: usize = 9;

/// The character of each sum from 1 to 45. Both `-` and `0` stand for none.
const SUMS: &str = "123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) fn read(reader: &mut Reader) -> Result<(), Error> {
    let (start, inner) = (reader.text, inner_cells(&reader.puzzle));
    let blocks = GAPS.read(&mut reader.text, inner.len(), |text| match text.eat('.') {
        true => Ok((BLOCK, 0)),
        false => Ok((Clue { number: read_sum(text)?, second: read_sum(text)?, ..BLOCK }, 0)),
    })?;
    let puzzle = &mut reader.puzzle;
    puzzle.clues = puzzle.places().map(|&(row, col)| (row == 0 || col == 0).then_some(BLOCK));
    blocks.into_iter().for_each(|(index, block, _)| puzzle.clues[inner[index]] = Some(block));
    for at in outer_blocks(puzzle) {
        puzzle.clues[at] = Some(outer_block(at, read_sum(&mut reader.text)?));
    }

    let data = reader.text.since(start);
    if puzzle.clues.iter().all(Option::is_some) {
        return Err(data.error("there is no square to fill", "expected at least one white square"));
    }
    for (((row, col), _), way) in
        puzzle.given().cartesian_product([Direction::Down, Direction::Right])
    {
        if puzzle.clues.ray((row, col), way).take_while(|it| it.is_none()).count() > LONGEST_RUN {
            let message = format!("the run after row {}, column {} is too long", row + 1, col + 1);
            return Err(data.error(&message, "a run has at most 9 squares"));
        }
    }
    Ok(())
}

pub(super) fn write(puzzle: &Puzzle) -> Written {
    let outer = outer_blocks(puzzle);
    for (at, &clue) in puzzle.clues.indexed().filter(|&((row, col), _)| row == 0 || col == 0) {
        let clue = clue.ok_or("a white square in the top row or the left column")?;
        if clue != outer_block(at, clue.number.or(clue.second).filter(|_| outer.contains(&at))) {
            return Err("a sum without a run in the top row or the left column");
        }
    }
    if puzzle.clues.iter().all(Option::is_some) {
        return Err("a board without a square to fill");
    }
    let spell = |block: Clue| match block {
        BLOCK => Ok(".".into()),
        _ => [block.number, block.second].into_iter().map(write_sum).collect(),
    };
    let inner = inner_cells(puzzle).into_iter().map(|at| puzzle.clues[at].map(spell).transpose());
    let mut text = GAPS.write(inner.collect::<Result<Vec<_>, _>>()?);
    for at in outer {
        text.push(write_sum(puzzle.clues[at].and_then(|it| it.number.or(it.second)))?);
    }
    Ok(text)
}

fn inner_cells(puzzle: &Puzzle) -> Vec<Position> {
    (1..puzzle.rows).cartesian_product(1..puzzle.cols).collect()
}

/// The blocks of the top row, and then of the left column, that have a run.
fn outer_blocks(puzzle: &Puzzle) -> Vec<Position> {
    let is_white = |at| puzzle.clues.get(at) == Some(&None);
    let top = (1..puzzle.cols).filter(|&col| is_white((1, col))).map(|col| (0, col));
    top.chain((1..puzzle.rows).filter(|&row| is_white((row, 1))).map(|row| (row, 0))).collect()
}

fn outer_block((row, _): Position, sum: Option<i64>) -> Clue {
    if row == 0 { Clue { number: sum, ..BLOCK } } else { Clue { second: sum, ..BLOCK } }
}

fn read_sum(text: &mut Cursor) -> Result<Option<i64>, Error> {
    text.take("a sum", |character| match character {
        '-' | '0' => Some(None),
        _ => SUMS.find(character).map(|index| Some(index as i64 + 1)),
    })
}

fn write_sum(sum: Option<i64>) -> Result<char, &'static str> {
    sum.map_or(Ok('-'), |sum| SUMS.chars().nth(sum as usize - 1).ok_or("a sum above 45"))
}
