//! What the page can ask of a puzzle, be it one of the catalogue or a LuckyGrid.

use std::ops::RangeInclusive;

use gridtext::Source;
use puzzles::{MAX_SIDE, Puzzle};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::catalogue::{self, Catalogued};
use crate::lucky::{self, Lucky};
use crate::note::{Note, Work};
use crate::player::{Entries, Game, Pad, Point};

pub trait Board {
    fn view(&self) -> View;

    /// How its answer is entered.
    fn pad(&self) -> Pad;

    /// The entries that it shows from the start, and the range of the values that a player may enter.
    fn start(&self, work: &Work) -> Result<(Entries, RangeInclusive<i64>)>;

    /// A picture of a player's progress.
    fn draw(&self, entries: &Entries) -> String;

    /// What a player is told unasked after a move, if anything.
    fn judge(&self, game: &Game, work: &Work) -> Result<Option<Note>>;

    fn check(&self, game: &Game, work: &Work) -> Result<Note>;

    fn hint(&self, game: &Game, work: &Work) -> Result<Note>;

    /// A note for each step from the start, and one for how they end.
    fn steps(&self, work: &Work) -> Result<Vec<Note>>;

    fn solve(&self, work: &Work) -> Result<Note>;

    /// What a setter is told after an edit.
    fn review(&self, work: &Work) -> Result<Note>;

    /// The place for a clue that is at a point, if there is one.
    fn site(&self, point: Point) -> Option<Site>;

    /// The puzzle with another clue at a point, or with none for an empty word.
    fn write(&self, point: Point, word: &str) -> Result<Text>;

    /// The puzzle with another value for one of its [`View::settings`].
    fn adjust(&self, setting: usize, word: &str) -> Result<Text>;

    /// The puzzle with the cells under a stroke in one room, or if it `erases` in none.
    fn paint(&self, points: &[Point], erases: bool) -> Result<Text>;
}

/// A puzzle as the script holds it: the name of its kind, and what a file of it would have.
#[derive(Serialize, Deserialize)]
pub struct Text {
    pub kind: String,
    pub text: String,
}

/// What there is to know of a kind.
#[derive(Serialize)]
pub struct About {
    pub name: &'static str,
    pub title: &'static str,
    pub group: &'static str,
    pub rules: &'static str,
    pub layout: Vec<String>,
    /// How a setter enters its clues. It is empty if there are none.
    pub clue_help: String,
    pub sample: String,
    /// The side that a new puzzle has unless the user chooses one.
    pub side: usize,
    pub is_generated: bool,
    pub is_graded: bool,
    pub can_be_symmetric: bool,
    pub has_rooms: bool,
    pub has_corner_clues: bool,
    /// Whether there are clues at the top, the bottom, the left and the right.
    pub margins: [bool; 4],
}

/// What there is to show of a puzzle without an answer.
#[derive(Serialize)]
pub struct View {
    pub size: (usize, usize),
    /// The side of a cell in the picture, whose origin is the board's top left corner.
    pub cell: usize,
    pub picture: String,
    pub address: std::result::Result<String, String>,
    /// Common clues, each with a picture if it has no number. The picture has it in cell (1, 1).
    pub palette: Vec<(String, Option<String>)>,
    /// The numbers that are not on the board, such as that of the stars, each with its name.
    pub settings: Vec<(String, String)>,
}

/// A place for a clue.
#[derive(Serialize)]
pub struct Site {
    /// Such as "at row 1, column 2".
    pub name: String,
    pub word: String,
    /// A character for each key that its clue is typed with, if those are not the palette's.
    pub keys: &'static str,
}

#[derive(Deserialize)]
pub struct Order {
    pub kind: String,
    pub size: (usize, usize),
    pub level: String,
    pub symmetry: String,
    pub seed: u64,
}

impl Text {
    pub fn new(kind: &str, puzzle: impl ToString) -> Self {
        Self { kind: kind.into(), text: puzzle.to_string() }
    }

    /// Also opens a board that a setter has not finished.
    pub fn open(&self) -> Result<Box<dyn Board>> {
        Ok(match self.kind.as_str() {
            lucky::NAME => Box::new(Lucky::read(&Source::from_text(&self.text)?)?),
            _ => Box::new(Catalogued::open(self)?),
        })
    }
}

/// Reads what a user has pasted. An address names its own kind.
pub fn read(pasted: &Text) -> Result<Text> {
    let source = Source::read("pasted text", pasted.text.as_bytes()).map_err(shown)?;
    if pasted.kind == lucky::NAME && !Puzzle::holds_addresses(&source) {
        return Ok(Lucky::read(&source)?.text());
    }
    catalogue::read(&pasted.kind, &source)
}

/// The message that the commands give.
pub fn shown(error: gridtext::Error) -> String {
    error.render(false)
}

pub fn blank(kind: &str, size: (usize, usize)) -> Result<Text> {
    check_size(size)?;
    if kind == lucky::NAME { lucky::blank(size) } else { catalogue::blank(kind, size) }
}

pub fn make(order: &Order, work: &Work) -> Result<Text> {
    check_size(order.size)?;
    if order.kind == lucky::NAME { lucky::make(order) } else { catalogue::make(order, work) }
}

pub fn check_size((rows, cols): (usize, usize)) -> Result<()> {
    match [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        true => Ok(()),
        false => Err(format!(
            "a board here has from 1 to {MAX_SIDE} rows and columns, and not {rows}x{cols}"
        ))?,
    }
}
