//! What can be read, but may not be what was meant.

use itertools::Itertools;

use crate::layout::are_years;
use crate::table::{COLS, ROWS, Table};

/// Only so many doubts are told.
const MAX_DOUBTS: usize = 5;

pub fn of(table: &Table) -> impl Iterator<Item = String> {
    let header = lacks_header(table).then(|| {
        let row = &table.heading;
        format!("the row `{row}` is read as the header; if it is data, add a header above it")
    });
    let shift = table.is_shifted.then(|| {
        let first = table.label(COLS, 0);
        format!(
            "the header is one field short, so `{first}` is read as the first column of numbers"
        )
    });
    let lines = table.lines().filter(|&(way, line)| line < table.len(way));
    let lines = lines.filter_map(|(way, line)| {
        let doubt = if is_like_totals(table, way, line) {
            "totals; those must come last and be called Total"
        } else if way == ROWS && is_like_heading(table, line) {
            "a heading or a note; if so, remove it"
        } else {
            return None;
        };
        Some(format!("{} is read as data, but looks like {doubt}", table.name(way, line)))
    });
    header.into_iter().chain(shift).chain(lines).take(MAX_DOUBTS)
}

/// Whether its label says so, or it is at one end and the sum of the rest wherever all are shown.
fn is_like_totals(table: &Table, way: usize, line: usize) -> bool {
    let len = table.len(way);
    let own_and_all = |across: usize| {
        let cells = || table.line(1 - way, across).take(len).map(|at| table.cells[at]);
        cells().nth(line)?.zip(cells().sum::<Option<i128>>())
    };
    let is_sum = || {
        let shown = || (0..=table.len(1 - way)).filter_map(own_and_all);
        shown().all(|(own, all)| 2 * own == all) && shown().any(|(own, _)| own > 1)
    };
    table.label(way, line).to_lowercase().contains("total")
        || !table.has_totals[way] && len > 2 && (line == 0 || line == len - 1) && is_sum()
}

/// Whether a row has no numbers, or has years where the rows beside it do not.
fn is_like_heading(table: &Table, row: usize) -> bool {
    let cells = |row| table.cells.row(row).flatten().map(|&units| table.number(units).to_string());
    let mut beside = [row.wrapping_sub(1), row + 1].into_iter().filter(|&it| it < table.len(ROWS));
    are_years(cells(row)) && !beside.any(|other| are_years(cells(other)))
        || cells(row).next().is_none()
}

/// Numbers that are labels are years, or count up by one.
fn lacks_header(table: &Table) -> bool {
    let labels = &table.labels[COLS];
    let numbers = labels.iter().map(|label| label.replace(',', ".").parse::<f64>());
    let counts_up = |it: Vec<f64>| it.len() > 1 && it.is_sorted_by(|a, b| a + 1.0 == *b);
    !table.heading.is_empty()
        && !are_years(labels.iter())
        && numbers.try_collect().is_ok_and(|numbers| !counts_up(numbers))
}
