//! Sudoku.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "sudoku",
    title: "Sudoku",
    rules: "Write numbers from 1 to the side of the board, so that none comes twice in a row, a \
            column or a box. Boxes are square if they can be, and otherwise wider than tall.",
    layout: &[Part::Clues(NUMBER, 1..=AREA)],
    needs: &[Need::Boxes, Need::NumbersUpToSide],
    form: Form::Numbers(None),
    address: Some(Address::new(&["sudoku"], &[Codec::Boxes, Codec::Numbers])),
    sample: include_str!("../../samples/sudoku.txt"),
    model,
    maker: Some(Maker::of_givens(Draft::any_answer)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let cells = rules.numbers(puzzle, |_| puzzle.rows);
    rules.latin(&cells);
    rules.boxes(puzzle, &cells);
}
