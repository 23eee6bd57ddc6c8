//! Galaxies.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "galaxies",
    title: "Galaxies",
    rules: "Divide the board into regions, each of which holds one dot and looks the same when \
            it is given half a turn about that dot.",
    layout: &[Part::Clues(
        &[
            ("0", Mark::Dot { is_lower: false, is_right: false }),
            ("1", Mark::Dot { is_lower: false, is_right: true }),
            ("2", Mark::Dot { is_lower: true, is_right: false }),
            ("3", Mark::Dot { is_lower: true, is_right: true }),
        ],
        0..=0,
    )],
    needs: &[Need::DotsInside],
    form: Form::Regions,
    address: Some(Address::new(&["tentaisho"], &[Codec::Dots, Codec::NoHoles])),
    sample: include_str!("../../samples/galaxies.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let under =
        |(at, clue): (Position, Clue)| (at, opposite(at, clue, at).expect("the dot is inside"));
    let mut dots = puzzle.places().map(|_| Vec::new());
    for (a, b) in puzzle.given().map(under) {
        (a.0..=b.0).cartesian_product(a.1..=b.1).for_each(|at| dots[at].push(a));
    }
    let mut owners = dots.map(|_| BTreeMap::new());
    for (dot, clue) in puzzle.given() {
        let is_free = |at| dots.get(at).is_some_and(|dots| dots.iter().all(|&it| it == dot));
        let twin = |at| opposite(dot, clue, at).filter(|&twin| is_free(at) && is_free(twin));
        // A cell and its twin share one variable.
        let mut own = BTreeMap::new();
        for at in distances(puzzle, dot, usize::MAX, |at| twin(at).is_some()).into_keys() {
            let cell = twin(at)
                .map(|twin| own.get(&twin).copied().unwrap_or_else(|| rules.define().var(0..=1)));
            own.extend(cell.map(|cell| (at, cell)));
        }
        own.iter().for_each(|(&at, &cell)| _ = owners[at].insert(dot, cell));
        if rules.must_stop(32 * own.len()) {
            return;
        }
        rules.clue(dot).require(own.contains_key(&dot));
        own.iter().filter(|it| !dots[*it.0].is_empty()).for_each(|it| rules.given(dot, *it.1, 1));
        rules.clue(dot).connected_graph(graph_of(&own));
    }
    rules.one_owner_each("each cell is in a region that is symmetric about its dot", &owners);
}

/// Where half a turn about a dot takes a cell, unless that is above the board or to its left.
fn opposite(dot: Position, clue: Clue, (row, col): Position) -> Option<Position> {
    let Mark::Dot { is_lower, is_right } = clue.mark else { return None };
    (2 * dot.0 + usize::from(is_lower))
        .checked_sub(row)
        .zip((2 * dot.1 + usize::from(is_right)).checked_sub(col))
}
