//! `puzzles check`.

use cli::{Failure, Status, Watch, note, print};
use puzzles::Judgement;
use serde_json::json;

use crate::args::Check;
use crate::input::{only, read, with_answer};
use crate::report::{described, draw, listed};

pub fn run(Check { kind, puzzle, answer, work }: &Check) -> Result<Status, Failure> {
    let inputs = with_answer(&[puzzle.clone(), answer.clone()], &[("--svg", work.svg.as_deref())])?;
    let watch = Watch::start(work.run.time_limit);
    let puzzle = only(*kind, &inputs[0], &watch)?;
    let answer = puzzle.read_answer(&read(&inputs[1], &watch)?)?;
    let (limits, progress) = watch.limits();
    let judgement = puzzle.check(&answer, &limits);
    drop(progress);

    let (verdict, sentence, reasons) = match &judgement {
        Ok(Judgement::Correct) => ("correct", "it keeps every rule".into(), &[][..]),
        Ok(Judgement::Incomplete) => ("incomplete", "it can be completed".into(), &[][..]),
        Ok(Judgement::Breaks(reason)) => {
            ("wrong", format!("it breaks {reason}"), std::slice::from_ref(reason))
        }
        Ok(Judgement::Doomed(reasons)) => {
            ("wrong", format!("it cannot keep all of these:{}", listed(reasons)), &reasons[..])
        }
        Err(stopped) => {
            note(stopped.limit());
            ("unproved", "the work was stopped".into(), &[][..])
        }
    };
    let printed = match work.run.json {
        true => print(
            json!({"kind": puzzle.kind().name, "verdict": verdict, "broken": described(reasons)}),
        ),
        false => print(format_args!("{verdict}: {sentence}")),
    };
    draw(work.svg.as_deref(), &puzzle, Some(&answer), reasons)?;
    printed.map(|()| if judgement.is_err() { Status::Stopped } else { Status::Answered })
}
