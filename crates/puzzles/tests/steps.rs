//! Hints, grades and new puzzles, through the library.

use std::collections::BTreeSet;

use constraints::{Grade, Grid, Level, Limit, Limits, Symmetry};
use gridtext::Source;
use itertools::Itertools;
use puzzles::{
    Answer, Ending, Hint, Judgement, KINDS, Kind, NotMade, Order, Place, Puzzle, Verdict,
};

fn read(kind: &str, text: &str) -> Puzzle {
    Puzzle::read(Kind::named(kind).unwrap(), &Source::from_text(text).unwrap()).unwrap()
}

fn answer(puzzle: &Puzzle, text: &str) -> Answer {
    puzzle.read_answer(&Source::from_text(text).unwrap()).unwrap()
}

fn hint(puzzle: &Puzzle, progress: &str) -> Hint {
    puzzle.hint(Some(&answer(puzzle, progress)), &Limits::none()).unwrap()
}

fn order(kind: &str, side: usize, level: Option<Level>) -> Order {
    let mut order = Order::new(Kind::named(kind).unwrap(), side, side);
    order.level = level;
    order
}

fn make(order: Order, seed: u64) -> Puzzle {
    order.make(seed, &Limits::none()).unwrap_or_else(|why| panic!("{order:?}: {why}"))
}

fn grade(puzzle: &Puzzle) -> Grade {
    let Ending::Solved(grade) = puzzle.steps(&Limits::none()).ending else { panic!("{puzzle}") };
    grade
}

#[test]
fn following_hints_through_their_text_solves_every_kind() {
    for kind in KINDS {
        let (puzzle, mut progress, mut seen) = (kind.sample(), None, BTreeSet::new());
        loop {
            let after = match puzzle.hint(progress.as_ref(), &Limits::none()).unwrap() {
                Hint::Next(steps, after) => {
                    let marked =
                        steps.last().unwrap().moves.iter().map(|it| it.place()).collect_vec();
                    assert_ne!(
                        puzzle.marked_drawing(Some(&after), &marked),
                        puzzle.drawing(Some(&after))
                    );
                    format!("{after:#}")
                }
                Hint::Solved => break,
                other => panic!("{kind:?}: {other:?}"),
            };
            progress = Some(answer(&puzzle, &after));
            assert!(seen.insert(after), "{kind:?} goes round in a circle");
        }
        assert_eq!(
            puzzle.check(&progress.unwrap(), &Limits::none()),
            Ok(Judgement::Correct),
            "{kind:?}"
        );
    }
}

#[test]
fn a_three_in_a_corner_gives_both_outer_sides() {
    let Ok(Hint::Next(steps, after)) =
        read("slitherlink", "3 3\n3 - -\n- - -\n- - -").hint(None, &Limits::none())
    else {
        panic!()
    };
    assert_eq!(
        steps.iter().join("\n"),
        "The top and left sides of R1C1 are on the loop, by the 3 at row 1, column 1 and the rule that the line is one loop."
    );
    assert_eq!(steps[0].argument[0], "Suppose that the top side of R1C1 is not on the loop.");
    assert_eq!(format!("{after:#}"), "x ? ?\n? ? ?\n? ? ?");
}

#[test]
fn mistakes_are_the_fewest_entries_to_take_back() {
    let places = |hint| match hint {
        Hint::Mistakes(all) => all.iter().map(|it| it.place()).collect_vec(),
        other => panic!("{other:?}"),
    };
    // The wrong 4 breaks no rule yet.
    let unique = read("sudoku", "4 4\n1 - - -\n- - 1 2\n- 3 - -\n4 - - 3");
    let Verdict::Unique(only) = unique.solve(&Limits::none()) else { panic!() };
    assert_eq!(only.cells()[(0, 1)], Some(2));
    assert_eq!(places(hint(&unique, "1 4 ? ?\n? ? 1 2\n? 3 ? ?\n4 ? ? 3")), [Place::Cell((0, 1))]);
    let several = read("akari", "1 3\n- - -");
    assert_eq!(places(hint(&several, "o o o")).len(), 2);
    assert_eq!(hint(&several, "- ? ?"), Hint::Several);
    assert_eq!(hint(&read("slitherlink", "1 2\n3 1"), "? ?"), Hint::None);
    assert_eq!(places(hint(&read("slitherlink", "1 3\n3 3 1"), "? ? n?")).len(), 1);
}

#[test]
fn a_cell_that_is_marked_inside_the_loop_is_reasoned_from() {
    let puzzle = read("slitherlink", "3 3\n- - -\n- 0 -\n- - -");
    assert!(matches!(hint(&puzzle, "? !s? ?\n!e? x !w?\n? !n? ?"), Hint::Next(..)));
}

#[test]
fn a_long_bridge_is_one_mistake() {
    let Hint::Mistakes(all) = hint(&read("hashi", "1 4\n2 - - 2"), "? 1 1 ?") else { panic!() };
    assert_eq!(all.iter().join("; "), "R1C1–R1C4 has 1 bridge");
}

#[test]
fn chains_say_something_of_every_cell_that_they_name() {
    let path = make(order("skyscrapers", 5, Some(Level::Hard)), 1).steps(&Limits::none());
    let lines = path.steps.iter().flat_map(|step| &step.argument).collect_vec();
    assert!(
        lines.len() > 5 && lines.iter().all(|line| !line.contains(" ,") && !line.contains(" ."))
    );
}

#[test]
fn notes_on_edges_that_make_no_sense_are_refused() {
    let puzzle = read("slitherlink", "1 3\n3 3 1");
    for (text, message) in [
        ("? nn? ?", "cannot be read"),
        ("? n!n? ?", "cannot be read"),
        ("e? !w? ?", "says otherwise"),
    ] {
        let error = puzzle.read_answer(&Source::from_text(text).unwrap()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn turning_the_board_or_renaming_digits_barely_moves_the_grade() {
    let mut moves = Vec::new();
    for (kind, side) in
        [("sudoku", 9), ("slitherlink", 7), ("masyu", 7), ("akari", 8), ("nurikabe", 7)]
    {
        for seed in 0..6 {
            let puzzle = make(order(kind, side, None), seed);
            let text = puzzle.to_string();
            let cells = Grid::from_rows(text.lines().skip(1).map(|line| line.split(' '))).unwrap();
            let turned = Grid::from_fn(side, side, |row, col| match cells[(col, side - 1 - row)] {
                digit if kind == "sudoku" && digit != "-" => {
                    (digit.parse::<u8>().unwrap() * 7 % 10).to_string()
                }
                other => other.into(),
            });
            moves.push(
                (grade(&puzzle).number
                    - grade(&read(kind, &format!("{side} {side}\n{turned}"))).number)
                    .abs(),
            );
        }
    }
    moves.sort_by(f64::total_cmp);
    assert!(moves[moves.len() / 2] < 0.03 && moves[moves.len() * 9 / 10] < 0.4, "{moves:?}");
}

#[test]
fn every_kind_that_can_be_made_gives_proper_puzzles_that_vary() {
    let kinds = KINDS.iter().filter(|kind| kind.can_be_made()).collect_vec();
    assert!(kinds.len() >= 30);
    for kind in kinds {
        let all = [1, 2, 1].map(|seed| make(Order::new(kind, 6, 6), seed));
        assert!(all[0] != all[1] && all[0] == all[2], "{kind:?}");
        for puzzle in &all[..2] {
            assert_eq!(&read(kind.name, &puzzle.to_string()), puzzle);
            assert!(
                matches!(puzzle.solve(&Limits::none()), Verdict::Unique(_)),
                "{kind:?}\n{puzzle}"
            );
            assert!(grade(puzzle).level < Level::Expert, "{kind:?}\n{puzzle}");
        }
    }
}

#[test]
fn a_level_that_is_asked_for_is_the_one_that_is_graded() {
    for (kind, level) in
        ["slitherlink", "binairo", "heyawake"].into_iter().cartesian_product(Level::ALL)
    {
        assert_eq!(grade(&make(order(kind, 8, Some(level)), 3)).level, level, "{kind}");
    }
}

#[test]
fn clues_have_the_symmetry_that_is_asked_for() {
    for (kind, symmetry) in KINDS
        .iter()
        .filter(|it| it.can_be_symmetric())
        .zip([Symmetry::HalfTurn, Symmetry::Mirror, Symmetry::QuarterTurn].iter().cycle())
    {
        let mut order = Order::new(kind, 6, 6);
        order.symmetry = *symmetry;
        let (puzzle, skipped) = (make(order, 1), usize::from(kind.name == "kakuro"));
        let (clues, side) = (puzzle.clues(), puzzle.clues().rows() - skipped);
        let has_clue = Grid::from_fn(side, side, |row, col| {
            Some(clues[(row + skipped, col + skipped)].is_some())
        });
        assert!(
            symmetry.orbits(&has_clue).iter().all(|orbit| orbit.iter().all_equal()),
            "{kind:?}\n{puzzle}"
        );
    }
}

#[test]
fn loops_fill_their_board() {
    for kind in ["slitherlink", "masyu"] {
        let verdict = make(order(kind, 10, None), 1).solve(&Limits::none());
        let edges = verdict.solution().unwrap().edges();
        assert!(
            edges.iter().flatten().sum::<i64>() as usize > edges.rows() * edges.cols() * 3 / 4,
            "{kind}"
        );
    }
}

#[test]
fn an_order_that_cannot_be_met_says_why() {
    let fail = |order: Order, limits: &Limits| order.make(1, limits).unwrap_err();
    let mut mirrored = order("shikaku", 6, None);
    mirrored.symmetry = Symmetry::Mirror;
    for (order, words) in [
        (order("araf", 6, None), "cannot be generated"),
        (order("sudoku", 7, None), "no boxes fit"),
        (order("masyu", 1, None), "from 2 to 200"),
        (order("masyu", usize::MAX, None), "from 2 to 200"),
        (mirrored, "symmetrically"),
    ] {
        assert!(
            matches!(fail(order, &Limits::none()), NotMade::Refused(why) if why.contains(words)),
            "{words}"
        );
    }
    assert_eq!(fail(order("kakuro", 2, None), &Limits::none()), NotMade::NoneFound);
    let cancelled = Limits::none().with_cancel(std::sync::Arc::new(true.into()));
    assert_eq!(fail(order("masyu", 9, None), &cancelled), NotMade::Stopped(Limit::Cancel));
}
