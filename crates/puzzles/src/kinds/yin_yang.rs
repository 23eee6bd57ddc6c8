//! Yin-Yang.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "yin_yang",
    title: "Yin-Yang",
    rules: "Put a white or a black circle in each cell. The circles of each colour are connected \
            through their sides, and fill no 2x2 block.",
    layout: &[Part::Clues(&[("w", Mark::White), ("b", Mark::Black)], 0..=0)],
    needs: &[],
    form: Form::Symbols(&[("w", Symbol::White), ("b", Symbol::Black)]),
    address: Some(Address::new(
        &["yinyang"],
        &[Codec::Circles(Some(Mark::White), Some(Mark::Black))],
    )),
    sample: include_str!("../../samples/yin_yang.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .clues(|draft, at| Some(Clue::of([Mark::White, Mark::Black][draft.cells[at] as usize])))
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let black = rules.cells(0..=1);
    for (at, clue) in puzzle.given() {
        rules.given(at, black[at], i64::from(clue.mark == Mark::Black));
    }
    rules.rule("the white circles are connected", Place::Board).connected(&black, 0);
    rules.rule("the black circles are connected", Place::Board).connected(&black, 1);
    rules.never_filled("no 2x2 block has one colour", &black, (2, 2), &[0, 1]);
    // These follow from the first two rules, since a white path and a black one cannot cross.
    rules.never_chequered("both colours cannot be connected across a corner", &black);
    let is_on_rim = |(row, col): Position| {
        [(row, puzzle.rows), (col, puzzle.cols)].map(|(at, all)| at == 0 || at + 1 == all)
    };
    let rim = black.edges(|a, b| a.is(1) ^ b);
    let rim = rim.indexed().filter(|&(a, b, _)| is_on_rim(a)[usize::from(a.0 != b.0)]);
    rules
        .rule("the colour changes at most twice around the edge", Place::Board)
        .sum(rim.map(|it| it.2.clone()), ..=2);
}
