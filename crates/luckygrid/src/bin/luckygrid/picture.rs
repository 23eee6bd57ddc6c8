//! A board as SVG, under its verdict.

use cli::Failure;
use drawing::{CELL, CHARACTER, LINE, MAX_DRAWN, page, text};
use luckygrid::{Outcome, Puzzle, picture};
use svg::{Document, Node};

use crate::board::{Board, best};
use crate::report::{headline, reason};

// Lengths are in pixels.
const MARGIN: usize = 20;
const SUMS: usize = 48;
const MIN_WIDTH: usize = 360;

pub fn check_size(puzzle: &Puzzle) -> Result<(), Failure> {
    match puzzle.size() {
        ..=MAX_DRAWN => Ok(()),
        size => Err(Failure::Other(format!(
            "--svg and --dot draw puzzles up to size {MAX_DRAWN}, and this one has size {size}"
        ))),
    }
}

pub fn draw(puzzle: &Puzzle, answer: &Outcome) -> Document {
    let board = Board::new(puzzle, answer);
    let title = match answer {
        Outcome::Solved(solution) => format!("Least sum: {}", solution.sum()),
        Outcome::Infeasible(_) => "Cannot be won".to_owned(),
        Outcome::Stopped(_) => headline(answer),
    };
    let caption = reason(answer).unwrap_or_else(|| "Given cells are shaded.".to_owned());

    let side = board.size() * CELL;
    let width = (side + SUMS).max(MIN_WIDTH) + 2 * MARGIN;
    let caption = wrap(&caption, (width - 2 * MARGIN) / CHARACTER);
    let top = MARGIN + (caption.len() + 1) * LINE + LINE / 2;
    let height = top + side + CELL + MARGIN / 2;

    let mut document = page(&title, width, height)
        .add(text(&title, MARGIN, MARGIN + LINE / 2).set("font-weight", "bold"));
    for (index, line) in caption.iter().enumerate() {
        document.append(text(line, MARGIN, MARGIN + LINE / 2 + (index + 1) * LINE));
    }
    let filling = best(answer).map(|best| best.grid().map(|&digit| Some(digit)));
    let grid = picture::grid(puzzle, filling.as_ref()).add(picture::blame(
        puzzle,
        board.blamed_rows,
        board.blamed_cols,
    ));
    document.add(grid.set("transform", format!("translate({MARGIN} {top})")))
}

/// SVG does not break lines by itself.
fn wrap(sentence: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
