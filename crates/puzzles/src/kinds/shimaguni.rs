//! Shimaguni.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "shimaguni",
    title: "Shimaguni",
    rules: "Shade one connected island in each room. A number is the size of its room's island. \
            Islands in different rooms share no side, and if two rooms touch, their islands \
            differ in size.",
    layout: &[Part::Clues(NUMBER_OR_NOT, 1..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell, Need::OneClueInRoom],
    form: Form::SHADING,
    address: Some(Address::new(&["shimaguni"], &[Codec::Borders, Codec::RoomNumbers])),
    sample: include_str!("../../samples/shimaguni.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (land, mut sizes) = (rules.cells(0..=1), Vec::new());
    for room in puzzle.rooms() {
        let model = rules.rule("each room has one island", Place::Room(room.cells[0]));
        let size = model.var(1..=room.cells.len() as i64);
        model.sum(land.select(&room.cells), size);
        model.connected_graph(graph_of(&room.cells.iter().map(|&at| (at, land[at])).collect()));
        room.number()
            .into_iter()
            .for_each(|(at, number)| _ = rules.clue(at).require(size.is(number)));
        rules.note(size, Place::Room(room.cells[0]), Note::Shaded);
        sizes.push(size);
    }
    for [(a, _), (b, _)] in puzzle.border_pairs() {
        rules
            .rule("islands share no side", Place::Block(a, b))
            .require(land[a].is(0) | land[b].is(0));
    }
    for [(a, one), (b, other)] in
        puzzle.border_pairs().into_iter().unique_by(|[a, b]| (a.1.min(b.1), a.1.max(b.1)))
    {
        rules
            .rule("islands in rooms that touch differ in size", Place::Block(a, b))
            .require(sizes[one].is_not(sizes[other]));
    }
}
