//! Suguru.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "suguru",
    title: "Suguru",
    rules: "Write the numbers from 1 to its size in each room. Equal numbers do not touch, even \
            at a corner.",
    layout: &[Part::Clues(NUMBER, 1..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell],
    form: Form::Numbers(None),
    address: Some(Address::new(&["suguru"], &[Codec::Borders, Codec::Numbers, Codec::NoHoles])),
    sample: include_str!("../../samples/suguru.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let sizes = puzzle.room_sizes();
    let cells = rules.numbers(puzzle, |at| sizes[at]);
    rules.distinct_rooms(puzzle, &cells);
    for (place, block) in windows(&cells, puzzle.rows.min(2), puzzle.cols.min(2)) {
        rules.rule("equal numbers do not touch", place).all_different(block);
    }
}
