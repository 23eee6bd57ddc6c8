//! Kuromasu.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "kuromasu",
    title: "Kuromasu",
    rules: "Shade some empty cells, no two of which share a side, so that the white cells are \
            connected. A number counts the white cells that it sees along its row and column, \
            itself included.",
    layout: &[Part::Clues(&[("#", Mark::White), ("?", Mark::White)], 1..=AREA)],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["kurodoko"], &[Codec::Numbers])),
    sample: include_str!("../../samples/kuromasu.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .clues(|draft, at| {
                (draft.cells[at] == 0).then(|| Clue::numbered(Mark::White, draft.seen(at, 0) + 1))
            })
            .varied(Draft::redraw)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    rules.clues_stay_white(puzzle, &shaded);
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sight(shaded.rays(at), 0, count - 1);
    }
    rules.shaded_apart(&shaded);
    rules.rule("the white cells are connected", Place::Board).connected(&shaded, 0);
}
