//! Dots, whose places are half a cell apart and leave out the edge of the board.
//!
//! A hexadecimal digit is 0 for a white dot or 1 for a black one, plus 2 for each empty place after it.

use gridtext::Error;

use super::sparse::FROM_G;
use crate::address::cursor::{digit, digit_value};
use crate::address::reader::Reader;
use crate::clue::{Clue, Mark};
use crate::puzzle::Puzzle;

const LONGEST_TAIL: usize = 7;

pub(super) fn read(reader: &mut Reader) -> Result<(), Error> {
    let (height, width) = size(&reader.puzzle);
    let meaning = |it| digit_value(it, 16).map(|it| (it % 2 == 1, it as usize / 2));
    let dots =
        FROM_G.read(&mut reader.text, height * width, |it| it.take("a dot or a gap", meaning))?;
    for (index, is_black, origin) in dots {
        let (down, across) = (index / width, index % width);
        let at = (down / 2, across / 2);
        if is_black {
            return Err(reader.unsupported("a black dot", origin));
        } else if reader.puzzle.clues[at].is_some() {
            return Err(reader.unsupported("a second dot on one cell", origin));
        }
        let mark = Mark::Dot { is_lower: down % 2 == 1, is_right: across % 2 == 1 };
        reader.put(at, Clue::of(mark), origin)?;
    }
    Ok(())
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let (height, width) = size(puzzle);
    let mut places = vec![None; height * width];
    for ((row, col), clue) in puzzle.given() {
        if let Mark::Dot { is_lower, is_right } = clue.mark {
            let (down, across) = (2 * row + usize::from(is_lower), 2 * col + usize::from(is_right));
            places[down * width + across] = Some(());
        }
    }
    FROM_G.write_with_tails(&places, |()| LONGEST_TAIL, |_, (), tail| digit(2 * tail as u32).into())
}

fn size(puzzle: &Puzzle) -> (usize, usize) {
    (2 * puzzle.rows - 1, 2 * puzzle.cols - 1)
}
