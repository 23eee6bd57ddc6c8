//! Numbers in cells, and the two ways to spell a number that other parts share.

use gridtext::Error;

use super::sparse::FROM_G;
use super::{Written, usual_clue};
use crate::address::cursor::{Cursor, digit, digit_value, digits};
use crate::address::reader::Reader;
use crate::clue::Clue;
use crate::puzzle::Puzzle;

/// For numbers above 15: a sign, how many hexadecimal digits follow, what is added to them, and the
/// least number that is written so.
const LONG: [(char, u32, i64, i64); 6] = [
    ('-', 2, 0, 16),
    ('+', 3, 0, 256),
    ('=', 3, 4096, 4096),
    ('@', 3, 8192, 8192),
    ('*', 4, 12_240, 12_240),
    ('$', 5, 77_776, 77_776),
];

pub(super) fn read(reader: &mut Reader) -> Result<(), Error> {
    let count = reader.places();
    let items = FROM_G.read(&mut reader.text, count, |text| Ok((read_hex(text)?, 0)))?;
    items.into_iter().try_for_each(|(index, number, origin)| {
        reader.put(reader.position(index), usual_clue(&reader.puzzle, number), origin)
    })
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    FROM_G.write(puzzle.clues.iter().map(|clue| clue.map(|it| hex(it.number))))
}

/// A digit is a number up to 4, plus 5 for each of up to two empty places after it.
pub(super) fn read_small(reader: &mut Reader) -> Result<(), Error> {
    let count = reader.places();
    let meaning = |character| match character {
        '.' => Some((None, 0)),
        _ => digit_value(character, 15).map(|it| (Some(i64::from(it % 5)), it as usize / 5)),
    };
    let items = FROM_G.read(&mut reader.text, count, |it| it.take("a clue or a gap", meaning))?;
    items.into_iter().try_for_each(|(index, number, origin)| {
        reader.put(reader.position(index), usual_clue(&reader.puzzle, number), origin)
    })
}

pub(super) fn write_small(puzzle: &Puzzle) -> String {
    let longest_tail = |clue: &Clue| if clue.number.is_some() { 2 } else { 0 };
    FROM_G.write_with_tails(puzzle.clues.iter().as_slice(), longest_tail, |_, clue, tail| {
        clue.number.map_or('.', |number| digit(number as u32 + 5 * tail as u32)).into()
    })
}

/// Each cell has a number in base 36, `.` if it is empty, or `@` for a question mark.
pub(super) fn read_dense(reader: &mut Reader) -> Result<(), Error> {
    for at in reader.puzzle.clues.positions() {
        let start = reader.text;
        if reader.text.eat('.') {
            reader.leave_empty(at, reader.text.since(start));
            continue;
        }
        let is_unknown = reader.text.eat('@');
        let number = (!is_unknown).then(|| read_short(&mut reader.text, 36)).transpose()?;
        reader.put(at, usual_clue(&reader.puzzle, number), reader.text.since(start))?;
    }
    Ok(())
}

pub(super) fn write_dense(puzzle: &Puzzle) -> Written {
    puzzle.numbers().map(|(_, number)| short(number, 36).ok_or("a number above 1295")).collect()
}

/// Reads a hexadecimal number, or `.` for one that is not told.
pub(super) fn read_hex(text: &mut Cursor) -> Result<Option<i64>, Error> {
    if text.eat('.') {
        return Ok(None);
    }
    Ok(Some(match text.maybe(|sign| LONG.into_iter().find(|it| it.0 == sign)) {
        Some((_, count, offset, _)) => offset + i64::from(text.digits(count as usize, 16)?),
        None => text.take("a number or a gap", |it| digit_value(it, 16))?.into(),
    }))
}

/// Spells a number from 0 to a million as [`read_hex`] reads it.
pub(super) fn hex(number: Option<i64>) -> String {
    let Some(number) = number else { return ".".into() };
    match LONG.into_iter().rfind(|it| it.3 <= number) {
        Some((sign, count, offset, _)) => {
            format!("{sign}{}", digits((number - offset) as u32, count, 16))
        }
        None => digit(number as u32).into(),
    }
}

/// Reads one digit, or `-` and two.
pub(super) fn read_short(text: &mut Cursor, radix: u32) -> Result<i64, Error> {
    let count = 1 + usize::from(text.eat('-'));
    text.digits(count, radix).map(i64::from)
}

/// Spells a number as [`read_short`] reads it, if two digits are enough.
pub(super) fn short(number: i64, radix: u32) -> Option<String> {
    let number = u32::try_from(number).ok().filter(|&it| it < radix * radix)?;
    Some(if number < radix {
        digit(number).into()
    } else {
        format!("-{}", digits(number, 2, radix))
    })
}
