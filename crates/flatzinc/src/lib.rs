//! The parts of the `fzn-constraints` command. No promise of stability covers them.
//!
//! [`read`] turns FlatZinc into a [`program`]. [`translate`] makes a model of that, with the help of
//! [`views`] for its variables, [`builtins`] and [`globals`] for its constraints, and [`objective`].
//! [`solve`] asks the question, and [`output`] words the answers. [`install`] tells MiniZinc about it all.

#![allow(clippy::missing_errors_doc, reason = "every error is to be shown to the user")]

mod builtins;
mod globals;
pub mod install;
mod objective;
mod output;
mod program;
mod read;
pub mod solve;
mod translate;
mod views;

pub use translate::Translation;
