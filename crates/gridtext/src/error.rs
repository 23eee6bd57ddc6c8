//! Errors that keep a short, printable copy of their place.

use std::fmt;
use std::ops::Range;

/// How many characters an excerpt keeps before the fault, and how many from the fault on.
const CONTEXT: usize = 40;

/// How many characters of the input a message quotes.
const QUOTED: usize = 20;

/// What is wrong with some input, where, and what would have been accepted.
///
/// It displays as one line, which never holds a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub name: Option<String>,
    pub place: Option<Place>,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The line, cut down to the neighbourhood of the fault.
    pub excerpt: String,
    /// The bytes of the excerpt that are at fault.
    pub fault: Range<usize>,
}

impl Error {
    /// The line at fault, counted from one, unless the fault is the whole input's.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column at fault, in characters counted from one, unless the fault is the whole input's.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    pub(crate) fn new(name: Option<&str>, message: &str, help: &str) -> Self {
        Self(Box::new(Details {
            name: name.map(printable),
            place: None,
            message: printable(message),
            help: printable(help),
        }))
    }

    pub(crate) fn at(mut self, line: usize, text: &str, range: Range<usize>) -> Self {
        self.0.place = Some(Place::new(line, text, range));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.0.name {
            write!(f, "{name}: ")?;
        }
        if let Some(Place { line, column, .. }) = &self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        write!(f, "{}; {}", self.0.message, self.0.help)
    }
}

impl std::error::Error for Error {}

impl Place {
    fn new(line: usize, text: &str, range: Range<usize>) -> Self {
        let (above, below) = text.split_at(range.start);
        let left = above.rsplit(['\n', '\r']).next().unwrap_or_default();
        let right = below.split(['\n', '\r']).next().unwrap_or_default();
        let indent = left.chars().count();

        let mut excerpt = String::from(if indent > CONTEXT { "… " } else { "" });
        excerpt.extend(left.chars().skip(indent.saturating_sub(CONTEXT)).map(glyph));
        let mut fault = excerpt.len()..excerpt.len();
        let mut rest = right.char_indices();
        for (offset, character) in rest.by_ref().take(CONTEXT) {
            excerpt.push(glyph(character));
            if offset < range.len() {
                fault.end = excerpt.len();
            }
        }
        if rest.next().is_some() {
            excerpt.push_str(" …");
        }
        Self { line, column: indent + 1, excerpt, fault }
    }
}

/// Spells out the characters that are invisible or that a terminal would obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if is_hidden(character) {
            shown += &format!("<U+{:04X}>", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The start of `text`, between backticks.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("`{}`…", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// A number and its noun, such as "1 row" or "2 rows".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// One visible character to stand for `character` in an excerpt.
fn glyph(character: char) -> char {
    match character {
        '\t' => '→',
        _ if is_hidden(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Controls, characters of no width, and marks that change the direction of writing.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{AD}' | '\u{61C}' | '\u{FEFF}')
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(character, '\u{2060}'..='\u{2069}')
}
