//! Values for the cells of a constraint.

use crate::base::{Condition, Linear, Var};

/// A value for each unknown of a scope.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a>(pub(crate) &'a dyn Fn(usize) -> i64);

impl Assignment<'_> {
    pub(crate) fn of(self, var: Var) -> i64 {
        var.unknown().map_or(var.constant(), self.0)
    }

    pub(crate) fn of_each(self, cells: &[Var]) -> Vec<i64> {
        cells.iter().map(|&cell| self.of(cell)).collect()
    }

    pub(crate) fn of_unknown(self, unknown: usize) -> i64 {
        self.0(unknown)
    }

    pub(crate) fn total(self, linear: Linear) -> i64 {
        linear
            .terms()
            .fold(linear.constant, |sum, (unknown, weight)| sum + weight * self.0(unknown))
    }

    pub(crate) fn satisfies(self, condition: &Condition) -> bool {
        condition.evaluate(|cell| self.of(cell))
    }
}

/// The unknowns among some cells.
pub(super) fn unknowns(cells: impl IntoIterator<Item: std::borrow::Borrow<Var>>) -> Vec<usize> {
    cells.into_iter().filter_map(|cell| std::borrow::Borrow::borrow(&cell).unknown()).collect()
}
