//! Which lines of a text belong to a puzzle, and what separates their cells.

use gridtext::{Error, Span};

use super::cell::Cell;

/// Above a puzzle, a line with a longer word than this is surely a title.
const LONGEST_CELL: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) span: Span<'a>,
    /// What separates fields, besides semicolons.
    commas: bool,
    tabs: bool,
    is_size: bool,
}

/// The first line, which shows the separators, and those below it that have cells.
pub(super) fn lines(text: Span<'_>, commas_in_cells: bool) -> impl Iterator<Item = Line<'_>> {
    let all = text.split(|character| matches!(character, '\n' | '\r'));
    let mut spans = all.filter(|&line| !is_comment(line)).skip_while(|&line| is_title(line));
    let size = spans.next().map(|span| Line {
        span,
        commas: !commas_in_cells || span.text().contains(','),
        tabs: span.text().trim().contains('\t'),
        is_size: true,
    });
    let below = spans.filter_map(move |span| Some(Line { span, is_size: false, ..size? }));
    size.into_iter().chain(below).filter(|line| line.cells().next().is_some())
}

/// Refuses titles that look like the rows of a grid, since a puzzle that has lost its size would be skipped.
pub(super) fn check_titles(text: Span<'_>) -> Result<(), Error> {
    let titles = text.lines().take_while(|&line| is_title(line)).filter(|line| !line.is_comment());
    let width = |line: Span, longest: usize| {
        let are_cells = line.items().all(|it| it.text().len() <= longest);
        if are_cells { line.items().count() } else { 0 }
    };
    let mut above = 0;
    for line in titles {
        let own = width(line, LONGEST_CELL);
        if width(line, 1) > 1 || own > 0 && own == above {
            let help = "start a puzzle with its size, such as `5 5`, and a title with `//`";
            return Err(line.error("this looks like a row, but no size stands above it", help));
        }
        above = own;
    }
    Ok(())
}

/// The lines that have cells, without titles and remarks.
///
/// If too few rows would be left, a line that fills the board's width is a row even if it looks like a
/// remark: it has a mistyped cell, a long label or a note at its end, or starts with the cell `#`.
pub(super) fn answer_lines<'a>(
    text: Span<'a>,
    (rows, cols): (usize, usize),
) -> impl Iterator<Item = Line<'a>> + Clone {
    let is_word = |it: Span| {
        it.text().chars().nth(2).is_some()
            && it.text().chars().any(|it| !"nsewNSEW".contains(it))
            && !matches!(it.text(), "null" | "None")
    };
    let is_remark = move |line: &Line| {
        line.span.is_comment() || line.span.split(|it| !it.is_alphabetic()).any(is_word)
    };
    let line = |span: Span<'a>| Line {
        span,
        commas: true,
        tabs: span.text().trim().contains('\t'),
        is_size: false,
    };
    let width = move |line: &Line| line.cells().take(cols + 1).count();
    let spans = text.split(|character| matches!(character, '\n' | '\r'));
    let all = spans.map(line).filter(move |line| width(line) > 0);
    let has_enough = all.clone().filter(|it| !is_remark(it) && width(it) >= cols).count() >= rows;
    let is_comment = move |line: &Line| {
        let mut words = line.span.split(|it| !it.is_alphabetic());
        is_comment(line.span) && (!line.span.text().contains('#') || words.any(is_word))
    };
    let is_row = move |line: &Line| {
        let starts_as_row =
            || width(line) > cols && !line.cells().take(cols).any(|it| is_word(it.0));
        !has_enough && !is_comment(line) && (width(line) == cols || starts_as_row())
    };
    all.filter(move |line| !is_remark(line) || is_row(line))
}

impl<'a> Line<'a> {
    pub(super) fn as_size(self) -> Self {
        Self { is_size: true, ..self }
    }

    /// The words of each field. A field with none is a blank, but an array spells out every cell.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell<'a>> {
        let is_array = self.span.has_brackets();
        let used = |is_used, separator| if is_used { separator } else { b';' };
        let fields =
            self.span.fields(&[b';', used(self.commas || is_array, b','), used(self.tabs, b'\t')]);
        let is_times = move |character| self.is_size && matches!(character, 'x' | 'X' | '×');
        fields.enumerate().flat_map(move |(index, (field, is_last))| {
            let words = field.words().flat_map(move |word| word.split(is_times));
            let words = words.filter(|word| !word.text().is_empty());
            let is_blank = (index > 0 || !is_last) && !is_array && words.clone().next().is_none();
            words.chain(is_blank.then(|| field.0.slice(0..0))).map(Cell)
        })
    }
}

/// `#` can be a cell too, so it opens a comment only before words.
fn is_comment(line: Span<'_>) -> bool {
    let text = line.text().trim_start();
    text.starts_with("//") || text.starts_with("```") || (text.starts_with('#') && has_word(line))
}

/// Whether a line above the size is anything but the size, however that was mistyped.
pub(crate) fn is_title(line: Span<'_>) -> bool {
    has_word(line) || line.is_comment() || !line.text().contains(char::is_numeric)
}

fn has_word(line: Span<'_>) -> bool {
    line.split(|it| !it.is_alphabetic()).any(|letters| letters.text().chars().nth(1).is_some())
}
