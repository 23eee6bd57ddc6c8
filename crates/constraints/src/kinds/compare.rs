//! Comparisons of two of the solver's variables, required or as literals.

use std::cmp::Ordering;

use itertools::Itertools;

use super::propagators::LinearAtMost;
use crate::base::{Limit, merge_terms};
use crate::cp::{
    Context, Events, Explanation, FAILURE, IntVar, Lowering, Propagator, Side, Subscriptions,
};
use crate::sat::{Conflict, Lit};

/// Variables with no more values than this in common are compared by clauses.
const MAX_BY_CLAUSES: u64 = 16;

pub(super) fn equal_lit(a: IntVar, b: IntVar, lowering: &mut Lowering) -> Lit {
    match [a, b].map(|var| lowering.domain(var)) {
        _ if a == b => Lit::TRUE,
        [own, other] if own.intersection(&other).is_empty() => Lit::FALSE,
        [value, _] if value.single().is_some() => lowering.member(b, &value),
        [_, value] if value.single().is_some() => lowering.member(a, &value),
        _ => comparison(a, Ordering::Equal, b, lowering),
    }
}

/// The literal `a < b`.
pub(super) fn less_lit(a: IntVar, b: IntVar, lowering: &mut Lowering) -> Lit {
    match (lowering.bounds(a), lowering.bounds(b)) {
        ((low, high), _) if low == high => lowering.member(b, &(low + 1..).into()),
        (_, (low, high)) if low == high => lowering.member(a, &(..low).into()),
        _ => comparison(a, Ordering::Less, b, lowering),
    }
}

pub(super) fn require_equal(a: IntVar, b: IntVar, lowering: &mut Lowering) {
    let common = lowering.domain(a).intersection(lowering.domain(b));
    if common.len() > MAX_BY_CLAUSES {
        [a, b].into_iter().for_each(|var| lowering.encode(var));
        return lowering.propagator(Equal([a, b]));
    }
    [a, b].into_iter().for_each(|var| lowering.restrict(var, &common));
    for value in common.iter() {
        let [a, b] = [a, b].map(|var| lowering.equals(var, value));
        lowering.clause([!a, b]);
        lowering.clause([a, !b]);
    }
}

pub(super) fn require_unequal(a: IntVar, b: IntVar, lowering: &mut Lowering) {
    let common = lowering.domain(a).intersection(lowering.domain(b));
    if a == b {
        return lowering.fail();
    } else if common.len() > MAX_BY_CLAUSES {
        return lowering.propagator(Unequal([a, b]));
    }
    for value in common.iter() {
        let differs = [a, b].map(|var| !lowering.equals(var, value));
        lowering.clause(differs);
    }
}

/// Requires `a + gap <= b`.
pub(super) fn require_less(a: IntVar, b: IntVar, gap: i64, lowering: &mut Lowering) {
    require_at_most([(a, 1), (b, -1)], -gap, lowering);
}

/// Bounds a weighted sum, which may be too wide for an `i64`.
pub(super) fn require_at_most(
    terms: impl IntoIterator<Item = (IntVar, i64)>,
    bound: i64,
    lowering: &mut Lowering,
) {
    let mut terms = terms.into_iter().collect_vec();
    merge_terms(&mut terms);
    let mut bound = i128::from(bound);
    terms.retain(|&(var, weight)| {
        let (low, high) = lowering.bounds(var);
        bound -= if low == high { i128::from(weight) * i128::from(low) } else { 0 };
        low < high
    });
    lowering.propagator(LinearAtMost { terms, bound });
}

/// Lowers something that cannot be stopped, to apply only while a literal is true too.
pub(super) fn when(condition: Lit, lowering: &mut Lowering, lower: impl FnOnce(&mut Lowering)) {
    let lowered: Result<(), Limit> = lowering.under(condition, |lowering| {
        lower(lowering);
        Ok(())
    });
    debug_assert!(lowered.is_ok());
}

/// The literal that says how two variables compare. There is one for each way, and at most one of them
/// is true, which bounds alone would take long to see in wide domains.
fn comparison(a: IntVar, way: Ordering, b: IntVar, lowering: &mut Lowering) -> Lit {
    let (pair, place) = if a <= b { ([a, b], way) } else { ([b, a], way.reverse()) };
    let (known, place) = (*lowering.comparisons(pair), (place as i8 + 1) as usize);
    if let Some(lit) = known[place] {
        return lit;
    }
    let lit = lowering.new_lit();
    lowering.comparisons(pair)[place] = Some(lit);
    lowering.always(|lowering| {
        known.into_iter().flatten().for_each(|other| lowering.clause([!lit, !other]));
        if way == Ordering::Equal {
            when(lit, lowering, |it| require_equal(a, b, it));
            when(!lit, lowering, |it| require_unequal(a, b, it));
        } else {
            when(lit, lowering, |it| require_less(a, b, 1, it));
            when(!lit, lowering, |it| require_less(b, a, 0, it));
        }
    });
    lit
}

/// Each variable loses the values that the other lacks. A token is the one that lost them.
struct Equal([IntVar; 2]);

impl Propagator for Equal {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.0.iter().for_each(|&var| subscriptions.on(var, Events::DOMAIN));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        context.spend(8);
        for own in [0, 1] {
            if let Some(value) = context.value(self.0[1 - own]) {
                return context.fix(self.0[own], value, own as u32);
            }
        }
        let values = self.0.map(|var| context.values(var));
        if values[0] != values[1] {
            context.restrict(self.0[0], &values[1], 0)?;
            context.restrict(self.0[1], &values[0], 1)?;
        }
        Ok(())
    }

    /// Sees only bounds that do not meet, and a value that one has and the other lacks.
    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let is_apart = |own: IntVar, other: IntVar| match context.bounds(own) {
            (low, high) if low == high => !context.allows(other, low),
            (_, high) => high < context.bound(other, Side::Min),
        };
        let [a, b] = self.0;
        if is_apart(a, b) || is_apart(b, a) { context.fail(FAILURE) } else { Ok(()) }
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        if token != FAILURE {
            let [own, other] = [token, 1 - token].map(|at| self.0[at as usize]);
            return match why.removed_from(own) {
                Some(removed) => why.cite_absence(other, &removed),
                None => why.cite_values(other),
            };
        }
        let [a, b] = self.0;
        for (own, other) in [(a, b), (b, a)] {
            let high = why.bound(own, Side::Max);
            if why.bound(own, Side::Min) == high && !why.values(other).contains(high) {
                why.cite_values(own);
                return why.cite_lack(other, high);
            }
        }
        let (lower, upper) =
            if why.bound(a, Side::Max) < why.bound(b, Side::Min) { (a, b) } else { (b, a) };
        let high = why.cite_bound(lower, Side::Max, why.bound(upper, Side::Min) - 1);
        why.cite_bound(upper, Side::Min, high + 1);
    }
}

/// The value of one variable leaves the other. A token is the one that has it.
struct Unequal([IntVar; 2]);

impl Propagator for Unequal {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        self.0.iter().for_each(|&var| subscriptions.on(var, Events::FIXED));
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        (0..2).try_for_each(|own| match context.value(self.0[own]) {
            Some(value) => context.remove(self.0[1 - own], value, own as u32),
            None => Ok(()),
        })
    }

    fn check(&mut self, context: &mut Context) -> Result<(), Conflict> {
        let [a, b] = self.0.map(|var| context.value(var));
        if a.is_some() && a == b { context.fail(FAILURE) } else { Ok(()) }
    }

    fn explain(&self, token: u32, why: &mut Explanation) {
        let cited = (0..2).filter(|&own| token == own || token == FAILURE);
        cited.for_each(|own| why.cite_values(self.0[own as usize]));
    }
}
