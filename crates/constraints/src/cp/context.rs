//! What a propagator sees and does while it runs.

use super::explanation::Explanation;
use super::integers::{Form, IntVar, Integers};
use super::queue::{Queue, Source};
use super::records::Records;
use super::trailed::{Trailed, TrailedValues};
use super::variable::Side;
use crate::base::{Budget, Span, Values};
use crate::sat::{Conflict, Lit, Reason, Trail};

/// Above the root, a gap of more values than this inside a range is not recorded, since each value
/// would take a literal. It still counts once a bound reaches it and the propagator runs again.
const MAX_GAP: u64 = 1 << 10;

/// Propagators can narrow each other's huge ranges one value at a time. A bound that has moved this
/// often in one level is *creeping*.
const MAX_MOVES: usize = 64;

/// All that changes during the search, but for the trail.
#[derive(Debug, Default)]
pub(super) struct State {
    pub(super) integers: Integers,
    pub(super) trailed: TrailedValues,
    pub(super) queue: Queue,
    pub(super) records: Records,
    /// A bound that the running propagator has found to be creeping.
    pub(super) creeping: Option<(IntVar, Side)>,
}

impl State {
    /// At the root, keeps a variable to some values.
    pub(super) fn restrict(
        &mut self,
        var: IntVar,
        allowed: &Values,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        match var.0 {
            Form::Pair(lit, low, high) => {
                trail.imply(if allowed.contains(low) { Lit::TRUE } else { lit }, Reason::Unit)?;
                trail.imply(if allowed.contains(high) { Lit::TRUE } else { !lit }, Reason::Unit)
            }
            Form::Many(index) => {
                let events = self.integers.restrict(index, allowed, trail)?;
                self.queue.wake(Source::Variable(index), events, None);
                Ok(())
            }
        }
    }
}

/// An inference takes a token, which the propagator gets back if it has to explain it. A variable
/// may not show an inference until the propagator's next run.
pub(crate) struct Context<'a> {
    pub(super) trail: &'a mut Trail,
    pub(super) state: &'a mut State,
    pub(super) propagator: u32,
    pub(super) guard: Lit,
    pub(super) changes: Option<&'a [u32]>,
    pub(super) budget: &'a mut Budget,
}

impl<'a> Context<'a> {
    /// The tags of the subscriptions that have fired since the last run on this branch of the
    /// search, in order and perhaps more than once. `None` if there has been no such run.
    pub(crate) fn changes(&self) -> Option<&'a [u32]> {
        self.changes
    }

    /// Counts work, at a few nanoseconds a step.
    pub(crate) fn spend(&mut self, steps: usize) {
        self.trail.steps += steps as u64;
    }

    /// The present, as a token that an [`Explanation`](super::Explanation) can go back to.
    pub(crate) fn time(&self) -> u32 {
        self.trail.lits().len() as u32
    }

    /// Explains now what is about to be inferred, and returns the token for it. That suits reasons
    /// that are short, or at hand, or shared by many inferences. The explanation has no conclusion.
    pub(crate) fn record(&mut self, cite: impl FnOnce(&mut Explanation)) -> u32 {
        // Nothing at the root is ever explained.
        if self.trail.level() == 0 {
            return Records::EMPTY;
        }
        let (time, mut facts) = (self.time(), std::mem::take(&mut self.state.records.facts));
        let past = (&*self.trail, &self.state.integers, &self.state.records);
        cite(&mut Explanation::new((Lit::FALSE, time as usize), &mut facts, past, self.budget));
        self.state.records.close(facts, time)
    }

    pub(crate) fn get(&self, cell: Trailed) -> i64 {
        self.state.trailed.get(cell)
    }

    pub(crate) fn set(&mut self, cell: Trailed, value: i64) {
        self.state.trailed.set(cell, value, (self.trail.level() > 0).then(|| self.time()));
    }

    /// Moves a trailed cursor to the first of these variables that is not fixed, and returns it.
    pub(crate) fn advance(&mut self, cursor: Trailed, vars: &[IntVar]) -> usize {
        let start = self.get(cursor) as usize;
        let end =
            start + vars[start..].iter().take_while(|&&var| self.value(var).is_some()).count();
        self.set(cursor, end as i64);
        end
    }

    pub(crate) fn is_true(&self, lit: Lit) -> bool {
        self.trail.is_true(lit)
    }

    pub(crate) fn is_false(&self, lit: Lit) -> bool {
        self.trail.is_false(lit)
    }

    pub(crate) fn is_open(&self, lit: Lit) -> bool {
        self.trail.is_open(lit)
    }

    pub(crate) fn bound(&self, var: IntVar, side: Side) -> i64 {
        self.state.integers.bound(var, side, self.trail)
    }

    pub(crate) fn bounds(&self, var: IntVar) -> Span {
        self.state.integers.bounds(var, self.trail)
    }

    /// A variable's value, if it is fixed.
    pub(crate) fn value(&self, var: IntVar) -> Option<i64> {
        Some(self.bounds(var)).filter(|(low, high)| low == high).map(|(low, _)| low)
    }

    pub(crate) fn values(&self, var: IntVar) -> Values {
        self.state.integers.values_before(var, usize::MAX, self.trail)
    }

    /// Adds the values that a variable has left to a list.
    pub(crate) fn list_values(&self, var: IntVar, list: &mut Vec<i64>) {
        self.state.integers.list_values(var, self.trail, list);
    }

    /// How many values a variable has left.
    pub(crate) fn size(&self, var: IntVar) -> u64 {
        self.state.integers.size(var, self.trail)
    }

    /// Whether a variable can still take a value.
    pub(crate) fn allows(&self, var: IntVar, value: i64) -> bool {
        self.state.integers.allows(var, value, self.trail)
    }

    /// A variable's values as bits from `base` on. They must all fit.
    #[inline(always)]
    pub(crate) fn mask(&self, var: IntVar, base: i64) -> u64 {
        self.state.integers.mask(var, self.trail).rotate_right(base as u32)
    }

    /// Whether a bound is better left to the search, which halves its range.
    pub(crate) fn is_creeping(&mut self, var: IntVar, side: Side) -> bool {
        let Form::Many(index) = var.0 else { return false };
        let (history, level) = (self.state.integers.history(index, side), self.trail.level());
        let is_creeping = history.take_while(|it| it.level == level).nth(MAX_MOVES).is_some();
        if is_creeping {
            self.state.creeping = Some((var, side));
        }
        is_creeping
    }

    /// The constraint cannot hold.
    pub(crate) fn fail(&self, token: u32) -> Result<(), Conflict> {
        Err(Conflict { lit: !self.guard, reason: Reason::Theory(self.propagator, token) })
    }

    #[inline]
    pub(crate) fn imply(&mut self, lit: Lit, token: u32) -> Result<(), Conflict> {
        debug_assert!(self.trail.is_true(self.guard), "`check` may only fail");
        self.trail.imply(lit, Reason::Theory(self.propagator, token))
    }

    /// Tightens a bound, if that is news.
    pub(crate) fn set_bound(
        &mut self,
        var: IntVar,
        side: Side,
        bound: i64,
        token: u32,
    ) -> Result<(), Conflict> {
        if side.reaches(self.bound(var, side), bound) {
            return Ok(());
        }
        let lit = self.state.integers.bound_lit(var, side, bound, self.trail);
        self.imply(lit, token)
    }

    #[inline]
    pub(crate) fn remove(&mut self, var: IntVar, value: i64, token: u32) -> Result<(), Conflict> {
        let (low, high) = self.bounds(var);
        if value < low || high < value {
            return Ok(());
        }
        let lit = self.state.integers.value_lit(var, value, self.trail);
        self.imply(!lit, token)
    }

    pub(crate) fn fix(&mut self, var: IntVar, value: i64, token: u32) -> Result<(), Conflict> {
        let lit = self.state.integers.value_lit(var, value, self.trail);
        self.imply(lit, token)
    }

    /// Keeps a variable to some of its values, of which there is at least one, unless it is creeping.
    pub(crate) fn restrict(
        &mut self,
        var: IntVar,
        kept: &Values,
        token: u32,
    ) -> Result<(), Conflict> {
        if self.is_creeping(var, Side::Min) || self.is_creeping(var, Side::Max) {
            return Ok(());
        } else if self.trail.level() == 0 {
            return self.state.restrict(var, kept, self.trail);
        }
        let (values, (low, high)) = (self.values(var), kept.hull().expect("a value is kept"));
        let removed = values.difference(kept);
        // Where there are as many literals as values, bounds would only add more.
        let is_encoded = self.state.integers.has_value_lits(var, values.len());
        for &(first, last) in removed.spans() {
            if is_encoded || low < first && last < high && last.abs_diff(first) < MAX_GAP {
                self.spend(8 * (last - first + 1) as usize);
                (first..=last).try_for_each(|value| self.remove(var, value, token))?;
            }
        }
        if !is_encoded {
            self.set_bound(var, Side::Min, low, token)?;
            self.set_bound(var, Side::Max, high, token)?;
        }
        Ok(())
    }
}
