//! Numberlink.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "numberlink",
    title: "Numberlink",
    rules: "Join each two equal numbers by a line through the cells. The lines neither cross nor \
            branch, and together they use every cell.",
    layout: &[Part::Clues(NUMBER, 0..=AREA)],
    needs: &[Need::Pairs],
    form: Form::Lines,
    // The site asks that every cell is used only under the last of these names.
    address: Some(
        Address::new(&["numlin", "numberlink", "arukone"], &[Codec::Numbers])
            .refusing(&[('e', "cells may stay empty")]),
    ),
    sample: include_str!("../../samples/numberlink.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let lines = rules.edges();
    let ends = puzzle.by_number().into_values().map(|ends| (ends[0], ends[1]));
    rules
        .rule("one line joins each two equal numbers, and there is no other", Place::Board)
        .paths(&lines, ends);
    for (at, clue) in puzzle.clues.indexed() {
        rules
            .rule("one line uses each cell", at)
            .sum(lines.at(at), if clue.is_some() { 1 } else { 2 });
    }
}
