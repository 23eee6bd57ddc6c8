//! LITS.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "lits",
    title: "LITS",
    rules: "Shade four connected cells in each room. All shaded cells are connected through \
            their sides, but fill no 2x2 block. Two of these tetrominoes that share a side \
            differ in shape, even when turned or mirrored.",
    layout: &[Part::Rooms],
    needs: &[Need::RoomForEveryCell],
    form: Form::SHADING,
    address: Some(
        Address::new(&["lits"], &[Codec::Borders]).refusing(Address::OLD_FORMAT).with_styles("c"),
    ),
    sample: include_str!("../../samples/lits.txt"),
    model,
    maker: None,
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let letters = LETTERS.map(|cells| Shape::new(cells).turned().reflected());
    let (shaded, mut shapes) = (rules.cells(0..=1), Vec::new());
    for room in puzzle.rooms() {
        let model = rules.rule("each room has an L, I, T or S", Place::Room(room.cells[0]));
        let letter = model.var(0..4);
        model.which_shape(room.cells.iter().map(|&at| (at, shaded[at])), 1, &letters, letter);
        shapes.push(letter);
    }
    for [(a, one), (b, other)] in puzzle.border_pairs() {
        let model = rules.rule("tetrominoes that touch differ", Place::Block(a, b));
        for letter in 0..4 {
            model.require(
                !(shapes[one].is(letter) & shapes[other].is(letter) & shaded[a] & shaded[b]),
            );
        }
    }
    rules.rule("the shaded cells are connected", Place::Board).connected(&shaded, 1);
    rules.never_filled("no 2x2 block is all shaded", &shaded, (2, 2), &[1]);
}

const LETTERS: [[Position; 4]; 4] = [
    [(0, 0), (1, 0), (2, 0), (2, 1)],
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(0, 0), (0, 1), (0, 2), (1, 1)],
    [(0, 1), (0, 2), (1, 0), (1, 1)],
];
