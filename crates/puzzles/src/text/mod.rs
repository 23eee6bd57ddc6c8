//! Puzzles and answers as text.

mod answer;
mod cell;
mod crossword;
mod line;
mod notes;
mod puzzle;
mod reader;
mod spelling;

pub(crate) use self::line::is_title;
