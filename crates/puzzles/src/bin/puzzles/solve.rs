//! `puzzles solve`.

use std::time::Instant;

use cli::{Failure, Status, Watch, note, print, printable};
use constraints::Stopped;
use itertools::Itertools;
use puzzles::{Answer, Place, Position, Puzzle, Reason, Verdict};
use serde_json::json;

use crate::args::{Solve, Work};
use crate::input::{Found, for_each};
use crate::report::{described, draw, listed, rows, shown};

/// A report names up to this many of the cells in which two solutions differ.
const MAX_NAMED: usize = 3;

pub fn run(Solve { puzzles, work }: &Solve) -> Result<Status, Failure> {
    let watch = Watch::start(work.run.time_limit);
    for_each(puzzles, ("--svg", work.svg.as_deref()), &watch, |found| solve(&found, work, &watch))
}

struct Report {
    verdict: Verdict,
    seconds: f64,
    /// What all solutions share, if there are several.
    settled: Option<Answer>,
    /// What cannot all be kept, if there is none.
    conflict: Option<Vec<Reason>>,
    /// The limit that came before the verdict, or before its explanation.
    stopped: Option<Stopped>,
}

fn solve(found: &Found, work: &Work, watch: &Watch) -> Result<Status, Failure> {
    let (puzzle, (limits, progress), start) = (&found.puzzle, watch.limits(), Instant::now());
    let verdict = puzzle.solve(&limits);
    let seconds = start.elapsed().as_secs_f64();
    let explained = match &verdict {
        Verdict::Unique(_) => Ok((None, None)),
        Verdict::Several(..) => puzzle.settled(&limits).map(|settled| (settled, None)),
        Verdict::None => puzzle.conflict(&limits).map(|conflict| (None, conflict)),
        Verdict::Unproved(_, stopped) => Err(stopped.clone()),
    };
    drop(progress);
    let (stopped, (settled, conflict)) =
        (explained.as_ref().err().cloned(), explained.unwrap_or_default());
    let report = Report { verdict, seconds, settled, conflict, stopped };
    report.stopped.iter().for_each(|stopped| note(stopped.limit()));

    // Neither a closed pipe nor a file that cannot be written costs the user the other output.
    let printed = print(if work.run.json { report.json(found) } else { report.text(found) });
    let answer = report.settled.as_ref().or(report.verdict.solution());
    draw(work.svg.as_deref(), puzzle, answer, report.conflict.as_deref().unwrap_or_default())?;
    printed.map(|()| if report.stopped.is_some() { Status::Stopped } else { Status::Answered })
}

impl Report {
    fn text(&self, Found { puzzle, name, has_company, .. }: &Found) -> String {
        let mut parts = Vec::from_iter(has_company.then(|| format!("{}:", printable(name))));
        if let Verdict::Several(one, other) = &self.verdict {
            parts.extend(several(puzzle, [one, other], self.settled.as_ref()));
        } else {
            parts.extend(self.verdict.solution().map(|answer| shown(puzzle, answer)));
        }
        parts.extend(self.conflict.as_deref().map(|reasons| match reasons {
            [] => "The board has no room for any answer.".into(),
            [only] => format!("No answer keeps {only}."),
            _ => format!("These cannot all be kept:{}", listed(reasons)),
        }));
        parts.push(format!("{} in {:.3} ms", self.verdict.word(), self.seconds * 1e3));
        parts.join("\n")
    }

    fn json(&self, Found { puzzle, name, .. }: &Found) -> String {
        let mut object = json!({
            "input": name,
            "kind": puzzle.kind().name,
            "verdict": self.verdict.word(),
            "solution": rows(self.verdict.solution()),
            "solve_seconds": self.seconds,
        });
        if let Verdict::Several(one, other) = &self.verdict {
            object["other"] = rows(Some(other));
            object["differences"] = json!(differences([one, other]));
            object["settled"] = rows(self.settled.as_ref());
        } else if self.verdict == Verdict::None {
            object["conflict"] = json!(self.conflict.as_deref().map(described));
        }
        object.to_string()
    }
}

fn several(puzzle: &Puzzle, two: [&Answer; 2], settled: Option<&Answer>) -> Vec<String> {
    let cells = differences(two);
    let named = cells.iter().take(MAX_NAMED).map(|&at| Place::Cell(at)).join("; ");
    let more =
        cells.len().checked_sub(MAX_NAMED + 1).map(|more| format!("; and {} more", more + 1));
    let settled = settled.map(|it| format!("Settled in every solution:\n{}", shown(puzzle, it)));
    let [one, other] = two.map(|answer| shown(puzzle, answer));
    let places = if cells.is_empty() {
        "between two cells".into()
    } else {
        named + &more.unwrap_or_default()
    };
    let both = format!("One solution:\n{one}\nAnother, which differs {places}:\n{other}");
    settled.into_iter().chain([both]).collect()
}

/// The cells that the two do not agree on.
fn differences([one, other]: [&Answer; 2]) -> Vec<Position> {
    one.shared_with(other)
        .words()
        .indexed()
        .filter(|it| it.1.contains('?'))
        .map(|it| it.0)
        .collect()
}
