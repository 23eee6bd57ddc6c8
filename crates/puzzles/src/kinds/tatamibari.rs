//! Tatamibari.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "tatamibari",
    title: "Tatamibari",
    rules: "Divide the board into rectangles, each of which holds exactly one clue. A cross is \
            in a square, a level bar in a rectangle that is wider than tall, and an upright bar \
            in one that is taller than wide. A question mark allows any. No four rectangles meet \
            at a corner.",
    layout: &[Part::Clues(
        &[
            ("s", Mark::Square),
            ("h", Mark::Wide),
            ("v", Mark::Tall),
            ("+", Mark::Square),
            ("?", Mark::Plain),
        ],
        0..=0,
    )],
    needs: &[],
    form: Form::Regions,
    address: Some(Address::new(
        &["tatamibari"],
        &[Codec::Marks(&[
            ('1', Clue::of(Mark::Tall)),
            ('2', Clue::of(Mark::Wide)),
            ('3', Clue::of(Mark::Square)),
            ('.', Clue::of(Mark::Plain)),
        ])],
    )),
    sample: include_str!("../../samples/tatamibari.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let joined = rules.one_rectangle_each(puzzle, |clue, rows, cols| match clue.mark {
        Mark::Square => rows == cols,
        Mark::Wide => rows < cols,
        Mark::Tall => rows > cols,
        _ => true,
    });
    for at in (0..puzzle.rows - 1).cartesian_product(0..puzzle.cols - 1) {
        rules
            .rule("no four rectangles meet", Place::block(at, 2, 2))
            .require(Condition::any(joined.around(at)));
    }
}
