//! The quotient or the remainder of a division that rounds towards zero, as Rust's does.
//!
//! The dividend is the quotient times the divisor, plus a remainder that has the dividend's sign and
//! is smaller than the divisor.

use super::product::Times;
use crate::base::{Condition, Limit, Span, Var};
use crate::cp::{IntVar, Lowering, Side};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{require_at_most, when};
use crate::kinds::measure::Measure;

#[derive(Debug)]
pub(crate) struct Division {
    pub(crate) dividend: Var,
    pub(crate) divisor: Var,
    pub(crate) part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Quotient,
    Remainder,
}

impl Division {
    /// Bounds on all that lies between 0 and the dividend.
    fn toward_zero(&self, lowering: &Lowering) -> Span {
        let (low, high) = lowering.bounds(lowering.var(self.dividend));
        (low.min(0), high.max(0))
    }

    fn range_of(&self, part: Part, lowering: &Lowering) -> Span {
        let (low, high) = self.toward_zero(lowering);
        let divisors = lowering.domain(lowering.var(self.divisor));
        let most = divisors.magnitude().max(1) as i64 - 1;
        match part {
            Part::Remainder => (low.max(-most), high.min(most)),
            Part::Quotient if divisors.min() >= Some(0) => (low, high),
            Part::Quotient => (low.min(-high), high.max(-low)),
        }
    }
}

impl Measure for Division {
    fn scope(&self) -> Vec<usize> {
        unknowns([self.dividend, self.divisor])
    }

    fn value(&self, values: Assignment) -> i64 {
        let (dividend, divisor) = (values.of(self.dividend), values.of(self.divisor));
        if self.part == Part::Quotient { dividend / divisor } else { dividend % divisor }
    }

    fn precondition(&self) -> Condition {
        self.divisor.is_not(0)
    }

    fn range(&self, lowering: &Lowering) -> Span {
        self.range_of(self.part, lowering)
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let (dividend, divisor) = (lowering.var(self.dividend), lowering.var(self.divisor));
        let [quotient, remainder] = [Part::Quotient, Part::Remainder].map(|part| {
            let (low, high) = self.range_of(part, lowering);
            if part == self.part { result } else { lowering.new_var(&(low..=high).into()) }
        });
        let (low, high) = self.toward_zero(lowering);
        let product = lowering.new_var(&(low..=high).into());
        Times::post([quotient, divisor], product, lowering);
        for (side, sign) in [(Side::Min, 1), (Side::Max, -1)] {
            require_at_most([(dividend, sign), (product, -sign), (remainder, -sign)], 0, lowering);
            let [signed, alike] = [dividend, remainder].map(|var| lowering.bound_lit(var, side, 0));
            lowering.clause([!signed, alike]);
            when(lowering.bound_lit(divisor, side, sign), lowering, |lowering| {
                require_at_most([(remainder, 1), (divisor, -sign)], -1, lowering);
                require_at_most([(remainder, -1), (divisor, -sign)], -1, lowering);
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check_measure;

    #[test]
    fn matches_brute_force() {
        check_measure(|draw| {
            let pools: [&[i64]; 3] =
                [&[-3, -2, -1, 0, 1, 2, 5], &[-7, 0, 3, 4, 9], &[-900, -1, 0, 70, 5000]];
            let [dividend, divisor] = [(); 2].map(|()| {
                let (pool, size) =
                    (pools.choose(&mut draw.rng).unwrap(), draw.rng.random_range(1..=5));
                let domain: Vec<_> = pool.sample(&mut draw.rng, size).copied().collect();
                draw.var(domain)
            });
            let divisor = if draw.rng.random_bool(0.1) { dividend } else { divisor };
            let part = if draw.rng.random() { Part::Quotient } else { Part::Remainder };
            Division { dividend, divisor, part }
        });
    }
}
