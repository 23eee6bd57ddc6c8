//! Numbers beside the board.

use constraints::Direction;
use gridtext::Error;

use super::Written;
use super::numbers::{hex, read_hex, read_short, short};
use super::sparse::FROM_G;
use crate::address::reader::{Reader, out_of_range};
use crate::kind::MAX_SIDE;
use crate::puzzle::Puzzle;

const TOP_AND_LEFT: [Direction; 2] = [Direction::Up, Direction::Left];

/// These numbers count cells of one line, so none is greater.
const MOST: i64 = MAX_SIDE as i64;

pub(super) fn read(reader: &mut Reader, sides: &[Direction]) -> Result<(), Error> {
    read_slots(reader, sides, 0, |_| 1)
}

pub(super) fn write(puzzle: &Puzzle, sides: &[Direction]) -> Written {
    write_slots(puzzle, sides, |_| 1)
}

/// A line has a slot for each run that could fit, the one nearest to the board first.
pub(super) fn read_runs(reader: &mut Reader) -> Result<(), Error> {
    read_slots(reader, &TOP_AND_LEFT, 1, |length| length.div_ceil(2))
}

pub(super) fn write_runs(puzzle: &Puzzle) -> Written {
    write_slots(puzzle, &TOP_AND_LEFT, |length| length.div_ceil(2))
}

/// Each line has a number in base 32.
pub(super) fn read_dense(reader: &mut Reader) -> Result<(), Error> {
    for side in TOP_AND_LEFT {
        for _ in 0..lines(&reader.puzzle, side).0 {
            reader.puzzle.sides[side as usize].push(vec![read_short(&mut reader.text, 32)?]);
        }
    }
    Ok(())
}

pub(super) fn write_dense(puzzle: &Puzzle) -> Written {
    let spell = |line: &Vec<i64>| {
        short(*line.first().ok_or("a line without a sum")?, 32).ok_or("a sum outside 0 to 1023")
    };
    TOP_AND_LEFT.iter().flat_map(|&side| puzzle.beside(side)).map(spell).collect()
}

/// Reads the numbers of lines that each have as many slots as `slots` gives for their length.
fn read_slots(
    reader: &mut Reader,
    sides: &[Direction],
    least: i64,
    slots: fn(usize) -> usize,
) -> Result<(), Error> {
    let mut owners = Vec::new();
    for &side in sides {
        let (count, length) = lines(&reader.puzzle, side);
        reader.puzzle.sides[side as usize] = vec![Vec::new(); count];
        owners.extend((0..count * slots(length)).map(|slot| (side, slot / slots(length))));
    }
    let items = FROM_G.read(&mut reader.text, owners.len(), |text| Ok((read_hex(text)?, 0)))?;
    for (index, number, origin) in items {
        let number =
            number.ok_or_else(|| reader.unsupported("a question mark beside the board", origin))?;
        if !(least..=MOST).contains(&number) {
            return Err(out_of_range(number, least, MOST, origin));
        }
        let (side, line) = owners[index];
        reader.puzzle.sides[side as usize][line].insert(0, number);
    }
    Ok(())
}

fn write_slots(puzzle: &Puzzle, sides: &[Direction], slots: fn(usize) -> usize) -> Written {
    let mut places = Vec::new();
    for &side in sides {
        let slots = slots(lines(puzzle, side).1);
        for line in puzzle.beside(side) {
            if line.len() > slots {
                return Err("more runs than fit in their line");
            } else if line.iter().any(|number| !(0..=MOST).contains(number)) {
                return Err("a number outside 0 to 200 beside the board");
            }
            places.extend(line.iter().rev().map(|&number| Some(hex(Some(number)))));
            places.resize(places.len() + slots - line.len(), None);
        }
    }
    Ok(FROM_G.write(places))
}

/// How many lines end on a side, and how long they are.
fn lines(puzzle: &Puzzle, side: Direction) -> (usize, usize) {
    match side {
        Direction::Up | Direction::Down => (puzzle.cols, puzzle.rows),
        Direction::Left | Direction::Right => (puzzle.rows, puzzle.cols),
    }
}
