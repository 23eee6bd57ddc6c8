//! Fillomino.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "fillomino",
    title: "Fillomino",
    rules: "Write a number in each cell. Cells with the same number that are connected through \
            their sides form a region, which has as many cells as that number.",
    layout: &[Part::Clues(NUMBER, 1..=AREA)],
    needs: &[],
    form: Form::Sizes,
    address: Some(
        Address::new(&["fillomino", "fillomino01"], &[Codec::Numbers, Codec::NoBorders])
            .refusing(&[('t', "no number is greater than 3")]),
    ),
    sample: include_str!("../../samples/fillomino.txt"),
    model,
    maker: Some(Maker::of_givens(|draft| draft.sized_regions(1..=7))),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let sizes = if rules.may_rely_on_clues() {
        let possible = possible_sizes(puzzle, rules);
        rules.cells_with(|at| &possible[at])
    } else {
        rules.cells(1..=(puzzle.rows * puzzle.cols) as i64)
    };
    rules.givens(puzzle, &sizes);
    let same = sizes.edges(|a, b| a.is(b));
    rules
        .rule("a region has as many cells as its number", Place::Board)
        .regions(&same, sizes.indexed());
}

/// A cell is in the region of a clue that can reach it, or in one that has only empty cells.
fn possible_sizes(puzzle: &Puzzle, rules: &mut Rules) -> Grid<Values> {
    let number = |at: Position| puzzle.clues[at].and_then(|clue| clue.number);
    let mut sizes = puzzle.places().map(|&at| number(at).map_or(Values::from([]), Values::from));
    for start in sizes.positions() {
        if sizes[start].is_empty() {
            let near = distances(puzzle, start, usize::MAX, |at| number(at).is_none());
            let empty = near.into_keys().filter(|&at| number(at).is_none()).collect_vec();
            empty.iter().for_each(|&at| sizes[at] = (1..=empty.len() as i64).into());
        }
    }
    for (start, size) in puzzle.numbers() {
        let near = distances(puzzle, start, size as usize - 1, |at| number(at).is_none());
        if rules.must_stop(near.len()) {
            break;
        }
        for at in near.into_keys().filter(|&at| number(at).is_none()) {
            sizes[at] = sizes[at].union(size);
        }
    }
    sizes
}
