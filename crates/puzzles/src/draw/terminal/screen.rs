//! A sheet of characters, on which lines join up where they meet.

use constraints::{Direction, Grid};
use itertools::Itertools;

use crate::clue::Position;

/// The character for each weight of line up, down, left and right, read as a number in base 3.
const JOINTS: [&str; 9] = [
    " ╶╺╴─╼╸╾━",
    "╷┌┍┐┬┮┑┭┯",
    "╻┎┏┒┰┲┓┱┳",
    "╵└┕┘┴┶┙┵┷",
    "│├┝┤┼┾┥┽┿",
    "╽┟┢┧╁╆┪╅╈",
    "╹┖┗┚┸┺┛┹┻",
    "╿┞┡┦╀╄┩╃╇",
    "┃┠┣┨╂╊┫╉╋",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Light = 1,
    Heavy = 2,
}

/// What is written at one place hides the lines there, and those hide the background.
#[derive(Clone, Copy, Default)]
struct Spot {
    written: Option<char>,
    arms: [Option<Weight>; 4],
    background: Option<char>,
}

pub(super) struct Screen(Grid<Spot>);

impl Screen {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        Self(Grid::from_fn(rows, cols, |_, _| Spot::default()))
    }

    pub(super) fn write(&mut self, (row, col): Position, text: &str) {
        for (col, character) in (col..).zip(text.chars()) {
            self.0[(row, col)].written = Some(character);
        }
    }

    pub(super) fn background(&mut self, at: Position, character: char) {
        self.0[at].background = Some(character);
    }

    /// A line from the middle of one place, down or to the right, to the middle of another.
    pub(super) fn line(&mut self, from: Position, to: Position, weight: Weight) {
        let way = if from.0 == to.0 { Direction::Right } else { Direction::Down };
        for (a, b) in span(from, to).tuple_windows() {
            self.arm(a, way, weight);
            self.arm(b, way.opposite(), weight);
        }
    }

    /// A line from the middle of a place to one of its sides.
    fn arm(&mut self, at: Position, way: Direction, weight: Weight) {
        let arm = &mut self.0[at].arms[way as usize];
        *arm = (*arm).max(Some(weight));
    }

    /// Fills what lies between two places with one character if they are level, or else the other.
    pub(super) fn between(&mut self, from: Position, to: Position, [level, upright]: [char; 2]) {
        for at in span(from, to).filter(|&at| at != from && at != to) {
            self.0[at].written = Some(if from.0 == to.0 { level } else { upright });
        }
    }

    /// Whether a line, single or double, runs through a place.
    pub(super) fn has_line(&self, at: Position) -> bool {
        self.0[at].arms != [None; 4] || matches!(self.0[at].written, Some('═' | '║'))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        (0..self.0.rows()).map(|row| self.0.row(row).map(Spot::character).collect())
    }
}

impl Spot {
    fn character(&self) -> char {
        let [up, down, left, right] = self.arms.map(|arm| arm.map_or(0, |weight| weight as usize));
        let joint = JOINTS[up * 3 + down].chars().nth(left * 3 + right).filter(|&it| it != ' ');
        self.written.or(joint).or(self.background).unwrap_or(' ')
    }
}

fn span(from: Position, to: Position) -> impl Iterator<Item = Position> {
    (from.0..=to.0).cartesian_product(from.1..=to.1)
}
