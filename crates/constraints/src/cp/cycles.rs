//! Cycles of inequalities, which push each other's bounds a little at a time.
//!
//! If `x < y` and `y < x`, propagation alone would creep through the whole of both domains. So when a bound
//! keeps moving, the inequalities behind its latest moves are added up, each time with multipliers that
//! cancel the variable between them. After a lap the moving bounds are gone from the sum, which then often
//! cannot hold. That finds every positive cycle of differences, and works with any weights.
//!
//! T. Feydy, A. Schutt and P. Stuckey, "Global difference constraint propagation for finite domain
//! solvers", 2008; D. Jovanović and L. de Moura, "Cutting to the chase", 2011.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::integers::{Form, IntVar, Integers};
use super::variable::Side;
use crate::sat::{Lit, Reason, Trail};

/// With weights up to this, nothing here overflows.
const MAX_WEIGHT: i128 = 1 << 31;

/// A longer sum is given up.
const MAX_TERMS: usize = 64;

/// Weighted variables, and what they add up to at most.
pub(crate) type Inequality<'a> = (&'a [(IntVar, i64)], i128);

/// An inequality that follows from others while their guards are true.
#[derive(Default)]
pub(super) struct Combination {
    terms: BTreeMap<IntVar, i128>,
    bound: i128,
    pub(super) guards: Vec<Lit>,
}

impl Combination {
    /// Looks for one that the present bounds break, behind the moves of a bound. `behind` gives a
    /// propagator's inequality and its guard, if it has one.
    pub(super) fn broken<'a>(
        start: (IntVar, Side),
        behind: impl Fn(u32) -> Option<(Inequality<'a>, Lit)>,
        integers: &Integers,
        trail: &mut Trail,
    ) -> Option<Self> {
        let (mut sum, mut used, mut before) = (Self::default(), BTreeSet::new(), u32::MAX);
        let mut moving = vec![start];
        loop {
            trail.steps += 16 * moving.len() as u64;
            let latest = |&(var, side): &(IntVar, Side)| {
                let Form::Many(index) = var.0 else { return None };
                let changes =
                    integers.history(index, side).take_while(|it| it.level == trail.level());
                let origin =
                    changes.map(|it| trail.origin(it.fact)).find(|it| it.position < before)?;
                Some((origin, var))
            };
            let (origin, var) = moving.iter().filter_map(latest).max_by_key(|it| it.0.position)?;
            let Reason::Theory(propagator, _) = origin.reason else { return None };
            let (inequality, guard) =
                behind(propagator).filter(|_| used.insert((propagator, var)))?;
            before = origin.position;
            sum.add(inequality, var)?;
            sum.guards.push(guard);
            moving = sum.bounds().collect();
            let ends = sum.terms.values().zip(&moving);
            let least =
                ends.map(|(weight, it)| weight * i128::from(integers.bound(it.0, it.1, trail)));
            if least.sum::<i128>() > sum.bound {
                return Some(sum);
            }
        }
    }

    /// The bounds at which its terms are least.
    pub(super) fn bounds(&self) -> impl Iterator<Item = (IntVar, Side)> {
        self.terms
            .iter()
            .map(|(&var, &weight)| (var, if weight > 0 { Side::Min } else { Side::Max }))
    }

    /// Adds an inequality so that a variable cancels, unless this is the first.
    fn add(&mut self, (terms, bound): Inequality, var: IntVar) -> Option<()> {
        (terms.len() <= MAX_TERMS).then_some(())?;
        let theirs = i128::from(terms.iter().find(|term| term.0 == var)?.1);
        let own = self.terms.get(&var).copied().unwrap_or(-theirs);
        ((own < 0) != (theirs < 0)).then_some(())?;
        let [own, theirs] = [own, theirs].map(|it| it.abs() / own.gcd(&theirs));
        self.terms.values_mut().for_each(|weight| *weight *= theirs);
        for &(var, weight) in terms {
            *self.terms.entry(var).or_default() += own * i128::from(weight);
        }
        self.terms.retain(|_, weight| *weight != 0);
        let factor = self.terms.values().fold(0, |factor, weight| weight.gcd(&factor)).max(1);
        self.terms.values_mut().for_each(|weight| *weight /= factor);
        let bound = self.bound.checked_mul(theirs)?.checked_add(bound.checked_mul(own)?)?;
        self.bound = bound.div_euclid(factor);
        (self.terms.len() <= MAX_TERMS && self.terms.values().all(|it| it.abs() <= MAX_WEIGHT))
            .then_some(())
    }
}
