//! Compares all that the library says of a puzzle with what a checker says.

use std::panic::{AssertUnwindSafe, catch_unwind};

use constraints::Limits;
use gridtext::Source;
use itertools::Itertools;
use puzzles::{Answer, Judgement, Kind, Puzzle, Verdict};

use crate::board::*;
use crate::fillings::Fillings;
use crate::maker::{Form, Maker};

const ROUNDS: u64 = 72;

/// Far more than any question here needs, so that a slow model fails and does not hang.
const MAX_STEPS: u64 = 1_000_000_000;

/// How many solutions, and how many of each sort of other filling, are checked in a round.
const SAMPLE: usize = 6;

/// A kind of puzzle, as its rules describe it.
#[derive(Clone, Copy)]
pub struct Game {
    pub form: Form,
    /// The checker.
    pub obeys: fn(&Board, &Grid) -> bool,
    /// Fillings among which every solution stands once.
    pub fillings: fn(&Board) -> Fillings,
    /// A random puzzle, and the filling that it was made from, which need not solve it.
    pub make: fn(&mut Maker) -> (Board, Grid),
}

/// Tries many puzzles, and names the smallest on which the library and the checker disagree.
pub fn run(name: &str, game: Game) {
    let kind = Kind::named(name).unwrap();
    let rounds = std::env::var("PUZZLES_ROUNDS").map_or(ROUNDS, |it| it.parse().unwrap());
    let (mut counts, mut failures) = (Vec::new(), Vec::new());
    for round in 0..rounds {
        let mut maker = Maker::new(game, round);
        let (board, planted) = (game.make)(&mut maker);
        match catch_unwind(AssertUnwindSafe(|| compare(kind, &board, planted, &mut maker))) {
            Ok(count) => counts.extend(count),
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map_or("it panics", |it| it);
                failures.push(format!("{board}{message}"));
            }
        }
    }
    if let Some(smallest) = failures.iter().min_by_key(|it| it.len()) {
        panic!("{} of {rounds} puzzles fail, such as:\n{smallest}", failures.len());
    }
    let solvable = counts.iter().filter(|&&it| it > 0).count();
    assert!(counts.len() as u64 >= rounds / 2, "only {} are small enough", counts.len());
    assert!(solvable >= counts.len() / 4, "only {solvable} can be solved");
    assert!(solvable < counts.len(), "all can be solved");
}

/// Returns the number of solutions, if the board is small enough to list them.
fn compare(kind: &'static Kind, board: &Board, planted: Grid, maker: &mut Maker) -> Option<usize> {
    let (game, limits) = (maker.game, &Limits::none().with_steps(MAX_STEPS));
    let read = |text: String| Puzzle::read(kind, &Source::from_text(&text).unwrap()).unwrap();
    let puzzle = read(board.to_string());
    assert_eq!(read(puzzle.to_string()), puzzle, "it does not read back");
    let answer = |it: &Grid| puzzle.read_answer(&Source::from_text(&it.to_string()).unwrap());
    let spelled = |it: &Answer| Grid { size: board.size, words: words(word(it)) };
    let obeys = |it: &Grid| (game.obeys)(board, it);

    let verdict = puzzle.solve(limits);
    let found = match &verdict {
        Verdict::Unique(only) => vec![spelled(only)],
        Verdict::Several(one, other) => vec![spelled(one), spelled(other)],
        Verdict::None => Vec::new(),
        Verdict::Unproved(_, stopped) => panic!("`solve` gives up: {stopped}"),
    };
    found.iter().for_each(|it| assert!(obeys(it), "`solve` finds what breaks a rule:\n{it}"));
    assert!(found.len() < 2 || found[0] != found[1], "`solve` finds this twice:\n{}", found[0]);

    // Where the fillings cannot be listed, what is known of the solutions must still be respected.
    let listed = (game.fillings)(board);
    let is_exhaustive = listed.is_some();
    let (mut solutions, mut others): (Vec<_>, Vec<_>) =
        listed.into_iter().flatten().partition(obeys);
    let mut centres = [&found[..], &[planted]].concat();
    for known in centres.iter().filter(|it| obeys(it)) {
        if !solutions.contains(known) {
            assert!(!is_exhaustive, "the list of fillings lacks this solution:\n{known}");
            solutions.push(known.clone());
        }
    }
    if let Some(missed) = solutions.iter().find(|it| !found.contains(it)) {
        assert!(found.len() == 2, "`solve` says {}, and misses:\n{missed}", verdict.word());
    }

    let conflict = puzzle.conflict(limits).unwrap();
    assert_eq!(conflict.is_some(), solutions.is_empty(), "`conflict` says {conflict:?}");
    assert_ne!(conflict, Some(Vec::new()), "`conflict` blames nothing");

    if is_exhaustive && solutions.len() <= 100 {
        let all = solutions.iter().map(|it| answer(it).unwrap());
        let shared = all.reduce(|shared, next| shared.shared_with(&next));
        assert_eq!(puzzle.settled(limits).unwrap(), shared, "`settled` differs");
    }

    // Near misses are the listed fillings that differ least from a centre, and small changes to one.
    maker.shuffle(&mut solutions);
    maker.shuffle(&mut others);
    centres.extend(solutions.iter().take(SAMPLE).cloned());
    let centre = maker.pick(&centres);
    let distance = |it: &&Grid| it.cells().filter(|&at| it[at] != centre[at]).count();
    let mut tried = centres.clone();
    tried.extend(others.iter().sorted_by_cached_key(distance).take(SAMPLE).cloned());
    tried.extend(others.into_iter().take(SAMPLE / 2));
    for _ in 0..SAMPLE {
        let centre = maker.pick(&centres);
        tried.push(maker.nudged(centre));
    }
    for filling in tried.iter().unique_by(|it| &it.words) {
        let judgement = answer(filling).ok().map(|it| puzzle.check(&it, limits).unwrap());
        let is_correct = judgement == Some(Judgement::Correct);
        assert!(is_correct == obeys(filling), "`check` says {judgement:?} of:\n{filling}");
        assert!(judgement != Some(Judgement::Incomplete), "this is not partial:\n{filling}");
    }
    is_exhaustive.then_some(solutions.len())
}
