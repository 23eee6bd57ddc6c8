//! Kurotto.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "kurotto",
    title: "Kurotto",
    rules: "Shade some cells without a circle. A number counts all the cells of the groups of \
            shaded cells that share a side with its circle.",
    layout: &[Part::Clues(&[("#", Mark::White), ("o", Mark::White), ("?", Mark::White)], 0..=AREA)],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["kurotto"], &[Codec::Numbers])),
    sample: include_str!("../../samples/kurotto.txt"),
    model,
    maker: Some(Maker::new(Draft::any_answer).clues(clue).varied(Draft::redraw).thinned()),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    rules.clues_stay_white(puzzle, &shaded);
    let groups = shaded.graph(1);
    for (at, count) in puzzle.numbers() {
        // Were the circle shaded too, it would join those groups into one.
        rules.clue(at).group_size(&groups, at, count + 1);
    }
}

fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let shaded = || draft.group(at, |it| draft.cells[it] == 1).len() as i64 - 1;
    (draft.cells[at] == 0).then(|| Clue::numbered(Mark::White, shaded()))
}
