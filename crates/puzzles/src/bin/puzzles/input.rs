//! From arguments to puzzles.

use std::path::Path;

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
    svg: Option<&Path>,
    watch: &Watch,
    mut answer: impl FnMut(Found) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let inputs = Input::all(files);
    check_outputs(&inputs, &[("--svg", svg)])?;
    Ok(answer_each(&inputs, watch, |input| {
        let source = &read(input, watch)?;
        let mut all = Puzzle::read_all(*kind, source).peekable();
        let (first, has_several) = (all.next(), all.peek().is_some());
        if has_several && svg.is_some() {
            return Err(Failure::Other(format!(
                "--svg takes one puzzle, but {} has several",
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
