//! Nurikabe.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "nurikabe",
    title: "Nurikabe",
    rules: "Shade some empty cells to make a sea, which is connected through its sides and fills \
            no 2x2 block. Each island of white cells holds exactly one clue, which is its size.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 1..=AREA)],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["nurikabe"], &[Codec::Numbers])),
    sample: include_str!("../../samples/nurikabe.txt"),
    model,
    maker: Some(Maker::new(Draft::sea).clues(clue).varied(Draft::move_shore)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let sea = rules.cells(0..=1);
    rules.clues_stay_white(puzzle, &sea);
    rules.rule("the sea is connected", Place::Board).connected(&sea, 1);
    rules.never_filled("no 2x2 block is all sea", &sea, (2, 2), &[1]);
    let (islands, clues) = (sea.graph(0), puzzle.given().map(|(at, _)| at));
    rules.rule("each island has one clue", Place::Board).one_for_each(&islands, clues);
    for (at, size) in puzzle.numbers() {
        rules.clue(at).group_size(&islands, at, size);
    }
}

fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let island = (draft.cells[at] == 0).then(|| draft.region_with_clue(at))??;
    Clue::plain(island.len() as i64)
}
