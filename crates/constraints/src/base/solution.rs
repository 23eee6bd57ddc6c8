//! Solutions.

use std::ops::Index;

use crate::base::{Condition, Edges, Grid, Issuer, Var};

/// A value for every variable: `solution[var]`.
///
/// Indexing panics on a variable that was not in the model when it was solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The values of the unknowns.
    pub(crate) values: Vec<i64>,
    pub(crate) objective: i64,
    pub(crate) handles: Issuer,
}

impl Solution {
    /// The value of what was minimised or maximised, and 0 after any other question.
    pub fn objective(&self) -> i64 {
        self.objective
    }

    /// The values of a grid of variables.
    ///
    /// # Panics
    ///
    /// As indexing does.
    pub fn grid(&self, cells: &Grid<Var>) -> Grid<i64> {
        cells.map(|cell| self[cell])
    }

    /// The values of the variables on some edges.
    ///
    /// # Panics
    ///
    /// As indexing does.
    pub fn edges(&self, edges: &Edges<Var>) -> Edges<i64> {
        edges.map(|edge| self[edge])
    }

    /// Whether a condition holds.
    ///
    /// # Panics
    ///
    /// As indexing does.
    pub fn satisfies(&self, condition: &Condition) -> bool {
        condition.evaluate(|cell| self[cell])
    }
}

impl Index<Var> for Solution {
    type Output = i64;

    #[inline]
    fn index(&self, var: Var) -> &i64 {
        assert!(self.handles.owns(var), "the variable is not of the model that was solved");
        var.value_in(&self.values)
    }
}

impl Index<&Var> for Solution {
    type Output = i64;

    #[inline]
    fn index(&self, var: &Var) -> &i64 {
        &self[*var]
    }
}
