//! Star Battle.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "star_battle",
    title: "Star Battle",
    rules: "Put the given number of stars in each row, column and \
            room. Stars do not touch, even at a corner. A cell in no room has none.",
    layout: &[Part::Setting("STARS", 1..=100), Part::Rooms],
    needs: &[],
    form: Form::Symbols(&[("0", Symbol::Empty), ("1", Symbol::Star)]),
    address: Some(Address::new(&["starbattle"], &[Codec::Setting, Codec::Borders])),
    sample: include_str!("../../samples/star_battle.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.setting(|side| (side / 5).max(1)).room_for_each_row())
            .varied(Draft::move_border),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (sky, stars) =
        (rules.cells_with(|at| 0..=i64::from(puzzle.rooms[at].is_some())), puzzle.settings[0]);
    for (place, line) in line_places(&sky).zip(sky.lines()) {
        rules.rule("each line has its stars", place).sum(line, stars);
    }
    for room in puzzle.rooms() {
        rules
            .rule("each room has its stars", Place::Room(room.cells[0]))
            .sum(sky.select(&room.cells), stars);
    }
    rules.never_touch("stars do not touch", &sky);
}
