//! Each example states its puzzle's rules.

use crate::launch::{SOLVERS, sample, sample_answer, with_arguments, with_input};

#[test]
fn samples_have_their_one_solution() {
    for example in SOLVERS {
        assert_eq!(with_input(example, sample(example)).answer(), sample_answer(example));
    }
}

#[test]
fn loose_puzzles_have_several_solutions() {
    for (example, text) in [
        ("hitori", "1 2\n7 7"),
        ("kakurasu", "1 3\n- - -\n3"),
        ("kakuro", "2 3\n- - -\n,4 0 0"),
        ("killer_sudoku", &format!("4 4\n{}", "- - - -\n".repeat(8))),
        ("mosaic", "1 2\n1 -"),
        ("number_cross", "1 3\n- - -\n3\n1 2 3"),
        ("star_battle", &format!("4 4 1\n{}", "a b c d\n".repeat(4))),
        ("tomography", "2 2\n1 1\n1 1"),
    ] {
        assert_eq!(with_input(example, text).verdict(), "several", "{example}");
    }
}

#[test]
fn impossible_puzzles_have_none() {
    for (example, text) in [
        ("hitori", "2 2\n1 1\n1 1"),
        ("kakurasu", "2 2\n1 0\n2 0"),
        ("kakuro", "1 3\n,2 0 0"),
        ("killer_sudoku", &format!("4 4\n{}", "- - - -\n".repeat(4) + &"a a b b\n".repeat(4))),
        ("mosaic", "1 2\n1 2"),
        ("number_cross", "1 2\n- -\n4\n2 3"),
        ("star_battle", "2 2 1\na a\nb b"),
        ("tomography", "2 2\n2 0\n2 0"),
    ] {
        assert_eq!(with_input(example, text).answer(), "none", "{example}");
    }
}

#[test]
fn number_cross_takes_negative_numbers_and_zero() {
    assert_eq!(with_input("number_cross", "1 3\n- - -\n-2\n-2 0 5").answer(), "-2 0 0\nunique");
}

#[test]
fn no_star_stands_outside_the_regions() {
    let run = with_input("star_battle", "4 4 1\na a @ a\nb b b b\nc c c #\nd d d d");
    assert_eq!(run.answer(), "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\nunique");
}

#[test]
fn a_kakuro_run_may_start_at_the_edge() {
    assert_eq!(with_input("kakuro", "2 2\n5\\ 3\\\n0 0").answer(), "- -\n5 3\nunique");
}

#[test]
fn a_kakuro_clue_without_a_run_gets_a_warning() {
    let run = with_input("kakuro", "1 2\n4,5 0");
    assert_eq!(run.answer(), "- 5\nunique");
    assert!(run.stderr.contains("line 2, column 1: no run follows this clue"), "{run:?}");
}

#[test]
fn a_new_mosaic_is_unique_with_no_clue_to_spare() {
    for size in [["1", "1"], ["2", "5"], ["6", "4"]] {
        let puzzle = with_arguments("make_mosaic", &size).stdout;
        assert_eq!(with_input("mosaic", &puzzle).verdict(), "unique");
        for (at, _) in puzzle.match_indices(char::is_numeric).skip(2) {
            let thinner = format!("{}-{}", &puzzle[..at], &puzzle[at + 1..]);
            assert_eq!(with_input("mosaic", thinner).verdict(), "several");
        }
    }
}

#[test]
fn the_seed_decides_the_mosaic() {
    let make = |seed| with_arguments("make_mosaic", &["--seed", seed]).stdout;
    assert!(make("1").starts_with("10 10\n"));
    assert_eq!(make("1"), make("1"));
    assert_ne!(make("1"), make("2"));
}
