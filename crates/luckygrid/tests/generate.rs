//! New puzzles.

use itertools::Itertools;
use luckygrid::{Digit, Error, Limits, Outcome, Puzzle, winnable_sizes};

#[test]
fn every_new_puzzle_is_won_without_a_long_search() {
    let limits = Limits::none().with_steps(20_000_000);
    for size in winnable_sizes().take_while(|&size| size < 200) {
        for seed in 0..if size < 20 { 50 } else { 1 } {
            let answer = Puzzle::random(size, seed).unwrap().solve(&limits);
            assert!(matches!(answer, Outcome::Solved(_)), "size {size}, seed {seed}: {answer:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzle_everywhere() {
    insta::assert_snapshot!(Puzzle::random(14, 1).unwrap());
}

#[test]
fn seeds_give_different_puzzles() {
    assert!((0..100).map(|seed| Puzzle::random(8, seed).unwrap()).all_unique());
}

#[test]
fn no_cell_favours_a_digit() {
    let puzzles = (0..400).map(|seed| Puzzle::random(8, seed).unwrap()).collect_vec();
    for at in (0..8).cartesian_product(0..8) {
        let sevens = puzzles.iter().filter(|puzzle| puzzle.givens()[at] == Some(Digit::Seven));
        // 45% of the cells are given, and 4.5 in 8 are sevens: 101 times, give or take 9.
        assert!((65..=140).contains(&sevens.count()), "{at:?}");
    }
}

#[test]
fn an_unwinnable_size_names_its_neighbours() {
    let error = Puzzle::random(20, 0).unwrap_err();
    assert_eq!(error.to_string(), "no puzzle of size 20 can be won; try 17 or 66");
}

#[test]
fn a_size_out_of_range_is_refused() {
    for size in [0, Puzzle::MAX_SIZE + 1, usize::MAX] {
        assert!(matches!(Puzzle::random(size, 0), Err(Error::Size { .. })));
    }
}
