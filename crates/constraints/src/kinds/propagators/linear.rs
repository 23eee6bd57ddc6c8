//! Bounds propagation for a linear inequality: a weighted sum is at most a bound.
//!
//! The *slack* is the bound less the least that the terms can add up to, and no term may rise by
//! more than that. An explanation cites the loosest bounds that would have been enough.
//!
//! W. Harvey and J. Schimpf, "Bounds consistency techniques for long linear constraints", 2002.

use std::ops::Range;

use crate::cp::{
    Context, Events, Explanation, FAILURE, Inequality, IntVar, Propagator, Side, Subscriptions,
};
use crate::sat::Conflict;

pub(crate) struct LinearAtMost {
    /// Each variable once, with a weight that is not zero.
    pub(crate) terms: Vec<(IntVar, i64)>,
    pub(crate) bound: i128,
}

impl LinearAtMost {
    fn slack(&self, context: &mut Context) -> Result<i128, Conflict> {
        context.spend(self.terms.len());
        let least = |&(var, weight): &_| times(weight, context.bound(var, least_side(weight)));
        let slack = self.bound - self.terms.iter().map(least).sum::<i128>();
        if slack < 0 {
            context.fail(FAILURE)?;
        }
        Ok(slack)
    }

    /// Lets none of these terms rise by more than the slack.
    #[inline]
    pub(super) fn limit(
        &self,
        terms: Range<usize>,
        slack: i128,
        context: &mut Context,
    ) -> Result<(), Conflict> {
        for (token, &(var, weight)) in (terms.start as u32..).zip(&self.terms[terms]) {
            let ((low, high), side) = (context.bounds(var), least_side(-weight));
            if times(weight.abs(), high - low) > slack && !context.is_creeping(var, side) {
                let reach = (slack / i128::from(weight.abs())) as i64;
                context.set_bound(
                    var,
                    side,
                    if weight > 0 { low + reach } else { high - reach },
                    token,
                )?;
            }
        }
        Ok(())
    }
}

impl Propagator for LinearAtMost {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for &(var, weight) in &self.terms {
            subscriptions.on(var, Events::bound(least_side(weight)));
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let slack = self.slack(context)?;
        self.limit(0..self.terms.len(), slack, context)
    }

    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        self.slack(context).map(drop)
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        why.spend(2 * self.terms.len());
        // Suppose the opposite of the conclusion: the sum then exceeds its bound, with some spare.
        let mut spare = -self.bound - 1;
        for (index, &(var, weight)) in (0..).zip(&self.terms) {
            let bound =
                if index == token { Explanation::supposed_bound } else { Explanation::bound };
            spare += times(weight, bound(why, var, least_side(weight)));
        }
        for (_, &term) in (0..).zip(&self.terms).filter(|term| term.0 != token) {
            cite_loosely(term, &mut spare, why);
        }
    }

    fn inequality(&self) -> Option<Inequality<'_>> {
        Some((&self.terms, self.bound))
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

/// Cites why a term was as great as it was, but for as much as can be spared.
#[inline]
pub(super) fn cite_loosely((var, weight): (IntVar, i64), spare: &mut i128, why: &mut Explanation) {
    let (side, size) = (least_side(weight), i128::from(weight.abs()));
    let bound = why.bound(var, side);
    let give = if *spare < size { 0 } else { ((*spare).min(1 << 61) as i64) / weight.abs() };
    let cited = why.cite_bound(var, side, bound - side.inward() * give);
    *spare -= times(weight, bound - cited);
}

/// The end of a variable's range at which its term is least.
pub(super) fn least_side(weight: i64) -> Side {
    if weight > 0 { Side::Min } else { Side::Max }
}

fn times(weight: i64, value: i64) -> i128 {
    i128::from(weight) * i128::from(value)
}
