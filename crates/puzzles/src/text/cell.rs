//! What one word of a puzzle means.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gridtext::{Error, Field, Span};

/// A word of the input, which knows its place.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a>(pub(super) Span<'a>);

impl<'a> Cell<'a> {
    /// The word, without the `.0` that some programs put after a whole number. `null` is "".
    pub(super) fn text(self) -> &'a str {
        Field(self.0).cell()
    }

    /// Whether this is `-`, or another way to write nothing.
    pub(super) fn is_empty(self) -> bool {
        matches!(self.text(), "" | "-" | "–" | "—" | "." | "_")
    }

    /// A whole number among the `allowed`.
    pub(super) fn number<T>(self, allowed: RangeInclusive<T>) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        let expected = || format!("a whole number from {} to {}", allowed.start(), allowed.end());
        match self.text().parse() {
            Ok(number) if allowed.contains(&number) => Ok(number),
            Ok(_) => Err(self.error("this is out of range", &format!("expected {}", expected()))),
            Err(_) => Err(self.unexpected(&expected())),
        }
    }

    /// A whole number among the `allowed`, or nothing.
    pub(super) fn clue(self, allowed: RangeInclusive<i64>) -> Result<Option<i64>, Error> {
        (!self.is_empty()).then(|| self.number(allowed)).transpose()
    }

    /// An error that points here, and says what was `expected` instead.
    pub(super) fn unexpected(self, expected: &str) -> Error {
        let message = if self.is_empty() { "this cannot be empty" } else { "this cannot be read" };
        self.error(message, &format!("expected {expected}"))
    }

    /// An error that points here: what is wrong, and what would be accepted.
    pub(super) fn error(self, message: &str, help: &str) -> Error {
        self.0.error(message, help)
    }

    /// Whether this is a field with nothing in it: an empty cell, or a spreadsheet's padding.
    pub(super) fn is_blank(self) -> bool {
        self.0.text().is_empty()
    }
}
