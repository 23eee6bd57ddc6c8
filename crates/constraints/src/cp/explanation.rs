//! What a propagator sees while it explains an inference: the past, and the literals behind it.

use super::integers::{Form, IntVar, Integers, Meaning};
use super::records::Records;
use super::variable::Side;
use crate::base::{Budget, Values};
use crate::sat::{Lit, Trail};

/// Collects the facts that imply one literal, the *conclusion*. Everything that it says of
/// variables and literals is as of just before the inference.
pub(crate) struct Explanation<'a> {
    conclusion: Lit,
    before: usize,
    facts: &'a mut Vec<Lit>,
    trail: &'a Trail,
    integers: &'a Integers,
    records: &'a Records,
    budget: &'a mut Budget,
}

impl<'a> Explanation<'a> {
    pub(super) fn new(
        (conclusion, before): (Lit, usize),
        facts: &'a mut Vec<Lit>,
        (trail, integers, records): (&'a Trail, &'a Integers, &'a Records),
        budget: &'a mut Budget,
    ) -> Self {
        Self { conclusion, before, facts, trail, integers, records, budget }
    }

    /// Goes further back, to a [`Context::time`](super::Context::time).
    pub(crate) fn rewind(&mut self, time: u32) {
        self.before = time as usize;
    }

    /// Counts work, and says whether the limits allow more. An explanation has to be finished even
    /// if not, but it need not be small.
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.budget.spend(steps as u64).is_ok()
    }

    /// As [`spend`](Self::spend), before work that may be slow.
    pub(crate) fn spend_checked(&mut self, steps: usize) -> bool {
        self.budget.poll().is_ok() && self.spend(steps)
    }

    pub(crate) fn conclusion(&self) -> Lit {
        self.conclusion
    }

    pub(crate) fn is_true(&self, lit: Lit) -> bool {
        self.trail.was_true(lit, self.before)
    }

    /// Whether a literal is true at the root, and so costs nothing to cite.
    pub(crate) fn is_root_fact(&self, lit: Lit) -> bool {
        self.trail.is_root_fact(lit)
    }

    /// Where on the trail a true literal is.
    pub(crate) fn position(&self, fact: Lit) -> u32 {
        self.trail.origin(fact).position
    }

    pub(crate) fn bound(&self, var: IntVar, side: Side) -> i64 {
        self.integers.bound_before(var, side, self.before, self.trail)
    }

    pub(crate) fn root_bound(&self, var: IntVar, side: Side) -> i64 {
        self.integers.bound_before(var, side, self.trail.len_at(0), self.trail)
    }

    pub(crate) fn values(&self, var: IntVar) -> Values {
        self.integers.values_before(var, self.before, self.trail)
    }

    pub(crate) fn root_values(&self, var: IntVar) -> Values {
        self.integers.values_before(var, self.trail.len_at(0), self.trail)
    }

    /// As [`Context::mask`](super::Context::mask).
    pub(crate) fn mask(&self, var: IntVar, base: i64) -> u64 {
        self.integers.mask_before(var, self.before, self.trail).rotate_right(base as u32)
    }

    pub(crate) fn root_mask(&self, var: IntVar, base: i64) -> u64 {
        self.integers.root_mask(var, self.trail).rotate_right(base as u32)
    }

    /// The values that the conclusion takes from a variable, if it is about that one.
    pub(crate) fn removed_from(&self, var: IntVar) -> Option<Values> {
        let lit = self.conclusion;
        match (var.0, self.integers.meaning(lit)) {
            (Form::Pair(own, low, high), _) if own.var() == lit.var() && low < high => {
                Some(if own == lit { low } else { high }.into())
            }
            (Form::Many(own), Meaning::Equals(x, v) | Meaning::AtLeast(x, v)) if own == x => {
                let said = match self.integers.meaning(lit) {
                    Meaning::Equals(..) => Values::from(v),
                    _ => Values::from(v..),
                };
                let domain = &self.integers.variables[x as usize].domain;
                Some(if lit.is_positive() {
                    domain.difference(said)
                } else {
                    domain.intersection(said)
                })
            }
            _ => None,
        }
    }

    /// The bound that the opposite of the conclusion would put on this side of its variable.
    pub(crate) fn supposed_bound(&self, var: IntVar, side: Side) -> i64 {
        match (var.0, self.integers.meaning(self.conclusion)) {
            (Form::Pair(_, low, high), _) => {
                if side == Side::Min {
                    high
                } else {
                    low
                }
            }
            (Form::Many(index), Meaning::AtLeast(_, value)) => {
                let stated = if side == Side::Min { value } else { value - 1 };
                self.integers.variables[index as usize].snap(side, stated).unwrap_or(stated)
            }
            _ => unreachable!("the conclusion is not a bound on this variable"),
        }
    }

    /// Cites a true literal.
    pub(crate) fn cite(&mut self, fact: Lit) {
        self.facts.push(fact);
    }

    /// Cites what [`Context::record`](super::Context::record) kept under this token.
    pub(crate) fn cite_recorded(&mut self, token: u32) {
        self.facts.extend(self.records.get(token));
    }

    /// Cites both bounds of a variable.
    pub(crate) fn cite_bounds(&mut self, var: IntVar) {
        _ = Side::BOTH.map(|side| self.cite_side(var, side));
    }

    /// Cites one bound of a variable.
    pub(crate) fn cite_side(&mut self, var: IntVar, side: Side) {
        self.cite_bound(var, side, self.bound(var, side));
    }

    /// Cites the loosest known reason for a bound that was at least as tight as `needed`, and
    /// returns the bound that this reason gives.
    pub(crate) fn cite_bound(&mut self, var: IntVar, side: Side, needed: i64) -> i64 {
        let index = match var.0 {
            Form::Many(index) => index,
            Form::Pair(lit, low, high) => {
                let (fact, loose, tight) =
                    if side == Side::Min { (lit, low, high) } else { (!lit, high, low) };
                let is_cited = !side.reaches(loose, needed) || self.is_root_fact(fact);
                self.facts.extend(is_cited.then_some(fact));
                return if is_cited { tight } else { loose };
            }
        };
        // Find the change that first met the need, and the bound that it set.
        let variable = &self.integers.variables[index as usize];
        let mut reached = variable.bounds[side as usize];
        let mut history = self.integers.history(index, side).take_while(|change| change.level > 0);
        let Some(change) = history.find(|change| {
            let is_first = !side.reaches(change.old, needed);
            reached = if is_first { reached } else { change.old };
            is_first
        }) else {
            return reached;
        };
        let mut lits = variable.bound_lits(side, needed - side.inward(), reached);
        if let Some((bound, lit)) = lits.find(|&(_, lit)| self.trail.was_true(lit, self.before)) {
            self.facts.push(lit);
            return bound;
        }
        self.facts.push(change.fact);
        let holes = variable.equals.within(side.passed(change.stated, needed));
        self.facts.extend(holes.map(|hole| !hole.1));
        if side.reaches(change.stated, needed) { change.stated } else { needed }
    }

    /// Cites why a variable had lost a value of its domain.
    pub(crate) fn cite_removal(&mut self, var: IntVar, value: i64) {
        if let Form::Many(index) = var.0
            && let Some(lit) = self.integers.variables[index as usize].equals.get(value)
            && self.is_true(!lit)
        {
            return self.cite(!lit);
        }
        let side = if self.bound(var, Side::Min) > value { Side::Min } else { Side::Max };
        self.cite_bound(var, side, value + side.inward());
    }

    /// Cites why a variable had none of these values.
    pub(crate) fn cite_absence(&mut self, var: IntVar, values: &Values) {
        if let Some(value) = values.single() {
            return self.cite_lack(var, value);
        }
        let lost = self.root_values(var).intersection(values);
        let [low, high] = Side::BOTH.map(|side| self.bound(var, side));
        if let Some(below) = lost.at_most(low - 1) {
            self.cite_bound(var, Side::Min, below + 1);
        }
        if let Some(above) = lost.at_least(high + 1) {
            self.cite_bound(var, Side::Max, above - 1);
        }
        lost.intersection(low..=high).iter().for_each(|hole| self.cite_removal(var, hole));
    }

    /// As [`cite_removal`](Self::cite_removal), for a value that it may never have had.
    pub(crate) fn cite_lack(&mut self, var: IntVar, value: i64) {
        let had = match var.0 {
            Form::Pair(_, low, high) => value == low || value == high,
            Form::Many(index) => self.integers.variables[index as usize].domain.contains(value),
        };
        if had {
            self.cite_removal(var, value);
        }
    }

    /// Cites why a variable had just the values that it had.
    pub(crate) fn cite_values(&mut self, var: IntVar) {
        let [low, high] = Side::BOTH.map(|side| self.bound(var, side));
        if let Form::Many(index) = var.0 {
            for (_, lit) in self.integers.variables[index as usize].equals.within((low, high)) {
                if low == high && self.is_true(lit) {
                    return self.cite(lit);
                }
                self.facts.extend(self.is_true(!lit).then_some(!lit));
            }
        }
        self.cite_bound(var, Side::Min, low);
        self.cite_bound(var, Side::Max, high);
    }

    /// The position on the trail of the latest fact behind a variable's values, unless those are
    /// its values at the root.
    pub(crate) fn last_narrowed(&mut self, var: IntVar) -> Option<u32> {
        let start = self.facts.len();
        self.cite_values(var);
        let origins = self.facts.drain(start..).map(|fact| self.trail.origin(fact));
        origins.filter(|origin| origin.level > 0).map(|origin| origin.position).max()
    }

    /// Explains a literal that the bounds of its own variable imply.
    pub(super) fn cite_encoding(&mut self) {
        let var = |index| IntVar(Form::Many(index));
        match (self.integers.meaning(self.conclusion), self.conclusion.is_positive()) {
            (Meaning::AtLeast(x, v), true) => _ = self.cite_bound(var(x), Side::Min, v),
            (Meaning::AtLeast(x, v), false) => _ = self.cite_bound(var(x), Side::Max, v - 1),
            (Meaning::Equals(x, v), true) => {
                _ = Side::BOTH.map(|side| self.cite_bound(var(x), side, v))
            }
            (Meaning::Equals(x, v), false) => self.cite_removal(var(x), v),
            (Meaning::Nothing, _) => {}
        }
    }
}
