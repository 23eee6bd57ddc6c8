//! What there is to draw of a position, in a terminal or in a picture.

use minesweeper::{Cell, Clue, Grid};

use crate::findings::Findings;

/// Red, green and blue.
pub type Colour = [u8; 3];

const SAFE: Colour = [135, 215, 135];
const MINE: Colour = [255, 95, 95];
const FLAG: Colour = [215, 175, 215];
const UNKNOWN: Colour = [188, 188, 188];
/// The two ends of the scale for cells that are not certain.
const COOL: Colour = [255, 255, 215];
const HOT: Colour = [255, 115, 40];

const KEY: &str = "S safe, M mine, F flag, 12% chance of a mine";

pub struct Tile {
    /// At most three characters.
    pub label: String,
    /// The background, which an opened cell lacks.
    pub colour: Option<Colour>,
    /// The chance of a mine, unless it is certain or unknown.
    pub risk: Option<f64>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// The cell to open.
    Best,
    /// A clue of the explanation.
    Cited,
}

pub fn tiles(findings: &Findings) -> Grid<Tile> {
    let cells = findings.position.cells();
    let mut tiles = Grid::from_fn(cells.rows(), cells.cols(), |row, col| {
        let chance = findings.chances.as_ref().and_then(|chances| chances.of((row, col)));
        Tile::new(cells[(row, col)], chance)
    });
    if let Some(at) = findings.best() {
        tiles[at].mark = Some(Mark::Best);
    }
    for clue in findings.cited() {
        if let Clue::Digit(at) | Clue::Flag(at) = *clue {
            tiles[at].mark = Some(Mark::Cited);
        }
    }
    tiles
}

/// The key to the labels, and to those of the marks that are in use, given how each one looks.
pub fn key(findings: &Findings, best: &str, cited: &str) -> String {
    let mut key = if findings.chances.is_some() { KEY } else { "H hidden, F flag" }.to_owned();
    if findings.best().is_some() {
        key += &format!(", {best} best cell");
    }
    if findings.cited().iter().any(|&clue| clue != Clue::Total) {
        let role = if findings.conflict.is_some() { "in conflict" } else { "forcing clue" };
        key += &format!(", {cited} {role}");
    }
    key
}

impl Tile {
    pub fn new(cell: Cell, chance: Option<f64>) -> Self {
        let (label, colour, risk) = match (cell, chance) {
            (Cell::Open(digit), _) => (digit.to_string(), None, None),
            (Cell::Flag, _) => ("F".to_owned(), Some(FLAG), None),
            (Cell::Hidden, None) => ("H".to_owned(), Some(UNKNOWN), None),
            (Cell::Hidden, Some(0.0)) => ("S".to_owned(), Some(SAFE), None),
            (Cell::Hidden, Some(1.0)) => ("M".to_owned(), Some(MINE), None),
            (Cell::Hidden, Some(chance)) => (percent(chance), Some(heat(chance)), Some(chance)),
        };
        Self { label, colour, risk, mark: None }
    }
}

/// Only a certain cell may look certain.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        ..0.5 => "<1%".to_owned(),
        percent => format!("{}%", percent.round().min(99.0)),
    }
}

fn heat(chance: f64) -> Colour {
    let blend = |cool: u8, hot: u8| f64::from(cool) * (1.0 - chance) + f64::from(hot) * chance;
    std::array::from_fn(|channel| blend(COOL[channel], HOT[channel]).round() as u8)
}
