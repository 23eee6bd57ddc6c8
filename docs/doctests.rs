//! Compiles and runs the Rust code in the README and in these pages.
//!
//! The tutorial's later steps import its first from here, so the two must be the same:
//!
//! ```
//! let first_step = include_str!("learn/tutorial.md").split("```").find_map(|s| s.strip_prefix("rust"));
//! assert!(include_str!("doctests.rs").contains(first_step.unwrap()));
//! ```

use constraints::{Grid, Model, Var};

/// The rules of Sujiko, with the sums of its four 2x2 blocks.
pub fn sujiko() -> (Model, Grid<Var>) {
    let mut model = Model::new();
    let digits = model.grid(3, 3, 1..=9);
    model.all_different(&digits).named("different digits");
    for (row, col, sum) in [(0, 0, 11), (0, 1, 17), (1, 0, 20), (1, 1, 26)] {
        model.sum(digits.block(row..row + 2, col..col + 2), sum).named(format!("the {sum}"));
    }
    (model, digits)
}

#[doc = include_str!("../README.md")]
#[cfg(doctest)]
mod readme {}

#[doc = include_str!("learn/tutorial.md")]
#[cfg(doctest)]
mod tutorial {}

#[doc = include_str!("learn/modelling.md")]
#[cfg(doctest)]
mod modelling_page {}

#[doc = include_str!("reference/constraints.md")]
#[cfg(doctest)]
mod reference_page {}

#[doc = include_str!("learn/roster.md")]
#[cfg(doctest)]
mod roster_page {}

#[doc = include_str!("learn/flowcore.md")]
#[cfg(doctest)]
mod flowcore_page {}

#[doc = include_str!("commands/minesweeper.md")]
#[cfg(doctest)]
mod minesweeper_page {}

#[doc = include_str!("commands/tables.md")]
#[cfg(doctest)]
mod tables_page {}

#[doc = include_str!("commands/minesweeper-player.md")]
#[cfg(doctest)]
mod minesweeper_player_page {}

#[doc = include_str!("commands/puzzles.md")]
#[cfg(doctest)]
mod puzzles_page {}

#[doc = include_str!("commands/steps.md")]
#[cfg(doctest)]
mod steps_page {}

#[doc = include_str!("commands/setting.md")]
#[cfg(doctest)]
mod setting_page {}
