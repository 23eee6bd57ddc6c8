//! Findings as JSON.

use minesweeper::{Chances, Clue, Count, Why};
use serde_json::{Value, json};

use crate::findings::Findings;
use crate::words;

pub fn object(file: &str, findings: &Findings) -> Value {
    let (chances, free) = (findings.chances.as_ref(), findings.chances_without_total.as_ref());
    let safe = |chances: &Chances| Vec::from_iter(chances.safe());
    let mines = |chances: &Chances| Vec::from_iter(chances.mines());
    let cells = findings.position.cells();
    let table = |chances: &Chances| {
        let row = |row| Value::from_iter((0..cells.cols()).map(|col| chances.of((row, col))));
        Value::from_iter((0..cells.rows()).map(row))
    };
    json!({
        "file": file,
        "consistent": findings.consistent,
        "count_with_total": findings.count_with_total.as_ref().map(Count::to_string),
        "count_without_total": findings.count_without_total.as_ref().map(Count::to_string),
        "safe": chances.map(safe),
        "mines": chances.map(mines),
        "safe_without_total": free.map(safe),
        "mines_without_total": free.map(mines),
        "probability": chances.map(table),
        "best": findings.best(),
        "best_reason": findings.advice.map(|advice| words::reason_for(&advice)),
        "conflict": findings.conflict.as_deref().map(clues),
        "why": findings.why.as_ref().map(|(at, reason)| why(*at, reason)),
        "stopped": findings.stopped.as_ref().map(|stopped| stopped.to_string()),
        "probability_seconds": findings.time.as_secs_f64(),
    })
}

fn why(at: (usize, usize), why: &Why) -> Value {
    let (verdict, forcing) = match why {
        Why::Safe(forcing) => ("safe", Some(clues(forcing))),
        Why::Mine(forcing) => ("mine", Some(clues(forcing))),
        Why::Undecided => ("undecided", None),
    };
    json!({ "cell": at, "verdict": verdict, "clues": forcing })
}

fn clues(clues: &[Clue]) -> Value {
    let (mut digits, mut flags, mut total) = (Vec::new(), Vec::new(), false);
    for &clue in clues {
        match clue {
            Clue::Digit(at) => digits.push(at),
            Clue::Flag(at) => flags.push(at),
            Clue::Total => total = true,
        }
    }
    json!({ "digits": digits, "flags": flags, "total": total })
}
