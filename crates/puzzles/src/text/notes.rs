//! A cell whose edges are only partly decided, such as `ne!s?`.
//!
//! The word has a letter for each side that has a line, twice for two bridges. After `!` come the sides
//! that have none, and it ends with `?`. `o` in front says that the cell is not shaded.

use constraints::{Direction, Grid};

use super::spelling::COMPASS;
use crate::answer::Answer;
use crate::clue::Position;
use crate::form::Form;

/// The lines at each side of a cell, by [`Direction`].
pub(super) type Sides = [Option<i64>; 4];

/// What a word says of the cell, and of its sides, if it is such a note.
pub(super) fn read_note(word: &str, form: Form) -> Option<(Option<i64>, Sides)> {
    let word = word.strip_suffix('?')?;
    let unshaded = word.strip_prefix('o').filter(|_| form == Form::LinesAndShading);
    let (drawn, crossed) =
        unshaded.unwrap_or(word).split_once('!').unwrap_or((unshaded.unwrap_or(word), ""));
    let counts = COMPASS.map(|letter| [drawn, crossed].map(|it| it.matches(letter).count()));
    let most = if form == Form::Bridges { 2 } else { 1 };
    let is_whole = counts.as_flattened().iter().sum::<usize>() == drawn.len() + crossed.len()
        && counts.iter().all(|&it| matches!(it, [0, 1]) || it[0] <= most && it[1] == 0);
    let sides = counts.map(|[lines, crosses]| (lines + crosses > 0).then_some(lines as i64));
    let is_white = form == Form::LinesAndShading && (unshaded.is_some() || !drawn.is_empty());
    is_whole.then_some((is_white.then_some(0), sides))
}

impl Answer {
    /// As [`words`](Self::words), with all that is known of the edges of cells that are undecided.
    pub(super) fn words_with_notes(&self) -> Grid<String> {
        let mut words = self.words();
        let is_on_edges = !matches!(self.form, Form::Symbols(_) | Form::Numbers(_));
        for at in words.positions().filter(|_| is_on_edges) {
            let (sides, cell) = (self.sides_of(at), self.sheet.cells.get(at));
            let is_partial =
                sides.contains(&None) && self.form != Form::Fence && cell != Some(&Some(1));
            if words[at].contains('?') || is_partial {
                let letters = |spell: fn(i64) -> usize| -> String {
                    let times = |way: usize| sides[way].map_or(0, spell);
                    (0..4).map(|way| COMPASS[way].to_string().repeat(times(way))).collect()
                };
                let (drawn, crossed) =
                    (letters(|lines| lines as usize), letters(|lines| (lines == 0).into()));
                let white = if cell == Some(&Some(0)) && drawn.is_empty() { "o" } else { "" };
                words[at] = format!(
                    "{white}{drawn}{}{crossed}?",
                    if crossed.is_empty() { "" } else { "!" }
                );
            }
        }
        words
    }

    fn sides_of(&self, at: Position) -> Sides {
        let edges = &self.sheet.edges;
        Direction::ALL.map(|way| match self.form {
            Form::Fence => {
                let (corner, along) = side_of(at, way);
                *edges.toward(corner, along).expect("a cell has four sides")
            }
            Form::Regions => {
                edges.toward(at, way).map_or(Some(1), |it| it.map(|joined| 1 - joined))
            }
            _ => edges.toward(at, way).map_or(Some(0), |&it| it),
        })
    }
}

/// A side of a cell, as the corner that it starts at and the way that it runs.
fn side_of((row, col): Position, side: Direction) -> (Position, Direction) {
    match side {
        Direction::Up => ((row, col), Direction::Right),
        Direction::Down => ((row + 1, col), Direction::Right),
        Direction::Left => ((row, col), Direction::Down),
        Direction::Right => ((row, col + 1), Direction::Down),
    }
}
