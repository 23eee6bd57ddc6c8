//! Answers, reasons and networks.

use insta::assert_snapshot;
use itertools::Itertools;
use luckygrid::{Digit, Grid, Limits, Outcome, Puzzle, Solution, find_minimum_sum, winnable_sizes};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

fn is_lucky(sum: i64) -> bool {
    sum.to_string().chars().all(|digit| "47".contains(digit))
}

fn assert_wins(puzzle: &Puzzle, solution: &Solution) {
    let values = solution.grid().map(|digit| digit.value());
    for line in 0..puzzle.size() {
        assert!(is_lucky(values.row(line).sum()) && is_lucky(values.col(line).sum()));
    }
    let mut cells = puzzle.givens().iter().zip_eq(solution.grid());
    assert!(cells.all(|(given, digit)| given.is_none_or(|given| given == *digit)));
    assert_eq!(values.iter().sum::<i64>(), solution.sum());
}

fn brute_force(puzzle: &Puzzle) -> Option<i64> {
    let empty = puzzle.givens().iter().filter(|given| given.is_none()).count();
    let fillings = (0..1u32 << empty).map(|mut bits| {
        puzzle.givens().map(|given| match given {
            Some(digit) => digit.value(),
            None => {
                let seven = bits & 1 == 1;
                bits >>= 1;
                if seven { 7 } else { 4 }
            }
        })
    });
    let wins = |grid: &Grid<i64>| {
        (0..grid.rows()).all(|i| is_lucky(grid.row(i).sum()) && is_lucky(grid.col(i).sum()))
    };
    fillings.filter(wins).map(|grid| grid.iter().sum()).min()
}

/// A winning grid with a few cells erased from one corner, and perhaps some cells there flipped.
fn nearly_full_puzzles() -> impl Strategy<Value = Puzzle> {
    let bands =
        prop::sample::select(vec![(8, 4), (8, 5), (11, 0), (11, 1), (11, 10), (14, 6), (17, 2)]);
    let corner = |most| prop::collection::vec((0..4usize, 0..4usize), 0..most);
    (bands, corner(14), corner(3)).prop_map(|((size, sevens), erased, flipped)| {
        let givens = Grid::from_fn(size, size, |row, col| {
            let seven = ((row + col) % size < sevens) != flipped.contains(&(row, col));
            (!erased.contains(&(row, col))).then_some(if seven {
                Digit::Seven
            } else {
                Digit::Four
            })
        });
        Puzzle::new(givens).unwrap()
    })
}

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn minimum_matches_trying_every_filling(puzzle in nearly_full_puzzles()) {
        let ours = match puzzle.solve(&Limits::none()) {
            Outcome::Solved(solution) => {
                assert_wins(&puzzle, &solution);
                Some(solution.sum())
            }
            Outcome::Infeasible(_) => None,
            Outcome::Stopped(stopped) => panic!("{stopped}"),
        };
        prop_assert_eq!(ours, brute_force(&puzzle));
    }
}

#[test]
fn random_puzzles_are_often_winnable_and_often_not() {
    let (strategy, mut runner) = (nearly_full_puzzles(), TestRunner::new(config()));
    let puzzles = (0..100).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let winnable = puzzles.filter(|puzzle| brute_force(puzzle).is_some()).count();
    assert!((20..90).contains(&winnable), "{winnable}");
}

#[test]
fn examples_of_the_original_problem() {
    let text = include_str!("statement.txt").lines().collect_vec();
    let examples = text.split(|line| line.is_empty()).skip(1).collect_vec();
    assert_eq!(examples.len(), 8);
    for example in examples {
        assert_eq!(find_minimum_sum(&example[1..]), Ok(example[0].parse().unwrap()));
    }
}

#[test]
fn empty_grid_takes_the_least_lucky_sum_in_every_line() {
    for size in 1..=120 {
        let sums = (0..=size as i64).map(|sevens| 4 * size as i64 + 3 * sevens);
        let least = sums.clone().find(|&sum| is_lucky(sum));
        let row = ".".repeat(size);
        assert_eq!(
            find_minimum_sum(&vec![&*row; size]),
            Ok(least.map_or(-1, |sum| sum * size as i64))
        );
        assert_eq!(winnable_sizes().contains(&size), least.is_some());
    }
}

/// An empty grid with some rows replaced.
fn puzzle(size: usize, rows: &[(usize, &str)]) -> Puzzle {
    let empty = ".".repeat(size);
    let mut text = vec![&*empty; size];
    rows.iter().for_each(|&(row, cells)| text[row] = cells);
    Puzzle::from_rows(&text).unwrap()
}

/// Ten high rows would put too many sevens in the low columns, and so on, until by the argument in
/// the guide at most 19 rows are low.
#[test]
fn a_block_of_sevens_makes_most_lines_high() {
    let row = "7".repeat(10) + &".".repeat(104);
    let rows = (0..10).map(|index| (index, &*row)).collect_vec();
    let answer = puzzle(114, &rows).solve(&Limits::none().with_steps(200_000_000));
    let Outcome::Solved(best) = answer else { panic!("{answer:?}") };
    assert_eq!(best.sum(), 19 * 474 + 95 * 744);
}

/// Each cell is given with the first chance in a thousand, and is then a 4 with the second.
fn scattered(size: usize, given: u32, four: u32, seed: u64) -> Puzzle {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..ProptestConfig::default() };
    let draws = prop::collection::vec((0..1000u32, 0..1000u32), size * size);
    let draws = draws.new_tree(&mut TestRunner::new(config)).unwrap().current();
    let symbol = |draw: &(u32, u32)| match (draw.0 < given, draw.1 < four) {
        (false, _) => '.',
        (true, true) => '4',
        (true, false) => '7',
    };
    let rows: Vec<String> =
        draws.chunks(size).map(|row| row.iter().map(symbol).collect()).collect();
    Puzzle::from_rows(&rows.iter().map(String::as_str).collect_vec()).unwrap()
}

#[test]
fn low_lines_that_must_overlap_well_are_found_and_proved() {
    for seed in 0..3 {
        let puzzle = scattered(114, 80, 60, seed);
        let answer = puzzle.solve(&Limits::none().with_steps(50_000_000));
        let Outcome::Solved(best) = answer else { panic!("seed {seed} is not proved") };
        assert_wins(&puzzle, &best);
    }
}

#[test]
fn reasons_speak_of_rows_columns_and_sevens() {
    let crowded = (0..5).map(|row| (row, "77......"));
    let starved = (0..4).map(|row| (row, "..444..."));
    let clash = [(0, "77........."), (1, "44........."), (2, "44........."), (3, "77.........")];
    let puzzles = [
        puzzle(3, &[]),
        puzzle(1999, &[]),
        puzzle(8, &[(1, "77777777")]),
        puzzle(8, &[(2, "44444...")]),
        puzzle(8, &crowded.chain([(5, "..444..."), (7, "..444...")]).collect_vec()),
        puzzle(8, &starved.chain([(4, "7.7.7.7."), (5, "77...777")]).collect_vec()),
        puzzle(
            8,
            &(0..4)
                .map(|row| (row, "4444...."))
                .chain([(6, "....7777"), (7, "....7777")])
                .collect_vec(),
        ),
        puzzle(11, &clash),
        puzzle(
            11,
            &[
                (0, "77........."),
                (1, "7.........."),
                (2, ".7........."),
                (3, "..44......."),
                (4, "..44......."),
            ],
        ),
    ];
    let reasons = puzzles.map(|puzzle| match puzzle.solve(&Limits::none()) {
        Outcome::Infeasible(reason) => reason.to_string(),
        other => panic!("{puzzle}\n{other:?}"),
    });
    assert_snapshot!(reasons.join("\n"));
}

#[test]
fn stopped_search_keeps_a_true_bound() {
    let Outcome::Stopped(stopped) = puzzle(8, &[]).solve(&Limits::none().with_steps(0)) else {
        panic!()
    };
    assert_eq!((stopped.best(), stopped.bound()), (None, 352));
}

#[test]
fn malformed_rows_name_the_place() {
    let message = |rows: &[&str]| find_minimum_sum(rows).unwrap_err().to_string();
    assert_eq!(message(&[]), "a puzzle has 1 to 2000 rows, not 0");
    assert_eq!(message(&["..", ".é"]), "row 2, column 2 holds 'é'; a cell is 4, 7 or '.'");
    assert_eq!(
        message(&["..", "."]),
        "the grid must be square, but row 2 has length 1 and the height is 2"
    );
}

#[test]
fn network_of_a_puzzle() {
    let rows = [
        "..774444", ".7.77444", "4.777744", "44477774", "44447777", "74444777", "77444477",
        "7774444.",
    ];
    assert_snapshot!(Puzzle::from_rows(&rows).unwrap().network());
}
