//! Snake.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "snake",
    title: "Snake",
    rules: "Shade a snake, one cell wide, from one given end to the other. It does not touch \
            itself, even at a corner. A number beside a line counts the snake's cells in it.",
    layout: &[Part::Sums, Part::Clues(&[("x", Mark::Shaded)], 0..=0)],
    needs: &[Need::TwoEnds],
    form: Form::SHADING,
    address: Some(Address::new(
        &["snake"],
        &[Codec::Circles(None, Some(Mark::Shaded)), Codec::SUMS],
    )),
    sample: include_str!("../../samples/snake.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let snake = rules.cells(0..=1);
    rules.line_sums(puzzle, &snake);
    for (at, cell) in snake.indexed() {
        match puzzle.clues[at] {
            Some(_) => rules.given(at, *cell, 1),
            // This follows from the last rule, and the search learns more from it in this form.
            None => {
                _ = rules
                    .rule("the snake neither ends nor branches", at)
                    .sum(snake.adjacent(at), 2)
                    .when(cell)
            }
        }
    }
    rules.never_chequered("the snake does not touch itself", &snake);
    let ends = puzzle.given().map(|(at, _)| at).tuples();
    rules.rule("one snake joins the two ends", Place::Board).paths(snake.graph(1), ends);
}
