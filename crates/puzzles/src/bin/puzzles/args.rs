//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use cli::seconds;
use constraints::Level;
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
    /// Make new puzzles, each with one solution
    Generate(Generate),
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
pub struct Generate {
    /// The kind of puzzle. `puzzles kinds` marks those that can be made
    #[arg(long, value_parser = Kind::named)]
    pub kind: &'static Kind,
    /// The rows and columns, such as 10x12, or one number for a square
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    pub size: (usize, usize),
    /// The same seed gives the same puzzle. Each further puzzle has the next seed
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// easy, medium, hard or expert. By default, any but expert
    #[arg(long, value_parser = level)]
    pub level: Option<Level>,
    /// How the places of the clues repeat
    #[arg(long, value_enum, default_value = "none")]
    pub symmetry: Pattern,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    pub count: u64,
    /// What to print
    #[arg(long, value_enum, value_name = "FORM", default_value = "text")]
    pub to: Output,
    /// Print one JSON object a line, with the solution and the grade
    #[arg(long, conflicts_with = "to")]
    pub json: bool,
    /// Write an HTML page to print, with the answers on a sheet of their own, to this file too
    #[arg(long, value_name = "FILE")]
    pub page: Option<PathBuf>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, default_value = "60")]
    pub time_limit: Duration,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Pattern {
    /// In no way
    None,
    /// After half a turn
    HalfTurn,
    /// After a quarter of a turn
    QuarterTurn,
    /// With left and right exchanged
    Mirror,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let both = rows.trim().parse().ok().zip(cols.trim().parse().ok());
    both.ok_or("expected the rows and the columns, such as 10x12")
}

fn level(text: &str) -> Result<Level, &'static str> {
    let found = Level::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
    found.ok_or("expected easy, medium, hard or expert")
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
