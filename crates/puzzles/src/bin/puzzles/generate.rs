//! `puzzles generate`.

use std::io::{self, IsTerminal};
use std::time::Instant;

use cli::{Failure, ProgressLine, Status, Watch, check_outputs, note, print, random_seed, write_file};
use constraints::{Limits, Symmetry};
use puzzles::{Answer, Ending, NotMade, Order, Puzzle};
use serde_json::json;

use crate::args::{Generate, Output, Pattern};
use crate::report::rows;

pub fn run(args: &Generate) -> Result<Status, Failure> {
    check_outputs(&[], &[("--page", args.page.as_deref())])?;
    let mut order = Order::new(args.kind, args.size.0, args.size.1);
    order.level = args.level;
    order.symmetry = match args.symmetry {
        Pattern::None => Symmetry::None,
        Pattern::HalfTurn => Symmetry::HalfTurn,
        Pattern::QuarterTurn => Symmetry::QuarterTurn,
        Pattern::Mirror => Symmetry::Mirror,
    };
    let (first, watch) = (args.seed.unwrap_or_else(random_seed), Watch::start(Some(args.time_limit)));
    let (mut sheet, mut status) = (Vec::new(), Ok(Status::Answered));
    for index in 0..args.count {
        let (seed, start) = (first.wrapping_add(index), Instant::now());
        let made = match make(&order, seed, (index + 1, args.count), &watch) {
            Ok(puzzle) => Made::new(puzzle, seed, start, args),
            Err(NotMade::Refused(reason)) => return Err(Failure::Other(reason)),
            Err(why) => {
                let level = order.level.map(|it| format!("{it} ")).unwrap_or_default();
                let (title, (rows, cols)) = (order.kind.title, order.size);
                note(format_args!("no {level}{title} of {rows}x{cols} for seed {seed}: {why}"));
                note("try another size or level, or a longer --time-limit");
                status = Ok(Status::Stopped);
                break;
            }
        };
        let printed = made.text(args).and_then(print);
        sheet.extend(made.figure());
        if let Err(failure) = printed {
            status = Err(failure);
            break;
        }
    }
    if args.seed.is_none() && io::stderr().is_terminal() {
        note(format_args!("--seed {first} makes this again"));
    }
    if let Some(path) = args.page.as_ref().filter(|_| !sheet.is_empty()) {
        write_file(path, Puzzle::page_of_puzzles(&sheet))?;
    }
    status
}

fn make(order: &Order, seed: u64, (number, count): (u64, u64), watch: &Watch) -> Result<Puzzle, NotMade> {
    let line = std::sync::Arc::new(ProgressLine::spinner());
    let ticking = std::sync::Arc::clone(&line);
    let limits = watch.quiet_limits().with_progress(move |_| ticking.tell(&format!("puzzle {number} of {count}")));
    order.make(seed, &limits, |tries| line.tell(&format!("puzzle {number} of {count}, try {tries}")))
}

struct Made {
    puzzle: Puzzle,
    seed: u64,
    seconds: f64,
    /// Its answer and grade, if they are to be shown.
    solved: Option<(Answer, constraints::Grade)>,
}

impl Made {
    fn new(puzzle: Puzzle, seed: u64, start: Instant, args: &Generate) -> Self {
        let seconds = start.elapsed().as_secs_f64();
        let solved = (args.json || args.page.is_some()).then(|| {
            let (verdict, path) = (puzzle.solve(&Limits::none()), puzzle.steps(&Limits::none()));
            let Ending::Solved(grade) = path.ending else { unreachable!("a new puzzle has one solution") };
            (verdict.solution().expect("it has a solution").clone(), grade)
        });
        Self { puzzle, seed, seconds, solved }
    }

    fn text(&self, args: &Generate) -> Result<String, Failure> {
        let (puzzle, gap) = (&self.puzzle, if args.count > 1 { "\n" } else { "" });
        Ok(match (&self.solved, args.to) {
            (Some((answer, grade)), _) if args.json => json!({
                "kind": puzzle.kind().name,
                "seed": self.seed,
                "puzzle": puzzle.to_string(),
                "address": puzzle.address().ok(),
                "solution": rows(Some(answer)),
                "grade": grade.number,
                "level": grade.level.to_string(),
                "seconds": self.seconds,
            })
            .to_string(),
            (_, Output::Text) => format!("{puzzle}{gap}"),
            (_, Output::Board) => format!("{}{gap}", puzzle.drawing(None)),
            (_, Output::Address) => puzzle.address().map_err(|why| Failure::Other(why.to_string()))?,
        })
    }

    fn figure(self) -> Option<(Puzzle, Answer, String)> {
        let (answer, grade) = self.solved?;
        Some((self.puzzle, answer, format!("{}, grade {:.1}, seed {}", grade.level, grade.number, self.seed)))
    }
}
