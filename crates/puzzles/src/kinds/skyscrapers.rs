//! Skyscrapers.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "skyscrapers",
    title: "Skyscrapers",
    rules: "Build towers, so that each row and each column has one of each height from 1 to the \
            tallest. Any cells that are left over are gaps. A number beside the board counts the \
            towers in view from there, where a tower hides all lower ones behind it.",
    layout: &[
        Part::Setting("TALLEST", 1..=MAX_SIDE as i64),
        Part::Views,
        Part::Clues(NUMBER, 0..=AREA),
    ],
    needs: &[Need::Square, Need::NumbersUpToSide],
    form: Form::Numbers(Some("0")),
    address: Some(Address::new(
        &["skyscrapers", "skyscraper", "building"],
        &[Codec::SideAsSetting, Codec::Sides(&Direction::ALL), Codec::Optional(&Codec::Numbers)],
    )),
    sample: include_str!("../../samples/skyscrapers.txt"),
    model,
    maker: Some(Maker::of_givens(|draft| draft.setting(|side| side).any_answer()).beside(in_view)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (tallest, side) = (puzzle.settings[0], puzzle.rows as i64);
    let heights = rules.cells(i64::from(tallest >= side)..=tallest);
    rules.givens(puzzle, &heights);
    for (place, line) in line_places(&heights).zip(heights.lines()) {
        rules
            .rule("each height comes once", place)
            .global_cardinality(line, (1..=tallest).map(|height| (height, 1)));
    }
    for (place, line, seen) in puzzle.lines_from_sides(&heights) {
        seen.iter().for_each(|seen| _ = rules.clue(place).towers(&line, seen));
    }
}

fn in_view(line: &[i64]) -> Vec<i64> {
    let is_seen = |&at: &usize| line[..at].iter().all(|&before| before < line[at]);
    vec![(0..line.len()).filter(is_seen).count() as i64]
}
