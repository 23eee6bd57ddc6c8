//! What holds for the whole board: a number, a fleet, or something that the size implies.

use gridtext::Error;
use itertools::Itertools;

use super::Written;
use crate::address::reader::Reader;
use crate::kind::{AREA, Part};
use crate::puzzle::Puzzle;

/// The fleets that have a letter, with how many ships there are of each length from 1 to 5.
const FLEETS: [(char, [i64; 5]); 4] =
    [('c', [3, 2, 1, 0, 0]), ('d', [4, 3, 2, 1, 0]), ('e', [5, 4, 3, 2, 1]), ('z', [0; 5])];

/// A ship of each length, level and upright: its width, its height, and a bit for each cell.
const SHIPS: [[&str; 2]; 5] =
    [["11g", "11g"], ["21o", "12o"], ["31s", "13s"], ["41u", "14u"], ["51v", "15v"]];

/// A decimal number and a slash.
pub(super) fn read(reader: &mut Reader) -> Result<(), Error> {
    for part in reader.puzzle.kind.layout {
        if let Part::Setting(name, range) = part {
            let what = format!("the number of {}", name.to_lowercase());
            reader.puzzle.settings.push(reader.text.decimal(
                &what,
                *range.start(),
                *range.end(),
            )?);
        }
    }
    Ok(())
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    puzzle.settings.iter().map(|number| format!("{number}/")).collect()
}

/// Either `//LETTER`, or `/COUNT` and that many times `/SHIP`.
pub(super) fn read_fleet(reader: &mut Reader) -> Result<(), Error> {
    let (text, mut counts) = (&mut reader.text, [0; 5]);
    text.take("`/` and the fleet", |it| (it == '/').then_some(()))?;
    if text.eat('/') {
        let fleet = |letter| FLEETS.iter().find(|it| it.0 == letter).map(|it| it.1);
        counts = text.take("a fleet of straight ships, which is `c`, `d`, `e` or `z`", fleet)?;
    } else {
        let expected = "a straight ship of 1 to 5 cells, such as `31s`";
        for _ in 0..text.decimal("the number of ships", 0, 5 * AREA)? {
            let (ship, origin) = text.field(expected)?;
            let refusal =
                || origin.error("this ship is not supported", &format!("expected {expected}"));
            let index = SHIPS.iter().position(|it| it.contains(&&*ship));
            let count = &mut counts[index.ok_or_else(refusal)?];
            *count += 1;
            if *count > AREA {
                return Err(origin.error("this ship is surplus", "no board has room for so many"));
            }
        }
    }
    reader.puzzle.settings = counts.into();
    Ok(())
}

pub(super) fn write_fleet(puzzle: &Puzzle) -> String {
    if let Some((letter, _)) = FLEETS.iter().find(|it| puzzle.settings == it.1) {
        return format!("//{letter}");
    }
    let counts = SHIPS.iter().zip(&puzzle.settings);
    let ships = counts.flat_map(|(ship, &count)| (0..count).map(|_| ship[0])).collect_vec();
    format!("/{}/{}", ships.len(), ships.join("/"))
}

pub(super) fn read_side(reader: &mut Reader) -> Result<(), Error> {
    reader.puzzle.settings = vec![reader.puzzle.rows as i64];
    Ok(())
}

pub(super) fn write_side(puzzle: &Puzzle) -> Written {
    let is_side = puzzle.settings == [puzzle.rows as i64];
    is_side.then(String::new).ok_or("a greatest number other than the side of the board")
}

pub(super) fn read_boxes(reader: &mut Reader) -> Result<(), Error> {
    let help = "expected a side of 6, or a square such as 4, 9, 16 or 25";
    let refusal = || reader.size.error("the site has no proper boxes for this size", help);
    has_site_boxes(&reader.puzzle).then_some(()).ok_or_else(refusal)
}

pub(super) fn write_boxes(puzzle: &Puzzle) -> Written {
    has_site_boxes(puzzle).then(String::new).ok_or("boxes that are neither square nor 2 by 3")
}

fn has_site_boxes(puzzle: &Puzzle) -> bool {
    let (rows, cols) = puzzle.box_size();
    rows == cols || (rows, cols) == (2, 3)
}
