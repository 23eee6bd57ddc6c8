//! What the user is told, during long work and after it.

use constraints::{Limits, Progress};
use serde::Serialize;
use serde_json::json;

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

/// A message, with what it points at on the board.
#[derive(Clone, Default, Serialize)]
pub struct Note {
    pub tone: Tone,
    pub headline: String,
    pub lines: Vec<String>,
    /// SVG elements to lay over the picture.
    pub marks: String,
    /// A picture to show in place of the bare puzzle.
    pub picture: Option<String>,
    /// The entries that it would change, each with its new value.
    pub changes: Vec<(usize, Option<i64>)>,
}

impl Note {
    pub fn new(tone: Tone, headline: impl ToString) -> Self {
        Self { tone, headline: headline.to_string(), ..Self::default() }
    }

    pub fn with_lines(mut self, lines: impl IntoIterator<Item: ToString>) -> Self {
        self.lines.extend(lines.into_iter().map(|line| line.to_string()));
        self
    }
}

/// A request in progress. It has no limit, since the user stops it by ending its worker.
pub struct Work {
    report: fn(&str),
    pub limits: Limits,
}

impl Work {
    pub fn new(report: fn(&str)) -> Self {
        let tell = move |it: &Progress| report(&json!({"progress": in_words(it)}).to_string());
        Self { report, limits: Limits::none().with_progress(tell) }
    }

    pub fn tell(&self, progress: &str) {
        (self.report)(&json!({"progress": progress}).to_string());
    }

    /// Shows what is known so far, which stays if the user stops the rest.
    pub fn show(&self, note: &Note) {
        (self.report)(&json!({"note": note}).to_string());
    }
}

fn in_words(progress: &Progress) -> String {
    match progress.bound().zip(progress.best()) {
        Some((bound, best)) => format!("between {} and {}", bound.min(best), bound.max(best)),
        None => format!("{} million steps", progress.steps() / 1_000_000),
    }
}
