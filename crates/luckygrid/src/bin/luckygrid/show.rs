//! A board in the terminal. Brackets and arrows carry the meaning, and colour only repeats it.

use std::fmt;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use crate::board::{Board, Cell};

const FILLED: Style = AnsiColor::Cyan.on_default();
const SUM: Style = AnsiColor::Green.on_default().bold();
const BLAME: Style = AnsiColor::Red.on_default().bold();

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size() {
            let mut line = String::new();
            for col in 0..self.size() {
                line += &match self.cell(row, col) {
                    Cell::Given(digit) => format!("[{digit}]"),
                    Cell::Filled(digit) => format!(" {FILLED}{digit}{FILLED:#} "),
                    Cell::Empty => " . ".to_owned(),
                };
            }
            if let Some(sum) = self.row_sum(row) {
                line += &format!("  {SUM}{sum}{SUM:#}");
            } else if self.blamed_rows.contains(&row) {
                line += &format!("  {BLAME}< row {}{BLAME:#}", row + 1);
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        if let Some(sums) = (0..self.size()).map(|col| self.col_sum(col)).collect() {
            write_col_sums(f, sums)?;
        } else if !self.blamed_cols.is_empty() {
            let mark = |col| if self.blamed_cols.contains(&col) { " ^ " } else { "   " };
            let marks: String = (0..self.size()).map(mark).collect();
            writeln!(f, "{BLAME}{}{BLAME:#}", marks.trim_end())?;
        }
        write!(f, "\nGiven cells are in [brackets].")
    }
}

/// A sum of more than two digits is too wide for its column, so it reads downwards.
fn write_col_sums(f: &mut fmt::Formatter<'_>, sums: Vec<i64>) -> fmt::Result {
    let digits = sums.iter().max().map_or(0, |sum| sum.to_string().len());
    let step = if digits <= 2 { digits } else { 1 };
    let padded = sums.iter().map(|sum| format!("{sum:digits$}")).collect_vec();
    writeln!(f)?;
    for place in (0..digits).step_by(step) {
        let line = padded.iter().map(|sum| format!("{:>2}", &sum[place..place + step])).join(" ");
        writeln!(f, "{SUM}{line}{SUM:#}")?;
    }
    Ok(())
}
