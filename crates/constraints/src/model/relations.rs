//! Conditions, tables and rules: what says directly which values go together.

use std::borrow::Borrow;
use std::sync::Arc;

use super::builder::{Model, Posted};
use super::problem::Body;
use crate::base::{Condition, Fault, Var};
use crate::kinds::{IncrementalRule, Relation, Rule, Table, UserIncrementalRule, UserRule};

/// # Conditions, tables and rules
impl Model {
    /// Requires a [`Condition`] to hold.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.require(x.is(1) | y.is(1));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn require(&mut self, condition: impl Into<Condition>) -> Posted<'_> {
        let condition = condition.into();
        self.check(condition.cells());
        self.post_body(std::iter::empty(), Body::Required(condition))
    }

    /// Requires the cells, in order, to spell one of the rows, each of which needs a value for
    /// every cell.
    pub fn table(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: IntoIterator<Item: Borrow<i64>>>,
    ) -> Posted<'_> {
        self.post_table(cells, rows, false)
    }

    /// Requires the cells, in order, to spell none of the rows, each of which needs a value for
    /// every cell.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let pair = model.grid(1, 2, 1..=2);
    /// model.forbid(&pair, [[1, 2]]);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forbid(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: IntoIterator<Item: Borrow<i64>>>,
    ) -> Posted<'_> {
        self.post_table(cells, rows, true)
    }

    /// Requires a closure to accept the cells' values, which it gets in order. It must always give
    /// the same answer for the same values.
    ///
    /// Cells with up to 65,536 assignments have them all tried once, which makes this as strong as a
    /// table. With more, only the last cell to be fixed is narrowed.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let sides = model.grid(1, 3, 1..=20);
    /// model.relation(&sides, |it| it[0] < it[1] && it[0].pow(2) + it[1].pow(2) == it[2].pow(2));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn relation(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        accepts: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        self.post(Relation { cells, test: Arc::new(accepts) })
    }

    /// Requires the cells to keep a [`Rule`] of your own.
    pub fn rule(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        rule: impl Rule,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        self.post(UserRule { cells, rule: Arc::new(rule) })
    }

    /// Requires the cells to keep an [`IncrementalRule`] of your own. That trait has an example.
    pub fn incremental_rule(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        rule: impl IncrementalRule,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        self.post(UserIncrementalRule { cells, rule: Arc::new(rule) })
    }

    fn post_table(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: IntoIterator<Item: Borrow<i64>>>,
        is_forbidden: bool,
    ) -> Posted<'_> {
        let cells: Vec<Var> = cells.into_iter().map(|cell| *cell.borrow()).collect();
        let rows = rows.into_iter().map(|row| row.into_iter().map(|it| *it.borrow()).collect());
        let rows: Vec<Vec<i64>> = rows.collect();
        if let Some(row) = rows.iter().position(|row| row.len() != cells.len()) {
            self.note_fault(Fault::RowLength {
                row,
                found: rows[row].len(),
                expected: cells.len(),
            });
        }
        let cells = self.own(cells);
        self.post(Table { cells, rows, is_forbidden })
    }
}
