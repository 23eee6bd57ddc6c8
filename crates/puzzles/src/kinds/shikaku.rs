//! Shikaku.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "shikaku",
    title: "Shikaku",
    rules: "Divide the board into rectangles, each of which holds exactly one clue. A number is \
            the area of its rectangle.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 1..=AREA)],
    needs: &[],
    form: Form::Regions,
    address: Some(Address::new(&["shikaku"], &[Codec::Numbers])),
    sample: include_str!("../../samples/shikaku.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.rectangles(12))
            .clues(|draft, at| Clue::plain(draft.region_with_clue(at)?.len() as i64))
            .varied(Draft::recast),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    rules.one_rectangle_each(puzzle, |clue, rows, cols| {
        clue.number.is_none_or(|area| rows * cols == area as usize)
    });
}
