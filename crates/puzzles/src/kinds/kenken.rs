//! KenKen.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "kenken",
    title: "KenKen",
    rules: "Write numbers from 1 to the side of the board, so that none comes twice in a row or \
            a column. The numbers of a cage give its clue by the operation shown, or by any if \
            none is. All the others are subtracted from the greatest, or divide it.",
    layout: &[
        Part::Clues(
            &[
                ("#+", Mark::Plus),
                ("#-", Mark::Minus),
                ("#*", Mark::Times),
                ("#x", Mark::Times),
                ("#/", Mark::Divide),
                ("#", Mark::Plain),
            ],
            0..=1_000_000_000_000,
        ),
        Part::Rooms,
    ],
    needs: &[Need::Square, Need::RoomForEveryCell, Need::OneClueInRoom],
    form: Form::Numbers(None),
    address: None,
    sample: include_str!("../../samples/kenken.txt"),
    model,
    maker: Some(
        Maker::new(|draft| draft.any_answer().map(|()| _ = draft.rooms(2..=4)))
            .clues(clue)
            .varied(Draft::move_cage),
    ),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let cells = rules.cells(1..=puzzle.rows as i64);
    rules.latin(&cells);
    for cage in puzzle.rooms() {
        let Some((at, Clue { mark, number: Some(result), .. })) = cage.clue else { continue };
        let (model, side, count) = (rules.clue(at), puzzle.rows as i64, cage.cells.len() as u32);
        let cage = cells.select(&cage.cells).copied().collect_vec();
        let can_multiply = side.checked_pow(count).is_some_and(|most| most < 1 << 62);
        match mark {
            Mark::Plus => model.sum(&cage, result),
            Mark::Times if can_multiply => model.product(&cage, result),
            _ => model.relation(&cage, move |numbers| gives(numbers, mark, result)),
        };
        if count > 3 && can_multiply && !matches!(mark, Mark::Plus | Mark::Times) {
            // A relation on many cells sees little, so say too that only small numbers subtract or divide.
            let mut ways = model.sum(&cage, ..2 * side + i64::from(count)).truth();
            if mark == Mark::Plain {
                ways =
                    ways | model.sum(&cage, result).truth() | model.product(&cage, result).truth();
            }
            model.require(ways);
        }
    }
}

fn gives(numbers: &[i64], operation: Mark, result: i64) -> bool {
    let (greatest, sum) = (numbers.iter().copied().max().unwrap_or(0), numbers.iter().sum::<i64>());
    let product = numbers.iter().fold(1, |all: i64, &number| all.saturating_mul(number));
    let results = [
        (Mark::Plus, sum == result),
        (Mark::Minus, greatest - (sum - greatest) == result),
        (Mark::Times, product == result),
        (Mark::Divide, (product / greatest).checked_mul(result) == Some(greatest)),
    ];
    results
        .into_iter()
        .any(|(mark, is_right)| is_right && (operation == mark || operation == Mark::Plain))
}

/// A cage of two is divided if it can be. Otherwise the dice choose its operation.
fn clue(draft: &Draft, at: Position) -> Option<Clue> {
    let numbers = draft.room(at);
    let (least, greatest) = numbers.iter().copied().minmax().into_option()?;
    Some(match (numbers.len(), draft.dice[at] % 4) {
        (1, _) => Clue::numbered(Mark::Plain, least),
        (2, 0..3) if greatest % least == 0 => Clue::numbered(Mark::Divide, greatest / least),
        (2, 0..2) => Clue::numbered(Mark::Minus, greatest - least),
        (..=4, 1 | 3) => Clue::numbered(Mark::Times, numbers.iter().product()),
        _ => Clue::numbered(Mark::Plus, numbers.iter().sum()),
    })
}
