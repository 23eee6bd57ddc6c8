//! Solves Hitori. Its rules and its model are in `crates/puzzles/src/kinds/hitori.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    let example = Example::of("hitori", include_str!("puzzles/hitori.txt"), 50);
    Example { prints_bits: true, ..example }.run()
}
