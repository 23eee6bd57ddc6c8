//! Solving step by step, in a player's words.
//!
//! The reasoning is that of `constraints`. A [`walk`] runs it on a puzzle's model, [`needed`] drops
//! the notes that lead nowhere, and [`words`] and [`phrases`] say what is left.

mod hint;
mod needed;
mod path;
mod phrases;
mod step;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub use self::hint::Hint;
pub use self::path::{Ending, Path};
pub use self::step::{Move, Step};
