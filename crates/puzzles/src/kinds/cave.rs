//! Cave.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "cave",
    title: "Cave",
    rules: "Shade some empty cells. The white cells are connected through their sides, and each \
            shaded cell is connected to the edge of the board. A number counts the white cells \
            that it sees along its row and column, itself included.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 1..=AREA)],
    needs: &[],
    form: Form::SHADING,
    address: Some(Address::new(&["bag", "cave"], &[Codec::Numbers])),
    sample: include_str!("../../samples/cave.txt"),
    model,
    maker: Some(
        Maker::new(Draft::any_answer)
            .clues(|draft, at| Clue::plain(draft.seen(at, 0) + 1).filter(|_| draft.cells[at] == 0))
            .varied(Draft::redraw)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let rock = rules.cells(0..=1);
    rules.clues_stay_white(puzzle, &rock);
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sight(rock.rays(at), 0, count - 1);
    }
    rules.rule("the white cells are connected", Place::Board).connected(&rock, 0);
    let outside = rules.define().var(1);
    let framed = Grid::from_fn(puzzle.rows + 2, puzzle.cols + 2, |row, col| {
        *rock.get((row.wrapping_sub(1), col.wrapping_sub(1))).unwrap_or(&outside)
    });
    rules.rule("the shaded cells reach the edge", Place::Board).connected(&framed, 1);
    // This follows from the two above, since the paths that join the diagonals would cross.
    rules.never_chequered("white and shaded cells cannot both be connected across a corner", &rock);
}
