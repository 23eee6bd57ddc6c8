//! What every reader of text promises, whatever the bytes.

use std::fmt::Debug;

use gridtext::{Error, Source};

/// Checks that `bytes` give a value that prints and reads back, or an error fit to show.
pub fn check<T: Debug + PartialEq>(
    bytes: &[u8],
    read: impl Fn(&Source) -> Result<T, Error>,
    print: impl Fn(&T) -> String,
) {
    let source = match Source::read("input", bytes) {
        Ok(source) => source,
        Err(error) => return check_printable(&error),
    };
    match read(&source) {
        Ok(value) => assert_eq!(read(&Source::from_text(&print(&value)).unwrap()), Ok(value)),
        Err(error) => {
            check_printable(&error);
            check_place(&error, source.all().text());
        }
    }
}

fn check_printable(error: &Error) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
    assert!(!error.render(false).contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
}

fn check_place(error: &Error, text: &str) {
    let (line, column) = (error.line().unwrap(), error.column().unwrap());
    let text = text.replace("\r\n", "\n");
    let length = text.split(['\n', '\r']).nth(line - 1).unwrap().chars().count();
    assert!((1..=length + 1).contains(&column), "{error}");
    assert!(error.render(true).contains(&format!("input:{line}:{column}\n")), "{error}");
}
