//! What every reader of text promises, whatever the bytes.

pub mod catalogue;

use std::fmt::Debug;

use gridtext::{Error, Source};

/// Checks that `bytes` give a value that prints and reads back, or an error fit to show.
pub fn round_trip<T: Debug + PartialEq>(
    bytes: &[u8],
    read: impl Fn(&Source) -> Result<T, Error>,
    print: impl Fn(&T) -> String,
) {
    let source = match Source::read("input", bytes) {
        Ok(source) => source,
        Err(error) => return check_printable(&error),
    };
    let read_saved = |source: &Source| read(source).map_err(|error| place(&error, source));
    let reading = read_saved(&source);
    assert_eq!(reading, read_saved(&on_windows(&source)));
    if let Ok(value) = reading {
        assert_eq!(read(&Source::from_text(&print(&value)).unwrap()), Ok(value));
    }
}

/// A reader of Minesweeper may fail only with a place in the text.
pub fn placed(error: minesweeper::Error) -> Error {
    match error {
        minesweeper::Error::Text(error) => error,
        error => panic!("an error without a place: {error}"),
    }
}

/// The same text as Windows saves it: in UTF-16, with CRLF.
pub fn on_windows(source: &Source) -> Source {
    let text = format!("\u{FEFF}{}", with_lf(source.all().text()).replace('\n', "\r\n"));
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    Source::read("input", &bytes[..]).unwrap()
}

/// The line and column of an error, which must be in the text, and safe to show.
pub fn place(error: &Error, source: &Source) -> (usize, usize) {
    check_printable(error);
    let (line, column) = error.line().zip(error.column()).unwrap();
    let length = with_lf(source.all().text()).split('\n').nth(line - 1).unwrap().chars().count();
    assert!((1..=length + 1).contains(&column), "{error}");
    assert!(error.render(true).contains(&format!("input:{line}:{column}\n")), "{error}");
    (line, column)
}

/// The text with every line ending a line feed.
pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn check_printable(error: &Error) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    assert!(!error.render(false).contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
}
