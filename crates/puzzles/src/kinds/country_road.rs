//! Country Road.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "country_road",
    title: "Country Road",
    rules: "Draw one loop through the cells, which goes through each room exactly once. A number \
            counts the cells of its room that the loop visits. Of two cells that share a side \
            but no room, it visits at least one. The loop never branches, and never touches or \
            crosses itself.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 0..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell, Need::OneClueInRoom],
    form: Form::Lines,
    address: Some(
        Address::new(&["country"], &[Codec::Borders, Codec::RoomNumbers])
            .refusing(&[('e', "the loop may miss a room")]),
    ),
    sample: include_str!("../../samples/country_road.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let road = rules.one_loop();
    let visited = rules.visited(&road);
    rules.each_room_once(puzzle, &road);
    rules.room_counts(puzzle, &visited);
    for [(a, _), (b, _)] in puzzle.border_pairs() {
        rules
            .rule("the loop visits one side of each border", Place::Block(a, b))
            .require(visited[a].is(1) | visited[b]);
    }
}
