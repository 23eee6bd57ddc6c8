//! The `puzzles` command: files, progress and exit codes around the library.

mod args;
mod check;
mod convert;
mod generate;
mod hint;
mod input;
mod kinds;
mod report;
mod solve;
mod steps;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use cli::{Failure, Status, note};

use args::{Args, Command};

fn main() -> ExitCode {
    let outcome = match Args::parse().command {
        Command::Solve(args) if is_waiting(&args.puzzles) => help("solve"),
        Command::Convert(args) if is_waiting(&args.puzzles) => help("convert"),
        Command::Steps(args) if is_waiting(&args.puzzles) => help("steps"),
        Command::Grade(args) if is_waiting(&args.puzzles) => help("grade"),
        Command::Hint(args) if args.puzzle.is_none() && io::stdin().is_terminal() => help("hint"),
        Command::Generate(args) => generate::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Steps(args) => steps::run(&args),
        Command::Grade(args) => steps::grade(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Kinds(args) => kinds::run(&args),
    };
    outcome.unwrap_or_else(Failure::report).into()
}

fn is_waiting(puzzles: &args::Puzzles) -> bool {
    puzzles.files.is_empty() && io::stdin().is_terminal()
}

fn help(name: &str) -> Result<Status, Failure> {
    let mut command = Args::command();
    command.build();
    note(command.find_subcommand_mut(name).expect("it is a subcommand").render_help().ansi());
    Ok(Status::BadInput)
}
