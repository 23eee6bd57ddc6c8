//! Creek.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "creek",
    title: "Creek",
    rules: "Shade some cells, so that the white ones are connected through their sides. A number \
            on a corner counts the shaded cells that have that corner.",
    layout: &[Part::Corners(0..=4)],
    needs: &[],
    form: Form::SHADING,
    address: Some(
        Address::new(&["creek"], &[Codec::SmallNumbers])
            .refusing(Address::OLD_FORMAT)
            .with_styles("c"),
    ),
    sample: include_str!("../../samples/creek.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .clues(|draft, at| Clue::plain(at_corner(&draft.cells, at).sum()))
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    for (corner, count) in puzzle.numbers() {
        rules.clue(Place::Corner(corner)).sum(at_corner(&shaded, corner), count);
    }
    rules.rule("the white cells are connected", Place::Board).connected(&shaded, 0);
}
