//! The absolute value of a sum: it is at least the sum and its negative, and at most one of them.

use crate::base::{Limit, Linears, Span, term_reach};
use crate::cp::{IntVar, Lowering};
use crate::kinds::assignment::Assignment;
use crate::kinds::compare::{require_at_most, when};
use crate::kinds::measure::Measure;

/// Its list has one sum.
#[derive(Debug)]
pub(crate) struct Absolute(pub(crate) Linears);

impl Measure for Absolute {
    fn scope(&self) -> Vec<usize> {
        self.0.get(0).terms().map(|term| term.0).collect()
    }

    fn value(&self, values: Assignment) -> i64 {
        values.total(self.0.get(0)).abs()
    }

    fn range(&self, lowering: &Lowering) -> Span {
        let linear = self.0.get(0);
        let reach =
            |(unknown, weight)| term_reach(weight, lowering.bounds(lowering.unknown(unknown)));
        let start = (linear.constant, linear.constant);
        let (low, high) = linear.terms().map(reach).fold(start, |a, b| (a.0 + b.0, a.1 + b.1));
        (low.max(-high).max(0), high.max(-low))
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let linear = self.0.get(0);
        // Requires `sign * sum + weight * result <= 0`.
        let require = |sign: i64, weight: i64, lowering: &mut Lowering| {
            let terms = linear.terms().map(|term| (lowering.unknown(term.0), sign * term.1));
            let terms: Vec<_> = terms.chain([(result, weight)]).collect();
            require_at_most(terms, -sign * linear.constant, lowering);
        };
        let is_positive = lowering.new_lit();
        for sign in [1, -1] {
            require(sign, -1, lowering);
            when(is_positive.when(sign > 0), lowering, |lowering| require(-sign, 1, lowering));
        }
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
            let cells = draw.few_cells();
            let terms = cells.iter().zip([1, -1, 2, -3]).map(|(cell, weight)| weight * cell);
            Absolute(draw.model().problem().unwrap().lone_sum(terms).unwrap())
        });
    }
}
