//! `puzzles hint`.

use cli::{Failure, Status, Watch, note, print, write_file};
use itertools::Itertools;
use puzzles::{Hint, Move};
use serde_json::json;

use crate::args;
use crate::input::{only, read, with_answer};
use crate::report::{argued, moves, step_object};

pub fn run(
    args::Hint { kind, puzzle, progress, work, save }: &args::Hint,
) -> Result<Status, Failure> {
    let paths = puzzle.iter().chain(progress).cloned().collect_vec();
    let inputs =
        with_answer(&paths, &[("--svg", work.svg.as_deref()), ("--save", save.as_deref())])?;
    let watch = Watch::start(work.run.time_limit);
    let puzzle = only(*kind, &inputs[0], &watch)?;
    let progress = match inputs.get(1) {
        Some(input) => Some(puzzle.read_answer(&read(input, &watch)?)?),
        None => None,
    };
    let (limits, line) = watch.limits();
    let hint = puzzle.hint(progress.as_ref(), &limits);
    drop(line);

    let (mut steps, mut wrong, mut answer) = (&[][..], &[][..], progress.as_ref());
    let (verdict, words) = match &hint {
        Ok(Hint::Next(all, after)) => {
            (steps, answer) = (all, Some(after));
            ("next", all.iter().map(argued).join("\n"))
        }
        Ok(Hint::Mistakes(all)) => {
            wrong = all;
            (
                "wrong",
                format!("It cannot be completed. Take back:\n  {}", all.iter().format("\n  ")),
            )
        }
        Ok(Hint::Solved) => ("solved", "Nothing is left to do: the puzzle is solved.".into()),
        Ok(Hint::Several) => {
            ("several", "Nothing more follows: the puzzle has several solutions.".into())
        }
        Ok(Hint::None) => ("none", "The puzzle has no solution. `puzzles solve` says why.".into()),
        Err(stopped) => {
            note(stopped.limit());
            ("unproved", "The work was stopped before a move was found.".into())
        }
    };
    let marked =
        steps.last().map_or(wrong, |last| &last.moves).iter().map(Move::place).collect_vec();
    let text = answer.map(|answer| format!("{answer:#}"));
    let printed = if work.run.json {
        print(json!({
            "kind": puzzle.kind().name,
            "verdict": verdict,
            "steps": steps.iter().map(step_object).collect_vec(),
            "mistakes": moves(wrong),
            "progress": text.as_ref().map(|text| text.lines().collect_vec()),
        }))
    } else if marked.is_empty() {
        print(words)
    } else {
        print(format_args!("{words}\n{}", puzzle.marked_drawing(answer, &marked)))
    };
    if let Some(path) = &work.svg {
        let of_steps =
            answer.filter(|_| !steps.is_empty()).map(|it| puzzle.svg_of_steps(it, steps));
        write_file(path, of_steps.unwrap_or_else(|| puzzle.svg(answer, &marked)))?;
    }
    save.iter().zip(text).try_for_each(|(path, text)| write_file(path, text))?;
    printed.map(|()| if hint.is_err() { Status::Stopped } else { Status::Answered })
}
