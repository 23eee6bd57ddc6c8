//! Canal View.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "canal_view",
    title: "Canal View",
    rules: "Shade some empty cells, so that they are connected through their sides but fill no \
            2x2 block. A number counts the shaded cells in an unbroken line from it, in all four \
            directions together.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 0..=AREA)],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["canal"], &[Codec::Numbers])),
    sample: include_str!("../../samples/canal_view.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .clues(|draft, at| Clue::plain(draft.seen(at, 1)).filter(|_| draft.cells[at] == 0))
            .varied(Draft::redraw)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let canal = rules.cells(0..=1);
    rules.clues_stay_white(puzzle, &canal);
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sight(canal.rays(at), 1, count);
    }
    rules.rule("the shaded cells are connected", Place::Board).connected(&canal, 1);
    rules.never_filled("no 2x2 block is all shaded", &canal, (2, 2), &[1]);
}
