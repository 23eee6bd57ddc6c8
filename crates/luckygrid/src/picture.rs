//! The grid as SVG, for this project's command and its page. No promise of stability covers it.

use drawing::{CELL, RULE, rectangle, text};
use itertools::Itertools;
use svg::Node;
use svg::node::element::{Group, Path};

use crate::{Digit, Grid, Puzzle, lucky_numbers};

const GIVEN: &str = "#dde3ea";
const FILLED: &str = "#1565c0";
const LUCKY: &str = "#1b7a3d";
const UNFINISHED: &str = "#66727f";
const BLAME: &str = "#d32f2f";

/// The puzzle, from the origin. A `filling` has the givens too, and brings the sums of the lines.
pub fn grid(puzzle: &Puzzle, filling: Option<&Grid<Option<Digit>>>) -> Group {
    let cells = cells(puzzle, filling.unwrap_or(puzzle.givens()));
    let group = Group::new().set("text-anchor", "middle").add(cells).add(rules(puzzle.size()));
    filling.map(sums).into_iter().fold(group, Group::add)
}

/// Red bands over some rows and columns.
pub fn blame(puzzle: &Puzzle, rows: &[usize], cols: &[usize]) -> Group {
    let side = puzzle.size() * CELL;
    let rows = rows.iter().map(|row| rectangle(0, row * CELL, side, CELL));
    let cols = cols.iter().map(|col| rectangle(col * CELL, 0, CELL, side));
    let group = Group::new().set("stroke", BLAME).set("fill", BLAME).set("fill-opacity", "0.15");
    rows.chain(cols).fold(group, Group::add)
}

fn cells(puzzle: &Puzzle, filling: &Grid<Option<Digit>>) -> Group {
    let mut shades = Group::new().set("fill", GIVEN);
    let mut givens = Group::new().set("font-weight", "bold");
    let mut filled = Group::new().set("fill", FILLED);
    for ((row, col), digit) in filling.given() {
        let digit = text(digit, centre(col), baseline(row));
        if puzzle.givens()[(row, col)].is_some() {
            shades.append(rectangle(col * CELL, row * CELL, CELL, CELL));
            givens.append(digit);
        } else {
            filled.append(digit);
        }
    }
    Group::new().set("font-size", 17).add(shades).add(givens).add(filled)
}

fn rules(size: usize) -> Path {
    let side = size * CELL;
    let cross = |at| format!("M0 {at}h{side}M{at} 0v{side}");
    let data: String = (0..=side).step_by(CELL).map(cross).collect();
    Path::new().set("d", data).set("stroke", RULE).set("fill", "none")
}

/// The sum of a full line is green if it is lucky, and red if not.
fn sums(filling: &Grid<Option<Digit>>) -> Group {
    let size = filling.rows();
    let lucky = lucky_numbers(7 * size as i64).collect_vec();
    let label = |cells: Vec<&Option<Digit>>, row, col| {
        let sum: i64 = cells.iter().copied().flatten().map(|digit| digit.value()).sum();
        let label = text(sum, centre(col), baseline(row) - 1);
        match (cells.contains(&&None), lucky.contains(&sum)) {
            (true, _) => label.set("fill", UNFINISHED).set("font-weight", "normal"),
            (false, true) => label,
            (false, false) => label.set("fill", BLAME),
        }
    };
    let mut group = Group::new().set("fill", LUCKY).set("font-size", 12).set("font-weight", "bold");
    for line in 0..size {
        group.append(label(filling.row(line).collect(), line, size));
        group.append(label(filling.col(line).collect(), size, line));
    }
    group
}

fn centre(col: usize) -> usize {
    col * CELL + CELL / 2
}

fn baseline(row: usize) -> usize {
    row * CELL + CELL * 11 / 16
}
