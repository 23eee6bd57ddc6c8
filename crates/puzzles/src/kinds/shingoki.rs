//! Shingoki.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "shingoki",
    title: "Shingoki",
    rules: "Draw one loop through the cells, which visits every circle. It goes straight through \
            a white circle, and turns on a black one. A number is the length of the two straight \
            pieces that leave its circle, together. The loop never branches, and never touches \
            or crosses itself.",
    layout: &[Part::Clues(
        &[("w#", Mark::White), ("b#", Mark::Black), ("w", Mark::White), ("b", Mark::Black)],
        2..=AREA,
    )],
    needs: &[],
    form: Form::Lines,
    address: None,
    sample: include_str!("../../samples/shingoki.txt"),
    model,
    maker: Some(Maker::new(Draft::winding_loop).clues(clue).varied(Draft::bend_loop).thinned()),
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

fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let [up, down, left, right] = draft.arms(at)?;
    let mark = if up + down > 0 && left + right > 0 { Mark::Black } else { Mark::White };
    Some(Clue::numbered(mark, up + down + left + right))
}
