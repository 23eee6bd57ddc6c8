//! Moon or Sun.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "moon_or_sun",
    title: "Moon or Sun",
    rules: "Draw one loop through the cells, which goes through each room exactly once. In a \
            room it visits all the moons and no sun, or all the suns and no moon, and at least \
            one. From room to room it changes between moons and suns. The loop never branches, \
            and never touches or crosses itself.",
    layout: &[Part::Clues(&[("o", Mark::Sun), ("x", Mark::Moon)], 0..=0), Part::Rooms],
    needs: &[Need::RoomForEveryCell],
    form: Form::Lines,
    address: Some(Address::new(
        &["moonsun"],
        &[Codec::Borders, Codec::Circles(Some(Mark::Sun), Some(Mark::Moon))],
    )),
    sample: include_str!("../../samples/moon_or_sun.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let line = rules.one_loop();
    rules.each_room_once(puzzle, &line);
    let mut is_day = Vec::new();
    for room in puzzle.rooms() {
        let model =
            rules.rule("the loop visits a moon or a sun in each room", Place::Room(room.cells[0]));
        let (day, has) =
            (model.var(0..=1), |mark| room.cells.iter().any(|&at| puzzle.mark(at) == Some(mark)));
        model.require((day.is(0) | has(Mark::Sun)) & (day.is(1) | has(Mark::Moon)));
        for (at, mark) in room.cells.iter().filter_map(|&at| Some((at, puzzle.mark(at)?))) {
            let is_due = day.is(i64::from(mark == Mark::Sun));
            rules.passes(
                &line,
                at,
                is_due,
                "in a room the loop visits just the moons or just the suns",
            );
        }
        is_day.push(day);
    }
    for ([(a, one), (b, other)], door) in
        puzzle.border_pairs().into_iter().zip(doors(puzzle, &line))
    {
        let model = rules.rule("moons and suns take turns", Place::Block(a, b));
        model.require(door.is(0) | is_day[one] | is_day[other]);
        model.require(!(door.is(1) & is_day[one] & is_day[other]));
    }
}
