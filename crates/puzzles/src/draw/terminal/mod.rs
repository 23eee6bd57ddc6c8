//! A board in box-drawing characters.

mod board;
mod face;
mod screen;

use constraints::Direction;
use itertools::Itertools;

use self::board::Board;
use super::scene::Scene;
use crate::answer::Answer;
use crate::label::Place;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// The board for a terminal, in characters that are each one column wide, with no newline at
    /// the end. Undecided cells are dotted, and undecided edges dashed.
    ///
    /// ```
    /// use gridtext::Source;
    /// use puzzles::{Kind, Puzzle};
    ///
    /// let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 3\n3 3 1")?)?;
    /// let answer = puzzle.read_answer(&Source::from_text("x x -")?)?;
    /// let lines = ["┏━━━━━━━┓   ·", "┃ 3   3 ┃ 1", "┗━━━━━━━┛   ·"];
    /// assert_eq!(puzzle.drawing(Some(&answer)), lines.join("\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the answer does not fit, as in [`check`](Self::check).
    pub fn drawing(&self, answer: Option<&Answer>) -> String {
        self.marked_drawing(answer, &[])
    }

    /// As [`drawing`](Self::drawing), with some cells in brackets, and some edges marked by `◆` if they
    /// have a line and by `×` if not. Other places are left out.
    ///
    /// # Panics
    ///
    /// If the answer is to a puzzle of another form or size, or a place is off the board.
    #[doc(hidden)]
    pub fn marked_drawing(&self, answer: Option<&Answer>, marked: &[Place]) -> String {
        let scene = Scene::new(self, answer);
        let [top, bottom, left, right] = Direction::ALL.map(|side| scene.margin(side));
        let widest = top.iter().chain(&bottom).flatten().map(String::len).max().unwrap_or(0);
        let board = Board::new(scene, widest, marked);

        let [left, right] =
            [left, right].map(|all| all.iter().map(|words| words.join(" ")).collect_vec());
        let indent = left.iter().map(|text| text.len() + 1).max().unwrap_or(0);
        let mut lines = above_or_below(&top, indent, board.width);
        for (index, line) in board.lines().enumerate() {
            let [left, right] = [&left, &right].map(|all| {
                board.row_at(index).and_then(|row| all.get(row)).map_or("", String::as_str)
            });
            let left = if left.is_empty() { String::new() } else { format!("{left} ") };
            lines.push(format!("{left:>indent$}{line} {right}"));
        }
        lines.extend(above_or_below(&bottom, indent, board.width));
        lines.extend(legend(scene).map(|line| " ".repeat(indent) + &line));
        // A board without a frame has nothing on its first line and its last.
        lines.iter().map(|line| line.trim_end()).join("\n").trim_matches('\n').to_owned()
    }
}

/// The numbers of the columns, in as many lines as the longest list, with the last of each level.
fn above_or_below(margin: &[Vec<String>], indent: usize, width: usize) -> Vec<String> {
    let depth = margin.iter().map(Vec::len).max().unwrap_or(0);
    let line = |from_last: usize| {
        let words = margin.iter().map(|words| {
            format!(" {:^width$}", words.iter().nth_back(from_last).map_or("", String::as_str))
        });
        " ".repeat(indent) + &words.collect::<String>()
    };
    (0..depth).rev().map(line).collect()
}

/// The lines below the board, for the fleet and the other settings.
fn legend(scene: Scene) -> impl Iterator<Item = String> {
    let ship = |(length, count): (usize, i64)| match length {
        1 => format!("● ×{count}"),
        _ => format!("◄{}► ×{count}", "■".repeat(length - 2)),
    };
    let fleet = scene.fleet().into_iter().map(ship).join("  ");
    scene.captions().into_iter().chain([fleet]).filter(|line| !line.is_empty())
}
