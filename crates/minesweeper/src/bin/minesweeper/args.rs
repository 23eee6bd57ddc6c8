//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use gridtext::command::seconds;

const AFTER_HELP: &str = "\
A cell is ROW,COL, counted from 0.

Examples:
  minesweeper analyze game.mine
  minesweeper analyze --mines 10 --why 3,4 typed.txt
  minesweeper reveal --click 3,0 board.json

Exit codes: 0 answered (impossible is an answer), 2 bad input or usage, 3 stopped before a proof.";

const POSITION: &str = "\
A position is an optional header, WIDTHxHEIGHTxMINES or WIDTHxHEIGHT, and then a row a line:
0 to 8 for an opened cell, F for a flag, and H, . or # for a hidden cell.

  4x2x2
  HHHH
  1211";

/// Minesweeper: hints, clicks, boards that one click wins, and the exact chance of every mine.
#[derive(Parser)]
#[command(name = "minesweeper", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
    /// Number the free cells of fields of * and ., each below its `rows cols` (UVa 10189)
    Hints(Files),
    /// Click a cell of a board of M, E, B, X and 1 to 8, as rows or as JSON (LeetCode 529)
    Reveal {
        /// The cell to click, counted from 0
        #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
        click: (usize, usize),
        #[command(flatten)]
        files: Files,
    },
    /// Lay out a board that one click wins, for each line `rows cols mines` (Code Jam 2014)
    Master(Files),
    /// Find the safe cells of a position, its certain mines, and the exact chance of the rest
    #[command(after_help = POSITION)]
    Analyze(Analyze),
}

#[derive(Args)]
pub struct Files {
    /// Files to read; with none, or for -, standard input
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub files: Files,

    /// The number of mines, flagged or not, in place of the header's
    #[arg(long, value_name = "N", value_parser = mines, allow_negative_numbers = true)]
    pub mines: Option<usize>,

    /// Treat flags as hidden cells
    #[arg(long)]
    pub ignore_flags: bool,

    /// Name the clues that force this hidden cell, counted from 0
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    pub why: Option<(usize, usize)>,

    /// Print one JSON object for each position
    #[arg(long)]
    pub json: bool,

    /// Draw the heat map as an SVG picture
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Stop work on each position after this long, and print what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

impl Task {
    /// The subcommand's name, and the files that it was given.
    pub fn name_and_files(&self) -> (&'static str, &[PathBuf]) {
        match self {
            Self::Hints(files) => ("hints", &files.paths),
            Self::Reveal { files, .. } => ("reveal", &files.paths),
            Self::Master(files) => ("master", &files.paths),
            Self::Analyze(args) => ("analyze", &args.files.paths),
        }
    }
}

fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pair = text.trim_matches(['[', ']', '(', ')']).split_once(',');
    pair.and_then(|(row, col)| number(row).zip(number(col)))
        .ok_or("expected a row and a column counted from 0, such as 3,0")
}

fn mines(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 0 to the number of cells")
}
