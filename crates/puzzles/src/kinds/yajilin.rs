//! Yajilin.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "yajilin",
    title: "Yajilin",
    rules: "Shade some empty cells, no two of which share a side, and draw one loop through all \
            the other empty cells. A number with an arrow counts the shaded cells in that \
            direction, as far as the edge. The loop never branches, and never touches or crosses \
            itself.",
    layout: &[Part::Clues(
        &[("#>", Mark::Plain), ("?>", Mark::Plain), ("?", Mark::Plain), ("x", Mark::Plain)],
        0..=AREA,
    )],
    needs: &[],
    form: Form::LinesAndShading,
    address: Some(
        Address::new(&["yajilin", "yajirin"], &[Codec::Arrows])
            .refusing(&[('o', "the shaded cells are outside the loop")])
            .with_styles("b"),
    ),
    sample: include_str!("../../samples/yajilin.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (shaded, line) = (rules.cells(0..=1), rules.one_loop());
    rules.shaded_apart(&shaded);
    for (at, cell) in shaded.indexed() {
        let Some(clue) = puzzle.clues[at] else {
            rules.passes(&line, at, cell.is(0), "an empty cell is either shaded or on the loop");
            continue;
        };
        rules.given(at, *cell, 0);
        rules.avoids(&line, at);
        clue.direction
            .into_iter()
            .for_each(|way| _ = rules.clue(at).sum(shaded.ray(at, way), clue.number));
    }
}
