//! How errors look in a terminal.

use gridtext::{Error, GridFormat, Source};
use insta::assert_snapshot;

fn error(text: &str) -> Error {
    let format = GridFormat::new([('*', true), ('.', false)], 100_000);
    let source = Source::read("board.txt", text.as_bytes());
    source.and_then(|source| format.read(source.all())).unwrap_err()
}

#[test]
fn the_fault_is_underlined() {
    assert_snapshot!(error("*..\n.x*\n").render(false));
}

#[test]
fn a_long_line_is_cut_but_keeps_its_column() {
    let side = "*.".repeat(20_000);
    let error = error(&format!("{side}x{side}"));
    assert!(error.render(true).contains("board.txt:1:40001"));
    assert_snapshot!(error.render(false));
}

#[test]
fn control_characters_are_not_echoed() {
    assert_snapshot!(error("*\t.\t.\n.\t\x1b[2J\t\u{202E}").render(false));
}

#[test]
fn a_fault_of_the_whole_file_names_the_file() {
    assert_snapshot!(error("\0\0").render(false));
}

#[test]
fn colour_is_the_callers_choice() {
    assert!(error("").render(true).contains('\x1b'));
    assert!(!error("").render(false).contains('\x1b'));
}
