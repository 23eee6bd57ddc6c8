//! The item of a list that an index picks, counted from 0.
//!
//! Each value of the index equates the result with its item, and the result keeps only values that
//! some item which can still be picked has. A wide result goes by bounds alone.
//!
//! P. Van Hentenryck and J.-P. Carillon, "Generality versus specificity: an experience with AI and
//! OR techniques", 1988.

use itertools::Itertools;

use crate::base::{Condition, Limit, Span, Target, Var};
use crate::cp::{IntVar, Lowering};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{require_equal, require_less, when};
use crate::kinds::implied::{DomainOf, Implied, Reading};
use crate::kinds::measure::Measure;
use crate::kinds::propagators::Choice;
use crate::sat::Lit;

/// The steps that it takes to lower one item.
const STEPS_FOR_ITEM: usize = 256;

/// A longer list would bring the relaxation more columns than it is worth.
const MAX_RELAXED: usize = 256;

#[derive(Debug)]
pub(crate) struct Element {
    pub(crate) index: Var,
    /// There is at least one.
    pub(crate) items: Vec<Var>,
}

impl Measure for Element {
    fn scope(&self) -> Vec<usize> {
        unknowns(self.items.iter().chain([&self.index]))
    }

    fn value(&self, values: Assignment) -> i64 {
        values.of(self.items[values.of(self.index) as usize])
    }

    fn precondition(&self) -> Condition {
        self.index.is(0..self.items.len() as i64)
    }

    fn range(&self, lowering: &Lowering) -> Span {
        let bounds = self.items.iter().map(|&item| lowering.bounds(lowering.var(item)));
        bounds.fold((i64::MAX, i64::MIN), |all, own| (all.0.min(own.0), all.1.max(own.1)))
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let index = lowering.var(self.index);
        let option = |(at, &item)| (lowering.equals(index, at), lowering.var(item));
        let options = (0..).zip(&self.items).map(option).collect_vec();
        lowering.spend(STEPS_FOR_ITEM * options.len())?;
        let number =
            |&(is_picked, item): &(Lit, IntVar)| Some((lowering.domain(item).single()?, is_picked));
        if let Some(numbers) = options.iter().map(number).collect() {
            lower_numbers(numbers, result, lowering);
            return Ok(());
        }
        let choice = Choice { result, options };
        let is_wide = choice.base(lowering).is_none();
        for &(is_picked, item) in &choice.options {
            when(is_picked, lowering, |lowering| match lowering.domain(item).single() {
                Some(value) => lowering.restrict(result, &value.into()),
                None if is_wide => [(item, result), (result, item)]
                    .into_iter()
                    .for_each(|(a, b)| require_less(a, b, 0, lowering)),
                None => require_equal(item, result, lowering),
            });
        }
        choice.post(lowering);
        Ok(())
    }

    /// The result lies between the least and the greatest value of the item that is picked.
    fn relaxation(&self, target: &Target, domain_of: DomainOf) -> Vec<Implied> {
        let indices = domain_of(self.index).intersection(0..self.items.len() as i64);
        let hull = |at: i64| (at, domain_of(self.items[at as usize]).hull().unwrap_or_default());
        let hulls = indices.iter().map(hull).collect_vec();
        let sum = |end: fn(Span) -> i64| {
            hulls.iter().fold(Implied::meeting(target), |sum, &(at, hull)| {
                sum.plus(self.index, Reading::Equals(at), end(hull))
            })
        };
        if hulls.len() > MAX_RELAXED || hulls.iter().map(|it| it.1).all_equal() {
            Vec::new()
        } else if hulls.iter().all(|(_, (low, high))| low == high) {
            vec![sum(|it| it.0)]
        } else {
            vec![sum(|it| it.0).one_sided(false), sum(|it| it.1).one_sided(true)]
        }
    }
}

/// Where all the items are numbers, the result has a value just when an item with it is picked.
fn lower_numbers(mut numbers: Vec<(i64, Lit)>, result: IntVar, lowering: &mut Lowering) {
    numbers.retain(|it| lowering.simplify(it.1) != Lit::FALSE);
    numbers.sort_unstable();
    lowering.restrict(result, &numbers.iter().map(|it| it.0).collect());
    for same in numbers.chunk_by(|a, b| a.0 == b.0) {
        let is_equal = lowering.equals(result, same[0].0);
        same.iter().for_each(|it| lowering.clause([!it.1, is_equal]));
        lowering.clause(same.iter().map(|it| it.1).chain([!is_equal]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::harness::check_measure;

    #[test]
    fn matches_brute_force() {
        check_measure(|draw| {
            let items = draw.few_cells();
            Element { index: draw.var([-1, 0, 1, 2]), items }
        });
    }
}
