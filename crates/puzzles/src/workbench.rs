//! What this project's page needs beyond the public API. No promise of stability covers it.
//!
//! An answer's *entries* are its cells and then its edges, in their order there.

use std::ops::RangeInclusive;

use constraints::{Edges, Grid, Limits, Outcome, Stopped};
use gridtext::{Error, Source};
use itertools::Itertools;

use crate::answer::Answer;
pub use crate::draw::{CELL, marks, svg_in_play};
use crate::form::{Form, Sheet};
use crate::kind::Kind;
use crate::label::Place;
use crate::needs::Site;
use crate::puzzle::Puzzle;
use crate::rules::{Purpose, Stated};
use crate::solve::WELL_FORMED;
use crate::steps::{Hint, Move, Step};

/// Reads a board that a setter is still working on. It may be drawn, but not solved while it has a
/// [`flaw`].
///
/// # Errors
///
/// If the text does not have the kind's layout.
pub fn read_draft(kind: &'static Kind, source: &Source) -> Result<Puzzle, Error> {
    Puzzle::read_layout(kind, source, crate::MAX_SIDE, false).map(|read| read.0)
}

/// Where a board is not of its kind, and why.
pub fn flaw(puzzle: &Puzzle) -> Option<(Place, String)> {
    let flaw = puzzle.flaw()?;
    let place = match flaw.site {
        Site::Size => Place::Board,
        Site::Clue(at) | Site::Label(at) => Place::Cell(at),
    };
    Some((place, format!("{}; {}", flaw.message, flaw.help)))
}

/// The answer with these entries. Any that are missing are undecided.
pub fn answer(puzzle: &Puzzle, entries: &[Option<i64>]) -> Answer {
    let (rows, cols) = (puzzle.rows, puzzle.cols);
    let (cells, points) = match puzzle.kind.form {
        Form::Lines | Form::Bridges | Form::Regions => ((0, 0), (rows, cols)),
        Form::Fence => ((0, 0), (rows + 1, cols + 1)),
        Form::LinesAndShading => ((rows, cols), (rows, cols)),
        Form::Symbols(_) | Form::Numbers(_) | Form::Sizes | Form::Weighted => {
            ((rows, cols), (0, 0))
        }
    };
    let mut entries = entries.iter().copied();
    puzzle.answer(Sheet {
        cells: Grid::from_fn(cells.0, cells.1, |_, _| entries.next().flatten()),
        edges: Edges::from_fn(points.0, points.1, |_, _| entries.next().flatten()),
    })
}

/// The places among the entries that a move is about.
pub fn parts(a_move: &Move) -> &[usize] {
    &a_move.parts
}

/// A hint that goes on past the steps that are obvious.
///
/// # Errors
///
/// If a limit stops it.
pub fn hint_beyond(
    puzzle: &Puzzle,
    progress: &Answer,
    is_obvious: impl Fn(&Step) -> bool,
    limits: &Limits,
) -> Result<Hint, Stopped> {
    puzzle.hint_beyond(Some(progress), is_obvious, limits)
}

/// The entries that the board shows from the start, and the range of the values that a player may enter.
///
/// # Errors
///
/// If a limit stops it.
pub fn start(
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<(Vec<Option<i64>>, RangeInclusive<i64>), Stopped> {
    let stated = puzzle.state(Purpose::Explaining, limits)?;
    let shown = stated.start([]).iter().copied().collect_vec();
    let domains = stated.answer.iter().map(|var| stated.model.domain_of(var));
    let largest = domains.clone().filter_map(|it| it.max()).max();
    let least = domains.zip(&shown).filter(|it| it.1.is_none()).filter_map(|it| it.0.min()).min();
    Ok((shown, least.unwrap_or(0)..=largest.unwrap_or(0)))
}

/// Whether these entries keep every rule. Unlike [`Puzzle::check`], this spends no time on why not.
///
/// # Errors
///
/// If a limit stops it.
pub fn is_solution(puzzle: &Puzzle, entries: &[i64], limits: &Limits) -> Result<bool, Stopped> {
    let Stated { mut model, answer, .. } = puzzle.state(Purpose::Solving, limits)?;
    answer.iter().zip(entries).for_each(|(var, &value)| _ = model.require(var.is(value)));
    match model.solve(limits).expect(WELL_FORMED) {
        Outcome::Solved(_) => Ok(true),
        Outcome::Infeasible(_) => Ok(false),
        Outcome::Stopped(stopped) => Err(stopped),
    }
}
