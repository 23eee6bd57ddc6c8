//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use cli::seconds;
use puzzles::Kind;

/// Solves, checks and draws 56 kinds of grid puzzle.
#[derive(Parser)]
#[command(name = "puzzles", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether each puzzle has one solution, several or none
    Solve(Solve),
    /// Judge a full or partial answer, and name the rule that it breaks
    Check(Check),
    /// Write puzzles as addresses, as text, or as a picture without the answer
    Convert(Convert),
    /// List the kinds with their names at puzz.link, or show the rules and the layout of one
    Kinds(Kinds),
}

#[derive(clap::Args)]
pub struct Puzzles {
    /// The kind of puzzle. An address, or a Sudoku on one line, needs none
    #[arg(long, value_parser = Kind::named)]
    pub kind: Option<&'static Kind>,
    /// Files or addresses; without one, or with `-`, standard input
    #[arg(value_name = "PUZZLE")]
    pub files: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Work {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Draw the result in this file too
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    pub puzzles: Puzzles,
    #[command(flatten)]
    pub work: Work,
}

#[derive(clap::Args)]
pub struct Check {
    /// The kind of puzzle. An address, or a Sudoku on one line, needs none
    #[arg(long, value_parser = Kind::named)]
    pub kind: Option<&'static Kind>,
    /// A file or an address, or `-` for standard input
    pub puzzle: PathBuf,
    /// A file with a word for each cell and `?` where that is undecided, or `-` for standard input
    pub answer: PathBuf,
    #[command(flatten)]
    pub work: Work,
}

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    pub puzzles: Puzzles,
    /// What to print. By default an address becomes text, and text an address
    #[arg(long, value_enum, value_name = "FORM")]
    pub to: Option<Output>,
    /// Draw the puzzle in this file, and print nothing unless `--to` asks
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Output {
    /// The layout of its kind
    Text,
    /// An address at puzz.link
    Address,
    /// A drawing for a terminal
    Board,
}

#[derive(clap::Args)]
pub struct Kinds {
    /// The kind to show
    #[arg(value_parser = Kind::named)]
    pub kind: Option<&'static Kind>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}
