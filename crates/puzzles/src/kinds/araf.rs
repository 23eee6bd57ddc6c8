//! Araf.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "araf",
    title: "Araf",
    rules: "Divide the board into regions. Each holds exactly two numbers, and its size lies \
            strictly between them.",
    layout: &[Part::Clues(NUMBER, 0..=AREA)],
    needs: &[],
    form: Form::Regions,
    address: Some(Address::new(&["araf"], &[Codec::Numbers])),
    sample: include_str!("../../samples/araf.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    // A region belongs to the lesser of its two numbers.
    let greatest = puzzle.numbers().map(|it| it.1 as usize).max().unwrap_or(0);
    let mut owners = puzzle.places().map(|_| BTreeMap::new());
    for (low, least) in puzzle.numbers() {
        let (partners, cells) = within_reach(puzzle, (low, least), greatest, rules);
        if rules.must_stop(32 * cells.len()) {
            return;
        }
        let own: BTreeMap<_, _> =
            cells.into_iter().map(|at| (at, rules.define().var(0..=1))).collect();
        own.iter().for_each(|(&at, &cell)| _ = owners[at].insert(low, cell));
        let Some(exists) = own.get(&low) else { continue };
        let size = rules.define().var(0..=own.len() as i64);
        rules.clue(low).sum(own.values(), size);
        rules.clue(low).sum(partners.iter().map(|partner| own[&partner.0]), exists);
        rules.clue(low).require(size.is(least + 1..)).when(exists);
        rules.clue(low).require(size.is(0)).when(exists.is(0));
        for (high, most) in partners {
            rules.clue(high).require(size.is(..most)).when(own[&high]);
        }
        rules.rule("a region is in one piece", low).connected_graph(graph_of(&own));
    }
    rules.one_owner_each("each cell is in a region with two numbers", &owners);
}

/// The greater numbers that a number can share a region with, and the cells that such a region can have.
fn within_reach(
    puzzle: &Puzzle,
    (low, least): (Position, i64),
    greatest: usize,
    rules: &mut Rules,
) -> (Vec<(Position, i64)>, BTreeSet<Position>) {
    let is_empty = |at| puzzle.clues[at].is_none();
    let near = distances(puzzle, low, greatest, is_empty);
    let (mut partners, mut cells) = (Vec::new(), BTreeSet::new());
    for (&high, apart) in &near {
        let most = puzzle.clues[high].and_then(|clue| clue.number).unwrap_or(0);
        if most <= least + 1 || *apart + 2 > most as usize || rules.must_stop(near.len()) {
            continue;
        }
        // A region of `n` cells joins any three by a round trip of at most `2 (n - 1)` steps.
        let edges = most as usize - 2;
        partners.push((high, most));
        cells.extend([low, high]);
        let far = distances(puzzle, high, edges, is_empty);
        let steps = |at: &Position| [&near, &far].map(|from| from.get(at).copied());
        let fits = |at: &&Position| match steps(at) {
            [Some(a), Some(b)] => a.min(apart + b) + b.min(apart + a) + apart <= 2 * edges,
            [one, other] => one.or(other).is_some_and(|steps| steps + apart <= edges),
        };
        cells.extend(near.keys().chain(far.keys()).filter(|&&at| is_empty(at)).filter(fits));
    }
    (partners, cells)
}
