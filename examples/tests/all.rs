//! Runs the examples as a user does.

mod command;
mod input;
mod launch;
mod verdicts;
