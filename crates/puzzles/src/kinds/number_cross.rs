//! Number Cross.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "number_cross",
    title: "Number Cross",
    rules: "Cross out some numbers, so that the others give each row and each column its sum. It \
            is also sold as Sumplete and Rullo.",
    layout: &[Part::Sums, Part::Clues(NUMBER, -1_000_000..=1_000_000)],
    needs: &[Need::ClueInEveryCell],
    form: Form::Numbers(Some("0")),
    address: None,
    sample: include_str!("../../samples/number_cross.txt"),
    model,
    maker: Some(Maker::new(|draft| draft.numbered(9).any_answer()).varied(Draft::redraw)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let kept =
        rules.cells_with(|at| [0, puzzle.clues[at].and_then(|clue| clue.number).unwrap_or(0)]);
    rules.line_sums(puzzle, &kept);
}
