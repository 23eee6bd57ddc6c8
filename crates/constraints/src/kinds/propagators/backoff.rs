//! Exponential backoff, for reasoning that is costly and often concludes nothing.

/// Reasoning that concludes nothing this many times in a row starts to wait between runs.
const PATIENCE: u32 = 4;

#[derive(Debug, Default)]
pub(crate) struct Backoff {
    idle_runs: u32,
    /// How many more turns it lets pass.
    wait: usize,
}

impl Backoff {
    /// One that lets some turns pass before the first run.
    pub(crate) fn after(wait: usize) -> Self {
        Self { idle_runs: wait.checked_ilog2().map_or(0, |log| PATIENCE + log), wait }
    }

    /// Counts a turn, and says whether to let it pass.
    pub(crate) fn skips(&mut self) -> bool {
        let is_waiting = self.wait > 0;
        self.wait -= usize::from(is_waiting);
        is_waiting
    }

    /// Lets some more turns pass.
    pub(crate) fn delay(&mut self, turns: usize) {
        self.wait += turns;
    }

    /// Notes whether a run concluded anything. The next wait is at most `longest` turns.
    pub(crate) fn note(&mut self, was_useful: bool, longest: usize) {
        self.idle_runs = if was_useful { 0 } else { self.idle_runs.saturating_add(1) };
        self.wait =
            (2usize.saturating_pow(self.idle_runs.saturating_sub(PATIENCE)) - 1).min(longest);
    }
}
