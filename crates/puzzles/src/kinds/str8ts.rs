//! Str8ts.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "str8ts",
    title: "Str8ts",
    rules: "Write numbers from 1 to the side of the board in the white cells. None comes twice \
            in a row or a column, black cells included. Each run of white cells holds \
            consecutive numbers, in any order.",
    layout: &[Part::Clues(&[("#", Mark::Plain), ("#x", Mark::Wall), ("x", Mark::Wall)], 1..=AREA)],
    needs: &[Need::Square, Need::NumbersUpToSide],
    form: Form::Numbers(Some("-")),
    address: None,
    sample: include_str!("../../samples/str8ts.txt"),
    model,
    maker: Some(
        Maker::of_givens(|draft| draft.walls(20).any_answer())
            .clues(|draft, at| Clue::plain(draft.cells[at]).filter(|_| draft.cells[at] > 0)),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (side, is_black) = (puzzle.rows as i64, |at| puzzle.mark(at) == Some(Mark::Wall));
    let is_blank = |at| puzzle.clues[at].is_some_and(|clue: Clue| clue.number.is_none());
    let cells = rules.cells_with(|at| if is_blank(at) { 0..=0 } else { 1..=side });
    rules.givens(puzzle, &cells);
    for (place, line) in line_places(&cells).zip(puzzle.places().lines()) {
        let line = line.copied().collect_vec();
        rules
            .rule("no number comes twice", place)
            .all_different(cells.select(line.iter().filter(|&&at| !is_blank(at))));
        for run in line.split(|&at| is_black(at)).filter(|run| run.len() > 1) {
            if rules.must_stop(puzzle.rows * (run.len() + 16)) {
                return;
            }
            let model = rules
                .rule("a run holds consecutive numbers", Place::Block(run[0], run[run.len() - 1]));
            let length = run.len() as i64;
            let least = model.var(1..=side - length + 1);
            for number in 1..=side {
                let is_needed = model.indicator(least.is(number - length + 1..=number));
                model.occurrences(cells.select(run), number, is_needed);
            }
        }
    }
}
