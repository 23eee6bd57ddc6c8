//! `puzzles steps` and `puzzles grade`.

use std::time::Instant;

use cli::{Failure, Status, Watch, note, print, printable, write_file};
use itertools::Itertools;
use puzzles::{Ending, Path, Step};
use serde_json::{Value, json};

use crate::args::{Grade, Steps};
use crate::input::{Found, for_each};
use crate::report::{argued, step_object};

pub fn run(Steps { puzzles, run, page }: &Steps) -> Result<Status, Failure> {
    let watch = Watch::start(run.time_limit);
    for_each(puzzles, ("--page", page.as_deref()), &watch, |found| {
        let report = Report::new(&found, &watch);
        let printed = if run.json {
            let mut object = report.json();
            object["steps"] = report.path.steps.iter().map(step_object).collect();
            print(object)
        } else {
            let steps = report.path.steps.iter().zip(1..);
            let steps = steps.map(|(step, number)| format!("{number}. {}", argued(step)));
            print(report.heading().into_iter().chain(steps).chain([report.summary()]).format("\n"))
        };
        page.iter()
            .try_for_each(|page| write_file(page, found.puzzle.page_of_steps(&report.path)))?;
        printed.map(|()| report.status())
    })
}

pub fn grade(Grade { puzzles, run }: &Grade) -> Result<Status, Failure> {
    let watch = Watch::start(run.time_limit);
    for_each(puzzles, ("", None), &watch, |found| {
        let report = Report::new(&found, &watch);
        let hardest = report
            .hardest()
            .map(|(at, step)| format!("The hardest is step {}. {}", at + 1, argued(step)));
        let text = report.heading().into_iter().chain([report.summary()]).chain(hardest).join("\n");
        print(if run.json { report.json().to_string() } else { text }).map(|()| report.status())
    })
}

struct Report<'a> {
    found: &'a Found<'a>,
    path: Path,
    seconds: f64,
}

impl<'a> Report<'a> {
    fn new(found: &'a Found<'a>, watch: &Watch) -> Self {
        let ((limits, line), start) = (watch.limits(), Instant::now());
        let path = found.puzzle.steps(&limits);
        drop(line);
        if let Ending::Stopped(stopped) = &path.ending {
            note(stopped.limit());
        }
        Self { found, path, seconds: start.elapsed().as_secs_f64() }
    }

    fn grade(&self) -> Option<constraints::Grade> {
        if let Ending::Solved(grade) = self.path.ending { Some(grade) } else { None }
    }

    fn hardest(&self) -> Option<(usize, &Step)> {
        self.grade()?.hardest.map(|at| (at, &self.path.steps[at]))
    }

    fn heading(&self) -> Option<String> {
        self.found.has_company.then(|| format!("{}:", printable(&self.found.name)))
    }

    fn summary(&self) -> String {
        let steps = match self.path.steps.len() {
            1 => "1 step".into(),
            count => format!("{count} steps"),
        };
        match self.path.ending {
            Ending::Solved(grade) => {
                format!("{}: grade {:.2}, in {steps}", grade.level, grade.number)
            }
            Ending::Several => {
                format!("several: the solutions differ in what is open after {steps}")
            }
            Ending::None => "none: the puzzle has no solution, and `puzzles solve` says why".into(),
            Ending::Stopped(_) => format!("unproved: stopped after {steps}"),
        }
    }

    fn json(&self) -> Value {
        json!({
            "input": self.found.name,
            "kind": self.found.puzzle.kind().name,
            "verdict": match self.path.ending {
                Ending::Solved(_) => "unique",
                Ending::Several => "several",
                Ending::None => "none",
                Ending::Stopped(_) => "unproved",
            },
            "grade": self.grade().map(|grade| grade.number),
            "level": self.grade().map(|grade| grade.level.to_string()),
            "hardest": self.hardest().map(|hardest| step_object(hardest.1)),
            "step_count": self.path.steps.len(),
            "seconds": self.seconds,
        })
    }

    fn status(&self) -> Status {
        if matches!(self.path.ending, Ending::Stopped(_)) {
            Status::Stopped
        } else {
            Status::Answered
        }
    }
}
