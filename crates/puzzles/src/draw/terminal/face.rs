//! The characters in one cell.

use constraints::Direction;

use crate::clue::{Clue, Mark};
use crate::draw::scene::{Entry, number_of};
use crate::form::Symbol;

const DARK: char = '█';
const GREY: char = '▒';
const UNDECIDED: char = '░';

/// Some text in the middle of a cell, and what fills the cell to its left and right.
#[derive(Default)]
pub(super) struct Face {
    pub(super) text: String,
    pub(super) fill: [Option<char>; 2],
}

impl Face {
    /// What a cell shows of the clue that stands in it, and of the answer.
    pub(super) fn new(clue: Option<Clue>, entry: Entry) -> Self {
        let entered = Self::of_entry(entry);
        let Some(given) = clue.map(Self::of_clue) else { return entered };
        match (given.fill, entry) {
            // Only a filled thermometer's own bulb and tube are dark.
            (_, Entry::Symbol(Symbol::Shaded)) if clue.is_some_and(is_thermometer) => {
                Self::plain(if given.text.is_empty() { "■" } else { "●" })
            }
            (_, Entry::Undecided) if given.text.is_empty() && clue.is_some_and(is_thermometer) => {
                Self::plain(UNDECIDED)
            }
            ([None, None], _) => Self { fill: entered.fill, ..given },
            _ => given,
        }
    }

    pub(super) fn void() -> Self {
        Self::filled("", GREY)
    }

    /// The columns that it needs, so that some of its fill shows.
    pub(super) fn width(&self) -> usize {
        self.text.chars().count() + usize::from(self.fill != [None; 2])
    }

    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), fill: [None; 2] }
    }

    fn filled(text: impl Into<String>, fill: char) -> Self {
        Self { text: text.into(), fill: [Some(fill); 2] }
    }

    fn of_clue(clue: Clue) -> Self {
        let way = |all: [&'static str; 4]| clue.direction.map(|way: Direction| all[way as usize]);
        let text = number_of(clue) + way(["↑", "↓", "←", "→"]).unwrap_or("");
        match clue.mark {
            Mark::Plain | Mark::Plus | Mark::Minus | Mark::Times | Mark::Divide => {
                Self::plain(text)
            }
            Mark::Wall => Self::filled(text, DARK),
            Mark::WhiteWall => Self::plain(format!("[{text:1}]")),
            Mark::GreyWall => Self::filled(text, GREY),
            Mark::White if text.is_empty() => Self::plain("○"),
            Mark::White => Self::plain(format!("({text})")),
            Mark::Black => Self::plain(format!("●{text}")),
            Mark::Shaded => Self::filled("●", DARK),
            Mark::Tree => Self::plain("♣"),
            Mark::Water => Self::plain("≈"),
            Mark::Ship => Self::plain(way(["▲", "▼", "◄", "►"]).unwrap_or("●")),
            Mark::Midship => Self::plain("■"),
            Mark::Sun => Self::plain("☼"),
            Mark::Moon => Self::plain("☾"),
            Mark::Square => Self::plain("+"),
            Mark::Wide => Self::plain("−"),
            Mark::Tall => Self::plain("|"),
            Mark::Thermometer if clue.second == Some(1) => Self::plain("○"),
            // These reach beyond their cells, and are drawn with the lines.
            Mark::Thermometer | Mark::Dot { .. } => Self::default(),
            Mark::Sums if clue.number.or(clue.second).is_none() => Self::void(),
            Mark::Sums => {
                let [down, across] = [clue.number, clue.second]
                    .map(|sum| sum.map_or_else(String::new, |sum| sum.to_string()));
                Self::plain(format!("{down:▒>2}╲{across:▒<2}"))
            }
        }
    }

    fn of_entry(entry: Entry) -> Self {
        match entry {
            Entry::Nothing | Entry::Symbol(Symbol::Empty) => Self::default(),
            Entry::Undecided => Self::filled("", UNDECIDED),
            Entry::Number(number) => Self::plain(number.to_string()),
            Entry::Crossed => Self::filled("", '╳'),
            Entry::Symbol(Symbol::Shaded | Symbol::Ship) => Self::filled("", DARK),
            Entry::Symbol(Symbol::Lamp) => Self::plain("☼"),
            Entry::Symbol(Symbol::Tent) => Self::plain("▲"),
            Entry::Symbol(Symbol::Star) => Self::plain("★"),
            Entry::Symbol(Symbol::White) => Self::plain("○"),
            Entry::Symbol(Symbol::Black) => Self::plain("●"),
            Entry::Symbol(Symbol::Slash) => Self::plain("╱"),
            Entry::Symbol(Symbol::Backslash) => Self::plain("╲"),
            Entry::Symbol(Symbol::Triangle { is_lower, is_right }) => Self {
                text: [["◤", "◥"], ["◣", "◢"]][usize::from(is_lower)][usize::from(is_right)].into(),
                fill: [!is_right, is_right].map(|is_dark| is_dark.then_some(DARK)),
            },
        }
    }
}

fn is_thermometer(clue: Clue) -> bool {
    clue.mark == Mark::Thermometer
}
