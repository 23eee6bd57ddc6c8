//! Runs the examples as a user does.

mod command;
mod dimacs;
mod input;
mod launch;
mod tables;
mod verdicts;
