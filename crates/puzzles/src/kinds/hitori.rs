//! Hitori.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "hitori",
    title: "Hitori",
    rules: "Shade some cells, so that no number is left twice in a row or a column. Shaded cells \
            share no side, and the white ones are connected.",
    layout: &[Part::Clues(NUMBER, 0..=9999)],
    needs: &[Need::ClueInEveryCell],
    form: Form::SHADING,
    address: Some(Address::new(&["hitori"], &[Codec::DenseNumbers])),
    sample: include_str!("../../samples/hitori.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    let numbered = Grid::from_fn(puzzle.rows, puzzle.cols, |row, col| {
        (puzzle.clues[(row, col)].and_then(|it| it.number), shaded[(row, col)])
    });
    for (place, line) in line_places(&shaded).zip(numbered.lines()) {
        for same in
            line.sorted().collect_vec().chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1)
        {
            rules.rule("no number is left twice", place).occurrences(
                same.iter().map(|it| it.1),
                0,
                ..=1,
            );
        }
    }
    rules.shaded_apart(&shaded);
    rules.rule("the white cells are connected", Place::Board).connected(&shaded, 0);
}
