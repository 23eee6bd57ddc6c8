//! Slitherlink.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "slitherlink",
    title: "Slitherlink",
    rules: "Draw one loop along the sides of the cells. A number counts the sides of its cell \
            that the loop takes. The loop never branches, and never touches or crosses itself.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 0..=4)],
    needs: &[],
    form: Form::Fence,
    address: Some(
        Address::new(&["slither", "slitherlink"], &[Codec::SmallNumbers])
            .refusing(&[('f', "the loop visits every corner")]),
    ),
    sample: include_str!("../../samples/slitherlink.txt"),
    model,
    maker: Some(
        Maker::new(Draft::winding_loop)
            .clues(|draft, at| Clue::plain(draft.edges.around(at).sum()))
            .varied(Draft::bend_loop)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let fence = rules.define().edges_around(puzzle.rows, puzzle.cols);
    rules.rule("the line is one loop", Place::Board).single_loop(&fence);
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sum(fence.around(at), count);
    }
    rules.edges_are(fence);
}
