//! Shakashaka.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "shakashaka",
    title: "Shakashaka",
    rules: "Put black triangles, each half a cell, in some white cells, so that every white area \
            is a rectangle, upright or tilted. A number counts the triangles that share a side \
            with its cell.",
    layout: &[Part::Clues(&[("#", Mark::Wall), ("x", Mark::Wall), ("5", Mark::Wall)], 0..=4)],
    needs: &[],
    form: Form::Symbols(&[
        ("-", Symbol::Empty),
        ("nw", Symbol::Triangle { is_lower: false, is_right: false }),
        ("ne", Symbol::Triangle { is_lower: false, is_right: true }),
        ("sw", Symbol::Triangle { is_lower: true, is_right: false }),
        ("se", Symbol::Triangle { is_lower: true, is_right: true }),
    ]),
    address: Some(Address::new(&["shakashaka"], &[Codec::SmallNumbers])),
    sample: include_str!("../../samples/shakashaka.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let cells = rules.cells_with(|at| if puzzle.clues[at].is_some() { 0..=0 } else { 0..=4 });
    for (at, count) in puzzle.numbers() {
        rules.clue(at).occurrences(
            cells.adjacent(at),
            0,
            cells.adjacent(at).count() as i64 - count,
        );
    }
    // White areas are rectangles if every white angle is a right one, a straight one or a full one. The
    // cells around a corner are numbered as a cell's corners are: 1 is to the right, and 2 is lower.
    for (row, col) in (0..=puzzle.rows).cartesian_product(0..=puzzle.cols) {
        if rules.must_stop(128) {
            return;
        }
        let around =
            |own: usize| ((row + own / 2).wrapping_sub(1), (col + own % 2).wrapping_sub(1));
        let is_open = |own| puzzle.clues.get(around(own)) == Some(&None);
        let has = |own, value: usize| {
            if is_open(own) { cells[around(own)].is(value as i64) } else { false.into() }
        };
        // A cell is white here if it is empty, or has a triangle at its far corner.
        let [is_empty, is_far] =
            [|_| 0, |own| own + 1].map(|value: fn(usize) -> usize| move |own| has(own, value(own)));
        let model = rules.rule("white areas are rectangles", Place::Corner((row, col)));
        for own in 0..4 {
            for turn in [1, 2].into_iter().filter(|_| is_open(own)) {
                // This triangle's long side ends here, and its white side faces the cell `next`.
                let (triangle, next) = ((own ^ turn) + 1, own ^ turn ^ 3);
                let goes_on_or_turns = || !has(own, triangle) | has(next, (next ^ turn) + 1);
                model.require(goes_on_or_turns() | has(own ^ 3, triangle));
                model.require(goes_on_or_turns() | is_empty(next) | is_far(next));
            }
            if [1, 2, 3].into_iter().all(|other| is_open(own ^ other)) {
                for is_white in [is_empty(own ^ 3), is_far(own ^ 3)] {
                    model.require(
                        (is_empty(own ^ 1) & is_empty(own ^ 2) & is_white)
                            .implies(is_empty(own) | is_far(own)),
                    );
                }
            }
        }
    }
}
