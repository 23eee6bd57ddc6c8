//! Simple Loop.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "simple_loop",
    title: "Simple Loop",
    rules: "Draw one loop that goes through every white cell and no black one. The loop never \
            branches, and never touches or crosses itself.",
    layout: &[Part::Clues(&[("x", Mark::Wall)], 0..=0)],
    needs: &[],
    form: Form::Lines,
    address: Some(Address::new(&["simpleloop"], &[Codec::Optional(&Codec::Blocks)])),
    sample: include_str!("../../samples/simple_loop.txt"),
    model,
    maker: Some(
        Maker::new(Draft::winding_loop)
            .clues(|draft, at| draft.arms(at).is_none().then_some(Clue::of(Mark::Wall)))
            .varied(Draft::bend_loop),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let line = rules.one_loop();
    for (at, clue) in puzzle.clues.indexed() {
        match clue {
            Some(_) => rules.avoids(&line, at),
            None => {
                _ = rules.rule("the loop goes through each white cell", at).sum(line.at(at), 2..)
            }
        }
    }
}
