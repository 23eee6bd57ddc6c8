//! Answers as text and as JSON.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use gridtext::printable;
use luckygrid::{Answer, Puzzle, Solution};
use serde_json::{Value, json};

use crate::args::Args;
use crate::board::{self, Board};
use crate::failure::Failure;
use crate::files::Input;

/// One puzzle, and what became of it.
pub struct Report<'a> {
    pub input: &'a Input,
    pub puzzle: &'a Puzzle,
    pub answer: &'a Answer,
    pub time: Duration,
}

impl Report<'_> {
    pub fn print(&self, args: &Args) -> Result<(), Failure> {
        if args.json {
            return print(self.json());
        }
        let label = match args.files.len() {
            0 | 1 => String::new(),
            _ => format!("{}: ", printable(&self.input.name())),
        };
        print(format_args!("{label}{}", headline(self.answer)))?;
        if let Some(reason) = reason(self.answer) {
            if args.show {
                print(reason)?;
            } else if io::stderr().is_terminal() || matches!(self.answer, Answer::Stopped(_)) {
                note(format_args!("{label}{reason}"));
            }
        }
        if args.show {
            let board = Board::new(self.puzzle, self.answer);
            if board.is_telling() {
                print(format_args!("\n{board}"))?;
            }
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let (status, lower_bound) = match self.answer {
            Answer::Solved(solution) => ("solved", Some(solution.sum())),
            Answer::Impossible(_) => ("impossible", None),
            Answer::Stopped(stopped) => ("stopped", Some(stopped.lower_bound())),
        };
        let best = board::best(self.answer);
        json!({
            "file": self.input.name(),
            "status": status,
            "sum": best.map(Solution::sum),
            "grid": best.map(|solution| Value::from_iter(solution.to_string().lines())),
            "lower_bound": lower_bound,
            "reason": reason(self.answer),
            "solve_seconds": self.time.as_secs_f64(),
        })
    }
}

/// The least sum, or -1. An unproved answer starts with a word, so no script takes it for either.
pub fn headline(answer: &Answer) -> String {
    match answer {
        Answer::Solved(solution) => solution.sum().to_string(),
        Answer::Impossible(_) => "-1".to_owned(),
        Answer::Stopped(stopped) => {
            let bound = stopped.lower_bound();
            match stopped.best() {
                Some(best) => format!("unproved: at least {bound}, at most {}", best.sum()),
                None => format!("unproved: at least {bound}, if it can be won"),
            }
        }
    }
}

/// Why there is no proved least sum.
pub fn reason(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Solved(_) => None,
        Answer::Impossible(reason) => Some(reason.to_string()),
        Answer::Stopped(stopped) => Some(stopped.to_string()),
    }
}

/// Prints a line of results. Colours are dropped unless a terminal wants them.
pub fn print(line: impl Display) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    let written = stdout.write_all(format!("{line}\n").as_bytes());
    written.and_then(|()| stdout.flush()).map_err(Failure::Stdout)
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}
