//! LuckyGrid: fill the empty cells of a square with 4s and 7s, so that every row and column adds
//! up to a number whose digits are all 4 or 7, and the whole grid adds up to as little as it can.
//!
//! `cargo run --example luckygrid [FILE]` solves the file, or a sample.

use std::process::ExitCode;

use luckygrid::{Error, Limits, Outcome, Puzzle, Source};

fn main() -> ExitCode {
    let puzzle = match read_puzzle() {
        Ok(puzzle) => puzzle,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    match puzzle.solve(&Limits::none()) {
        Outcome::Solved(best) => println!("{}\n{best}", best.sum()),
        Outcome::Infeasible(reason) => println!("-1\n{reason}"),
        Outcome::Stopped(stopped) => println!("unproved: {stopped}"),
    }
    ExitCode::SUCCESS
}

fn read_puzzle() -> Result<Puzzle, Error> {
    match std::env::args_os().nth(1) {
        Some(path) => Puzzle::read(&Source::open(path)?),
        None => include_str!("puzzles/luckygrid/small.txt").parse(),
    }
}
