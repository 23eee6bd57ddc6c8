//! The command around a puzzle: arguments in, verdicts out.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use constraints::{Limits, Model, Outcome, Uniqueness};
use gridtext::Source;
use gridtext::command::printable;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::exit::note;
use crate::respell::respell;
use crate::{BadInput, Failure, Puzzle, Reader, Status, print};

const USAGE: &str = "the arguments are [--time-limit SECONDS] [FILE]...";

/// Set by Ctrl-C, from the first search on. A second Ctrl-C ends the process.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let interrupted = Arc::default();
    // Without these handlers, Ctrl-C still ends the process.
    let _ = flag::register_conditional_shutdown(SIGINT, 3, Arc::clone(&interrupted));
    let _ = flag::register(SIGINT, Arc::clone(&interrupted));
    interrupted
});

/// Solves the files that the arguments name, or standard input, or at a terminal the sample.
pub fn run<P: Puzzle>() -> ExitCode {
    follow_arguments::<P>().unwrap_or_else(Failure::report).into()
}

fn follow_arguments<P: Puzzle>() -> Result<Status, Failure> {
    let (mut files, mut time_limit) = (Vec::new(), None);
    let mut arguments = env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => {
                print(format_args!("Solves puzzles; {USAGE}\nA file looks like this:\n"))?;
                return print(P::SAMPLE.trim_end()).map(|()| Status::Answered);
            }
            Some("--time-limit") => time_limit = Some(seconds(arguments.next())?),
            Some(option) if option.starts_with('-') && option != "-" => {
                return Err(Failure::Other(format!("`{option}` is not an option; {USAGE}")));
            }
            _ => files.push(argument),
        }
    }
    match &files[..] {
        [] if io::stdin().is_terminal() => {
            note(format_args!("With no file or piped input, here is a sample:\n\n{}", P::SAMPLE));
            solve(&read::<P>("<sample>", &Source::from_text(P::SAMPLE)?)?, time_limit)
        }
        [] => solve(&open::<P>("-".as_ref())?, time_limit),
        [file] => solve(&open::<P>(file)?, time_limit),
        _ => Ok(solve_each::<P>(&files, time_limit)),
    }
}

fn seconds(argument: Option<OsString>) -> Result<Duration, Failure> {
    let number = argument.and_then(|text| text.to_str()?.parse().ok());
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.ok_or_else(|| Failure::Other("--time-limit needs seconds, such as 10 or 0.5".into()))
}

/// Puts each answer under its file's name, and goes on after a bad file.
fn solve_each<P: Puzzle>(files: &[OsString], time_limit: Option<Duration>) -> Status {
    let mut worst = Status::Answered;
    for file in files {
        let result = open::<P>(file).map_err(Failure::from).and_then(|puzzle| {
            print(format_args!("{}:", printable(&file.to_string_lossy())))?;
            solve(&puzzle, time_limit)
        });
        let is_unheard = matches!(result, Err(Failure::Output(_)));
        worst = worst.max(result.unwrap_or_else(Failure::report));
        if INTERRUPTED.load(Ordering::Relaxed) {
            return worst.max(Status::Stopped);
        } else if is_unheard {
            break;
        }
    }
    worst
}

fn open<P: Puzzle>(file: &OsStr) -> Result<P, BadInput> {
    if file == "-" {
        read("<stdin>", &Source::read("<stdin>", io::stdin())?)
    } else {
        read(&file.to_string_lossy(), &Source::open(file)?)
    }
}

fn read<P: Puzzle>(name: &str, source: &Source) -> Result<P, BadInput> {
    let plain = Source::read(name, respell(source.all().text(), P::COMMAS_IN_CELLS).as_bytes())?;
    let mut text = Reader::new(plain.all());
    let puzzle = P::read(&mut text)?;
    text.finish()?;
    Ok(puzzle)
}

/// Prints a solution if there is one, then the verdict and the time that it took, model included.
fn solve<P: Puzzle>(puzzle: &P, time_limit: Option<Duration>) -> Result<Status, Failure> {
    let mut limits = Limits::none().with_cancel(Arc::clone(&INTERRUPTED));
    let start = Instant::now();
    if let Some(deadline) = time_limit.and_then(|time| start.checked_add(time)) {
        limits = limits.with_deadline(deadline);
    }
    let mut model = Model::new();
    let cells = puzzle.model(&mut model)?;
    let outcome = model.uniqueness(&cells, &limits)?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;

    let (verdict, solution, status) = match &outcome {
        Outcome::Solved(Uniqueness::Unique(only)) => ("unique", Some(only), Status::Answered),
        Outcome::Solved(Uniqueness::Several(one, _)) => ("several", Some(one), Status::Answered),
        Outcome::Infeasible(_) => ("none", None, Status::Answered),
        Outcome::Stopped(stopped) => {
            note(stopped);
            ("unproved", stopped.best(), Status::Stopped)
        }
    };
    if let Some(solution) = solution {
        print(cells.map(|cell| P::show(solution[cell])))?;
    }
    print(format_args!("{verdict} in {milliseconds:.3} ms"))?;
    Ok(status)
}
