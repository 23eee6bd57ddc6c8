//! What the commands share: inputs, output files, limits, progress, failures and exit codes.
//!
//! This crate touches the process's files, streams and signals. It serves this project's own
//! commands, and no promise of stability covers it.

#![allow(clippy::missing_errors_doc, reason = "every error is a `Failure`, to be reported")]

mod failure;
mod files;
mod streams;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

pub use failure::Failure;
pub use files::{Input, check_outputs, write_file};
pub use streams::{note, print};
pub use watch::{ProgressLine, Watch, is_ignored, seconds};

pub use gridtext::printable;

/// How a run ends. With several inputs, the last of these that occurs wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Exit code 0. "Impossible" is an answer too.
    Answered,
    /// Exit code 3: a limit or Ctrl-C came before the proof.
    Stopped,
    /// Exit code 2: bad input or usage, or output that cannot be written.
    BadInput,
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::BadInput => 2,
            Self::Stopped => 3,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}

/// A seed for a user who gave none, short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// Answers each input in turn. A bad one is reported and the rest still run, until Ctrl-C is
/// pressed or standard output is lost.
pub fn answer_each(
    inputs: &[Input],
    watch: &Watch,
    mut answer: impl FnMut(&Input) -> Result<Status, Failure>,
) -> Status {
    let mut status = Status::Answered;
    for (index, input) in inputs.iter().enumerate() {
        if watch.is_cancelled() {
            note(format_args!("cancelled after {index} of {} files", inputs.len()));
            return status.max(Status::Stopped);
        }
        let outcome = answer(input);
        let output_is_lost = matches!(outcome, Err(Failure::Stdout(_)));
        status = status.max(outcome.unwrap_or_else(Failure::report));
        if output_is_lost {
            break;
        }
    }
    status
}
