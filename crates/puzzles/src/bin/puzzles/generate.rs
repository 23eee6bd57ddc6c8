//! `puzzles generate`.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Instant;

use cli::{
    Failure, ProgressLine, Status, Watch, check_outputs, note, print, random_seed, write_file,
};
use constraints::{Grade, Symmetry};
use puzzles::{Answer, Ending, NotMade, Order, Puzzle, Verdict};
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
    let (first, watch) =
        (args.seed.unwrap_or_else(random_seed), Watch::start(Some(args.time_limit)));
    let (mut sheet, mut status) = (Vec::new(), Ok(Status::Answered));
    for index in 0..args.count {
        let seed = first.wrapping_add(index);
        let made = match Made::new(&order, seed, index + 1, args, &watch) {
            Ok(made) => made,
            Err(NotMade::Refused(reason)) => return Err(Failure::Other(reason)),
            Err(why) => {
                let level = order.level.map(|it| format!("{it} ")).unwrap_or_default();
                let (title, (rows, cols)) = (order.kind.title, order.size);
                note(format_args!("no {level}{title} of {rows}x{cols} for seed {seed}: {why}"));
                match why {
                    NotMade::NoneFound => note("try another size or level"),
                    _ if watch.is_cancelled() => {}
                    _ => note("try another size or level, or a longer --time-limit"),
                }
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

struct Made {
    puzzle: Puzzle,
    seed: u64,
    seconds: f64,
    /// Its answer and grade, if they are to be shown.
    solved: Option<(Answer, Grade)>,
}

impl Made {
    /// Makes one of the puzzles that are asked for, whose `number` counts from 1.
    fn new(
        order: &Order,
        seed: u64,
        number: u64,
        args: &Generate,
        watch: &Watch,
    ) -> Result<Self, NotMade> {
        let (line, start) = (Arc::new(ProgressLine::spinner()), Instant::now());
        let (ticking, count) = (Arc::clone(&line), args.count);
        let limits = watch
            .quiet_limits()
            .with_progress(move |_| ticking.tell(&format!("puzzle {number} of {count}")));
        let puzzle = order.make_reporting(seed, &limits, |tries| {
            line.tell(&format!("puzzle {number} of {count}, try {tries}"))
        })?;
        let mut made = Self { puzzle, seed, seconds: start.elapsed().as_secs_f64(), solved: None };
        if args.json || args.page.is_some() {
            made.solved = match (made.puzzle.solve(&limits), made.puzzle.steps(&limits).ending) {
                (Verdict::Unique(answer), Ending::Solved(grade)) => Some((answer, grade)),
                (Verdict::Unproved(_, stopped), _) | (_, Ending::Stopped(stopped)) => {
                    return Err(stopped.into());
                }
                _ => unreachable!("a new puzzle has one solution"),
            };
        }
        Ok(made)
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
            (_, Output::Address) => {
                puzzle.address().map_err(|why| Failure::Other(why.to_string()))?
            }
        })
    }

    fn figure(self) -> Option<(Puzzle, Answer, String)> {
        let (answer, grade) = self.solved?;
        Some((
            self.puzzle,
            answer,
            format!("{}, grade {:.1}, seed {}", grade.level, grade.number, self.seed),
        ))
    }
}
