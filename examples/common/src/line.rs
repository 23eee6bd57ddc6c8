//! Finds the lines of a puzzle, and their cells, in text as people save it.

use gridtext::Span;

use crate::Cell;

/// A line of cells, and what separates its fields besides semicolons.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub span: Span<'a>,
    commas: bool,
    tabs: bool,
    is_size: bool,
}

/// The line with the size, which shows the separators, and those below it that have cells.
pub(crate) fn lines(text: Span<'_>, commas_in_cells: bool) -> impl Iterator<Item = Line<'_>> {
    let all = split(text, |character| matches!(character, '\n' | '\r'));
    let mut spans =
        all.filter(|line| !is_comment(line.text())).skip_while(|line| is_title(line.text()));
    let size = spans.next().map(|span| Line {
        span,
        commas: !commas_in_cells || span.text().contains(','),
        tabs: span.text().trim().contains('\t'),
        is_size: true,
    });
    let below = spans.filter_map(move |span| Some(Line { span, is_size: false, ..size? }));
    size.into_iter().chain(below).filter(|line| line.cells().next().is_some())
}

impl<'a> Line<'a> {
    /// The words of each field. A field with none is a blank, but an array spells out every cell.
    pub fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        let (is_array, mut in_quotes) = (self.span.text().contains(is_bracket), false);
        let fields = split(self.span, move |character| {
            in_quotes ^= is_quote(character);
            match character {
                ',' => (self.commas || is_array) && !in_quotes,
                '\t' => self.tabs,
                other => other == ';',
            }
        });
        let is_gap = move |character: char| {
            let is_times = self.is_size && matches!(character, 'x' | 'X' | '×');
            character.is_whitespace() || is_quote(character) || is_bracket(character) || is_times
        };
        fields.flat_map(move |field| {
            let is_separated = field.text().len() < self.span.text().len();
            let is_blank = is_separated && !is_array && field.text().chars().all(is_gap);
            let words = split(field, is_gap).filter(|word| !word.text().is_empty());
            words.chain(is_blank.then(|| field.slice(0..0))).map(Cell)
        })
    }
}

/// As `str::split`, with pieces that know their place.
fn split(span: Span<'_>, at: impl FnMut(char) -> bool) -> impl Iterator<Item = Span<'_>> {
    span.text().split(at).map(move |piece| {
        let start = piece.as_ptr().addr() - span.text().as_ptr().addr();
        span.slice(start..start + piece.len())
    })
}

/// `#` can be a cell too, so it opens a comment only before words.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") || line.starts_with("```") || (line.starts_with('#') && has_word(line))
}

/// Whether a line above the size is anything but the size, however that was mistyped.
fn is_title(line: &str) -> bool {
    has_word(line) || line.trim_start().starts_with('#') || !line.contains(char::is_numeric)
}

fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|letters| letters.chars().nth(1).is_some())
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '‘' | '’' | '“' | '”' | '„')
}

fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']' | '{' | '}' | '(' | ')')
}
