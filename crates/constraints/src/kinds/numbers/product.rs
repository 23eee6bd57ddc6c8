//! The product of some cells.
//!
//! Small numbers go through a decision diagram of the partial products, which removes every
//! impossible value. Others are multiplied two at a time, by interval arithmetic on their bounds.
//!
//! K. Apt and P. Zoeteweij, "An analysis of arithmetic constraints on integer intervals", 2007.

use itertools::Itertools;
use num_integer::Integer;

use crate::base::{Limit, Span, Values, Var};
use crate::cp::{Context, Events, IntVar, Lowering, Propagator, Side, Subscriptions};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::mdd::{Machine, lower_machine};
use crate::kinds::measure::Measure;
use crate::sat::Conflict;

/// A diagram is used if no cell reaches this, and the result is small too or has few divisors.
const SMALL: u64 = 64;
const FEW_DIVISORS: u64 = 1 << 32;

/// No product of some of its cells overflows.
#[derive(Debug)]
pub(crate) struct Product(pub(crate) Vec<Var>);

impl Measure for Product {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.0)
    }

    fn value(&self, values: Assignment) -> i64 {
        self.0.iter().map(|&cell| values.of(cell)).product()
    }

    fn range(&self, lowering: &Lowering) -> Span {
        let bounds = self.0.iter().map(|&cell| lowering.bounds(lowering.var(cell)));
        bounds.fold((1, 1), times)
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let mut cells = self.0.iter().map(|&cell| lowering.var(cell)).collect_vec();
        let allowed = lowering.domain(result);
        if cells.iter().all(|&cell| lowering.domain(cell).magnitude() < SMALL)
            && allowed.magnitude() < if allowed.single().is_some() { FEW_DIVISORS } else { SMALL }
        {
            let machine = Multiplier { cells: cells.len(), allowed };
            cells.push(result);
            return lower_machine(&cells, None, (&machine, true), lowering);
        }
        cells.resize(cells.len().max(2), IntVar::constant(1));
        let mut so_far = cells[0];
        for &cell in &cells[1..cells.len() - 1] {
            let (low, high) = times(lowering.bounds(so_far), lowering.bounds(cell));
            let product = lowering.new_var(&(low..=high).into());
            Times::post([so_far, cell], product, lowering);
            so_far = product;
        }
        Times::post([so_far, cells[cells.len() - 1]], result, lowering);
        Ok(())
    }
}

/// Bounds on a product, which stop at the ends of an `i64`.
fn times(a: Span, b: Span) -> Span {
    let corners =
        [a.0, a.1].into_iter().cartesian_product([b.0, b.1]).map(|(a, b)| a.saturating_mul(b));
    corners.minmax().into_option().expect("there are corners")
}

/// Reads the cells and then the result. Its state is the product so far, or [`Self::USELESS`].
struct Multiplier {
    cells: usize,
    allowed: Values,
}

impl Multiplier {
    /// Stands for any product that only a later 0 can make right.
    const USELESS: i64 = i64::MAX;
}

impl Machine for Multiplier {
    fn read(&self, position: usize, value: i64, state: &mut Vec<i64>) -> bool {
        let so_far = state.pop().unwrap_or(1);
        if position == self.cells {
            return so_far == value;
        }
        let product = so_far.saturating_mul(value);
        let is_useful = product == 0
            || product.unsigned_abs() <= self.allowed.magnitude()
                && self.allowed.single().is_none_or(|result| result % product == 0);
        state.push(if is_useful { product } else { Self::USELESS });
        is_useful || self.allowed.contains(0)
    }
}

pub(super) struct Times {
    factors: [IntVar; 2],
    product: IntVar,
    /// Whether neither factor can ever be negative. Each bound then follows from only two others.
    is_natural: bool,
}

impl Times {
    pub(super) fn post(factors: [IntVar; 2], product: IntVar, lowering: &mut Lowering) {
        let is_natural = factors.iter().all(|&factor| lowering.bounds(factor).0 >= 0);
        lowering.propagator(Self { factors, product, is_natural });
    }

    /// Keeps a variable within bounds that follow from those of two others, which are multiplied if
    /// the variable is the product, and otherwise divided.
    fn narrow(
        &self,
        (var, is_product): (IntVar, bool),
        (low, high): Span,
        from: [IntVar; 2],
        context: &mut Context,
    ) -> Result<(), Conflict> {
        for (side, bound) in [(Side::Min, low), (Side::Max, high)] {
            let is_left_to_search = context.is_creeping(var, side) && context.value(var).is_none();
            if !side.reaches(context.bound(var, side), bound) && !is_left_to_search {
                // A quotient's upper bound needs a divisor above 0, and its lower bound a dividend.
                let is_monotone = self.is_natural
                    && (is_product
                        || context.bound(from[usize::from(side == Side::Max)], Side::Min) > 0);
                let token = context.record(|why| match is_monotone {
                    true => {
                        why.cite_side(from[0], side);
                        why.cite_side(from[1], if is_product { side } else { side.opposite() });
                    }
                    false => from.iter().for_each(|&it| why.cite_bounds(it)),
                });
                context.set_bound(var, side, bound, token)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Times {
    fn subscribe(&self, subscriptions: &mut Subscriptions) {
        for var in [self.factors[0], self.factors[1], self.product] {
            subscriptions.on(var, Events::bound(Side::Min) | Events::bound(Side::Max));
        }
    }

    fn propagate(&mut self, context: &mut Context) -> Result<(), Conflict> {
        context.spend(32);
        let [a, b] = self.factors;
        let (low, high) = times(context.bounds(a), context.bounds(b));
        self.narrow(
            (self.product, true),
            (if a == b { low.max(0) } else { low }, high),
            [a, b],
            context,
        )?;
        for (own, other) in [(a, b), (b, a)] {
            if let Some(bounds) = quotients(context.bounds(self.product), context.bounds(other)) {
                self.narrow((own, false), bounds, [self.product, other], context)?;
            }
        }
        Ok(())
    }
}

/// Bounds on a factor, unless the product and the other factor can both be 0.
fn quotients(product: Span, (low, high): Span) -> Option<Span> {
    let has_zero = |(low, high): Span| low <= 0 && 0 <= high;
    if has_zero(product) && has_zero((low, high)) {
        return None;
    }
    let divisors = [low, high, -1, 1].into_iter().filter(|&it| it != 0 && low <= it && it <= high);
    let corners = divisors.cartesian_product([product.0, product.1]);
    let least = corners.clone().map(|(divisor, it)| Integer::div_ceil(&it, &divisor)).min()?;
    Some((least, corners.map(|(divisor, it)| Integer::div_floor(&it, &divisor)).max()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kinds::harness::check_measure;

    #[test]
    fn matches_brute_force() {
        check_measure(|draw| Product(draw.few_cells()));
    }
}
