//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use cli::seconds;
use puzzles::Kind;

/// Solves, checks, draws and explains 56 kinds of grid puzzle, and makes new ones.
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
    /// Give the easiest next move with its reason, or point at the mistakes
    Hint(Hint),
    /// Solve step by step, as a player would
    Steps(Steps),
    /// Say how hard each puzzle is, and which step is the hardest
    Grade(Grade),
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
    #[command(flatten)]
    pub run: Run,
    /// Draw the result in this file too
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Run {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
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
pub struct Hint {
    /// The kind of puzzle. An address, or a Sudoku on one line, needs none
    #[arg(long, value_parser = Kind::named)]
    pub kind: Option<&'static Kind>,
    /// A file or an address; without one, or with `-`, standard input
    pub puzzle: Option<PathBuf>,
    /// The answer so far, with `?` where it is undecided, or `-` for standard input
    pub progress: Option<PathBuf>,
    #[command(flatten)]
    pub work: Work,
    /// Write the progress with the move made to this file, which the next hint can start from
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Steps {
    #[command(flatten)]
    pub puzzles: Puzzles,
    #[command(flatten)]
    pub run: Run,
    /// Write an HTML page with a picture of each step to this file too
    #[arg(long, value_name = "FILE")]
    pub page: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Grade {
    #[command(flatten)]
    pub puzzles: Puzzles,
    #[command(flatten)]
    pub run: Run,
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
