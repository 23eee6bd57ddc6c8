//! What the subcommands' reports share.

use std::io::{self, IsTerminal};
use std::path::Path;

use cli::{Failure, write_file};
use constraints::Values;
use itertools::Itertools;
use puzzles::{Answer, Move, Place, Puzzle, Reason, Step};
use serde_json::{Value, json};

/// A drawing at a terminal, and otherwise the words that `check` reads.
pub fn shown(puzzle: &Puzzle, answer: &Answer) -> String {
    if io::stdout().is_terminal() { puzzle.drawing(Some(answer)) } else { answer.to_string() }
}

/// One string a row.
pub fn rows(answer: Option<&Answer>) -> Value {
    json!(answer.map(|answer| answer.to_string().lines().map(String::from).collect_vec()))
}

pub fn listed(reasons: &[Reason]) -> String {
    reasons.iter().map(|reason| format!("\n  {reason}")).collect()
}

pub fn described(reasons: &[Reason]) -> Value {
    reasons
        .iter()
        .map(|reason| json!({"words": reason.to_string(), "place": place(reason.place())}))
        .collect()
}

/// A step's sentence, with its argument below it.
pub fn argued(step: &Step) -> String {
    std::iter::once(step.to_string()).chain(step.argument.iter().cloned()).join("\n    ")
}

pub fn step_object(step: &Step) -> Value {
    json!({
        "words": step.to_string(),
        "moves": moves(&step.moves),
        "reasons": described(&step.reasons),
        "known": moves(&step.known),
        "argument": step.argument,
        "difficulty": step.difficulty,
    })
}

pub fn moves(all: &[Move]) -> Value {
    let object = |it: &Move| {
        let all = it.values().into_iter().flat_map(Values::iter).collect_vec();
        let ranges = all.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]);
        json!({
            "words": it.to_string(),
            "place": place(it.place()),
            "value": it.values().and_then(Values::single),
            "ranges": ranges.collect_vec(),
        })
    };
    all.iter().map(object).collect()
}

pub fn draw(
    path: Option<&Path>,
    puzzle: &Puzzle,
    answer: Option<&Answer>,
    reasons: &[Reason],
) -> Result<(), Failure> {
    let marked = reasons.iter().map(Reason::place).collect_vec();
    path.map_or(Ok(()), |path| write_file(path, puzzle.svg(answer, &marked)))
}

/// Rows and columns count from 0.
fn place(place: Place) -> Value {
    match place {
        Place::Cell(at) => json!({"cell": at}),
        Place::Corner(at) => json!({"corner": at}),
        Place::Block(first, last) => json!({"block": [first, last]}),
        Place::Room(at) => json!({"room": at}),
        Place::Row(row) => json!({"row": row}),
        Place::Col(col) => json!({"col": col}),
        Place::Side(side, line) => {
            json!({"side": format!("{side:?}").to_lowercase(), "line": line})
        }
        Place::Link(first, last) => json!({"link": [first, last]}),
        Place::Border(at, side) => {
            json!({"border": at, "side": format!("{side:?}").to_lowercase()})
        }
        _ => Value::Null,
    }
}
