//! Dominosa.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "dominosa",
    title: "Dominosa",
    rules: "Divide the board into dominoes, so that no two have the same two numbers, in either \
            order.",
    layout: &[Part::Clues(NUMBER, 0..=AREA)],
    needs: &[Need::ClueInEveryCell],
    form: Form::Regions,
    address: None,
    sample: include_str!("../../samples/dominosa.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let joined = rules.edges();
    for at in puzzle.clues.positions() {
        rules.rule("each cell is in one domino", at).sum(joined.at(at), 1);
    }
    let pairs = puzzle.clues.edges(|a, b| [a, b].map(|clue| clue.and_then(|it| it.number)));
    let by_pair =
        pairs.iter().zip(joined.indexed()).into_group_map_by(|([a, b], _)| (a.min(b), a.max(b)));
    // If there are no more pairs than dominoes, each is needed. Saying so helps the search.
    let fewest = i64::from(2 * by_pair.len() <= puzzle.rows * puzzle.cols);
    for (_, places) in by_pair.into_iter().sorted_by_key(|it| it.0) {
        let (a, b, _) = places[0].1;
        let rule = rules.rule("each pair is on one domino, such as the pair", Place::Block(a, b));
        rule.sum(places.iter().map(|(_, edge)| edge.2), fewest..=1);
    }
}
