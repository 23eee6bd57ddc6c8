//! A linear inequality with many terms, whose slack is kept up to date and not added up at each run.
//!
//! The terms are sorted by how far each can rise. Only those that could rise by more than the slack are
//! looked at, so while there is much room a run takes time only for what has changed. An
//! explanation takes time only for the terms that have risen.

use std::cmp::Reverse;

use itertools::Itertools;

use super::linear::{LinearAtMost, cite_loosely, least_side};
use crate::base::MAX_MAGNITUDE;
use crate::cp::{
    Context, Events, Explanation, FAILURE, Inequality, IntVar, Lowering, Propagator, Side,
    Subscriptions, Trailed,
};
use crate::sat::Conflict;

/// A sum with no more terms than this is quicker to add up afresh.
const SHORT: usize = if cfg!(test) { 2 } else { 32 };

/// So many wide terms, such as the variable that bounds an objective, are looked at in every run.
const FEW: usize = 4;

/// The token of a failure under an open condition, for which no term has been counted.
const CHECKED: u32 = FAILURE - 1;

struct LongSum {
    sum: LinearAtMost,
    /// For each term: how far it can rise at the root, its bound there, and the bound that the slack
    /// allows for.
    rises: Vec<i64>,
    roots: Vec<i64>,
    counted: Vec<Trailed>,
    root_slack: i64,
    slack: Trailed,
    /// The terms that have risen, and after backtracking some more. It is cut to its length at each run.
    risen: Vec<u32>,
    length: Trailed,
    /// The terms before this one are fixed, or are too wide to wait for.
    first_open: Trailed,
    /// How many terms at the start have more than two values.
    wide: usize,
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
    let root_slack = slack() as i64;
    sum.terms.sort_by_cached_key(|term| Reverse(rise(term)));
    let wide = sum.terms.iter().take(FEW).take_while(|term| term.0.as_pair().is_none()).count();
    let rises = sum.terms.iter().map(|term| rise(term) as i64).collect_vec();
    let least = |&(var, weight): &(_, i64)| {
        let (low, high) = lowering.bounds(var);
        if weight > 0 { low } else { high }
    };
    let (roots, risen) = (sum.terms.iter().map(least).collect_vec(), Vec::new());
    let counted = roots.iter().map(|&bound| lowering.new_trailed(bound)).collect();
    let [slack, length, first_open] =
        [root_slack, 0, wide as i64].map(|it| lowering.new_trailed(it));
    lowering.propagator(LongSum {
        sum,
        rises,
        roots,
        counted,
        root_slack,
        slack,
        risen,
        length,
        first_open,
        wide,
    });
}

impl LongSum {
    fn count(&mut self, term: usize, context: &mut Context) -> i64 {
        let (var, weight) = self.sum.terms[term];
        let (old, new) = (context.get(self.counted[term]), context.bound(var, least_side(weight)));
        context.set(self.counted[term], new);
        context.spend(4);
        self.risen.extend((old == self.roots[term] && new != old).then_some(term as u32));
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
        self.risen.truncate(context.get(self.length) as usize);
        let risen: i64 = match context.changes() {
            Some(changes) => changes.iter().map(|&term| self.count(term as usize, context)).sum(),
            None => (0..self.rises.len()).map(|term| self.count(term, context)).sum(),
        };
        let slack = context.get(self.slack) - risen;
        context.set(self.slack, slack);
        context.set(self.length, self.risen.len() as i64);
        if slack < 0 {
            return context.fail(FAILURE);
        }
        let count = self.rises.partition_point(|&rise| rise > slack);
        let start = (context.get(self.first_open) as usize).min(count);
        context.spend(1 + count - start);
        self.sum.limit(0..self.wide.min(count), slack.into(), context)?;
        self.sum.limit(start..count, slack.into(), context)?;
        let terms = self.sum.terms[start..count].iter();
        let fixed = terms.take_while(|term| context.value(term.0).is_some()).count();
        context.set(self.first_open, context.get(self.first_open).max((start + fixed) as i64));
        Ok(())
    }

    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.sum.check(context).or_else(|_| context.fail(CHECKED))
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        if token == CHECKED {
            return self.sum.explain(FAILURE, why);
        }
        why.spend(4 * self.risen.len());
        // Suppose the opposite of the conclusion: the sum then exceeds its bound, with some spare.
        let others = self.risen.iter().filter(|&&term| term != token).map(|&term| term as usize);
        let rise = |term: usize, bound: fn(&Explanation, IntVar, Side) -> i64| {
            let (var, weight) = self.sum.terms[term];
            i128::from(weight * (bound(why, var, least_side(weight)) - self.roots[term]))
        };
        let mut spare = others
            .clone()
            .map(|term| rise(term, |why, var, side| why.bound(var, side)))
            .sum::<i128>();
        if token != FAILURE {
            spare += rise(token as usize, |why, var, side| why.supposed_bound(var, side));
        }
        spare -= i128::from(self.root_slack) + 1;
        others.rev().for_each(|term| cite_loosely(self.sum.terms[term], &mut spare, why));
    }

    fn inequality(&self) -> Option<Inequality<'_>> {
        self.sum.inequality()
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
