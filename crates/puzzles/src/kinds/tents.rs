//! Tents.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "tents",
    title: "Tents",
    rules: "Give each tree a tent of its own, in an empty cell that shares a side with it. Tents \
            do not touch, even at a corner. A number beside a line counts its tents.",
    layout: &[Part::Sums, Part::Clues(&[("x", Mark::Tree)], 0..=0)],
    needs: &[],
    form: Form::Symbols(&[("-", Symbol::Empty), ("o", Symbol::Tent)]),
    address: Some(Address::new(&["tents"], &[Codec::SUMS, Codec::Trees])),
    sample: include_str!("../../samples/tents.txt"),
    model,
    maker: Some(Maker::new(|draft| draft.pairs(Mark::Tree))),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let is_tree = puzzle.clues.map(Option::is_some);
    let tents = rules.cells_with(|at| 0..=i64::from(!is_tree[at]));
    let ropes = is_tree.edges(|a, b| rules.define().var(0..=i64::from(a != b)));
    for (at, tent) in tents.indexed() {
        match is_tree[at] {
            true => rules.clue(at).sum(ropes.at(at), 1),
            false => rules.rule("each tent has a tree of its own", at).sum(ropes.at(at), tent),
        };
    }
    rules.line_sums(puzzle, &tents);
    rules.never_touch("tents do not touch", &tents);
}
