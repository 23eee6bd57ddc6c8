//! Constraints on cells in a line.

use std::borrow::Borrow;

use itertools::Itertools;

use super::builder::{Model, Posted};
use crate::base::{Automaton, Target, Var};
use crate::kinds::{Lexicographic, Regular, Sight, Towers};

/// # Sequences
impl Model {
    /// Requires an [`Automaton`] to accept the cells, read in order.
    ///
    /// ```
    /// use constraints::{Automaton, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let even = Automaton::new(2, [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)], [0]);
    /// let bits = model.grid(1, 4, 0..=1);
    /// model.automaton(&bits, &even);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn automaton(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        automaton: &Automaton,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        automaton.fault.iter().for_each(|fault| self.refuse(fault));
        self.post(Regular { cells, automaton: automaton.clone(), accepts: true })
    }

    /// Requires the unbroken runs of cells that hold `value` to have these lengths, in order. A length
    /// of 0 is no run.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let line = model.grid(1, 6, 0..=1);
    /// model.runs(&line, 1, [3, 2]);
    /// let found = model.solve(&Limits::none())?.into_result()?;
    /// assert_eq!(found.grid(&line).to_string(), "1 1 1 0 1 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn runs(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        value: i64,
        lengths: impl IntoIterator<Item: Borrow<i64>>,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        let lengths =
            lengths.into_iter().map(|it| *it.borrow()).filter(|&it| it != 0).collect_vec();
        if let Some(length) = lengths.iter().find(|&&length| length < 0) {
            self.refuse(format!("it has a run of length {length}, which is negative"));
        }
        let lengths =
            lengths.iter().map(|&it| usize::try_from(it).unwrap_or(usize::MAX)).collect_vec();
        // Runs that do not fit would only make a large automaton that accepts nothing.
        let fits = lengths.iter().fold(0, |all: usize, &it| all.saturating_add(it)) <= cells.len();
        let automaton = if fits {
            Automaton::of_runs(value, &lengths)
        } else {
            Automaton::new(1, [(0, .., 0)], [])
        };
        self.automaton(cells, &automaton)
    }

    /// Requires the number of cells in sight along all the rays to meet a target. A cell is in sight
    /// if it holds `value`, and so do all before it on its ray.
    ///
    /// ```
    /// # let mut model = constraints::Model::new();
    /// // The middle cell sees five white cells besides itself.
    /// let shaded = model.grid(5, 5, 0..=1);
    /// model.sight(shaded.rays((2, 2)), 0, 5);
    /// ```
    pub fn sight(
        &mut self,
        rays: impl IntoIterator<Item: IntoIterator<Item: Borrow<Var>>>,
        value: i64,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let rays = rays.into_iter().map(|ray| self.own(ray)).collect();
        self.post_measure(Sight { rays, value }, target)
    }

    /// Requires the number of towers in view from the start of a line to meet a target. A tower is in
    /// view if it is higher than 0 and than all before it.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let heights = model.grid(1, 3, 1..=3);
    /// model.towers(&heights, 3);
    /// assert_eq!(model.solve(&Limits::none())?.into_result()?.grid(&heights).to_string(), "1 2 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn towers(
        &mut self,
        heights: impl IntoIterator<Item: Borrow<Var>>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let heights = self.own(heights);
        self.post_measure(Towers(heights), target)
    }

    /// Requires the first line to come before the second in dictionary order, or to be the same. For
    /// strictly before, require the opposite of the [`truth`](Posted::truth) of this with the lines
    /// swapped.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let rows = model.grid(2, 2, 0..=1);
    /// model.lexicographic(rows.row(0), rows.row(1));
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "10");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lexicographic(
        &mut self,
        first: impl IntoIterator<Item: Borrow<Var>>,
        second: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_> {
        let lines = [self.own(first), self.own(second)];
        self.post(Lexicographic { lines, may_be_equal: true })
    }
}
