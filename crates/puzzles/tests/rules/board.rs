//! Puzzles and answers as grids of words, and the plain geometry that checkers need.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::Itertools;

pub type Word = &'static str;
/// A row and a column, or a number of each.
pub type Pos = (i64, i64);

/// The steps to the north, south, east and west.
pub const WAYS: [Pos; 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];
pub const COMPASS: [char; 4] = ['n', 's', 'e', 'w'];

/// The parts of a puzzle's text, in order. Those that a kind lacks are empty.
#[derive(Clone, Default)]
pub struct Board {
    pub size: Pos,
    pub settings: Vec<i64>,
    pub sides: Vec<Vec<Word>>,
    pub clues: Grid,
    pub rooms: Grid,
}

impl Board {
    /// A board with a grid of clues, all empty.
    pub fn blank(size: Pos) -> Self {
        Self::with_clues(Grid::new(size, "-"))
    }

    pub fn with_clues(clues: Grid) -> Self {
        Self { size: clues.size, clues, ..Self::default() }
    }

    pub fn with_rooms(rooms: Grid) -> Self {
        let blank = Self::blank(rooms.size);
        Self { rooms, ..blank }
    }

    /// Whether this holds for each clue, with or without a number.
    pub fn each_clue(&self, holds: impl Fn(Pos, Word) -> bool) -> bool {
        self.clues.cells().all(|at| self.clues[at] == "-" || holds(at, self.clues[at]))
    }

    /// Whether each clue's number, if it has one, is this count.
    pub fn counts(&self, count: impl Fn(Pos) -> usize) -> bool {
        self.each_clue(|at, clue| number(clue).is_none_or(|it| it == count(at) as i64))
    }

    /// Whether each number counts the cells of its room for which this holds.
    pub fn counts_in_rooms(&self, holds: impl Fn(Pos) -> bool) -> bool {
        self.counts(|at| self.room(at).filter(|&it| holds(it)).count())
    }

    /// Whether the numbers beside the columns and rows are the sums of their cells' worth.
    pub fn sums(&self, worth: impl Fn(Pos) -> i64) -> bool {
        self.sides.iter().flatten().zip(lines(self.size)).all(|(sum, line)| {
            number(sum).is_none_or(|sum| sum == line.into_iter().map(&worth).sum::<i64>())
        })
    }

    /// The cells of the room that a cell is in.
    pub fn room(&self, at: Pos) -> impl Iterator<Item = Pos> {
        self.rooms.having(self.rooms[at])
    }

    pub fn all_rooms(&self) -> Vec<Vec<Pos>> {
        let rooms = &self.rooms;
        groups(rooms.cells().filter(|&at| rooms[at] != "-"), |p, q| rooms[p] == rooms[q])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", [self.size.0, self.size.1].iter().chain(&self.settings).join(" "))?;
        self.sides.iter().try_for_each(|line| writeln!(f, "{}", line.join(" ")))?;
        write!(f, "{}{}", self.clues, self.rooms)
    }
}

/// A word for each cell. Outside the grid there is the empty word.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Grid {
    pub size: Pos,
    pub words: Vec<Word>,
}

impl Grid {
    pub fn new(size: Pos, word: Word) -> Self {
        Self::from_fn(size, |_| word)
    }

    pub fn from_fn(size: Pos, word: impl FnMut(Pos) -> Word) -> Self {
        Self { size, words: cells(size).map(word).collect() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        cells(self.size)
    }

    pub fn has(&self, (row, col): Pos) -> bool {
        row >= 0 && row < self.size.0 && col >= 0 && col < self.size.1
    }

    pub fn having(&self, word: Word) -> impl Iterator<Item = Pos> {
        self.cells().filter(move |&at| self[at] == word)
    }

    pub fn count(&self, cells: impl IntoIterator<Item = Pos>, word: Word) -> usize {
        cells.into_iter().filter(|&at| self[at] == word).count()
    }

    /// The cells after this one, up to the edge.
    pub fn ray(&self, at: Pos, way: Pos) -> impl Iterator<Item = Pos> {
        (1..)
            .map(move |far| (at.0 + far * way.0, at.1 + far * way.1))
            .take_while(|&it| self.has(it))
    }

    /// The other cells of the row and the column, as far as they are clear.
    pub fn seen(&self, at: Pos, is_clear: impl Fn(Word) -> bool) -> Vec<Pos> {
        let in_view = |way| self.ray(at, way).take_while(|&it| is_clear(self[it]));
        WAYS.into_iter().flat_map(in_view).collect()
    }

    /// The groups of cells with this word that are connected through their sides.
    pub fn groups(&self, word: Word) -> Vec<Vec<Pos>> {
        groups(self.having(word), share_side)
    }

    pub fn is_connected(&self, word: Word) -> bool {
        self.groups(word).len() <= 1
    }

    pub fn reaches_edge(&self, group: &[Pos]) -> bool {
        group.iter().any(|&at| self.count(beside(at), "") > 0)
    }

    /// The groups of equal words.
    pub fn regions(&self) -> Vec<Vec<Pos>> {
        groups(self.cells(), |p, q| share_side(p, q) && self[p] == self[q])
    }

    /// The same regions, numbered from 1 in reading order.
    pub fn renumbered(mut self) -> Self {
        for (index, region) in self.regions().iter().enumerate() {
            self.paint(region, word(index + 1));
        }
        self
    }

    pub fn paint(&mut self, cells: &[Pos], word: Word) {
        cells.iter().for_each(|&at| self[at] = word);
    }
}

impl Index<Pos> for Grid {
    type Output = Word;

    fn index(&self, at: Pos) -> &Word {
        if self.has(at) { &self.words[(at.0 * self.size.1 + at.1) as usize] } else { &"" }
    }
}

impl IndexMut<Pos> for Grid {
    fn index_mut(&mut self, at: Pos) -> &mut Word {
        assert!(self.has(at));
        &mut self.words[(at.0 * self.size.1 + at.1) as usize]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.words.chunks(self.size.1.max(1) as usize);
        rows.try_for_each(|row| writeln!(f, "{}", row.join(" ")))
    }
}

/// Words are leaked, so that they can be copied.
pub fn word(text: impl ToString) -> Word {
    text.to_string().leak()
}

pub fn words(text: &'static str) -> Vec<Word> {
    text.split_whitespace().collect()
}

pub fn one_to(last: i64) -> Vec<Word> {
    (1..=last).map(word).collect()
}

/// The number in a word such as `-3`, `w3` or `3e`.
pub fn number(word: &str) -> Option<i64> {
    let digits = word.bytes().filter(u8::is_ascii_digit).map(|it| i64::from(it - b'0'));
    let size = digits.reduce(|sum, digit| 10 * sum + digit)?;
    Some(if word.starts_with('-') { -size } else { size })
}

/// The same, or 0.
pub fn value(word: &str) -> i64 {
    number(word).unwrap_or(0)
}

/// The direction in a word such as `3e`.
pub fn arrow(word: Word) -> Option<Pos> {
    COMPASS.iter().position(|&it| word.contains(it)).map(|it| WAYS[it])
}

pub fn cells((rows, cols): Pos) -> impl Iterator<Item = Pos> {
    (0..rows * cols).map(move |index| (index / cols, index % cols))
}

/// The columns, and then the rows.
pub fn lines((rows, cols): Pos) -> impl Iterator<Item = Vec<Pos>> {
    let columns = (0..cols).map(move |col| (0..rows).map(|row| (row, col)).collect());
    columns.chain((0..rows).map(move |row| (0..cols).map(|col| (row, col)).collect()))
}

pub fn step(at: Pos, way: Pos) -> Pos {
    (at.0 + way.0, at.1 + way.1)
}

pub fn beside((row, col): Pos) -> [Pos; 4] {
    [(row - 1, col), (row + 1, col), (row, col + 1), (row, col - 1)]
}

/// The 3x3 block with this cell in the middle.
pub fn around(at: Pos) -> impl Iterator<Item = Pos> {
    cells((3, 3)).map(move |(row, col)| (at.0 + row - 1, at.1 + col - 1))
}

/// The 2x2 block around the top left corner of this cell, clockwise from the top left.
pub fn block((row, col): Pos) -> [Pos; 4] {
    [(row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)]
}

pub fn share_side(p: Pos, q: Pos) -> bool {
    (p.0 - q.0).abs() + (p.1 - q.1).abs() == 1
}

pub fn touch(p: Pos, q: Pos) -> bool {
    (p.0 - q.0).abs().max((p.1 - q.1).abs()) == 1
}

/// The rows and columns of the smallest rectangle around some cells.
pub fn extent(cells: &[Pos]) -> Pos {
    let span = |of: fn(&Pos) -> i64| {
        cells.iter().map(of).minmax().into_option().map_or(0, |(min, max)| max - min + 1)
    };
    (span(|it| it.0), span(|it| it.1))
}

pub fn is_rectangle(cells: &[Pos]) -> bool {
    let (rows, cols) = extent(cells);
    rows * cols == cells.len() as i64
}

/// Flood fills. The groups come in the order of their first items.
pub fn groups<T: Copy>(
    items: impl IntoIterator<Item = T>,
    are_joined: impl Fn(T, T) -> bool,
) -> Vec<Vec<T>> {
    let (mut left, mut all) = (Vec::from_iter(items), Vec::new());
    while !left.is_empty() {
        let (mut group, mut done) = (vec![left.remove(0)], 0);
        while let Some(&from) = group.get(done) {
            group.extend(left.extract_if(.., |it| are_joined(from, *it)));
            done += 1;
        }
        all.push(group);
    }
    all
}
