//! Puzzles from text as people save it.

use std::str::FromStr;

use gridtext::{GridFormat, Source};

use crate::{Digit, Error, Grid, Puzzle};

impl Puzzle {
    /// Reads a puzzle from a file, a stream or bytes.
    ///
    /// It may be rows of `4`, `7` and `.`, a pasted array, or CSV in which a blank is an empty
    /// cell, with a title or its size above. [`GridFormat`] lists the spellings.
    ///
    /// ```
    /// use luckygrid::{Puzzle, Source};
    ///
    /// let sheet = Source::read("sheet.csv", &b"4,\r\n,7\r\n"[..])?;
    /// assert_eq!(Puzzle::read(&sheet)?, r#"{"4.", ".7"}"#.parse()?);
    /// # Ok::<(), luckygrid::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Text`], which names the line and column at fault.
    pub fn read(source: &Source) -> Result<Self, Error> {
        let symbols = [('4', Some(Digit::Four)), ('7', Some(Digit::Seven)), ('.', None)];
        let format = GridFormat::new(symbols, Puzzle::MAX_SIZE).with_blank(None).square();
        let rows = format.read(source.all())?;
        Self::new(Grid::from_fn(rows.len(), rows.len(), |row, col| rows[row][col]))
    }
}

/// Accepts all that [`Puzzle::read`] does.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(&Source::from_text(text)?)
    }
}
