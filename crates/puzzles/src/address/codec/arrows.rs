//! Numbers with arrows.
//!
//! An arrow is a digit: 0 for none, then up, down, left and right. One hexadecimal digit or `.`
//! follows, or two if 5 is added to the arrow, or three if `-` stands before it.

use constraints::Direction;
use gridtext::Error;

use super::sparse::Gaps;
use super::{Written, usual_clue};
use crate::address::cursor::{Cursor, digit};
use crate::address::reader::Reader;
use crate::clue::{Clue, Mark};
use crate::puzzle::Puzzle;

const GAPS: Gaps = Gaps(b'a');

/// By the digit that stands before the arrow.
const WALLS: [Mark; 3] = [Mark::GreyWall, Mark::WhiteWall, Mark::Wall];

pub(super) fn read(reader: &mut Reader, has_walls: bool) -> Result<(), Error> {
    let (count, usual) = (reader.places(), usual_clue(&reader.puzzle, None).mark);
    let items = GAPS.read(&mut reader.text, count, |text| {
        let mark = if has_walls { WALLS[text.digits(1, 3)? as usize] } else { usual };
        Ok((read_arrow(text, mark)?, 0))
    })?;
    items
        .into_iter()
        .try_for_each(|(at, clue, origin)| reader.put(reader.position(at), clue, origin))
}

pub(super) fn write(puzzle: &Puzzle, has_walls: bool) -> Written {
    let spell = |clue: Clue| {
        let wall = WALLS.iter().position(|&it| has_walls && it == clue.mark);
        Ok(String::from_iter(wall.map(|it| digit(it as u32))) + &write_arrow(clue)?)
    };
    let places: Result<Vec<_>, _> =
        puzzle.clues.iter().map(|it| it.map(spell).transpose()).collect();
    places.map(|places| GAPS.write(places))
}

fn read_arrow(text: &mut Cursor, mark: Mark) -> Result<Clue, Error> {
    let (arrow, count) = if text.eat('-') {
        (text.digits(1, 5)?, 3)
    } else {
        let code = text.take("an arrow or a gap", |it| it.to_digit(10))?;
        (code % 5, 1 + code as usize / 5)
    };
    let is_unknown = count == 1 && text.eat('.');
    let number = (!is_unknown).then(|| text.digits(count, 16)).transpose()?.map(i64::from);
    let direction = arrow.checked_sub(1).map(|it| Direction::ALL[it as usize]);
    Ok(Clue { number, direction, ..Clue::of(mark) })
}

fn write_arrow(clue: Clue) -> Written {
    let arrow = clue.direction.map_or(0, |it| it as u32 + 1);
    match clue.number {
        None => Ok(format!("{arrow}.")),
        Some(number @ ..0x10) => Ok(format!("{arrow}{number:x}")),
        Some(number @ ..0x100) => Ok(format!("{}{number:x}", arrow + 5)),
        Some(number @ ..0x1000) => Ok(format!("-{arrow}{number:x}")),
        Some(_) => Err("an arrow with a number above 4095"),
    }
}
