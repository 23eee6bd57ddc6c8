//! Reads a puzzle from the top: a size, then lines and grids of that size.

use std::collections::HashMap;
use std::iter::Peekable;
use std::ops::RangeInclusive;

use constraints::Grid;
use gridtext::{Error, Span};

use super::cell::Cell;
use super::line::{Line, answer_lines, lines};

/// The part of a puzzle's text that has not been read yet.
pub(super) struct Reader<'a> {
    /// The last line that was read, or at first the whole text.
    last: Span<'a>,
    rest: Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>,
    /// How many blank columns a spreadsheet has to the left of the puzzle.
    margin: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: Span<'a>, commas_in_cells: bool) -> Self {
        let rest: Box<dyn Iterator<Item = _>> = Box::new(lines(text, commas_in_cells));
        Self { last: text, rest: rest.peekable(), margin: 0 }
    }

    /// For an answer, which may stand below its size or alone.
    pub(super) fn of_answer(text: Span<'a>, (rows, cols): (usize, usize)) -> Self {
        let (all, size) = (answer_lines(text, (rows, cols)), [rows, cols].map(|it| it.to_string()));
        let is_size = |line: Line| line.as_size().cells().take(2).map(Cell::text).eq(&size);
        let has_size = all.clone().next().is_some_and(is_size) && all.clone().nth(rows).is_some();
        let rest: Box<dyn Iterator<Item = _>> = Box::new(all.skip(has_size.into()));
        Self { last: text, rest: rest.peekable(), margin: 0 }
    }

    /// The first line, which holds the numbers with these `names`.
    pub(super) fn header(&mut self, names: &[&str]) -> Result<Vec<Cell<'a>>, Error> {
        let first = self.rest.peek().into_iter().flat_map(|line| line.cells());
        self.margin = first.take_while(|cell| cell.is_blank()).count();
        self.line(names.len(), &format!("the size, `{}`", names.join(" ")))
    }

    /// The size of a puzzle that is one grid, if the first line has this mark of a cell and so is its
    /// first row.
    pub(super) fn measure(
        &mut self,
        mark: char,
        max_side: usize,
    ) -> Result<Option<(usize, usize)>, Error> {
        let Some(&first) = self.rest.peek().filter(|it| it.span.text().contains(mark)) else {
            return Ok(None);
        };
        let rows = Vec::from_iter(self.rest.by_ref().take(max_side + 1));
        let size = (rows.len(), first.cells().take(max_side + 1).count());
        if size.0.max(size.1) > max_side {
            let help = format!("a grid has at most {max_side} rows and columns");
            return Err(first.span.error("the grid is too large", &help));
        }
        self.rest = (Box::new(rows.into_iter()) as Box<dyn Iterator<Item = _>>).peekable();
        Ok(Some(size))
    }

    /// A line with a number or none for each of `count` rows or columns.
    pub(super) fn numbers(
        &mut self,
        count: usize,
        allowed: RangeInclusive<i64>,
        what: &str,
    ) -> Result<Vec<Vec<i64>>, Error> {
        let cells = self.line(count, what)?;
        cells.iter().map(|cell| Ok(Vec::from_iter(cell.clue(allowed.clone())?))).collect()
    }

    /// A line of any number of runs, in which 0 and empty cells count for nothing.
    pub(super) fn runs(&mut self, longest: usize, what: &str) -> Result<Vec<i64>, Error> {
        let help = || format!("expected the runs of {what}, or `0` for none");
        let line =
            self.rest.next().ok_or_else(|| self.last.error("the input ends too soon", &help()))?;
        self.last = line.span.trim();
        let mut runs = Vec::new();
        for cell in line.cells() {
            runs.extend(cell.clue(0..=longest as i64)?.filter(|&run| run > 0));
            if runs.len() > longest {
                return Err(cell.error("this run is surplus", "no line has room for so many"));
            }
        }
        Ok(runs)
    }

    /// A grid, whose cells `parse` reads.
    pub(super) fn grid<T: Clone>(
        &mut self,
        (rows, cols): (usize, usize),
        mut parse: impl FnMut(Cell<'a>) -> Result<T, Error>,
    ) -> Result<Grid<T>, Error> {
        let mut cells = Vec::new();
        for row in 1..=rows {
            for cell in self.line(cols, &format!("row {row} of {rows}"))? {
                cells.push(parse(cell)?);
            }
        }
        Ok(Grid::from_fn(rows, cols, |row, col| cells[row * cols + col].clone()))
    }

    /// A grid of labels, numbered from 0 as they appear. An empty cell, `#` or `@` has none. A large
    /// board may need both `a` and `A`, so some kinds tell those apart.
    pub(super) fn labels(
        &mut self,
        size: (usize, usize),
        minds_case: bool,
    ) -> Result<Grid<(Cell<'a>, Option<usize>)>, Error> {
        let mut numbers = HashMap::new();
        self.grid(size, |cell| {
            if cell.is_empty() || matches!(cell.text(), "#" | "@") {
                return Ok((cell, None));
            } else if !cell.text().chars().all(char::is_alphanumeric) {
                return Err(cell.unexpected("a label of letters or digits, or `-` for none"));
            }
            let (label, next) = (cell.text().trim_start_matches('0'), numbers.len());
            let label = if minds_case { label.to_owned() } else { label.to_lowercase() };
            Ok((cell, Some(*numbers.entry(label).or_insert(next))))
        })
    }

    /// Checks that nothing is left.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        let help = "give one grid, of the size of the puzzle; separators alone count as a row";
        let surplus = self.rest.next().map(|line| line.span.trim());
        surplus.map_or(Ok(()), |line| Err(line.error("this line is surplus", help)))
    }

    /// The text that is left, if it starts as a further puzzle does: with an empty line, any titles, and a
    /// size of so many cells.
    pub(super) fn further(&mut self, cells: usize) -> Option<Span<'a>> {
        let (rest, next) = (self.last.after(), self.rest.peek()?.span);
        let gap = &rest.text()[..rest.text().len() - next.after().text().len()];
        let has_empty_line = ['\n', '\r'].iter().any(|&end| gap.matches(end).count() > 1);
        let size = lines(rest, false).next()?.cells().filter(|cell| !cell.is_blank());
        (has_empty_line && size.take(cells + 1).count() == cells).then_some(rest)
    }

    /// The next line, which must have `count` cells. `what` names it in errors.
    fn line(&mut self, count: usize, what: &str) -> Result<Vec<Cell<'a>>, Error> {
        let help =
            || format!("expected {what}, in {count} cell{}", if count == 1 { "" } else { "s" });
        let Some(line) = self.rest.next() else {
            return Err(self.last.error("the input ends too soon", &help()));
        };
        self.last = line.span.trim();

        let margin = line.cells().take(self.margin).take_while(|cell| cell.is_blank()).count();
        let mut words = line.cells().skip(margin);
        let cells: Vec<_> = words.by_ref().take(count).collect();
        match words.find(|cell| !cell.is_blank()) {
            Some(surplus) => Err(surplus.error("this cell is surplus", &help())),
            None if cells.len() < count => Err(self.last.error("this line is too short", &help())),
            None => Ok(cells),
        }
    }
}
