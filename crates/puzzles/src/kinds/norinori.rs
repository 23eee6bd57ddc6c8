//! Norinori.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "norinori",
    title: "Norinori",
    rules: "Shade two cells in each room. Each shaded cell shares a side with exactly one other, \
            in any room.",
    layout: &[Part::Clues(&[], 0..=0), Part::Rooms],
    needs: &[Need::RoomForEveryCell],
    form: Form::SHADING,
    address: Some(Address::new(&["norinori"], &[Codec::Borders])),
    sample: include_str!("../../samples/norinori.txt"),
    model,
    maker: Some(Maker::new(Draft::rooms_around_dominoes).varied(Draft::move_border)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    for room in puzzle.rooms() {
        rules
            .rule("each room has two shaded cells", Place::Room(room.cells[0]))
            .sum(shaded.select(&room.cells), 2);
    }
    for (at, cell) in shaded.indexed() {
        rules.rule("shaded cells form dominoes", at).sum(shaded.adjacent(at), 1).when(cell);
    }
}
