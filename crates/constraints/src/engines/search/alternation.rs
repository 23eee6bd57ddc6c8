//! When the search consults the linear relaxation.
//!
//! It makes each decision far dearer, and on most puzzles tells nothing new. So a query starts
//! without it, and one that goes on alternates between time slices with and without, which grow.

use crate::base::Budget;

/// The steps of the first slice, which is enough for nearly all published puzzles.
const FIRST_SLICE: u64 = 1 << 20;

/// The steps of the second slice, in a model of which the relaxation would see too little.
const LATE_SLICE: u64 = 1 << 25;

/// A large model gets this many more steps for each term, since its relaxation takes long to make.
const STEPS_FOR_TERM: u64 = 64;

/// With an objective, the first slice is shorter by this factor.
const HASTE: u64 = 8;

/// The steps of a slice with the relaxation, in quarters of one without.
const STRONG_SHARE: u64 = 64;
const WEAK_SHARE: u64 = 1;

/// How every query starts. Tests change it.
#[derive(Clone, Copy)]
pub(super) struct FirstSlice {
    pub(super) steps: u64,
    pub(super) is_relaxed: bool,
}

impl FirstSlice {
    pub(super) fn new(terms: usize) -> Self {
        Self { steps: FIRST_SLICE + STEPS_FOR_TERM * terms as u64, is_relaxed: false }
    }
}

pub(super) struct Alternation {
    /// The steps of a slice without the relaxation.
    length: u64,
    /// The steps of one with it, in quarters of that.
    share: u64,
    pub(super) is_relaxed: bool,
    /// The budget's steps at the end of this slice.
    pub(super) end: u64,
}

impl Alternation {
    /// Only the relaxation can bound an objective well, so it then gets the greater share.
    pub(super) fn new(
        FirstSlice { steps, is_relaxed }: FirstSlice,
        has_objective: bool,
        budget: &Budget,
    ) -> Self {
        let (share, steps) =
            if has_objective { (STRONG_SHARE, steps.div_ceil(HASTE)) } else { (WEAK_SHARE, steps) };
        let now = budget.progress.steps();
        Self { length: steps, share, is_relaxed, end: now.saturating_add(steps) }
    }

    /// Gives the relaxation the greater share of the time only if it is `strong`.
    pub(super) fn weigh(&mut self, is_strong: bool, budget: &Budget) {
        self.share = if is_strong { STRONG_SHARE } else { WEAK_SHARE };
        if self.is_relaxed {
            self.end = self.end.min(budget.progress.steps() + self.length / 4 * self.share);
        }
    }

    /// Goes on without the relaxation for a long slice, unless the slices are long already.
    pub(super) fn put_off(&mut self, budget: &Budget) {
        if (FIRST_SLICE..LATE_SLICE).contains(&self.length) {
            (self.is_relaxed, self.length) = (false, LATE_SLICE);
            self.end = budget.progress.steps() + LATE_SLICE;
        }
    }

    /// Starts the next slice, if this one is over.
    pub(super) fn advance(&mut self, budget: &Budget) {
        let now = budget.progress.steps();
        if now >= self.end {
            self.is_relaxed ^= true;
            // A slice without the relaxation ends only after a conflict, and so may have run over.
            self.length += if self.is_relaxed { now - self.end } else { self.length };
            let quarters = if self.is_relaxed { self.share } else { 4 };
            self.end = now + self.length / 4 * quarters;
        }
    }
}
