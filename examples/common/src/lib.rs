//! The command that each puzzle example is: arguments in, verdicts out.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{CommandFactory, FromArgMatches, Parser};
use cli::{Failure, Input, Status, Watch, answer_each, note, print, printable, seconds};
use gridtext::Source;
use puzzles::{Kind, Puzzle, Verdict};

/// Solves puzzles, and says whether each has one solution, several or none.
#[derive(Parser)]
struct Arguments {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// The puzzles; without one, or with `-`, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// A kind of puzzle, as an example offers it.
pub struct Example {
    /// The kind.
    pub kind: &'static Kind,
    /// What to solve at a terminal, when there is no input.
    pub sample: &'static str,
    /// The most rows or columns that a board may have.
    pub max_side: usize,
    /// Whether cells that are shaded, or not, are spelled `1` and `0` in place of `x` and `-`.
    pub prints_bits: bool,
}

impl Example {
    /// The kind that has this name in the catalogue.
    pub fn of(name: &str, sample: &'static str, max_side: usize) -> Self {
        Self {
            kind: Kind::named(name).expect("it is in the catalogue"),
            sample,
            max_side,
            prints_bits: false,
        }
    }

    /// Solves the files that the arguments name, or standard input, or at a terminal the sample.
    pub fn run(&self) -> ExitCode {
        let layout = format!("A file looks like this:\n\n{}", self.sample);
        let matches = Arguments::command().after_help(layout).get_matches();
        let Arguments { time_limit, files } =
            Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let watch = Watch::start(time_limit);
        let status = answer_each(&Input::all(&files), &watch, |input| {
            let source = if files.is_empty() && io::stdin().is_terminal() {
                note(format_args!(
                    "With no file or piped input, here is a sample:\n\n{}",
                    self.sample
                ));
                Source::from_text(self.sample)
            } else {
                watch.while_waiting(|| input.read())
            };
            let (puzzle, oddity) = Puzzle::read_within(self.kind, &source?, self.max_side)?;
            oddity.iter().for_each(|oddity| note(format_args!("warning: {oddity}")));
            if files.len() > 1 {
                print(format_args!("{}:", printable(&input.name())))?;
            }
            self.solve(&puzzle, &watch)
        });
        status.into()
    }

    /// Prints a solution if there is one, then the verdict and the time that it took, model included.
    fn solve(&self, puzzle: &Puzzle, watch: &Watch) -> Result<Status, Failure> {
        let (limits, start) = (watch.quiet_limits(), Instant::now());
        let verdict = puzzle.solve(&limits);
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        let mut status = Status::Answered;
        if let Verdict::Unproved(_, stopped) = &verdict {
            note(stopped);
            status = Status::Stopped;
        }
        match verdict.solution() {
            Some(answer) if self.prints_bits => {
                print(answer.cells().map(|cell| cell.unwrap_or(0)))?
            }
            Some(answer) => print(answer)?,
            None => {}
        }
        print(format_args!("{} in {milliseconds:.3} ms", verdict.word()))?;
        Ok(status)
    }
}
