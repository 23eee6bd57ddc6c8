//! A linear inequality with many terms, whose slack is kept up to date and not added up at each run.
//!
//! The terms are sorted by how far each can rise. Only those that could rise by more than the slack are
//! looked at, so while there is much room a run takes time only for what has changed.

use std::cmp::Reverse;

use itertools::Itertools;

use super::linear::{LinearAtMost, least_side};
use crate::base::MAX_MAGNITUDE;
use crate::cp::{
    Context, Events, Explanation, FAILURE, Lowering, Propagator, Subscriptions, Trailed,
};
use crate::sat::Conflict;

/// A sum with no more terms than this is quicker to add up afresh.
const SHORT: usize = if cfg!(test) { 2 } else { 32 };

struct LongSum {
    sum: LinearAtMost,
    /// For each term, how far it can rise at the root, and the bound that the slack allows for.
    rises: Vec<i64>,
    counted: Vec<Trailed>,
    slack: Trailed,
}

/// Posts the propagator that suits a sum's length.
pub(crate) fn post_at_most(mut sum: LinearAtMost, lowering: &mut Lowering) {
    let ends = |&(var, weight): &(_, i64)| {
        <[i64; 2]>::from(lowering.bounds(var)).map(|it| i128::from(weight) * i128::from(it))
    };
    let rise = |term: &_| ends(term)[0].abs_diff(ends(term)[1]);
    let slack =
        || sum.bound - sum.terms.iter().map(|it| ends(it)[0].min(ends(it)[1])).sum::<i128>();
    let is_huge = || {
        sum.terms.iter().map(rise).sum::<u128>() + slack().unsigned_abs() > MAX_MAGNITUDE as u128
    };
    if sum.terms.len() <= SHORT || is_huge() {
        return lowering.propagator(sum);
    }
    let slack = slack() as i64;
    sum.terms.sort_by_cached_key(|term| Reverse(rise(term)));
    let rises = sum.terms.iter().map(|term| rise(term) as i64).collect_vec();
    let least = |&(var, weight): &(_, i64)| {
        let (low, high) = lowering.bounds(var);
        lowering.new_trailed(if weight > 0 { low } else { high })
    };
    let (counted, slack) = (sum.terms.iter().map(least).collect(), lowering.new_trailed(slack));
    lowering.propagator(LongSum { sum, rises, counted, slack });
}

impl LongSum {
    fn count(&self, term: usize, context: &mut Context) -> i64 {
        let (var, weight) = self.sum.terms[term];
        let (old, new) = (context.get(self.counted[term]), context.bound(var, least_side(weight)));
        context.set(self.counted[term], new);
        context.spend(4);
        weight * (new - old)
    }
}

impl Propagator for LongSum {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for (term, &(var, weight)) in self.sum.terms.iter().enumerate() {
            subscriptions.tagged(var, Events::bound(least_side(weight)), term);
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let risen: i64 = match context.changes() {
            Some(changes) => changes.iter().map(|&term| self.count(term as usize, context)).sum(),
            None => (0..self.rises.len()).map(|term| self.count(term, context)).sum(),
        };
        let slack = context.get(self.slack) - risen;
        context.set(self.slack, slack);
        if slack < 0 {
            return context.fail(FAILURE);
        }
        let count = self.rises.partition_point(|&rise| rise > slack);
        context.spend(count);
        self.sum.limit(count, slack.into(), context)
    }

    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.sum.check(context)
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        self.sum.explain(token, why);
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
