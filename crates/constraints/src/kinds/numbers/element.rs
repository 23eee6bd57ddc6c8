//! The item of a list that an index picks, counted from 0.
//!
//! Each value of the index equates the result with its item, and the result keeps only values that
//! some item which can still be picked has.
//!
//! P. Van Hentenryck and J.-P. Carillon, "Generality versus specificity: an experience with AI and
//! OR techniques", 1988.

use itertools::Itertools;

use crate::base::{Condition, Limit, Span, Var};
use crate::cp::{IntVar, Lowering};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{require_equal, when};
use crate::kinds::measure::Measure;
use crate::kinds::propagators::Choice;

/// The steps that it takes to lower one item.
const STEPS_FOR_ITEM: usize = 256;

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
        for &(is_picked, item) in &options {
            lowering.spend(STEPS_FOR_ITEM)?;
            match lowering.bounds(item) {
                (low, high) if low == high => {
                    let is_equal = lowering.equals(result, low);
                    lowering.clause([!is_picked, is_equal]);
                }
                _ => when(is_picked, lowering, |lowering| require_equal(item, result, lowering)),
            }
        }
        lowering.propagator(Choice { result, options });
        Ok(())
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
