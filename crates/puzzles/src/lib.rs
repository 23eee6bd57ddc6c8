//! Solves, checks, draws and explains 56 kinds of grid puzzle, and makes new ones.
//!
//! ```
//! use constraints::Limits;
//! use gridtext::Source;
//! use puzzles::{Judgement, Kind, Puzzle, Verdict};
//!
//! let puzzle = Puzzle::read(Kind::named("nurikabe")?, &Source::from_text("1 2\n1 1")?)?;
//! assert_eq!(puzzle.solve(&Limits::none()), Verdict::None);
//!
//! let puzzle = Puzzle::read(Kind::named("slitherlink")?, &Source::from_text("1 3\n3 3 1")?)?;
//! let Verdict::Unique(answer) = puzzle.solve(&Limits::none()) else { panic!() };
//! assert_eq!(answer.to_string(), "x x -");
//!
//! let attempt = puzzle.read_answer(&Source::from_text("x x x")?)?;
//! let Judgement::Breaks(clue) = puzzle.check(&attempt, &Limits::none())? else { panic!() };
//! assert!(clue.to_string().starts_with("the "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program also depends on `constraints`, for limits and levels, and on `gridtext`, to read text.
//!
//! Each [`Kind`] is one short file in `src/kinds`: its rules in words, its layout, and its model in
//! the `constraints` library. All else is written once, for each part of a layout or form of an answer.

mod address;
mod answer;
mod catalogue;
mod check;
mod clue;
mod draw;
mod form;
mod generate;
mod kind;
mod kinds;
mod label;
mod needs;
mod parts;
mod puzzle;
mod rules;
mod solve;
mod steps;
mod text;
#[doc(hidden)]
pub mod workbench;

pub use address::NoAddress;
pub use answer::Answer;
pub use catalogue::UnknownKind;
pub use check::Judgement;
pub use clue::Position;
pub use generate::{NotMade, Order};
pub use kind::{Kind, MAX_SIDE};
pub use kinds::KINDS;
pub use label::{Place, Reason};
pub use puzzle::Puzzle;
pub use solve::Verdict;
pub use steps::{Ending, Hint, Move, Path, Step};

/// What a kind is declared with. It serves this project's own examples, and may change.
#[doc(hidden)]
pub mod declare {
    pub use crate::clue::{Clue, Mark};
    pub use crate::form::{Form, Symbol};
    pub use crate::generate::Maker;
    pub use crate::kind::{Need, Part, Spelling};
    pub use crate::rules::Rules;
}
