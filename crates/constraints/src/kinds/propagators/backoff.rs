//! Exponential backoff, for reasoning that is costly and often concludes nothing.

use crate::cp::Lowering;

/// Reasoning that concludes nothing this many times in a row starts to wait between runs.
const PATIENCE: u32 = 4;

#[derive(Debug)]
pub(crate) struct Backoff {
    idle_runs: u32,
    /// How many more turns it lets pass.
    wait: usize,
    is_steady: bool,
}

impl Backoff {
    /// One that lets some turns pass before the first run. Where propagation must be steady, it lets
    /// all pass if it would let any, and otherwise none.
    pub(crate) fn after(wait: usize, lowering: &Lowering) -> Self {
        let idle_runs = wait.checked_ilog2().map_or(0, |log| PATIENCE + log);
        Self { idle_runs, wait, is_steady: lowering.is_steady() }
    }

    /// Counts a turn, and says whether to let it pass.
    pub(crate) fn skips(&mut self) -> bool {
        let is_waiting = self.wait > 0;
        self.wait -= usize::from(is_waiting && !self.is_steady);
        is_waiting
    }

    /// Lets some more turns pass.
    pub(crate) fn delay(&mut self, turns: usize) {
        self.wait += if self.is_steady { 0 } else { turns };
    }

    /// Notes whether a run concluded anything. The next wait is at most `longest` turns.
    pub(crate) fn note(&mut self, was_useful: bool, longest: usize) {
        self.idle_runs =
            if self.is_steady || was_useful { 0 } else { self.idle_runs.saturating_add(1) };
        self.wait =
            (2usize.saturating_pow(self.idle_runs.saturating_sub(PATIENCE)) - 1).min(longest);
    }
}
