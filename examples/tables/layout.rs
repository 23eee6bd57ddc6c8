//! Finds a table among titles, notes and empty columns.

use gridtext::{Error, Span};
use itertools::Itertools;

use crate::sheet::Field;

/// The header is looked for among so many rows.
const MAX_TITLES: usize = 50;

type Row<'a> = Vec<Field<'a>>;

/// The header and the rows below it. All are equally long, but Total may lack its last field.
pub fn crop<'a>(all: Span<'a>, mut rows: Vec<Row<'a>>) -> Result<(Row<'a>, Vec<Row<'a>>), Error> {
    let no_table = || {
        let help = "write a header row, then rows of a label and numbers, \
                    with commas, semicolons or tabs between";
        all.slice(0..0).error("there is no table here", help)
    };
    // A code fence, or the old mark for the end of a file.
    rows.retain(|row| extent(row) > 1 || !row[0].0.text().starts_with(['`', '\x1A']));
    rows.drain(..header(&rows).ok_or_else(no_table)?);
    let (first, width) = (rows.iter().map(indent).min().unwrap_or(0), extent(&rows[0]));
    let is_totals = |row: &Row| row.get(first).is_some_and(|label| is_total(*label));
    // Below the totals, a note is a lone piece of text, or starts as `Source:` does.
    let is_note = |row: &Row| {
        extent(row) <= first + 1 || extent(row) < width && row[first].text().contains(':')
    };
    let last = rows.iter().rposition(|row| is_totals(row) || !is_note(row));
    if let Some(last) = last.filter(|&last| last > 0 && is_totals(&rows[last])) {
        rows.truncate(last + 1);
    }

    let has_total_col = is_total(rows[0][width - 1]);
    let mut is_used = vec![false; width];
    for row in &rows {
        let may_lack = usize::from(has_total_col && is_totals(row));
        if extent(row) > width || row.len() + may_lack < width {
            let found = if extent(row) > width { extent(row) } else { row.len() };
            let line = rows[0][width - 1].0.error("", "").line().unwrap_or(1);
            let message = format!(
                "this row ends at field {found}, and the header on line {line} at field {width}"
            );
            let help = "give each column a label and each row a field for it, \
                        and quote a field that holds the separator";
            return Err(row[found - 1].0.error(&message, help));
        }
        is_used.iter_mut().zip(row).for_each(|(is_used, field)| *is_used |= !field.is_blank());
    }
    for row in &mut rows {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
    let header = rows.remove(0);
    if header.len() < 2 || rows.is_empty() { Err(no_table()) } else { Ok((header, rows)) }
}

pub fn is_total(label: Field) -> bool {
    let text = label.text().to_lowercase();
    let words = text.trim_end_matches(':').split_whitespace().collect_vec();
    matches!(words[..], ["total" | "totals"] | ["grand", "total"])
}

/// Whether there are some labels, and they are years in either order.
pub fn are_years(labels: impl Iterator<Item: AsRef<str>>) -> bool {
    let year = |label: &str| label.parse::<u16>().ok().filter(|year| (1900..=2100).contains(year));
    let years: Option<Vec<_>> = labels.map(|label| year(label.as_ref())).collect();
    years.is_some_and(|it| {
        !it.is_empty() && (it.is_sorted_by(|a, b| a < b) || it.is_sorted_by(|a, b| a > b))
    })
}

/// Which row is the header: the first with two fields, or the lone label of a lone column. But
/// where the labels are words or years, a title above them may have any other number of fields.
fn header(rows: &[Row]) -> Option<usize> {
    let rows = &rows[..rows.len().min(MAX_TITLES)];
    let filled = |row: &Row| row.iter().filter(|field| !field.is_blank()).count();
    let first = rows.iter().position(|row| filled(row) > 1)?;
    let has_numbers = |row: &Row| {
        let values = || row[indent(row) + 1..].iter().filter(|field| !field.is_blank());
        let labels = values().filter(|field| !is_total(**field)).map(|field| field.text());
        values().any(|field| field.is_number()) && !are_years(labels)
    };
    let is_lone_label = |above: &&Row| {
        let row = &rows[first];
        let is_data = filled(row) == 2 && extent(above) == extent(row)
            || row[indent(row) + 1..].iter().any(|field| field.is_number());
        indent(above) > indent(row) && is_data
    };
    if rows[..first].last().filter(is_lone_label).is_some() {
        return Some(first - 1);
    }
    let is_plain = |&index: &usize| {
        let (row, below) = (&rows[index], &rows[index + 1..]);
        filled(row) > 1
            && !has_numbers(row)
            && rows[first..index].iter().all(|title| extent(title) != extent(row))
            && below.iter().all(|other| extent(other) <= extent(row))
            && below.first().is_some_and(|next| {
                next.len() >= extent(row) && (has_numbers(next) || filled(next) == 1)
            })
    };
    Some((first..rows.len()).find(is_plain).unwrap_or(first))
}

/// The blank fields before the first that is not.
fn indent(row: &Row) -> usize {
    row.iter().take_while(|field| field.is_blank()).count()
}

/// The fields up to the last that is not blank.
fn extent(row: &Row) -> usize {
    row.len() - row.iter().rev().take_while(|field| field.is_blank()).count()
}
