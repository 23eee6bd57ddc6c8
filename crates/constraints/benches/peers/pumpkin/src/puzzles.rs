//! The rules of each kind of puzzle, with the same constraints as its example.

use std::collections::BTreeMap;

use crate::Result;
use crate::statement::Constraint::{AllDifferent, AtMost, RisingSum, Sum};
use crate::statement::{Domain, Statement};

/// Adds domains and constraints, from the words that follow the size.
type Rules = fn(&mut Statement, &[&str]) -> Result<()>;

/// States the puzzle that `text` spells in the plain layout.
pub fn read(kind: &str, text: &str) -> Result<Statement> {
    let [rows, cols, words @ ..] = &text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("a puzzle starts with its size".into());
    };
    let (rows, cols): (usize, usize) = (rows.parse()?, cols.parse()?);
    let (cells, lines) = (rows * cols, rows + cols);
    let (rules, length): (Rules, _) = match kind {
        "mosaic" => (mosaic, cells),
        "kakurasu" => (kakurasu, lines),
        "number_cross" => (number_cross, lines + cells),
        "star_battle" => (star_battle, 1 + cells),
        "kakuro" => (kakuro, cells),
        "killer_sudoku" => (killer_sudoku, 2 * cells),
        _ => return Err(format!("{kind} is not a kind of puzzle").into()),
    };
    if words.len() != length {
        return Err(format!("a {rows}x{cols} {kind} needs {length} words after its size").into());
    }
    let mut statement = Statement::new(rows, cols);
    rules(&mut statement, words)?;
    Ok(statement)
}

fn mosaic(grid: &mut Statement, clues: &[&str]) -> Result<()> {
    let around = |index: usize| index.saturating_sub(1)..index + 2;
    for (cell, word) in clues.iter().enumerate() {
        let block = grid.block(around(cell / grid.cols), around(cell % grid.cols));
        grid.add(block, clue(word)?.map(Sum));
    }
    Ok(())
}

fn kakurasu(grid: &mut Statement, sums: &[&str]) -> Result<()> {
    for (line, word) in grid.lines().into_iter().zip(sums) {
        grid.add(line, clue(word)?.map(RisingSum));
    }
    Ok(())
}

fn number_cross(grid: &mut Statement, words: &[&str]) -> Result<()> {
    let (sums, numbers) = words.split_at(grid.rows + grid.cols);
    for (domain, word) in grid.domains.iter_mut().zip(numbers) {
        *domain = Domain::ZeroOr(word.parse()?);
    }
    for (line, word) in grid.lines().into_iter().zip(sums) {
        grid.add(line, clue(word)?.map(Sum));
    }
    Ok(())
}

fn star_battle(grid: &mut Statement, words: &[&str]) -> Result<()> {
    let stars = words[0].parse()?;
    for line in grid.lines() {
        grid.add(line, Sum(stars));
    }
    for (label, region) in regions(&words[1..]) {
        grid.add(region, Sum(if matches!(label, "-" | "#" | "@") { 0 } else { stars }));
    }
    for row in 1..grid.rows {
        for col in 1..grid.cols {
            grid.add(grid.block(row - 1..row + 1, col - 1..col + 1), AtMost(1));
        }
    }
    Ok(())
}

fn kakuro(grid: &mut Statement, squares: &[&str]) -> Result<()> {
    let is_white = |cell: usize| squares[cell] == "0";
    for (cell, domain) in grid.domains.iter_mut().enumerate() {
        *domain = if is_white(cell) { Domain::Range(1, 9) } else { Domain::Absent };
    }
    for (index, line) in grid.lines().into_iter().enumerate() {
        // Each piece is a block, unless it starts at the edge, and the white squares after it.
        for piece in line.chunk_by(|_, &next| is_white(next)) {
            let (down, across) = squares[piece[0]].split_once(',').unwrap_or_default();
            let sum = clue(if index < grid.cols { down } else { across })?;
            let run = &piece[usize::from(!is_white(piece[0]))..];
            if !run.is_empty() {
                grid.add(run.to_vec(), AllDifferent);
                grid.add(run.to_vec(), sum.filter(|&sum| sum > 0).map(Sum));
            }
        }
    }
    Ok(())
}

fn killer_sudoku(grid: &mut Statement, words: &[&str]) -> Result<()> {
    let (sums, labels) = words.split_at(words.len() / 2);
    let (side, height) = (grid.rows, grid.rows.isqrt());
    grid.domains.fill(Domain::Range(1, side.try_into()?));
    for line in grid.lines() {
        grid.add(line, AllDifferent);
    }
    for index in 0..side {
        let width = side / height;
        let (top, left) = (index / height * height, index % height * width);
        grid.add(grid.block(top..top + height, left..left + width), AllDifferent);
    }
    for (_, cage) in regions(labels).into_iter().filter(|&(label, _)| label != "-") {
        let sum = cage.iter().find_map(|&cell| clue(sums[cell]).transpose()).transpose()?;
        grid.add(cage.clone(), AllDifferent);
        grid.add(cage, sum.map(Sum));
    }
    Ok(())
}

fn clue(word: &str) -> Result<Option<i32>> {
    Ok(if matches!(word, "" | "-") { None } else { Some(word.parse()?) })
}

fn regions<'a>(labels: &[&'a str]) -> BTreeMap<&'a str, Vec<usize>> {
    let mut regions = BTreeMap::<_, Vec<_>>::new();
    for (cell, &label) in labels.iter().enumerate() {
        regions.entry(label).or_default().push(cell);
    }
    regions
}
