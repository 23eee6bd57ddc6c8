//! Killer Sudoku.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "killer_sudoku",
    title: "Killer Sudoku",
    rules: "Write numbers from 1 to the side of the board, so that none comes twice in a row, a \
            column, a box or a cage. A cage's clue is the sum of its numbers.",
    layout: &[Part::Clues(NUMBER, 1..=AREA), Part::Rooms],
    needs: &[Need::Boxes, Need::SameClueInRoom],
    form: Form::Numbers(None),
    address: None,
    sample: include_str!("../../samples/killer_sudoku.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.any_answer().map(|()| _ = draft.distinct_rooms(2..=4)))
            .clues(|draft, at| Clue::plain(draft.room(at).iter().sum()))
            .varied(Draft::move_cage),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let cells = rules.cells(1..=puzzle.rows as i64);
    rules.latin(&cells);
    rules.boxes(puzzle, &cells);
    rules.distinct_rooms(puzzle, &cells);
    rules.room_counts(puzzle, &cells);
}
