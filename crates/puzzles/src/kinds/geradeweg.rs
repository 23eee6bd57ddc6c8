//! Geradeweg.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "geradeweg",
    title: "Geradeweg",
    rules: "Draw one loop through the cells, which visits every circle. Each straight piece that \
            touches a circle is as long as its number. At a circle without a number, those \
            pieces are as long as each other. The loop never branches, and never touches or \
            crosses itself.",
    layout: &[Part::Clues(&[("#", Mark::White), ("?", Mark::White)], 1..=AREA)],
    needs: &[],
    form: Form::Lines,
    address: Some(Address::new(&["geradeweg"], &[Codec::Numbers]).refusing(Address::FULL_LOOP)),
    sample: include_str!("../../samples/geradeweg.txt"),
    model,
    maker: Some(Maker::new(Draft::winding_loop).clues(clue).varied(Draft::bend_loop).thinned()),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let line = rules.one_loop();
    for (at, clue) in puzzle.given() {
        let model = rules.clue(at);
        let length = model.var(clue.number.map_or(1..=MAX_SIDE as i64, |number| number..=number));
        model.sum(line.at(at), 2);
        for axis in AXES {
            let is_used = Condition::any(axis.map(|way| leaves(&line, at, way)));
            model.sight(axis.map(|way| line.ray(at, way)), 1, length).when(is_used);
        }
    }
}

fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let [up, down, left, right] = draft.arms(at)?;
    let lengths = [up + down, left + right].into_iter().filter(|&length| length > 0);
    Some(Clue::numbered(Mark::White, lengths.dedup().exactly_one().ok()?))
}
