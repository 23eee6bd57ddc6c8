//! What holds for every reader.

use gridtext::{Error, Source};

/// The same text as Windows saves it: in UTF-16, with CRLF.
pub fn on_windows(source: &Source) -> Source {
    let text = format!("\u{FEFF}{}", with_lf(source.all().text()).replace('\n', "\r\n"));
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    Source::read("input", &bytes[..]).unwrap()
}

/// The line and column of an error, which must be in the text, and safe to show.
pub fn place(error: &Error, source: &Source) -> (usize, usize) {
    let (line, column) = error.line().zip(error.column()).unwrap();
    let text = with_lf(source.all().text());
    assert!(column <= text.split('\n').nth(line - 1).unwrap().chars().count() + 1);
    assert!(error.render(false).chars().all(|it| it == '\n' || !it.is_control()));
    (line, column)
}

pub fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
