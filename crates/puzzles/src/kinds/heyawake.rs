//! Heyawake.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "heyawake",
    title: "Heyawake",
    rules: "Shade some cells, no two of which share a side, so that the white cells are \
            connected. A number counts the shaded cells of its room. No straight line of white \
            cells crosses two borders between rooms.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 0..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell, Need::OneClueInRoom],
    form: Form::SHADING,
    address: Some(Address::new(&["heyawake", "heyawacky"], &[Codec::Borders, Codec::RoomNumbers])),
    sample: include_str!("../../samples/heyawake.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.rectangular_rooms(9)?.any_answer())
            .clues(|draft, at| Clue::plain(draft.room(at).iter().sum()))
            .varied(Draft::redraw)
            .thinned(),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let shaded = rules.cells(0..=1);
    rules.room_counts(puzzle, &shaded);
    rules.shaded_apart(&shaded);
    rules.rule("the white cells are connected", Place::Board).connected(&shaded, 0);
    for line in puzzle.places().lines() {
        let borders = line.tuple_windows().filter(|&(&a, &b)| puzzle.rooms[a] != puzzle.rooms[b]);
        for ((&first, _), (_, &last)) in borders.tuple_windows() {
            let cells = shaded.block(first.0..=last.0, first.1..=last.1);
            rules
                .rule("no white line crosses two borders", Place::Block(first, last))
                .require(Condition::any(cells));
        }
    }
}
