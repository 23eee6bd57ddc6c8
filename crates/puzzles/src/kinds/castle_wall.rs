//! Castle Wall.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "castle_wall",
    title: "Castle Wall",
    rules: "Draw one loop through the cells, which avoids the walls. White walls are inside it \
            and black walls outside, and grey ones may be either. A number with an arrow is the \
            length of all the loop's pieces that lie in that direction and run along it. The \
            loop never branches, and never touches or crosses itself.",
    layout: &[Part::Clues(
        &[
            ("#>x", Mark::Wall),
            ("x", Mark::Wall),
            ("#>o", Mark::WhiteWall),
            ("o", Mark::WhiteWall),
            ("#>", Mark::GreyWall),
            ("?", Mark::GreyWall),
        ],
        0..=AREA,
    )],
    needs: &[],
    form: Form::Lines,
    address: Some(Address::new(&["castle"], &[Codec::ArrowsOnWalls])),
    sample: include_str!("../../samples/castle_wall.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let line = rules.one_loop();
    let inside = rules.inside(&line);
    for (at, clue) in puzzle.given() {
        rules.avoids(&line, at);
        if clue.mark != Mark::GreyWall {
            rules.clue(at).require(inside[at].is(1).iff(clue.mark == Mark::WhiteWall));
        }
        if let Some(way) = clue.direction {
            rules.clue(at).sum(line.ray(at, way), clue.number);
        }
    }
}
