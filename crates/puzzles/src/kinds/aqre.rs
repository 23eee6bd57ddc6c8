//! Aqre.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "aqre",
    title: "Aqre",
    rules: "Shade some cells, so that they are connected through their sides. A number counts \
            the shaded cells of its room. No four consecutive cells in a row or a column are all \
            shaded, or all white.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 0..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell, Need::OneClueInRoom],
    form: Form::SHADING,
    address: Some(
        Address::new(&["aqre"], &[Codec::Borders, Codec::RoomNumbers])
            .refusing(&[('b', "each border has one shaded side")]),
    ),
    sample: include_str!("../../samples/aqre.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.rooms(2..=7).any_answer())
            .clues(|draft, at| Clue::plain(draft.room(at).iter().sum()))
            .varied(Draft::move_border)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    rules.room_counts(puzzle, &shaded);
    rules.rule("the shaded cells are connected", Place::Board).connected(&shaded, 1);
    for four in [(1, 4), (4, 1)] {
        rules.never_filled("no four in a line are alike", &shaded, four, &[0, 1]);
    }
}
