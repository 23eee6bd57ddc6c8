//! Clues without numbers.

use gridtext::Error;

use super::packed::{BITS, TRITS};
use super::sparse::{FROM_G, Gaps};
use super::{Written, usual_clue};
use crate::address::cursor::{digit, digit_value};
use crate::address::reader::Reader;
use crate::clue::{Clue, Mark};
use crate::puzzle::Puzzle;

/// A digit before these letters is a tree, and that many empty cells after it.
const TREE_GAPS: Gaps = Gaps(b'i');
const LONGEST_TAIL: usize = 17;

pub(super) fn read(reader: &mut Reader, table: &[(char, Clue)]) -> Result<(), Error> {
    let count = reader.places();
    let code = |it| (it == '.' || digit_value(it, 16).is_some()).then_some((it, 0));
    let items = FROM_G.read(&mut reader.text, count, |text| text.take("a clue or a gap", code))?;
    for (index, code, origin) in items {
        let Some(&(_, clue)) = table.iter().find(|it| it.0 == code) else {
            return Err(reader.unsupported(&format!("the clue `{code}`"), origin));
        };
        reader.put(reader.position(index), clue, origin)?;
    }
    Ok(())
}

pub(super) fn write(puzzle: &Puzzle, table: &[(char, Clue)]) -> Written {
    let spell = |clue| table.iter().find(|it| it.1 == clue).map(|it| it.0.into()).ok_or("a clue");
    let places: Result<Vec<_>, _> =
        puzzle.clues.iter().map(|it| it.map(spell).transpose()).collect();
    places.map(|places| FROM_G.write(places))
}

/// Each cell is 0 if it is empty, 1 for a white circle and 2 for a black one.
pub(super) fn read_circles(reader: &mut Reader, marks: [Option<Mark>; 2]) -> Result<(), Error> {
    let count = reader.places();
    for (index, value, origin) in TRITS.read(&mut reader.text, count)? {
        let colour = value as usize - 1;
        let name = ["a white circle", "a black circle"][colour];
        let mark = marks[colour].ok_or_else(|| reader.unsupported(name, origin))?;
        reader.put(reader.position(index), Clue::of(mark), origin)?;
    }
    Ok(())
}

pub(super) fn write_circles(puzzle: &Puzzle, marks: [Option<Mark>; 2]) -> String {
    let colour = |clue: Clue| marks.iter().position(|&it| it == Some(clue.mark));
    TRITS.write(puzzle.clues.iter().map(|clue| clue.and_then(colour).map_or(0, |it| it as u32 + 1)))
}

pub(super) fn read_trees(reader: &mut Reader) -> Result<(), Error> {
    let (count, tree) = (reader.places(), usual_clue(&reader.puzzle, None));
    let tail = |it| digit_value(it, LONGEST_TAIL as u32 + 1).map(|tail| ((), tail as usize));
    let items = TREE_GAPS.read(&mut reader.text, count, |it| it.take("a tree or a gap", tail))?;
    items.into_iter().try_for_each(|(at, (), origin)| reader.put(reader.position(at), tree, origin))
}

pub(super) fn write_trees(puzzle: &Puzzle) -> String {
    let cells = puzzle.clues.iter().as_slice();
    // Unlike other tails, these stop at the last cell.
    let spell = |index, _: &_, tail: usize| digit(tail.min(cells.len() - 1 - index) as u32).into();
    TREE_GAPS.write_with_tails(cells, |_| LONGEST_TAIL, spell)
}

pub(super) fn read_blocks(reader: &mut Reader) -> Result<(), Error> {
    let (count, block) = (reader.places(), usual_clue(&reader.puzzle, None));
    let items = BITS.read(&mut reader.text, count)?;
    items.into_iter().try_for_each(|(at, _, origin)| reader.put(reader.position(at), block, origin))
}

pub(super) fn write_blocks(puzzle: &Puzzle) -> String {
    BITS.write(puzzle.clues.iter().map(|clue| clue.is_some().into()))
}

pub(super) fn read_no_holes(reader: &mut Reader) -> Result<(), Error> {
    let count = reader.places();
    let holes = BITS.read(&mut reader.text, count)?;
    holes.first().map_or(Ok(()), |it| Err(reader.unsupported("a hole in the board", it.2)))
}
