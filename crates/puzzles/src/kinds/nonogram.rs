//! Nonogram.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "nonogram",
    title: "Nonogram",
    rules: "Shade some cells. The numbers beside a line are the lengths of its unbroken runs of \
            shaded cells, in order.",
    layout: &[Part::Runs],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["nonogram"], &[Codec::Runs])),
    sample: include_str!("../../samples/nonogram.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .beside(|line| {
                line.split(|&it| it == 0).map(|run| run.len() as i64).filter(|&it| it > 0).collect()
            })
            .varied(Draft::redraw),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let picture = rules.cells(0..=1);
    for (place, line, lengths) in puzzle.lines_from_sides(&picture) {
        rules.clue(place).runs(line, 1, lengths);
    }
}
