//! The check of any reader of text, for this crate's errors.

use std::fmt::Debug;

use minesweeper::{Error, Source};

pub fn check<T: Debug + PartialEq>(
    bytes: &[u8],
    read: fn(&Source) -> Result<T, Error>,
    print: fn(&T) -> String,
) {
    let placed = |error| match error {
        Error::Text(error) => error,
        error => panic!("an error without a place: {error}"),
    };
    gridtext_fuzz::check(bytes, |source| read(source).map_err(placed), print);
}
