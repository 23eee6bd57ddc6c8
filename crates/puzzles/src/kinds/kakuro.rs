//! Kakuro.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "kakuro",
    title: "Kakuro",
    rules: "Write 1 to 9 in the white squares. Each run of them, across or down, holds different \
            digits, which add up to the clue before it.",
    layout: &[Part::Crossword],
    needs: &[],
    form: Form::Numbers(Some("-")),
    address: Some(Address::new(&["kakuro"], &[Codec::Crossword])),
    sample: include_str!("../../samples/kakuro.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.crossword()?.any_answer()).clues(clue).varied(Draft::redraw),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let is_white = |at| puzzle.clues[at].is_none();
    let digits = rules.cells_with(|at| if is_white(at) { 1..=9 } else { 0..=0 });
    for (index, line) in puzzle.places().lines().enumerate() {
        // Each piece is a block, unless it starts at the edge, and the white squares after it.
        for piece in line.copied().collect_vec().chunk_by(|_, &next| is_white(next)) {
            let (block, run) = (puzzle.clues[piece[0]], &piece[usize::from(!is_white(piece[0]))..]);
            let Some(&last) = run.last() else { continue };
            rules
                .rule("no digit comes twice", Place::Block(run[0], last))
                .all_different(digits.select(run));
            let sum = block.and_then(|it| if index < puzzle.rows { it.second } else { it.number });
            rules.clue(piece[0]).sum(digits.select(run), sum);
        }
    }
}

fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let sum = |way| draft.cells.ray(at, way).copied().take_while(|&digit| digit > 0).sum1();
    Some(Clue {
        number: sum(Direction::Down),
        second: sum(Direction::Right),
        ..draft.board.clues[at]?
    })
}
