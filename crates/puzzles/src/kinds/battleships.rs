//! Battleships.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "battleships",
    title: "Battleships",
    rules: "Place the fleet, whose ships are straight and do not touch, even at a corner. A ship \
            is from 1 to 5 cells long. A number beside a line counts its cells that hold a ship. \
            Some cells show water, a whole ship, a ship's middle, or its north, south, east or \
            west end.",
    layout: &[
        Part::Setting("ONES", 0..=AREA),
        Part::Setting("TWOS", 0..=AREA),
        Part::Setting("THREES", 0..=AREA),
        Part::Setting("FOURS", 0..=AREA),
        Part::Setting("FIVES", 0..=AREA),
        Part::Sums,
        Part::Clues(
            &[("x", Mark::Water), ("o", Mark::Ship), ("m", Mark::Midship), (">", Mark::Ship)],
            0..=0,
        ),
    ],
    needs: &[],
    form: Form::Symbols(&[("-", Symbol::Empty), ("x", Symbol::Ship)]),
    address: Some(Address::new(
        &["battleship"],
        &[
            Codec::SUMS,
            Codec::Marks(&[
                ('0', Clue::of(Mark::Water)),
                ('1', Clue::ship_end(Direction::Up)),
                ('2', Clue::ship_end(Direction::Down)),
                ('3', Clue::ship_end(Direction::Left)),
                ('4', Clue::ship_end(Direction::Right)),
                ('5', Clue::of(Mark::Midship)),
                ('6', Clue::of(Mark::Ship)),
            ]),
            Codec::Fleet,
        ],
    )),
    sample: include_str!("../../samples/battleships.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let ships = rules.cells(0..=1);
    let beyond = |at, way| ships.ray(at, way).next().map_or(false.into(), Condition::from);
    rules.line_sums(puzzle, &ships);
    for (place, block) in windows(&ships, 2, 2) {
        let [a, b, c, d] = block.map(|cell| cell.is(0)).collect_array().expect("it has four cells");
        rules.rule("ships do not touch", place).require((a | d) & (b | c));
    }
    let mut berths = ships.map(|_| Vec::<Var>::new());
    for (length, &count) in (1..).zip(&puzzle.settings) {
        let mut fleet = Vec::new();
        for cells in Shape::new((0..length).map(|col| (0, col)))
            .turned()
            .placements(puzzle.rows, puzzle.cols)
        {
            if rules.must_stop(64) {
                return;
            }
            let shore = cells
                .iter()
                .flat_map(|&at| ships.adjacent(at))
                .filter(|it| !ships.select(&cells).contains(it));
            let is_there = Condition::all(ships.select(&cells)) & !Condition::any(shore);
            fleet.push(rules.define().indicator(is_there));
            cells.iter().for_each(|&at| berths[at].extend(fleet.last()));
        }
        rules.rule("the fleet is as listed", Place::Board).sum(fleet, count);
    }
    for (at, berths) in berths.indexed() {
        rules.rule("a ship is straight, and at most 5 long", at).sum(berths, ships[at]);
    }
    for (at, clue) in puzzle.given() {
        rules.given(at, ships[at], (clue.mark != Mark::Water).into());
        let [upright, level] = AXES.map(|axis| Condition::all(axis.map(|way| beyond(at, way))));
        let shape = match (clue.mark, clue.direction) {
            (Mark::Water, _) => continue,
            (Mark::Midship, _) => upright | level,
            (_, Some(end)) => !beyond(at, end) & beyond(at, end.opposite()),
            (_, None) => !Condition::any(ships.adjacent(at)),
        };
        rules.clue(at).require(shape);
    }
}
