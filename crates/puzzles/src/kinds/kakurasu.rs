//! Kakurasu.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "kakurasu",
    title: "Kakurasu",
    rules: "Shade some cells to give each line its sum. In a row a shaded cell is worth the \
            number of its column, and in a column the number of its row.",
    layout: &[Part::Sums],
    needs: &[],
    form: Form::Weighted,
    address: Some(Address::new(&["box"], &[Codec::DenseSums])),
    sample: include_str!("../../samples/kakurasu.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .beside(|line| vec![line.iter().zip(1..).map(|(cell, worth)| cell * worth).sum()])
            .varied(Draft::redraw),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    for (place, line, sum) in puzzle.lines_from_sides(&shaded) {
        rules
            .clue(place)
            .sum(line.iter().zip(1_i64..).map(|(cell, worth)| worth * cell), sum.first());
    }
}
