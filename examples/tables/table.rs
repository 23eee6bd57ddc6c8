//! A table with its labels and totals.

use constraints::Grid;
use gridtext::{Error, Span};
use itertools::Itertools;

use crate::layout::{self, is_total};
use crate::number::{Decimal, Mark};
use crate::sheet::{Field, Sheet};
use crate::values;

/// The two ways through a table, as indices.
pub const ROWS: usize = 0;
pub const COLS: usize = 1;

/// As many rows as a spreadsheet has. A line takes far more memory than a field does.
const MAX_LINES: usize = 1 << 20;

pub struct Table<'a> {
    /// The label above the rows' labels.
    pub heading: String,
    /// Whether the file's header has no field for that.
    pub is_shifted: bool,
    /// The labels of the rows and those of the columns, without Total.
    pub labels: [Vec<String>; 2],
    /// Whether the file has a Total row, and whether it has a Total column.
    pub has_totals: [bool; 2],
    /// The numbers in units, with a last row and column for the totals even if the file has none.
    pub cells: Grid<Option<i128>>,
    /// The decimal places of a unit.
    pub places: u32,
    /// The fields of each row and last of the header, starting with the label.
    fields: Vec<Vec<Field<'a>>>,
}

impl<'a> Table<'a> {
    pub fn read(all: Span<'a>, mark: Option<Mark>) -> Result<Self, Error> {
        let Sheet { rows, separator, is_shifted } = Sheet::read(all)?;
        let (header, mut rows) = layout::crop(all, rows)?;
        let mut labels = [rows.iter().map(|row| row[0]).collect_vec(), header[1..].to_vec()];
        let has_totals = labels.each_mut().map(|it| it.pop_if(|last| is_total(*last)).is_some());
        for (labels, kind) in labels.iter().zip(["row", "column"]) {
            if let Some(label) = labels.get(MAX_LINES) {
                let message = format!("the table has too many {kind}s");
                return Err(label.0.error(&message, "the limit is 1,048,576"));
            } else if let Some(label) = labels.iter().find(|label| label.is_blank()) {
                return Err(label
                    .0
                    .error(&format!("this {kind} has no label"), "name it, or call it Total"));
            } else if let Some(label) = labels.iter().find(|label| is_total(**label)) {
                return Err(label
                    .0
                    .error(&format!("the Total {kind} is not the last"), "move it to the end"));
            } else if labels.is_empty() {
                return Err(header[0]
                    .0
                    .error(&format!("the table has no {kind} but Total"), "add one"));
            }
        }

        let shape = labels.each_ref().map(|labels| labels.len() + 1);
        let (cells, places) = values::read(&rows, shape, mark, separator)?;
        let labels = labels.map(|labels| labels.iter().map(|label| label.text().into()).collect());
        let heading = header[0].text().into();
        rows.push(header);
        Ok(Self { heading, is_shifted, labels, has_totals, cells, places, fields: rows })
    }

    /// The number of rows, or of columns, without Total.
    pub fn len(&self, way: usize) -> usize {
        self.labels[way].len()
    }

    /// The places of a line's cells. The last is that of its total.
    pub fn line(
        &self,
        way: usize,
        line: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, usize)> + Clone + use<> {
        (0..=self.len(1 - way))
            .map(move |across| if way == ROWS { (line, across) } else { (across, line) })
    }

    /// The place of a line's total.
    pub fn total(&self, way: usize, line: usize) -> (usize, usize) {
        if way == ROWS { (line, self.len(COLS)) } else { (self.len(ROWS), line) }
    }

    /// Every row and then every column, those of the totals included.
    pub fn lines(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let lens = [self.len(ROWS), self.len(COLS)];
        [ROWS, COLS].into_iter().flat_map(move |way| (0..=lens[way]).map(move |line| (way, line)))
    }

    pub fn label(&self, way: usize, line: usize) -> &str {
        self.labels[way].get(line).map_or("Total", String::as_str)
    }

    /// A line as a sentence calls it.
    pub fn name(&self, way: usize, line: usize) -> String {
        format!("{} `{}`", ["row", "column"][way], self.label(way, line))
    }

    pub fn number(&self, units: i128) -> Decimal {
        Decimal { units, places: self.places }
    }

    /// An error that points at a cell, or at its row if the file has no such field.
    pub fn error(&self, (row, col): (usize, usize), message: &str, help: &str) -> Error {
        self.fields[row].get(col + 1).unwrap_or(&self.fields[row][0]).0.error(message, help)
    }

    /// The cells with every total worked out. None may be blank, and no stated total wrong.
    pub fn added_up(&self) -> Result<Grid<i128>, Error> {
        let is_inner = |(row, col)| row < self.len(ROWS) && col < self.len(COLS);
        if let Some((at, _)) = self.cells.indexed().find(|it| it.1.is_none() && is_inner(it.0)) {
            let (row, col) = (self.name(ROWS, at.0), self.name(COLS, at.1));
            let message = format!("{row} is blank in {col}");
            return Err(self.error(at, &message, "write 0 if that is meant"));
        }
        let cells = self.with_totals(|at| self.cells[at].unwrap_or(0));
        for (way, line) in self.lines() {
            let at = self.total(way, line);
            if let Some(stated) = self.cells[at].filter(|&stated| stated != cells[at]) {
                let help = "correct one of them, or leave the total blank";
                return Err(self.error(at, &self.mismatch(way, line, cells[at], stated), help));
            }
        }
        Ok(cells)
    }

    /// A grid of this table's shape, with other inner cells and their totals.
    pub fn with_totals(&self, inner: impl Fn((usize, usize)) -> i128) -> Grid<i128> {
        let (rows, cols) = (self.len(ROWS), self.len(COLS));
        let (mut row_sum, mut col_sums) = (0, vec![0; cols + 1]);
        Grid::from_fn(rows + 1, cols + 1, |row, col| {
            if row == rows {
                return col_sums[col];
            }
            let cell = if col < cols { inner((row, col)) } else { row_sum };
            row_sum = if col < cols { row_sum + cell } else { 0 };
            col_sums[col] += cell;
            cell
        })
    }

    pub fn mismatch(&self, way: usize, line: usize, sum: i128, total: i128) -> String {
        let (name, sum, total) = (self.name(way, line), self.number(sum), self.number(total));
        format!("{name} adds up to {sum}, but its total is {total}")
    }

    /// Says so if the rows' totals and the columns' are all there, and differ in their sum.
    pub fn imbalance(&self) -> Option<String> {
        let sum = |way| {
            (0..self.len(way)).map(|line| self.cells[self.total(way, line)]).sum::<Option<i128>>()
        };
        let (rows, cols) = (self.number(sum(ROWS)?), self.number(sum(COLS)?));
        (rows != cols)
            .then(|| format!("the rows' totals add up to {rows}, but the columns' to {cols}"))
    }
}
