//! Chocona.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "chocona",
    title: "Chocona",
    rules: "Shade some cells, so that each group of them is a rectangle. A number counts the \
            shaded cells of its room.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 0..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell, Need::OneClueInRoom],
    form: Form::SHADING,
    address: Some(Address::new(&["chocona"], &[Codec::Borders, Codec::RoomNumbers])),
    sample: include_str!("../../samples/chocona.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.rooms(1..=4).any_answer())
            .clues(|draft, at| Clue::plain(draft.room(at).iter().sum()))
            .varied(Draft::move_border)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    rules.room_counts(puzzle, &shaded);
    let corners = [[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]];
    rules.never_like("shaded cells form rectangles", &shaded, &corners);
}
