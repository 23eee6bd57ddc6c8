//! Akari.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "akari",
    title: "Akari",
    rules: "Put lamps in white cells so that all of them are lit. A lamp lights its row and its \
            column as far as the nearest black cells, and must not light another lamp. A number \
            counts the lamps that share a side with its cell.",
    layout: &[Part::Clues(&[("#", Mark::Wall), ("x", Mark::Wall)], 0..=4)],
    needs: &[],
    form: Form::Symbols(&[("-", Symbol::Empty), ("o", Symbol::Lamp)]),
    address: Some(Address::new(&["akari", "lightup", "bijutsukan"], &[Codec::SmallNumbers])),
    sample: include_str!("../../samples/akari.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.walls(20).any_answer())
            .clues(|draft, at| {
                draft.board.clues[at]
                    .map(|_| Clue::numbered(Mark::Wall, draft.cells.adjacent(at).sum()))
            })
            .varied(Draft::move_wall)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (places, is_white) = (puzzle.places(), |at| puzzle.clues[at].is_none());
    let lamps = rules.cells_with(|at| 0..=i64::from(is_white(at)));
    let mut beams = places.map(|_| Vec::new());
    for line in places.lines().map(|line| line.copied().collect_vec()) {
        for run in line.split(|&at| !is_white(at)).filter(|run| !run.is_empty()) {
            let place = Place::Block(run[0], run[run.len() - 1]);
            rules.rule("no lamp lights another", place).sum(lamps.select(run), ..=1);
            let beam = rules.define().indicator(Condition::any(lamps.select(run)));
            run.iter().for_each(|&at| beams[at].push(beam));
        }
    }
    for at in places.positions().filter(|&at| is_white(at)) {
        rules.rule("every white cell is lit", at).require(Condition::any(&beams[at]));
    }
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sum(lamps.adjacent(at), count);
    }
}
