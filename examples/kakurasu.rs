//! Solves Kakurasu. Its rules and its model are in `crates/puzzles/src/kinds/kakurasu.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    Example::of("kakurasu", include_str!("puzzles/kakurasu.txt"), 100).run()
}
