//! Mosaic.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "mosaic",
    title: "Mosaic",
    rules: "Shade some cells. A number counts the shaded cells in the 3x3 block around it, its \
            own cell included.",
    layout: &[Part::Clues(NUMBER, 0..=9)],
    needs: &[],
    form: Form::BITS,
    address: None,
    sample: include_str!("../../samples/mosaic.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .clues(|draft, at| Clue::plain(draft.cells.around(at).sum()))
            .varied(Draft::redraw)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sum(shaded.around(at), count);
    }
}
