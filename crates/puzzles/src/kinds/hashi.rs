//! Hashi.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "hashi",
    title: "Hashi",
    rules: "Join the islands by bridges that run along rows and columns and do not cross. At \
            most two join the same islands. A number counts its island's bridges, and all \
            islands are connected.",
    layout: &[Part::Clues(&[("#", Mark::White), ("?", Mark::White)], 0..=8)],
    needs: &[],
    form: Form::Bridges,
    address: Some(Address::new(&["hashi", "hashikake", "bridges"], &[Codec::Numbers])),
    sample: include_str!("../../samples/hashi.txt"),
    model,
    maker: Some(
        Maker::new(Draft::bridges)
            .clues(|draft, at| {
                draft.board.clues[at].map(|_| Clue::numbered(Mark::White, draft.edges.at(at).sum()))
            })
            .varied(Draft::change_bridge),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (places, none) = (puzzle.places(), rules.define().var(0));
    let (mut spans, mut over) = (Vec::new(), places.map(|_| [none; 2]));
    for ((a, _), (axis, way)) in
        puzzle.given().cartesian_product([(0, Direction::Down), (1, Direction::Right)])
    {
        let Some(&b) = places.ray(a, way).find(|&&at| puzzle.clues[at].is_some()) else { continue };
        let bridges = rules.define().var(0..=2);
        places
            .block(a.0..=b.0, a.1..=b.1)
            .filter(|&&at| at != b)
            .for_each(|&at| over[at][axis] = bridges);
        spans.push((a, b, bridges));
    }
    let edges = rules.edges_are(Edges::from_fn(puzzle.rows, puzzle.cols, |a, b| {
        over[a][usize::from(a.0 == b.0)]
    }));
    for (at, count) in puzzle.numbers() {
        rules.clue(at).sum(edges.at(at), count);
    }
    for (at, &[down, across]) in
        over.indexed().filter(|it| puzzle.clues[it.0].is_none() && !it.1.contains(&none))
    {
        rules.rule("bridges do not cross", at).require(down.is(0) | across.is(0));
    }
    let islands = Graph::new(puzzle.given().map(|(at, _)| (at, true)), spans);
    rules.rule("all islands are connected", Place::Board).connected_graph(islands);
}
