//! Ripple Effect.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "ripple_effect",
    title: "Ripple Effect",
    rules: "Write the numbers from 1 to its size in each room. Between two equal numbers in a \
            row or a column there are at least as many other cells as that number.",
    layout: &[Part::Clues(NUMBER, 1..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell],
    form: Form::Numbers(None),
    address: Some(Address::new(
        &["ripple", "hakyukoka"],
        &[Codec::Borders, Codec::Numbers, Codec::NoHoles],
    )),
    sample: include_str!("../../samples/ripple_effect.txt"),
    model,
    maker: Some(Maker::of_givens(|draft| draft.rooms(2..=6).any_answer())),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let sizes = puzzle.room_sizes();
    let cells = rules.numbers(puzzle, |at| sizes[at]);
    rules.distinct_rooms(puzzle, &cells);
    for line in puzzle.places().lines().map(|line| line.copied().collect_vec()) {
        for number in 1..=line.iter().map(|&at| sizes[at]).max().unwrap_or(0) {
            if rules.must_stop(line.len() * line.len().min(number)) {
                return;
            }
            for near in line.windows(line.len().min(number + 1)) {
                let able = near.iter().filter(|&&at| sizes[at] >= number);
                if able.clone().map(|&at| puzzle.rooms[at]).dedup().nth(1).is_some() {
                    let model = rules.rule(
                        "equal numbers are far enough apart",
                        Place::Block(near[0], near[near.len() - 1]),
                    );
                    model.occurrences(cells.select(able), number as i64, ..=1);
                }
            }
        }
    }
}
