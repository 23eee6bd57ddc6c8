//! Solves Mosaic. Its rules and its model are in `crates/puzzles/src/kinds/mosaic.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    Example::of("mosaic", include_str!("puzzles/mosaic.txt"), 500).run()
}
