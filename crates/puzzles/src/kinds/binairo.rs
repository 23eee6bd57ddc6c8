//! Binairo.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "binairo",
    title: "Binairo",
    rules: "Write 1 or 2 in each cell. No three consecutive cells in a row or a column are the \
            same. Each line has as many of one number as of the other, or one more if its length \
            is odd.",
    layout: &[Part::Clues(NUMBER, 1..=2)],
    needs: &[],
    form: Form::Numbers(None),
    address: None,
    sample: include_str!("../../samples/binairo.txt"),
    model,
    maker: Some(Maker::of_givens(Draft::any_answer)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let cells = rules.numbers(puzzle, |_| 2);
    for three in [(1, 3), (3, 1)] {
        rules.never_filled("no three in a line are the same", &cells, three, &[1, 2]);
    }
    for (place, line) in line_places(&cells).zip(cells.lines()) {
        let length = line.clone().count() as i64;
        rules.rule("both numbers come as often", place).occurrences(
            line,
            1,
            length / 2..=(length + 1) / 2,
        );
    }
}
