//! Fills a grid with 4s and 7s so that every line has a lucky sum, at the least total.
//!
//! A number is *lucky* if its decimal digits are all 4 or 7. A [`Puzzle`] is a square grid with
//! some cells given. This crate lists the [`lucky_numbers`] and hands them to `constraints` as the
//! target of every row and column; it holds no solver of its own.
//!
//! ```
//! use luckygrid::{Limits, Outcome, Puzzle};
//!
//! let puzzle = Puzzle::from_rows(&["77777..."; 8])?;
//! match puzzle.solve(&Limits::none()) {
//!     Outcome::Solved(best) => println!("{}\n{best}", best.sum()),
//!     Outcome::Infeasible(why) => println!("-1: {why}"),
//!     Outcome::Stopped(stopped) => println!("{stopped}"),
//! }
//! # Ok::<(), luckygrid::Error>(())
//! ```
//!
//! [`find_minimum_sum`] gives the number alone. [`Puzzle::read`] and `parse` take text as people
//! save it, and [`Puzzle::random`] makes a new puzzle.

mod conflict;
mod error;
mod generate;
mod lucky;
#[cfg(feature = "_picture")]
#[doc(hidden)]
pub mod picture;
mod puzzle;
mod read;
mod solve;

pub use conflict::Conflict;
pub use constraints::{Grid, Limit, Limits, Progress};
pub use error::Error;
pub use flowcore::Network;
pub use gridtext::Source;
pub use lucky::{lucky_numbers, winnable_sizes};
pub use puzzle::{Digit, Puzzle};
pub use solve::{Outcome, Solution, Stopped, find_minimum_sum};
