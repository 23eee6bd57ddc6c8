//! Output, errors and exit codes.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use gridtext::command::printable;

use crate::BadInput;

/// How a run ended, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// With a verdict, even if that is "none".
    Answered,
    /// At the time limit, or by Ctrl-C.
    Stopped,
    /// With an error.
    Failed,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        match status {
            Status::Answered => Self::SUCCESS,
            Status::Failed => Self::from(2),
            Status::Stopped => Self::from(3),
        }
    }
}

/// What can go wrong.
pub enum Failure {
    /// A file that cannot be read as a puzzle.
    Input(BadInput),
    /// Standard output takes no more.
    Output(io::Error),
    /// Bad usage, or a model that the library refuses.
    Other(String),
}

impl Failure {
    /// Tells the user, and returns the status that the failure earns.
    pub fn report(self) -> Status {
        let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        note(match self {
            Self::Input(error) => error.render(io::stderr().is_terminal() && !plain),
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Answered;
            }
            Self::Output(cause) => format!("error: cannot write to standard output: {cause}"),
            Self::Other(message) => format!("error: {}", printable(&message)),
        });
        Status::Failed
    }
}

impl From<BadInput> for Failure {
    fn from(error: BadInput) -> Self {
        Self::Input(error)
    }
}

impl From<constraints::Error> for Failure {
    fn from(error: constraints::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// Like `println!`, which would panic on a closed pipe.
pub fn print(text: impl Display) -> Result<(), Failure> {
    io::stdout().write_all(format!("{text}\n").as_bytes()).map_err(Failure::Output)
}

/// Points out something in the input that is odd, but does not stop it from being solved.
pub fn warn(oddity: &BadInput) {
    note(format_args!("warning: {oddity}"));
}

pub(crate) fn note(text: impl Display) {
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{text}");
}
