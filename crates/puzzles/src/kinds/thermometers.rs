//! Thermometers.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "thermometers",
    title: "Thermometers",
    rules: "Fill some thermometers, each from its bulb on and without a gap. A number beside a \
            line counts its filled cells.",
    layout: &[Part::Sums, Part::Clues(&[("#.#", Mark::Thermometer)], 0..=AREA)],
    needs: &[Need::Thermometers],
    form: Form::SHADING,
    address: None,
    sample: include_str!("../../samples/thermometers.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let filled = rules.cells_with(|at| 0..=i64::from(puzzle.clues[at].is_some()));
    rules.line_sums(puzzle, &filled);
    let parts = puzzle.given().sorted_by_key(|(_, part)| (part.number, part.second));
    for ((below, _), (at, _)) in parts.tuple_windows().filter(|(a, b)| a.1.number == b.1.number) {
        rules
            .rule("a thermometer fills from its bulb", at)
            .require(filled[at].is(0) | filled[below]);
    }
}
