//! Constraints on numbers, other than sums.

use std::borrow::Borrow;

use itertools::Itertools;

use super::builder::{Model, Posted};
use crate::base::{Fault, Goal, MAX_MAGNITUDE, Operand, Target, Term, Values, Var};
use crate::cp::Side;
use crate::kinds::{
    Absolute, AllDifferent, Counts, Division, Element, Extremum, Occurrences, Part, Product,
};

/// # Numbers
///
/// A [`Target`] is some values or a variable, and an [`Operand`] is a variable or a number. To compare
/// two cells, [`require`](Self::require) a condition such as `a.is_less_than(b)`.
///
/// ```
/// use constraints::{Limits, Model};
///
/// let mut model = Model::new();
/// let [a, b, c] = [(); 3].map(|()| model.var(1..=30));
/// model.product([a, b], c);
/// model.absolute([1 * a, -b], 3);
/// model.remainder(c, 7, 0);
/// model.maximum([a, b], b);
/// let found = model.solve(&Limits::none())?.into_result()?;
/// assert_eq!([a, b, c].map(|cell| found[cell]), [4, 7, 28]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Model {
    /// Requires the cells to take different values.
    ///
    /// A sum over some or all of the same cells reasons together with this.
    pub fn all_different(&mut self, cells: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_> {
        let cells = self.own(cells);
        self.post(AllDifferent { cells, spare: None })
    }

    /// Requires the cells to take different values, except that any number may hold `value`.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let cells = model.grid(1, 3, 0..=1);
    /// model.all_different_except(&cells, 0);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_different_except(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        value: i64,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        self.post(AllDifferent { cells, spare: Some(value) })
    }

    /// Requires the number of cells that hold `value` to meet a target.
    pub fn occurrences(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        value: i64,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        match target.into().0 {
            Goal::Among(target) => self.post(Occurrences { cells, value, target }),
            Goal::Equal(count) => self.global_cardinality(cells, [(value, count)]),
        }
    }

    /// Gives a target to the number of cells that hold each of several values, none of which may be
    /// listed twice. Values that are not listed are free.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let shifts = model.grid(1, 4, 0..=2);
    /// model.global_cardinality(&shifts, [(1, 2), (2, 1)]);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn global_cardinality(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        targets: impl IntoIterator<Item = (i64, impl Into<Target>)>,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        let targets = targets.into_iter().map(|(value, it)| (value, self.target(it))).collect_vec();
        if let Some(twice) = targets.iter().map(|it| it.0).duplicates().next() {
            self.refuse(format!("it has two targets for the value {twice}"));
        }
        self.post(Counts { cells, targets })
    }

    /// Requires `index` to be a place in the list of items, counted from 0, and the item there to meet
    /// a target. There must be an item.
    ///
    /// ```
    /// # let mut model = constraints::Model::new();
    /// let (size, price) = (model.var(0..=2), model.var(0..=100));
    /// model.element([25, 40, 70], size, price);
    /// ```
    pub fn element(
        &mut self,
        items: impl IntoIterator<Item: Into<Operand>>,
        index: impl Into<Operand>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let items = items.into_iter().map(|item| self.operand(item)).collect_vec();
        let (items, index) = (self.own_some(items), self.operand(index));
        self.post_measure(Element { index, items }, target)
    }

    /// Requires the least of the cells to meet a target. There must be a cell.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let dice = model.grid(1, 2, 1..=6);
    /// model.minimum(&dice, 5);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimum(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let cells = self.own_some(cells);
        self.post_measure(Extremum { cells, side: Side::Min }, target)
    }

    /// Requires the greatest of the cells to meet a target. There must be a cell.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let dice = model.grid(1, 2, 1..=6);
    /// model.maximum(&dice, ..=2);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn maximum(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let cells = self.own_some(cells);
        self.post_measure(Extremum { cells, side: Side::Max }, target)
    }

    /// Requires the absolute value of a sum to meet a target. The distance between two cells is that
    /// of `[1 * a, -b]`. The limit on the terms is that of [`sum`](Self::sum).
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (a, b) = (model.var(1..=6), model.var(1..=6));
    /// model.absolute([1 * a, -b], 4);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn absolute(
        &mut self,
        terms: impl IntoIterator<Item: Into<Term>>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let (terms, target) = (terms.into_iter().map(Into::into), target.into());
        if let Goal::Among(values) = target.0 {
            let positive = values.intersection(0..);
            let negative = positive.spans().iter().rev().map(|&(low, high)| (-high, -low));
            return self.sum(terms, positive.union(Values::from_sorted(negative)));
        }
        let sum = self.problem.lone_sum(terms).map_err(|fault| self.note_fault(fault));
        self.post_measure(Absolute(sum.unwrap_or_default()), target)
    }

    /// Requires the product of the cells to meet a target. Their greatest absolute values must not
    /// multiply to 2<sup>62</sup>.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let dice = model.grid(1, 2, 1..=6);
    /// model.product(&dice, 12);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn product(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let cells = self.own(cells);
        let sizes = cells.iter().map(|&cell| self.domain(cell).magnitude().max(1));
        if sizes.fold(1, u64::saturating_mul) > MAX_MAGNITUDE as u64 {
            self.note_fault(Fault::Overflow);
        }
        self.post_measure(Product(cells), target)
    }

    /// Requires the divisor not to be 0, and the quotient to meet a target. It is rounded towards
    /// zero, as by `/` in Rust.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.var(-9..=9);
    /// model.quotient(x, 4, 0);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn quotient(
        &mut self,
        dividend: impl Into<Operand>,
        divisor: impl Into<Operand>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let (dividend, divisor) = (self.operand(dividend), self.operand(divisor));
        self.post_measure(Division { dividend, divisor, part: Part::Quotient }, target)
    }

    /// Requires the divisor not to be 0, and the remainder to meet a target. It has the dividend's
    /// sign, as from `%` in Rust.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.var(1..=20);
    /// model.remainder(x, 7, 0);
    /// assert_eq!(model.count(&Limits::none())?.into_result()?.to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remainder(
        &mut self,
        dividend: impl Into<Operand>,
        divisor: impl Into<Operand>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let (dividend, divisor) = (self.operand(dividend), self.operand(divisor));
        self.post_measure(Division { dividend, divisor, part: Part::Remainder }, target)
    }
}
