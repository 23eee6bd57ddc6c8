//! Solves Number Cross. Its rules and its model are in `crates/puzzles/src/kinds/number_cross.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    Example::of("number_cross", include_str!("puzzles/number_cross.txt"), 100).run()
}
