//! Nurimisaki.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "nurimisaki",
    title: "Nurimisaki",
    rules: "Shade some cells without a circle, so that the white ones are connected and no 2x2 \
            block is all white or all shaded. The circles are exactly the white cells that have \
            just one white neighbour. A number counts the white cells that it sees in a straight \
            line, itself included.",
    layout: &[Part::Clues(&[("#", Mark::White), ("?", Mark::White), ("o", Mark::White)], 1..=AREA)],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["nurimisaki"], &[Codec::Numbers])),
    sample: include_str!("../../samples/nurimisaki.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    let has_circle = puzzle.given().next().is_some();
    rules.clues_stay_white(puzzle, &shaded);
    for (at, cell) in shaded.indexed() {
        let Some(clue) = puzzle.clues[at] else {
            for one in shaded.adjacent(at) {
                // With a circle on the board no white cell is alone, which makes the rule shorter.
                let others =
                    shaded.adjacent(at).filter(|&other| other != one).map(|other| other.is(0));
                let open = Condition::any(others.chain([cell.is(1)]));
                rules.rule("only a circle is a dead end", at).require(if has_circle {
                    open
                } else {
                    open | one
                });
            }
            continue;
        };
        rules.clue(at).occurrences(shaded.adjacent(at), 0, 1);
        clue.number
            .iter()
            .for_each(|count| _ = rules.clue(at).sight(shaded.rays(at), 0, count - 1));
    }
    rules.rule("the white cells are connected", Place::Board).connected(&shaded, 0);
    rules.never_filled("no 2x2 block is all white or all shaded", &shaded, (2, 2), &[0, 1]);
}
