//! Rooms, as a bit for each side that two cells share, and the numbers of rooms.

use std::collections::BTreeSet;

use constraints::Grid;
use gridtext::{Error, Span};
use itertools::Itertools;

use super::numbers::{hex, read_hex};
use super::packed::BITS;
use super::sparse::FROM_G;
use super::{Written, usual_clue};
use crate::address::reader::Reader;
use crate::clue::Position;
use crate::puzzle::Puzzle;

/// Two cells that share a side, in reading order.
type Pair = (Position, Position);

pub(super) fn read_borders(reader: &mut Reader) -> Result<(), Error> {
    let borders = read_pairs(reader)?;
    let is_border = BTreeSet::from_iter(borders.iter().map(|it| it.0));
    let rooms = enclosed(&reader.puzzle, |pair| is_border.contains(&pair));
    // On the site such a border counts in some rules, so it cannot be left out.
    if let Some(&(_, origin)) = borders.iter().find(|((a, b), _)| rooms[*a] == rooms[*b]) {
        return Err(reader.unsupported("a border inside a room", origin));
    }
    reader.puzzle.rooms = rooms;
    Ok(())
}

pub(super) fn write_borders(puzzle: &Puzzle) -> Written {
    let is_border = |(a, b): Pair| puzzle.rooms[a] != puzzle.rooms[b];
    if puzzle.rooms.iter().any(Option::is_none) {
        return Err("a cell in no room");
    } else if enclosed(puzzle, is_border) != puzzle.rooms {
        return Err("a room in several pieces");
    }
    Ok(pairs(puzzle).map(|all| BITS.write(all.into_iter().map(|it| is_border(it).into()))).concat())
}

pub(super) fn read_no_borders(reader: &mut Reader) -> Result<(), Error> {
    read_pairs(reader)?.first().map_or(Ok(()), |it| Err(reader.unsupported("a given border", it.1)))
}

/// The rooms come in reading order. As on the site, a number stands at the top of its room's first
/// column.
pub(super) fn read_numbers(reader: &mut Reader) -> Result<(), Error> {
    let rooms = reader.puzzle.rooms();
    let items = FROM_G.read(&mut reader.text, rooms.len(), |text| Ok((read_hex(text)?, 0)))?;
    items.into_iter().try_for_each(|(index, number, origin)| {
        let first = rooms[index].cells.iter().min_by_key(|&&(row, col)| (col, row));
        reader.put(*first.expect("a room has a cell"), usual_clue(&reader.puzzle, number), origin)
    })
}

pub(super) fn write_numbers(puzzle: &Puzzle) -> String {
    FROM_G.write(puzzle.rooms().iter().map(|room| room.clue.map(|it| hex(it.1.number))))
}

/// The pairs that have a border between them, each with its text.
fn read_pairs<'a>(reader: &mut Reader<'a>) -> Result<Vec<(Pair, Span<'a>)>, Error> {
    let mut borders = Vec::new();
    for all in pairs(&reader.puzzle) {
        let items = BITS.read(&mut reader.text, all.len())?;
        borders.extend(items.into_iter().map(|(index, _, origin)| (all[index], origin)));
    }
    Ok(borders)
}

/// The pairs within a row, and those within a column. Each list starts on a new character.
fn pairs(puzzle: &Puzzle) -> [Vec<Pair>; 2] {
    [(0, 1), (1, 0)].map(|(down, across)| {
        let firsts = (0..puzzle.rows - down).cartesian_product(0..puzzle.cols - across);
        firsts.map(|(row, col)| ((row, col), (row + down, col + across))).collect()
    })
}

/// The rooms that some borders enclose, numbered from 0 in reading order.
fn enclosed(puzzle: &Puzzle, is_border: impl Fn(Pair) -> bool) -> Grid<Option<usize>> {
    let places = puzzle.places();
    let (mut rooms, mut count) = (places.map(|_| None), 0);
    for first in places.positions() {
        if rooms[first].is_some() {
            continue;
        }
        let mut stack = vec![first];
        while let Some(at) = stack.pop() {
            if rooms[at].replace(count).is_none() {
                let is_open = |&&next: &&Position| !is_border((at.min(next), at.max(next)));
                stack.extend(places.adjacent(at).filter(is_open));
            }
        }
        count += 1;
    }
    rooms
}
