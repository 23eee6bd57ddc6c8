//! From arguments to puzzles.

use std::path::{Path, PathBuf};

use cli::{Failure, Input, Status, Watch, answer_each, check_outputs};
use gridtext::Source;
use puzzles::{Kind, Puzzle};

use crate::args::Puzzles;

/// One puzzle of an input.
pub struct Found<'a> {
    pub puzzle: Puzzle,
    pub source: &'a Source,
    /// What the input is called, and which of its puzzles this is if it has several.
    pub name: String,
    /// Whether the run has other puzzles, so that this one needs a heading.
    pub has_company: bool,
}

/// Answers each puzzle of each input. A bad one is reported, and the rest still run.
pub fn for_each(
    Puzzles { kind, files }: &Puzzles,
    output @ (flag, path): (&str, Option<&Path>),
    watch: &Watch,
    mut answer: impl FnMut(Found) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let inputs = Input::all(files);
    check_outputs(&inputs, &[output])?;
    Ok(answer_each(&inputs, watch, |input| {
        let source = &read(input, watch)?;
        let mut all = Puzzle::read_all(*kind, source).peekable();
        let (first, has_several) = (all.next(), all.peek().is_some());
        if has_several && path.is_some() {
            return Err(Failure::Other(format!(
                "{flag} takes one puzzle, but {} has several",
                input.name()
            )));
        }
        let mut status = Status::Answered;
        for (puzzle, number) in first.into_iter().chain(all).zip(1..) {
            let name = if has_several {
                format!("{}, puzzle {number}", input.name())
            } else {
                input.name().into()
            };
            status = status.max(match puzzle {
                Ok(_) if watch.is_cancelled() && number > 1 => {
                    return Ok(status.max(Status::Stopped));
                }
                Ok(puzzle) => answer(Found {
                    puzzle,
                    source,
                    name,
                    has_company: has_several || inputs.len() > 1,
                })?,
                Err(error) => Failure::from(error).report(),
            });
        }
        Ok(status)
    }))
}

/// The inputs of a puzzle and perhaps an answer, neither of which an output may replace.
pub fn with_answer(
    paths: &[PathBuf],
    outputs: &[(&str, Option<&Path>)],
) -> Result<Vec<Input>, Failure> {
    let inputs = Input::all(paths);
    if matches!(inputs[..], [Input::Stdin, Input::Stdin]) {
        return Err(Failure::Other(
            "the puzzle and the answer cannot both come from standard input".into(),
        ));
    }
    inputs.chunks(1).try_for_each(|input| check_outputs(input, outputs))?;
    Ok(inputs)
}

/// The only puzzle of an input.
pub fn only(kind: Option<&'static Kind>, input: &Input, watch: &Watch) -> Result<Puzzle, Failure> {
    let source = read(input, watch)?;
    let mut all = Puzzle::read_all(kind, &source);
    match (all.next(), all.next()) {
        (Some(puzzle), None) => Ok(puzzle?),
        _ => Err(Failure::Other(format!("{} must hold exactly one puzzle", input.name()))),
    }
}

/// An argument that names no file may be a puzzle itself.
pub fn read(input: &Input, watch: &Watch) -> Result<Source, Failure> {
    Ok(match input {
        Input::File(path) if Puzzle::is_one_line(&input.name()) && !path.exists() => {
            Source::read("<argument>", input.name().as_bytes())?
        }
        Input::File(path) if Kind::named(&input.name()).is_ok() && !path.exists() => {
            let name = input.name();
            let message =
                format!("there is no file {name}; to name the kind, write `--kind {name}`");
            return Err(Failure::Other(message));
        }
        _ => watch.while_waiting(|| input.read())?,
    })
}
