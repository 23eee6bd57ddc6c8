//! Counts, chances and explanations, against trying every placement.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use minesweeper::{
    Board, Cell, Clue, Consistency, Count, Error, Grid, Limit, Limits, Outcome, Position, Why,
};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

const EXPERT: &str = include_str!("../../../../examples/puzzles/minesweeper/expert.mine");

/// Views of a real board, in which a few digits, flags and totals are wrong.
pub fn positions() -> impl Strategy<Value = Position> {
    let cells = prop::collection::vec((prop::bool::weighted(0.3), 0..40u8), 12);
    (1..=3usize, 1..=4usize, cells, 0..6usize).prop_map(|(rows, cols, dice, total)| {
        let dice = Grid::from_fn(rows, cols, |row, col| dice[row * cols + col]);
        let hints = Board::new(dice.map(|&(mine, _)| mine)).hints();
        let cells = Grid::from_fn(rows, cols, |r, c| match (hints[(r, c)], dice[(r, c)].1) {
            (_, 0) | (None, 1..10) => Cell::Flag,
            (Some(digit), 1) => Cell::Open((digit + 1) % 9),
            (Some(digit), 2..22) => Cell::Open(digit),
            _ => Cell::Hidden,
        });
        let position = Position::new(cells).unwrap();
        let mines = hints.iter().filter(|hint| hint.is_none()).count();
        match total {
            0 | 1 => position,
            2 => position.with_total((mines + 1) % (rows * cols)).unwrap(),
            _ => position.with_total(mines).unwrap(),
        }
    })
}

pub fn all_clues(position: &Position) -> Vec<Clue> {
    let clues = position.cells().indexed().filter_map(|(at, cell)| match cell {
        Cell::Open(_) => Some(Clue::Digit(at)),
        Cell::Flag => Some(Clue::Flag(at)),
        Cell::Hidden => None,
    });
    clues.chain(position.total().map(|_| Clue::Total)).collect()
}

/// Every way to mine unopened cells that fits these clues.
pub fn placements(position: &Position, clues: &[Clue]) -> Vec<Grid<bool>> {
    let cells = position.cells();
    let unopened = cells.iter().filter(|cell| !matches!(cell, Cell::Open(_))).count();
    let place = |mut bits: u32| {
        cells.map(|cell| {
            let is_unopened = !matches!(cell, Cell::Open(_));
            let mine = is_unopened && bits & 1 == 1;
            bits >>= u32::from(is_unopened);
            mine
        })
    };
    let fits = |mines: &Grid<bool>, clue: Clue| match clue {
        Clue::Digit(at) => cells[at] == Cell::Open(mines.neighbours(at).map(|&m| m as u8).sum()),
        Clue::Flag(at) => mines[at],
        Clue::Total => position.total() == Some(mines.iter().filter(|&&mine| mine).count()),
    };
    (0..1 << unopened).map(place).filter(|mines| clues.iter().all(|&c| fits(mines, c))).collect()
}

/// Whether the clues rule out every placement that is `wanted`, and no longer do without any one.
fn barely_refute(
    position: &Position,
    clues: &[Clue],
    wanted: impl Fn(&Grid<bool>) -> bool,
) -> bool {
    let refute = |clues: &[Clue]| !placements(position, clues).iter().any(&wanted);
    let without = |index: usize| [&clues[..index], &clues[index + 1..]].concat();
    refute(clues) && (0..clues.len()).all(|index| !refute(&without(index)))
}

pub fn hidden(position: &Position) -> impl Iterator<Item = (usize, usize)> {
    position.cells().indexed().filter(|(_, cell)| **cell == Cell::Hidden).map(|(at, _)| at)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn counts_and_chances_match_trying_every_placement(position in positions()) {
        let all = placements(&position, &all_clues(&position));
        let count = position.count(&Limits::none()).unless_stopped().unwrap();
        prop_assert_eq!(count, (!all.is_empty()).then(|| Count::from(all.len() as u64)));
        let chances = position.chances(&Limits::none()).unless_stopped().unwrap();
        prop_assert_eq!(chances.is_none(), all.is_empty());
        let Some(chances) = chances else { return Ok(()) };

        let mined = |at| all.iter().filter(|mines| mines[at]).count();
        for (at, cell) in position.cells().indexed() {
            prop_assert_eq!(chances.of(at).is_none(), matches!(cell, Cell::Open(_)));
            let share = mined(at) as f64 / all.len() as f64;
            prop_assert!((chances.of(at).unwrap_or(0.0) - share).abs() < 1e-12);
        }
        prop_assert!(chances.safe().eq(hidden(&position).filter(|&at| mined(at) == 0)));
        prop_assert!(chances.mines().eq(hidden(&position).filter(|&at| mined(at) == all.len())));
    }

    #[test]
    fn no_clue_can_be_dropped_from_a_conflict(position in positions()) {
        prop_assert!(match position.consistency(&Limits::none()) {
            Consistency::Consistent => !placements(&position, &all_clues(&position)).is_empty(),
            Consistency::Inconsistent(clues) => barely_refute(&position, &clues, |_| true),
            Consistency::Stopped(_) => false,
        }, "{}", position);
    }

    #[test]
    fn no_clue_can_be_dropped_from_a_reason(position in positions()) {
        let all = placements(&position, &all_clues(&position));
        for at in hidden(&position) {
            prop_assert!(match position.why(at, &Limits::none()).unwrap().unless_stopped().unwrap() {
                Some(Why::Safe(clues)) => barely_refute(&position, &clues, |mines| mines[at]),
                Some(Why::Mine(clues)) => barely_refute(&position, &clues, |mines| !mines[at]),
                Some(Why::Undecided) => all.iter().any(|mines| mines[at] != all[0][at]),
                None => all.is_empty(),
            }, "{:?} of {}", at, position);
        }
    }

    #[test]
    fn a_printed_position_reads_back(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }
}

#[test]
fn the_generator_reaches_every_kind_of_verdict() {
    let (mut runner, mut seen) = (TestRunner::deterministic(), [0; 3]);
    for _ in 0..500 {
        let position = positions().new_tree(&mut runner).unwrap().current();
        seen[match position.consistency(&Limits::none()) {
            Consistency::Inconsistent(clues) => 1 + usize::from(clues.contains(&Clue::Total)),
            _ => 0,
        }] += 1;
    }
    assert!(seen.iter().all(|&times| times >= 20), "{seen:?}");
}

#[test]
fn a_wrong_total_on_an_expert_board_is_explained_in_few_steps() {
    let limits = Limits::none().with_steps(100_000_000);
    for total in [60, 400] {
        let position = EXPERT.parse::<Position>().unwrap().with_total(total).unwrap();
        let Consistency::Inconsistent(clues) = position.consistency(&limits) else { panic!() };
        assert_eq!(clues.last(), Some(&Clue::Total));
    }
}

#[test]
fn every_question_stops_at_a_limit() {
    let position: Position = EXPERT.parse().unwrap();
    let limits = Limits::none().with_cancel(Arc::new(AtomicBool::new(true)));
    let at = hidden(&position).next().unwrap();
    assert_eq!(position.chances(&limits), Outcome::Stopped(Limit::Cancel.into()));
    assert_eq!(position.count(&limits), Outcome::Stopped(Limit::Cancel.into()));
    assert_eq!(position.why(at, &limits), Ok(Outcome::Stopped(Limit::Cancel.into())));
    assert_eq!(position.consistency(&limits), Consistency::Stopped(Limit::Cancel.into()));
}

#[test]
fn malformed_questions_are_errors() {
    let position: Position = "F1H".parse().unwrap();
    let why = |at| position.why(at, &Limits::none());
    assert!(matches!(why((0, 0)), Err(Error::NotHidden { .. })));
    assert!(matches!(why((0, 1)), Err(Error::NotHidden { .. })));
    assert!(matches!(why((usize::MAX, 0)), Err(Error::OffBoard { .. })));
    assert!(matches!(position.with_total(4), Err(Error::TooManyMines { .. })));
    let nine = Grid::from_fn(1, 1, |_, _| Cell::Open(9));
    assert!(matches!(Position::new(nine), Err(Error::Digit { .. })));
}
