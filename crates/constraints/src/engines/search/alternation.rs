//! Which method the search uses when.
//!
//! No method suits every model, and all but plain search make each decision far dearer. So they take
//! turns, in rounds that grow, and each has a *share* of every round. All learn into one solver. Turns
//! are measured in steps, so a search repeats exactly.

use crate::base::Budget;

/// The steps of the first round's plain search, which is enough for nearly all published puzzles.
const FIRST_SLICE: u64 = 1 << 20;

/// A large model gets this many more steps for each term, since the other methods take long to start.
const STEPS_FOR_TERM: u64 = 64;

/// A model with more terms than this starts with a flow, if most of it is one.
const FLOW_TERMS: usize = 1 << 13;

/// With an objective, the first slice is shorter by this factor.
const HASTE: u64 = 32;

/// Shares of a round. That of plain search is [`EVEN`].
pub(super) const TINY: u64 = 1;
pub(super) const SMALL: u64 = 4;
pub(super) const EVEN: u64 = 16;
pub(super) const LARGE: u64 = 256;

/// In the order of their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Search in an order that the caller has given.
    Guided,
    /// Search that consults a flow.
    Flow,
    Plain,
    /// Search that consults the linear relaxation.
    Linear,
    Neighbourhoods,
    Cores,
}

const METHODS: [Method; 6] = [
    Method::Guided,
    Method::Flow,
    Method::Plain,
    Method::Linear,
    Method::Neighbourhoods,
    Method::Cores,
];

/// How every query starts. Tests change it.
#[derive(Clone, Copy)]
pub(super) struct FirstSlice {
    pub(super) steps: u64,
    pub(super) method: Method,
}

impl FirstSlice {
    pub(super) fn new(terms: usize) -> Self {
        let method = if terms > FLOW_TERMS { Method::Flow } else { Method::Plain };
        Self { steps: FIRST_SLICE + STEPS_FOR_TERM * terms as u64, method }
    }
}

pub(super) struct Alternation {
    /// The steps of an even share of this round.
    length: u64,
    /// How many rounds are over.
    pub(super) round: u32,
    shares: [u64; METHODS.len()],
    /// By method, the steps by which it has run over its turns.
    debts: [u64; METHODS.len()],
    pub(super) method: Method,
    /// The budget's steps at the end of this turn.
    pub(super) end: u64,
}

impl Alternation {
    /// Only the relaxation can bound most objectives well, so it then starts with a large share.
    pub(super) fn new(
        FirstSlice { steps, method }: FirstSlice,
        has_objective: bool,
        budget: &Budget,
    ) -> Self {
        let (length, linear) =
            if has_objective { (steps.div_ceil(HASTE), LARGE) } else { (steps, SMALL) };
        let first = if method == Method::Guided { steps } else { length };
        let (mut shares, end) = ([0, 0, EVEN, linear, 0, 0], budget.progress.steps() + first);
        shares[method as usize] = shares[method as usize].max(EVEN);
        Self { length, round: 0, shares, debts: Default::default(), method, end }
    }

    /// Gives a method another share, which may cut its present turn short.
    pub(super) fn weigh(&mut self, method: Method, share: u64, budget: &Budget) {
        self.shares[method as usize] = share;
        if method == self.method {
            self.end = self.end.min(budget.progress.steps() + self.turn());
        }
    }

    /// Starts the next turn if this one is over.
    pub(super) fn advance(&mut self, budget: &Budget) {
        let now = budget.progress.steps();
        let Some(overrun) = now.checked_sub(self.end) else { return };
        self.debts[self.method as usize] += overrun;
        while self.end <= now {
            self.method = METHODS[(self.method as usize + 1) % METHODS.len()];
            if self.method == METHODS[0] {
                (self.length, self.round) = (2 * self.length, self.round + 1);
            }
            let (turn, debt) = (self.turn(), &mut self.debts[self.method as usize]);
            self.end = now + turn.saturating_sub(*debt);
            *debt = debt.saturating_sub(turn);
        }
    }

    /// Gives the present method a whole turn from now, after work that it will not have to do again.
    pub(super) fn renew(&mut self, budget: &Budget) {
        self.end = budget.progress.steps() + self.turn();
    }

    fn turn(&self) -> u64 {
        self.length.div_ceil(EVEN) * self.shares[self.method as usize]
    }
}
