//! The command, as MiniZinc runs it.

mod constraints;
mod errors;
mod flags;

use std::io::Write;
use std::process::{Child, Command, Stdio};

fn start(flags: &[&str], text: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fzn-constraints"));
    let piped =
        command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    child
}

/// What it prints for a good program.
fn answer(flags: &[&str], text: &str) -> String {
    let output = start(flags, text).wait_with_output().unwrap();
    assert!(output.status.success(), "{text}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
