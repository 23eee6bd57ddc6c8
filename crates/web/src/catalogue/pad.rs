//! How each form of answer is entered.

use itertools::Itertools;
use puzzles::declare::{Form, Need, Part, Symbol};
use puzzles::{Puzzle, workbench};

use crate::player::{Cells, Edges, Pad};

pub fn of(puzzle: &Puzzle) -> Pad {
    let (kind, shape) = (puzzle.kind(), workbench::answer(puzzle, &[]));
    // Where every cell has its number already, all that is left to do is to cross some out.
    let is_crossing =
        matches!(kind.form, Form::Numbers(_)) && kind.needs.contains(&Need::ClueInEveryCell);
    let is_binary =
        kind.layout.iter().any(|it| matches!(it, Part::Clues(_, all) if *all == (1..=2)));
    let (cells, blank) = match kind.form {
        Form::Symbols([(_, Symbol::Empty), inks @ ..]) => {
            (Cells::Symbols((1..=inks.len() as i64).collect()), Some(0))
        }
        Form::Symbols(inks) => (Cells::Symbols((0..inks.len() as i64).collect()), None),
        Form::Weighted | Form::LinesAndShading => (Cells::Symbols(vec![1]), Some(0)),
        Form::Numbers(_) if is_crossing => (Cells::Symbols(vec![0]), None),
        Form::Numbers(_) if is_binary => (Cells::Digits(vec![1, 2]), None),
        Form::Numbers(zero) => (Cells::Numbers, zero.map(|_| 0)),
        Form::Sizes => (Cells::Numbers, None),
        Form::Lines | Form::Fence | Form::Bridges | Form::Regions => (Cells::None, None),
    };
    let edges = match kind.form {
        Form::Lines | Form::LinesAndShading => Edges::Links,
        Form::Bridges => Edges::Bridges,
        Form::Fence => Edges::Fence,
        Form::Regions => Edges::Borders,
        _ => Edges::None,
    };

    let blank_cell = |at| if is_crossing { puzzle.clues()[at]?.number } else { blank };
    let blank_edges = shape.edges().iter().map(|_| Some((edges == Edges::Borders).into()));
    let midpoint = |(a, b, _): ((usize, usize), (usize, usize), _)| {
        let to_centres = usize::from(edges != Edges::Fence);
        ((a.0 + b.0 + to_centres) as isize, (a.1 + b.1 + to_centres) as isize)
    };
    let size = (puzzle.rows(), puzzle.cols());
    Pad {
        size,
        cells,
        edges,
        midpoints: shape
            .edges()
            .indexed()
            .map(midpoint)
            .zip(shape.cells().iter().len()..)
            .collect(),
        blanks: shape.cells().positions().map(blank_cell).chain(blank_edges).collect(),
        clued: (0..size.0)
            .cartesian_product(0..size.1)
            .map(|at| puzzle.clues()[at].is_some())
            .collect(),
    }
}
