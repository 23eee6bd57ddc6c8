//! The library's answers as notes.

use constraints::{Grade, Values};
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use puzzles::declare::Form;
use puzzles::workbench::{answer, flaw, hint_beyond, is_solution, marks, parts};
use puzzles::{Answer, Ending, Hint, Judgement, Move, Place, Puzzle, Reason, Step, Verdict};

use super::pad;
use crate::Result;
use crate::note::{Note, Tone, Work};
use crate::player::{Entries, Game};

const SOLVED: &str = "Solved! It keeps every rule.";
const NO_SOLUTION: &str = "The puzzle has no solution.";
const SEVERAL: &str = "The puzzle has several solutions.";

/// Players do not mark all that stays blank, so what is undecided counts as blank here.
pub fn judge(puzzle: &Puzzle, game: &Game, work: &Work) -> Result<Option<Note>> {
    let mut defaults = vec![pad::of(puzzle).blanks];
    // A player who joins cells into regions need not draw the borders.
    if puzzle.kind().form == Form::Regions {
        defaults.push(joined(puzzle, game));
    }
    for default in defaults {
        let full = game.entries.iter().zip(default).map(|(own, default)| own.or(default));
        if let Some(full) = full.collect::<Option<Vec<_>>>()
            && is_solution(puzzle, &full, &work.limits)?
        {
            return Ok(Some(Note::new(Tone::Good, SOLVED)));
        }
    }
    let is_full = !game.entries.contains(&None);
    Ok(is_full.then(|| Note::new(Tone::Bad, "The board is full, but it breaks a rule.")))
}

/// For each edge, whether the player's joins lead from one of its cells to the other.
fn joined(puzzle: &Puzzle, game: &Game) -> Entries {
    let (own, number) = (answer(puzzle, &game.entries), |(row, col)| row * puzzle.cols() + col);
    let mut regions = UnionFind::<usize>::new(puzzle.rows() * puzzle.cols());
    for (a, b, _) in own.edges().indexed().filter(|it| *it.2 == Some(1)) {
        regions.union(number(a), number(b));
    }
    own.edges()
        .indexed()
        .map(|(a, b, _)| Some(regions.equiv(number(a), number(b)).into()))
        .collect()
}

pub fn check(puzzle: &Puzzle, game: &Game, work: &Work) -> Result<Note> {
    if let Some(solved @ Note { tone: Tone::Good, .. }) = judge(puzzle, game, work)? {
        return Ok(solved);
    }
    let progress = answer(puzzle, &game.entries);
    let broken = match puzzle.check(&progress, &work.limits)? {
        Judgement::Correct => return Ok(Note::new(Tone::Good, SOLVED)),
        Judgement::Incomplete => return Ok(Note::new(Tone::Good, "So far, every move is right.")),
        Judgement::Breaks(reason) => Some(reason),
        Judgement::Doomed(_) => None,
    };
    let mut note = hint(puzzle, game, work)?;
    if let Some(reason) = broken.filter(|_| !note.changes.is_empty()) {
        note.headline = format!("This breaks {reason}. Take back:");
    }
    Ok(note)
}

/// Players do not mark all that stays blank, so a blank that follows directly is no hint.
pub fn hint(puzzle: &Puzzle, game: &Game, work: &Work) -> Result<Note> {
    if let Some(solved @ Note { tone: Tone::Good, .. }) = judge(puzzle, game, work)? {
        return Ok(solved);
    }
    let blanks = pad::of(puzzle).blanks;
    let is_blank = |it: &Move| {
        let value = it.values().and_then(Values::single);
        value.is_none() || parts(it).iter().all(|&part| blanks[part] == value)
    };
    let is_obvious = |step: &Step| step.argument.is_empty() && step.moves.iter().all(is_blank);
    Ok(match hint_beyond(puzzle, &answer(puzzle, &game.entries), is_obvious, &work.limits)? {
        Hint::Next(steps, after) => Note { changes: decided(&after), ..told(puzzle, &steps) },
        Hint::Mistakes(wrong) => Note {
            marks: marks(puzzle, &wrong.iter().map(Move::place).collect_vec(), &[]),
            changes: wrong.iter().flat_map(parts).map(|&part| (part, None)).collect(),
            ..Note::new(Tone::Bad, "This cannot be completed. Take back:").with_lines(&wrong)
        },
        // All that is undecided has only one value.
        Hint::Solved => Note {
            changes: solve(puzzle, work)?
                .changes
                .into_iter()
                .filter(|it| game.entries[it.0].is_none())
                .collect(),
            ..Note::new(Tone::Good, "There is nothing left to work out.")
        },
        Hint::Several => Note::new(Tone::Plain, format!("Nothing more follows. {SEVERAL}")),
        Hint::None => Note::new(Tone::Bad, NO_SOLUTION),
    })
}

pub fn steps(puzzle: &Puzzle, work: &Work) -> Result<Vec<Note>> {
    let path = puzzle.steps(&work.limits);
    let last = match &path.ending {
        Ending::Solved(grade) => Note::new(Tone::Good, format!("Solved. {}", graded(grade))),
        Ending::Several => Note::new(Tone::Plain, format!("Nothing more follows. {SEVERAL}")),
        Ending::None => Note::new(Tone::Bad, NO_SOLUTION),
        Ending::Stopped(stopped) => Note::new(Tone::Bad, stopped),
    };
    let mut notes = path.steps.chunks(1).map(|step| told(puzzle, step)).chain([last]).collect_vec();
    notes[0].changes.extend(path.start.iter().flat_map(decided));
    Ok(notes)
}

pub fn solve(puzzle: &Puzzle, work: &Work) -> Result<Note> {
    let (note, solution) = match puzzle.solve(&work.limits) {
        Verdict::Unique(only) => (Note::new(Tone::Good, "This is the only solution."), only),
        Verdict::Several(one, _) => {
            (Note::new(Tone::Plain, "This is one of several solutions."), one)
        }
        Verdict::None => return conflict(puzzle, work),
        Verdict::Unproved(_, stopped) => return Err(stopped.into()),
    };
    Ok(Note { changes: decided(&solution), ..note })
}

/// The verdict is shown at once, and then what takes longer: the grade, what is settled, or the conflict.
pub fn review(puzzle: &Puzzle, work: &Work) -> Result<Note> {
    if let Some((place, flaw)) = flaw(puzzle) {
        let note = Note::new(Tone::Bad, "The board is not finished.");
        return Ok(Note {
            marks: marks(puzzle, &[place], &[]),
            ..note.with_lines([format!("Look {place}: {flaw}.")])
        });
    }
    let showing =
        |note: Note, answer: &Answer| Note { picture: Some(puzzle.svg(Some(answer), &[])), ..note };
    match puzzle.solve(&work.limits) {
        Verdict::Unique(only) => {
            let note = showing(Note::new(Tone::Good, "It has exactly one solution."), &only);
            work.show(&note);
            let Ending::Solved(grade) = puzzle.steps(&work.limits).ending else { return Ok(note) };
            Ok(note.with_lines([graded(&grade)]))
        }
        Verdict::Several(one, other) => {
            let several =
                |tint: &str| Note::new(Tone::Plain, "It has several solutions.").with_lines([tint]);
            work.show(&showing(
                several("Two of them differ where the board is yellow."),
                &one.shared_with(&other),
            ));
            let settled = puzzle.settled(&work.limits)?.expect("it has a solution");
            Ok(showing(
                several("They differ where the board is yellow, and agree on the rest."),
                &settled,
            ))
        }
        Verdict::None => conflict(puzzle, work),
        Verdict::Unproved(_, stopped) => Err(stopped.into()),
    }
}

fn conflict(puzzle: &Puzzle, work: &Work) -> Result<Note> {
    work.show(&Note::new(Tone::Bad, "It has no solution."));
    let reasons = puzzle.conflict(&work.limits)?.unwrap_or_default();
    let why = match reasons.len() {
        0 => "The board has no room for any answer.",
        1 => "No answer keeps this:",
        _ => "These cannot all be kept:",
    };
    let note = Note::new(Tone::Bad, format!("It has no solution. {why}")).with_lines(&reasons);
    Ok(Note { marks: marks(puzzle, &places(&reasons), &[]), ..note })
}

/// The last step with its argument, and below that the steps that it needs.
fn told(puzzle: &Puzzle, steps: &[Step]) -> Note {
    let (last, before) = steps.split_last().expect("there is a step");
    let heading = (!before.is_empty()).then_some("It rests on these steps:");
    let before =
        before.iter().flat_map(|it| [it.to_string()].into_iter().chain(it.argument.clone()));
    let settles = |it: &Move| {
        let value = it.values().and_then(Values::single);
        parts(it).iter().filter_map(|&part| Some((part, Some(value?)))).collect_vec()
    };
    let moves = last.moves.iter().map(Move::place).collect_vec();
    Note {
        marks: marks(puzzle, &places(steps.iter().flat_map(|it| &it.reasons)), &moves),
        changes: last.moves.iter().flat_map(settles).collect(),
        ..Note::new(Tone::Plain, last)
            .with_lines(&last.argument)
            .with_lines(heading)
            .with_lines(before)
    }
}

fn places<'a>(reasons: impl IntoIterator<Item = &'a Reason>) -> Vec<Place> {
    reasons.into_iter().map(Reason::place).filter(|&place| place != Place::Board).collect()
}

fn decided(answer: &Answer) -> Vec<(usize, Option<i64>)> {
    answer
        .cells()
        .iter()
        .chain(answer.edges())
        .copied()
        .enumerate()
        .filter(|it| it.1.is_some())
        .collect()
}

fn graded(grade: &Grade) -> String {
    format!("It is {}, with a grade of {:.1}.", grade.level, grade.number)
}
