//! Hidoku.

use super::prelude::*;

pub(super) static KIND: Kind = Kind {
    name: "hidoku",
    title: "Hidoku",
    rules: "Write each number from 1 to the number of cells once, so that each touches the next \
            at a side or a corner.",
    layout: &[Part::Clues(NUMBER, 1..=AREA)],
    needs: &[],
    form: Form::Numbers(None),
    address: None,
    sample: include_str!("../../samples/hidoku.txt"),
    model,
    maker: Some(Maker::of_givens(Draft::winding_path)),
};

fn model(puzzle: &Puzzle, rules: &mut Rules) {
    let last = (puzzle.rows * puzzle.cols) as i64;
    let possible = if rules.may_rely_on_clues() && last <= MAX_NARROWED {
        possible_numbers(puzzle, last)
    } else {
        puzzle.places().map(|_| (1..=last).into())
    };
    let cells = rules.cells_with(|at| &possible[at]);
    rules.givens(puzzle, &cells);
    let is_small = possible.iter().flat_map(Values::iter).nth(MAX_SPELLED_OUT).is_none();
    if is_small {
        // This follows from the rule below, and lets the search see a number's last place.
        rules.rule("no number comes twice", Place::Board).all_different(&cells);
    }
    for ((at, cell), (step, end)) in cells.indexed().cartesian_product([(1, last), (-1, 1)]) {
        if rules.must_stop(256) {
            return;
        }
        let model = rules.rule("each number touches the one before and the one after", at);
        if is_small {
            let goes_on = |number| {
                let near = cells
                    .neighbours(at)
                    .zip(possible.neighbours(at))
                    .filter(|it| it.1.contains(number + step));
                cell.is_not(number) | Condition::any(near.map(|it| it.0.is(number + step)))
            };
            model.require(Condition::all(possible[at].iter().filter(|&it| it != end).map(goes_on)));
        } else {
            let follows =
                cells.neighbours(at).map(|next| model.sum([1 * next, -cell], step).truth());
            let follows = Condition::any(follows);
            model.require(cell.is(end) | follows);
        }
    }
}

/// Up to this many pairs of a cell and a number, the rule is stated for each. That is far stronger.
const MAX_SPELLED_OUT: usize = 200_000;

/// Narrowing takes the cells times the givens, which is too long for more cells than this.
const MAX_NARROWED: i64 = 2500;

/// A number is no further from the given ones before and after it than it has steps.
fn possible_numbers(puzzle: &Puzzle, last: i64) -> Grid<Values> {
    let given = puzzle.numbers().map(|(at, number)| (number, Some(at))).sorted();
    let marks = [(0, None)].into_iter().chain(given).chain([(last + 1, None)]).collect_vec();
    puzzle.places().map(|&at| {
        let steps = |to: Option<Position>| {
            to.map_or(1, |to| to.0.abs_diff(at.0).max(to.1.abs_diff(at.1)) as i64)
        };
        let between = marks
            .iter()
            .tuple_windows()
            .map(|(a, b)| a.0 + steps(a.1)..=last.min(b.0 - steps(b.1)));
        let fitting =
            between.filter(|it| !it.is_empty()).map(Values::from).tree_reduce(|a, b| a.union(b));
        let own =
            puzzle.clues[at].and_then(|clue| clue.number).map(|number| number.min(last).into());
        // Where no number fits, any will do to show that there is no solution.
        own.or(fitting).unwrap_or(1.into())
    })
}
