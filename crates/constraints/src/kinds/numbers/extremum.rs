//! The least or the greatest of some cells.
//!
//! The result bounds every cell, and reaches at least one of them.

use itertools::Itertools;

use crate::base::{Limit, Span, Target, Var};
use crate::cp::{IntVar, Lowering, Side};
use crate::kinds::assignment::{Assignment, unknowns};
use crate::kinds::compare::{less_lit, require_less};
use crate::kinds::implied::{DomainOf, Implied, Reading};
use crate::kinds::measure::Measure;
use crate::kinds::propagators::Choice;

#[derive(Debug)]
pub(crate) struct Extremum {
    /// There is at least one.
    pub(crate) cells: Vec<Var>,
    pub(crate) side: Side,
}

impl Extremum {
    fn of(&self, numbers: impl Iterator<Item = i64>) -> i64 {
        let pick = if self.side == Side::Min { i64::min } else { i64::max };
        numbers.reduce(pick).expect("there is a cell")
    }
}

impl Measure for Extremum {
    fn scope(&self) -> Vec<usize> {
        unknowns(&self.cells)
    }

    fn value(&self, values: Assignment) -> i64 {
        self.of(self.cells.iter().map(|&cell| values.of(cell)))
    }

    fn range(&self, lowering: &Lowering) -> Span {
        let bounds = || self.cells.iter().map(|&cell| lowering.bounds(lowering.var(cell)));
        (self.of(bounds().map(|it| it.0)), self.of(bounds().map(|it| it.1)))
    }

    fn lower(&self, result: IntVar, lowering: &mut Lowering) -> Result<(), Limit> {
        let cells = self.cells.iter().map(|&cell| lowering.var(cell)).collect_vec();
        require_extremum(&cells, self.side, result, lowering);
        Ok(())
    }

    fn relaxation(&self, target: &Target, _: DomainOf) -> Vec<Implied> {
        let bounded = |&cell| Implied::meeting(target).plus(cell, Reading::Value, 1);
        self.cells.iter().map(|cell| bounded(cell).one_sided(self.side == Side::Min)).collect()
    }
}

pub(in crate::kinds) fn require_extremum(
    cells: &[IntVar],
    side: Side,
    result: IntVar,
    lowering: &mut Lowering,
) {
    let is_fixed = lowering.domain(result).single().is_some();
    let option = |&cell: &IntVar| {
        let (lower, upper) = if side == Side::Min { (result, cell) } else { (cell, result) };
        require_less(lower, upper, 0, lowering);
        (!less_lit(lower, upper, lowering), cell)
    };
    let options = cells.iter().map(option).collect_vec();
    lowering.clause(options.iter().map(|option| option.0));
    if !is_fixed {
        Choice { result, options }.post(lowering);
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::kinds::harness::check_measure;

    #[test]
    fn matches_brute_force() {
        check_measure(|draw| Extremum {
            cells: draw.few_cells(),
            side: *Side::BOTH.choose(&mut draw.rng).unwrap(),
        });
    }
}
