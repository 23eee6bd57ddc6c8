//! Solves Killer Sudoku. Its rules and its model are in `crates/puzzles/src/kinds/killer_sudoku.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    Example::of("killer_sudoku", include_str!("puzzles/killer_sudoku.txt"), 9).run()
}
