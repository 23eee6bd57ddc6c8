//! Shingoki.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "shingoki",
    title: "Shingoki",
    rules: "Draw one loop through the cells, which visits every circle. It goes straight through \
            a white circle, and turns on a black one. A number is the length of the two straight \
            pieces that leave its circle, together.",
    layout: &[Part::Clues(
        &[("w#", Mark::White), ("b#", Mark::Black), ("w", Mark::White), ("b", Mark::Black)],
        2..=AREA,
    )],
    needs: &[],
    form: Form::Lines,
    address: None,
    sample: include_str!("../../samples/shingoki.txt"),
    model,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let line = rules.one_loop();
    for (at, clue) in puzzle.given() {
        let model = rules.clue(at);
        model.require(visits(&line, at));
        turns(&line, at, clue.mark == Mark::Black).into_iter().for_each(|it| _ = model.require(it));
        clue.number.iter().for_each(|length| _ = model.sight(line.rays(at), 1, length));
    }
}
