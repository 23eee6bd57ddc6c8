//! Jigsaw Sudoku.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "jigsaw_sudoku",
    title: "Jigsaw Sudoku",
    rules: "Write numbers from 1 to the side of the board, so that none comes twice in a row, a \
            column or a room.",
    layout: &[Part::Clues(NUMBER, 1..=AREA), Part::Rooms],
    needs: &[Need::Square, Need::NumbersUpToSide, Need::RoomForEveryCell],
    form: Form::Numbers(None),
    address: None,
    sample: include_str!("../../samples/jigsaw_sudoku.txt"),
    model,
    maker: Some(Maker::of_givens(|draft| draft.equal_rooms().any_answer())),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let cells = rules.numbers(puzzle, |_| puzzle.rows);
    rules.latin(&cells);
    rules.distinct_rooms(puzzle, &cells);
}
