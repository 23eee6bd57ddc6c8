//! The `fzn-constraints` command, which MiniZinc runs on a flattened model.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::{CommandFactory, Parser, value_parser};
use cli::{Failure, Input, Status, is_ignored, note};
use constraints::Limits;
use fzn_constraints::solve::{Request, solve};
use fzn_constraints::{Translation, install};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Solves a FlatZinc model of integers and Booleans. After --install, MiniZinc runs it for you:
/// minizinc --solver constraints model.mzn data.dzn
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The FlatZinc file, or - for standard input
    file: Option<PathBuf>,
    /// Write the solver's configuration and library [default: where MiniZinc looks]
    #[arg(long, value_name = "DIR", exclusive = true)]
    install: Option<Option<PathBuf>>,
    /// Print every solution, or with an objective each better one
    #[arg(short, long)]
    all_solutions: bool,
    /// With an objective, print each better solution
    #[arg(short, long)]
    intermediate: bool,
    /// Without an objective, stop after this many solutions (0 for all)
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,
    /// Allow any order of search. The solver always takes turns between the model's and its own
    #[arg(short, long)]
    free_search: bool,
    /// Allow this many threads. The solver uses one
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    parallel: Option<u64>,
    /// Accepted for any seed. The solver gives the same answers every time
    #[arg(short, long, value_name = "SEED", allow_negative_numbers = true)]
    random_seed: Option<i128>,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// Stop after this many milliseconds, with the best solution so far (0 for no limit)
    #[arg(short, long, value_name = "MS")]
    time_limit: Option<u64>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    if args.install.is_none() && args.file.is_none() && io::stdin().is_terminal() {
        note(Args::command().render_help().ansi());
        return Status::BadInput.into();
    }
    // MiniZinc takes any other exit code for an error, so a stopped search counts as answered.
    let done = match &args.install {
        Some(folder) => install::install(folder.clone()),
        None => run(&args),
    };
    done.map_or_else(Failure::report, |()| Status::Answered).into()
}

fn run(args: &Args) -> Result<(), Failure> {
    let time = args.time_limit.filter(|&it| it > 0).map(Duration::from_millis);
    let request = Request {
        most: match args.num_solutions {
            Some(count @ 1..) => count,
            None if !args.all_solutions => 1,
            _ => u64::MAX,
        },
        is_intermediate: args.all_solutions || args.intermediate,
        statistics: args.statistics.then(Instant::now),
        limits: time.map_or(Limits::none(), |it| Limits::none().with_time(it).started()),
        cancel: Arc::default(),
    };
    let is_reading = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&it| !is_ignored(it)) {
        // Should that fail, the signal just ends the process.
        _ = flag::register_conditional_default(signal, is_reading.clone());
        _ = flag::register(signal, request.cancel.clone());
    }
    let source = Input::all(args.file.as_slice())[0].read()?;
    is_reading.store(false, Ordering::Relaxed);
    let translation = Translation::of(source.all())?;
    drop(source);
    solve(translation, &request)
}
