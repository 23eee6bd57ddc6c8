//! Nanro.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "nanro",
    title: "Nanro",
    rules: "Write numbers in some cells, at least one in each room. Each says how many cells of \
            its room have a number. Those cells are all connected through their sides, but fill \
            no 2x2 block. Equal numbers in different rooms share no side.",
    layout: &[Part::Clues(NUMBER, 1..=AREA), Part::Rooms],
    needs: &[Need::RoomForEveryCell],
    form: Form::Numbers(Some("-")),
    address: Some(Address::new(&["nanro"], &[Codec::Borders, Codec::Numbers])),
    sample: include_str!("../../samples/nanro.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let (rooms, may_rely) = (puzzle.rooms(), rules.may_rely_on_clues());
    let possible = |room: &Room| match room.number() {
        Some((_, number)) if may_rely => Values::from(number),
        _ => Values::from(1..=room.cells.len() as i64),
    };
    let cells = rules.cells_with(|at| possible(&rooms[puzzle.rooms[at].unwrap_or(0)]).union(0));
    rules.givens(puzzle, &cells);
    let counts = rooms.iter().map(|room| rules.define().var(possible(room))).collect_vec();
    for (room, count) in rooms.iter().zip(&counts) {
        if rules.must_stop(8 * room.cells.len().pow(2)) {
            return;
        }
        let model = rules
            .rule("a room's numbers count its cells that have one", Place::Room(room.cells[0]));
        model.sum(cells.select(&room.cells).map(Condition::from), count);
        for (cell, number) in
            cells.select(&room.cells).cartesian_product(possible(room).iter().collect_vec())
        {
            model.require(cell.is(number).implies(count.is(number)));
            model.require(count.is(number).implies(cell.is(number) | cell.is(0)));
        }
    }
    for [(a, one), (b, other)] in puzzle.border_pairs() {
        let model =
            rules.rule("equal numbers in different rooms share no side", Place::Block(a, b));
        for number in possible(&rooms[one]).intersection(possible(&rooms[other])).iter() {
            model.require(cells[a].is_not(number) | cells[b].is_not(number));
        }
    }
    rules.rule("the numbers are connected", Place::Board).connected_graph(cells.graph(1..));
    for (place, block) in windows(&cells, 2, 2) {
        rules.rule("no 2x2 block is all numbers", place).require(!Condition::all(block));
    }
}
