//! Grids of one-symbol cells.
//!
//! Reading has three steps. `preamble` finds where the grid starts. `array` or `lines` cuts it
//! into rows, with `cells` saying what each symbol means. `shape` checks that the rows make a grid.

mod array;
mod cells;
mod lines;
mod preamble;
mod shape;

use crate::{Error, Span};
use cells::Alphabet;
use preamble::Preamble;

/// A kind of grid: the symbols of its cells, what they stand for, and the shapes that it may have.
///
/// | A grid may be written | Example |
/// | --- | --- |
/// | A row a line, with or without spaces | `*..` or `* . .` |
/// | With commas, semicolons or tabs between cells | `*,.,.` or `"*";".";"."` |
/// | As a list of rows | `{"*..", "..*"}` or `board = ['*..', '..*'];` |
/// | As a list of lists | `[["*", "."], [".", "*"]]` |
///
/// Titles and a size (`8`, `8 9` or `8x9`, rows first) may stand above it. Empty lines, code
/// fences and lines that start with `#` or `//` are skipped. Letters match in either case, quotes
/// may be curly, and `…` is three dots.
///
/// Nothing is guessed: a line that is mostly cells is a row, however it was mistyped, and text
/// that reads as two different grids is refused.
#[derive(Clone, Debug)]
pub struct GridFormat<T> {
    alphabet: Alphabet<T>,
    max_side: usize,
    square: bool,
}

impl<T: Copy> GridFormat<T> {
    /// Rectangles of these symbols, with at most `max_side` rows and as many columns.
    ///
    /// # Panics
    ///
    /// If a symbol is not a visible ASCII character, or is a quote, bracket, comma or semicolon.
    pub fn new(symbols: impl IntoIterator<Item = (char, T)>, max_side: usize) -> Self {
        Self { alphabet: Alphabet::new(symbols), max_side, square: false }
    }

    /// Reads a blank between separators, and `null` or `None` in a list, as `value`.
    #[must_use]
    pub fn with_blank(mut self, value: T) -> Self {
        self.alphabet.blank = Some(value);
        self
    }

    /// Accepts only grids with as many rows as columns.
    #[must_use]
    pub fn square(mut self) -> Self {
        self.square = true;
        self
    }

    /// Reads `text` as one grid, and returns its rows: at least one, all of one length.
    ///
    /// # Errors
    ///
    /// If the text is not such a grid, or could be either of two.
    pub fn read(&self, text: Span<'_>) -> Result<Vec<Vec<T>>, Error> {
        let preamble = Preamble::read(self, text)?;
        if preamble.opens_array {
            array::read(self, &preamble)
        } else {
            lines::read(self, &preamble)
        }
    }
}
