//! The `luckygrid` command: files, colour, progress and exit codes around the library.

mod args;
mod board;
mod failure;
mod files;
mod picture;
mod report;
mod show;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Instant;

use clap::{CommandFactory, Parser};
use luckygrid::{Answer, Puzzle};

use args::Args;
use failure::Failure;
use files::Input;
use report::{Report, note, print};
use watch::Watch;

/// How a run ends. With several inputs, the last of these that occurs wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answered,
    Stopped,
    BadInput,
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::BadInput => 2,
            Self::Stopped => 3,
        }
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    let outcome = match args.new {
        Some(size) => new_puzzle(size, args.seed),
        None if args.files.is_empty() && io::stdin().is_terminal() => {
            note(Args::command().render_help().ansi());
            Ok(Status::BadInput)
        }
        None => solve_all(&args),
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report).code())
}

fn new_puzzle(size: usize, chosen_seed: Option<u64>) -> Result<Status, Failure> {
    let seed = chosen_seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    print(Puzzle::random(size, seed)?)?;
    if chosen_seed.is_none() && io::stderr().is_terminal() {
        note(format_args!("--seed {seed} makes this puzzle again"));
    }
    Ok(Status::Answered)
}

fn solve_all(args: &Args) -> Result<Status, Failure> {
    let inputs = Input::all(&args.files);
    files::check_outputs(&inputs, args.svg.as_deref(), args.dot.as_deref())?;
    let watch = Watch::start(args.time_limit);
    let mut status = Status::Answered;
    for (index, input) in inputs.iter().enumerate() {
        if watch.is_cancelled() {
            note(format_args!("cancelled after {index} of {} files", inputs.len()));
            return Ok(status.max(Status::Stopped));
        }
        let outcome = solve(input, args, &watch);
        let output_is_lost = matches!(outcome, Err(Failure::Stdout(_)));
        status = status.max(outcome.unwrap_or_else(Failure::report));
        if output_is_lost {
            break;
        }
    }
    Ok(status)
}

fn solve(input: &Input, args: &Args, watch: &Watch) -> Result<Status, Failure> {
    let puzzle = Puzzle::read(&watch.while_waiting(|| input.read())?)?;
    if args.svg.is_some() || args.dot.is_some() {
        picture::check_size(&puzzle)?;
    }

    let (limits, progress) = watch.limits();
    let start = Instant::now();
    let answer = puzzle.solve(&limits);
    let time = start.elapsed();
    drop(progress);

    // Neither a closed pipe nor a file that cannot be written costs the user the other output.
    let report = Report { input, puzzle: &puzzle, answer: &answer, time };
    let printed = report.print(args);
    if let Some(path) = &args.svg {
        files::write(path, picture::draw(&puzzle, &answer))?;
    }
    if let Some(path) = &args.dot {
        files::write(path, puzzle.network().dot())?;
    }
    printed?;
    Ok(if matches!(answer, Answer::Stopped(_)) { Status::Stopped } else { Status::Answered })
}
