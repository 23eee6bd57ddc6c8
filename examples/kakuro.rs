//! Solves Kakuro. Its rules and its model are in `crates/puzzles/src/kinds/kakuro.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    Example::of("kakuro", include_str!("puzzles/kakuro.txt"), 200).run()
}
