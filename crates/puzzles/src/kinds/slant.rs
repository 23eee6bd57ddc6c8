//! Slant.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "slant",
    title: "Slant",
    rules: "Draw one diagonal in each cell, so that they form no loop. A number on a corner \
            counts the diagonals that meet there.",
    layout: &[Part::Corners(0..=4)],
    needs: &[],
    form: Form::Symbols(&[("/", Symbol::Slash), ("\\", Symbol::Backslash)]),
    address: Some(
        Address::new(&["gokigen"], &[Codec::SmallNumbers])
            .refusing(Address::OLD_FORMAT)
            .with_styles("c"),
    ),
    sample: include_str!("../../samples/slant.txt"),
    model,
    maker: Some(Maker::new(Draft::any_answer).clues(clue).thinned()),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let falls = rules.cells(0..=1);
    let diagonals = falls.indexed().flat_map(|((row, col), cell)| {
        [((row, col), (row + 1, col + 1), cell.is(1)), ((row + 1, col), (row, col + 1), cell.is(0))]
    });
    rules.rule("the diagonals form no loop", Place::Board).acyclic(Graph::of_edges(diagonals));
    let places = puzzle.places();
    for (corner, count) in puzzle.numbers() {
        // A cell on the corner's falling diagonal adds its value, and any other 1 less its value.
        let sign = |at: &Position| if corner.0 - at.0 == corner.1 - at.1 { 1 } else { -1 };
        let rising = at_corner(&places, corner).filter(|at| sign(at) < 0).count() as i64;
        rules
            .clue(Place::Corner(corner))
            .sum(at_corner(&places, corner).map(|at| sign(at) * falls[*at]), count - rising);
    }
}

fn clue(draft: &Draft, corner: Position) -> Option<Clue> {
    let around = (corner.0.saturating_sub(1)..=corner.0)
        .cartesian_product(corner.1.saturating_sub(1)..=corner.1);
    let meets =
        |at: &Position| draft.cells.get(*at) == Some(&(corner.0 - at.0 == corner.1 - at.1).into());
    Clue::plain(around.filter(meets).count() as i64)
}
