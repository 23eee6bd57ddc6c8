//! A number that follows from some cells, such as their maximum, meets a target.
//!
//! A [`Measure`] only has to equate itself with one of the solver's variables. Targets of either
//! form, and their negations, are written here once.

use std::fmt::Debug;

use super::assignment::{Assignment, unknowns};
use super::compare::{require_equal, require_unequal};
use super::condition::condition_lit;
use super::implied::Implied;
use super::kind::{DomainOf, Kind};
use crate::base::{Condition, Goal, Limit, Span, Target, Values};
use crate::cp::{IntVar, Lowering};

pub(crate) trait Measure: Debug + Send + Sync {
    fn scope(&self) -> Vec<usize>;

    /// As [`Kind::size`].
    fn size(&self) -> usize {
        self.scope().len()
    }

    /// Its definition, where it has a value.
    fn value(&self, values: Assignment) -> i64;

    /// Where it has a value. Elsewhere it meets no target.
    fn precondition(&self) -> Condition {
        true.into()
    }

    /// Bounds on its value, which fit a domain.
    fn range(&self, lowering: &Lowering) -> Span;

    /// Requires it to equal a variable that lies within the range. The precondition is seen to.
    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit>;

    /// Sums that it implies if it meets a target, for the linear relaxation.
    fn relaxation(&self, _: &Target, _: DomainOf) -> Vec<Implied> {
        Vec::new()
    }
}

#[derive(Debug)]
pub(crate) struct Measured<M>(pub(crate) M, pub(crate) Target);

impl<M: Measure> Kind for Measured<M> {
    fn scope(&self) -> Vec<usize> {
        [self.0.scope(), unknowns(self.1.var())].concat()
    }

    fn holds(&self, values: Assignment) -> bool {
        values.satisfies(&self.0.precondition()) && meets(&self.1, self.0.value(values), values)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        self.0.precondition().lower(lowering)?;
        let result = target_var(&self.1, self.0.range(lowering), lowering);
        result.map_or(Ok(()), |result| self.0.lower(result, lowering))
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn negation(&self) -> Option<Box<dyn Kind + '_>> {
        Some(Box::new(Missed(self)))
    }

    fn relaxation(&self, domain_of: DomainOf) -> Vec<Implied> {
        self.0.relaxation(&self.1, domain_of)
    }
}

/// The measure has no value, or one that misses the target.
#[derive(Debug)]
struct Missed<'a, M>(&'a Measured<M>);

impl<M: Measure> Kind for Missed<'_, M> {
    fn scope(&self) -> Vec<usize> {
        self.0.scope()
    }

    fn holds(&self, values: Assignment) -> bool {
        !self.0.holds(values)
    }

    fn lower(&self, lowering: &mut Lowering) -> Result<(), Limit> {
        let Measured(measure, Target(goal)) = self.0;
        let has_value = condition_lit(&measure.precondition(), lowering);
        lowering.under(has_value, |lowering| {
            let missed =
                if let Goal::Among(values) = goal { values.complement() } else { Values::ALL };
            let Some(result) = target_var(&missed.into(), measure.range(lowering), lowering) else {
                return Ok(());
            };
            if let Goal::Equal(var) = *goal {
                require_unequal(result, lowering.var(var), lowering);
            }
            measure.lower(result, lowering)
        })
    }
}

pub(super) fn meets(target: &Target, number: i64, values: Assignment) -> bool {
    match &target.0 {
        Goal::Among(allowed) => allowed.contains(number),
        Goal::Equal(var) => values.of(*var) == number,
    }
}

/// A variable within a range that is required to meet a target. If there can be none, the
/// constraint is failed.
pub(super) fn target_var(
    target: &Target,
    (low, high): Span,
    lowering: &mut Lowering,
) -> Option<IntVar> {
    let (allowed, own) = match target.0 {
        Goal::Among(ref values) => (values.clone(), None),
        Goal::Equal(var) => (lowering.domain(lowering.var(var)), Some(lowering.var(var))),
    };
    let within = allowed.intersection(low..=high);
    if within.is_empty() {
        lowering.fail();
        return None;
    } else if let Some(own) = own.filter(|_| within == allowed || !lowering.is_conditional()) {
        lowering.restrict(own, &within);
        return (!lowering.is_refuted()).then_some(own);
    }
    let helper = lowering.new_var(&within);
    own.into_iter().for_each(|own| require_equal(helper, own, lowering));
    Some(helper)
}
