//! Masyu.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "masyu",
    title: "Masyu",
    rules: "Draw one loop through the cells, which visits every circle. It goes straight through \
            a white circle, and turns in the cell before or after. It turns on a black circle, \
            and goes straight through the cells before and after. The loop never branches, and \
            never touches or crosses itself.",
    layout: &[Part::Clues(
        &[("w", Mark::White), ("b", Mark::Black), ("1", Mark::White), ("2", Mark::Black)],
        0..=0,
    )],
    needs: &[],
    form: Form::Lines,
    address: Some(
        Address::new(
            &["mashu", "masyu", "pearl"],
            &[Codec::Circles(Some(Mark::White), Some(Mark::Black))],
        )
        .refusing(Address::FULL_LOOP),
    ),
    sample: include_str!("../../samples/masyu.txt"),
    model,
    maker: Some(Maker::new(Draft::winding_loop).clues(clue).varied(Draft::bend_loop).thinned()),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let line = rules.one_loop();
    let goes_on = |at, way| line.ray(at, way).nth(1).map_or(false.into(), Condition::from);
    for (at, clue) in puzzle.given() {
        let model = rules.clue(at);
        model.require(visits(&line, at));
        turns(&line, at, clue.mark == Mark::Black).into_iter().for_each(|it| _ = model.require(it));
        for [one, other] in AXES {
            if clue.mark == Mark::Black {
                model.require(leaves(&line, at, one).implies(goes_on(at, one)));
                model.require(leaves(&line, at, other).implies(goes_on(at, other)));
            } else {
                model.require(!(leaves(&line, at, one) & goes_on(at, one) & goes_on(at, other)));
            }
        }
    }
}

fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let [up, down, left, right] = draft.arms(at)?;
    let is_white = up.min(down) == 1 || left.min(right) == 1;
    let is_black = up + down > 1 && left + right > 1;
    (is_white || is_black).then_some(Clue::of(if is_white { Mark::White } else { Mark::Black }))
}
