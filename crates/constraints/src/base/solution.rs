//! Solutions.

use std::ops::Index;

use crate::base::{Edges, Grid, Issuer, Var};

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
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let fence = model.edges_around(1, 1);
    /// model.single_loop(&fence);
    /// let found = model.solve(&Limits::none())?.into_result()?;
    /// assert!(found.edges(&fence).iter().eq(&[1; 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// As indexing does.
    pub fn edges(&self, edges: &Edges<Var>) -> Edges<i64> {
        edges.map(|edge| self[edge])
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
