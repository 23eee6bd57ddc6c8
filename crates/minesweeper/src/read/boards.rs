//! The formats in which the mines are known: those of UVa 10189 and LeetCode 529.

use std::str::FromStr;

use gridtext::{GridFormat, Notation};

use super::{digits, grid};
use crate::{Board, Error, Game, Source, Square};

/// The most rows, and the most columns, of a board in text.
const MAX_SIDE: usize = 4096;

impl Board {
    /// Reads fields of `*` and `.`, each below its `rows cols`, up to `0 0` or the end of the text.
    ///
    /// A single field needs no size. [`GridFormat`] lists the spellings.
    ///
    /// # Errors
    ///
    /// [`Error::Text`], which names the line and column at fault. A side is at most 4,096.
    pub fn read_all(source: &Source) -> Result<Vec<Self>, Error> {
        Ok(field().read_series(source.all(), |rows| Self::new(grid(rows)))?)
    }
}

/// Reads one field of `*` and `.`.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::new(grid(field().read(Source::from_text(text)?.all())?)))
    }
}

fn field() -> GridFormat<bool> {
    GridFormat::new([('*', true), ('.', false)], MAX_SIDE)
}

impl Game {
    /// Reads rows or a list of the letters of [`Square`].
    ///
    /// The digits of opened cells are taken as they are written.
    ///
    /// # Errors
    ///
    /// [`Error::Text`], which names the line and column at fault. A side is at most 4,096.
    pub fn read(source: &Source) -> Result<Self, Error> {
        Ok(Self::read_with_notation(source)?.0)
    }

    /// For the command, which answers in the notation that it was asked in. It may change.
    #[doc(hidden)]
    pub fn read_with_notation(source: &Source) -> Result<(Self, Notation), Error> {
        let lettered = [Square::Mine, Square::Empty, Square::Open(0), Square::Exploded];
        let letters = lettered.into_iter().map(|square| (square.letter(), square));
        let format = GridFormat::new(letters.chain(digits(1, Square::Open)), MAX_SIDE);
        let reading = format.reading(source.all())?;
        let notation = reading.notation();
        Ok((Self { squares: grid(reading.into_rows()) }, notation))
    }
}

/// Accepts all that [`Game::read`] does.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(&Source::from_text(text)?)
    }
}
