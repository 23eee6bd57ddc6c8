//! What can be read, but may not be what was meant.

use itertools::Itertools;

use crate::table::{COLS, ROWS, Table};

pub fn of(table: &Table) -> impl Iterator<Item = String> {
    let totals = [ROWS, COLS].into_iter().filter(|&way| ends_in_totals(table, way)).map(|way| {
        let name = table.name(way, table.len(way) - 1);
        format!("{name} is the sum of the others, but is read as data; if it is their total, call it Total")
    });
    let header = lacks_header(table).then(|| {
        format!(
            "the row `{}` is read as the header; if it is data, add a header above it",
            table.heading
        )
    });
    totals.chain(header)
}

fn ends_in_totals(table: &Table, way: usize) -> bool {
    let is_sum = |across: usize| {
        let mut cells = table.line(1 - way, across).rev().skip(1).map(|at| table.cells[at]);
        cells.next().flatten().filter(|&last| Some(last) == cells.sum())
    };
    let sums: Option<Vec<_>> = (0..table.len(1 - way)).map(is_sum).collect();
    !table.has_totals[way]
        && table.len(way) > 2
        && sums.is_some_and(|sums| sums.iter().any(|&sum| sum > 1))
}

/// Numbers that are labels, such as years or ages, come in order.
fn lacks_header(table: &Table) -> bool {
    let numbers = table.labels[COLS].iter().map(|label| label.replace(',', ".").parse::<f64>());
    let is_ordered = |it: Vec<_>| it.is_sorted_by(|a, b| a < b) || it.is_sorted_by(|a, b| a > b);
    !table.heading.is_empty() && numbers.try_collect().is_ok_and(|numbers| !is_ordered(numbers))
}
