//! Solves Star Battle. Its rules and its model are in `crates/puzzles/src/kinds/star_battle.rs`.

use std::process::ExitCode;

use common::Example;

fn main() -> ExitCode {
    Example::of("star_battle", include_str!("puzzles/star_battle.txt"), 100).run()
}
