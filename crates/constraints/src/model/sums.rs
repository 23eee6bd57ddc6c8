//! Sums, and the conditions that they count.

use std::sync::Arc;

use super::builder::{Model, Posted};
use super::problem::{Body, Problem};
use crate::base::{
    Atom, Condition, Constraint, Error, Goal, Grid, Meaning, Name, Symbol, Target, Term, Values,
    Var,
};
use crate::kinds::Truth;

/// What a [sum](Model::sum) adds up: a variable, a [`Term`], or a [`Condition`], which adds 1 when it
/// holds. No other crate can implement it.
pub trait Summand: sealed::IntoTerms {}

impl<T: sealed::IntoTerms> Summand for T {}

mod sealed {
    use super::{Condition, Model, Term};

    pub trait IntoTerms: Sized {
        fn terms<I: Iterator<Item = Self>>(
            all: I,
            model: &mut Model,
        ) -> impl Iterator<Item = Term> + use<Self, I>;
    }

    impl<T: Into<Term>> IntoTerms for T {
        #[inline]
        fn terms<I: Iterator<Item = Self>>(
            all: I,
            _: &mut Model,
        ) -> impl Iterator<Item = Term> + use<T, I> {
            all.map(Into::into)
        }
    }

    impl IntoTerms for Condition {
        fn terms<I: Iterator<Item = Self>>(
            all: I,
            model: &mut Model,
        ) -> impl Iterator<Item = Term> + use<I> {
            all.map(|condition| model.indicator(condition).into()).collect::<Vec<_>>().into_iter()
        }
    }

    impl<'a> IntoTerms for &'a Condition {
        fn terms<I: Iterator<Item = Self>>(
            all: I,
            model: &mut Model,
        ) -> impl Iterator<Item = Term> + use<'a, I> {
            Condition::terms(all.cloned(), model)
        }
    }
}

/// # Sums
impl Model {
    /// Requires the terms to add up to a member of `target`, or to a variable.
    ///
    /// A term is a variable, a weighted one such as `3 * x`, or a condition, which counts 1 when it
    /// holds. The absolute values of the terms must not be able to add up to 2<sup>62</sup>.
    ///
    /// ```
    /// # let mut model = constraints::Model::new();
    /// let (dice, evens) = (model.grid(1, 5, 1..=6), model.var(0..=5));
    /// model.sum(&dice, 20..);
    /// model.sum(dice.iter().map(|die| die.is([2, 4, 6])), evens);
    /// ```
    pub fn sum(
        &mut self,
        terms: impl IntoIterator<Item: Summand>,
        target: impl Into<Target>,
    ) -> Posted<'_> {
        let terms = sealed::IntoTerms::terms(terms.into_iter(), self);
        match target.into().0 {
            Goal::Among(values) => self.post_body(terms, Body::Sum(values)),
            Goal::Equal(var) => self.post_body(terms.chain([-var]), Body::Sum(0.into())),
        }
    }

    /// Gives each row of `cells` a target, from the top, and names them "row 1", "row 2", ….
    ///
    /// # Errors
    ///
    /// [`Error::TargetCount`] unless there is one target for each row. Nothing is added then.
    pub fn row_sums(
        &mut self,
        cells: &Grid<Var>,
        targets: impl IntoIterator<Item: Into<Values>>,
    ) -> Result<Vec<Constraint>, Error> {
        let targets = one_for_each("rows", cells.rows(), targets)?;
        // Columns nearly always follow.
        let Problem { entries, linears, domains, .. } = &mut self.problem;
        entries.reserve(cells.rows() + cells.cols());
        linears.reserve(cells.rows() + cells.cols(), 2 * domains.len().min(cells.iter().len()));
        Ok(targets
            .map(|(row, target)| self.post_sum(Name::Row(row), cells.row(row), target))
            .collect())
    }

    /// Gives each column of `cells` a target, from the left, and names them "column 1", ….
    ///
    /// # Errors
    ///
    /// [`Error::TargetCount`] unless there is one target for each column. Nothing is added then.
    pub fn col_sums(
        &mut self,
        cells: &Grid<Var>,
        targets: impl IntoIterator<Item: Into<Values>>,
    ) -> Result<Vec<Constraint>, Error> {
        let targets = one_for_each("columns", cells.cols(), targets)?;
        Ok(targets
            .map(|(col, target)| self.post_sum(Name::Col(col), cells.col(col), target))
            .collect())
    }

    /// A variable that is 1 when a condition holds and otherwise 0, to give it a weight in a sum or
    /// an objective. It follows from the condition's cells, and so adds no solutions.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (a, b) = (model.var(1..=6), model.var(1..=6));
    /// let (pair, low) = (model.indicator(a.is(b)), model.indicator(a.is(..3)));
    /// let best = model.maximize([5 * pair, 6 * low, 1 * b], &Limits::none())?.into_result()?;
    /// assert_eq!((best[a], best[b]), (2, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn indicator(&mut self, condition: impl Into<Condition>) -> Var {
        let condition = condition.into();
        if let (_, &Symbol { meaning: Meaning::Atom(Atom::Is(cell, _)), .. }) = condition.split()
            && self.domain(cell) == Values::from(0..=1)
            && [0, 1].map(|value| condition.evaluate(|_| value)) == [false, true]
        {
            return cell;
        }
        self.check(condition.cells());
        let cell = self.var(0..=1);
        self.problem.indicators += 1;
        let truth = Truth { cell, kind: Arc::new(condition) };
        self.push(Name::Indicator, std::iter::empty(), Body::Other(Arc::new(truth)));
        cell
    }

    fn post_sum(
        &mut self,
        name: Name,
        terms: impl Iterator<Item: Into<Term>>,
        target: Values,
    ) -> Constraint {
        self.push(name, terms.map(Into::into), Body::Sum(target))
    }
}

/// Numbers the targets, reading at most one too many so that an endless iterator is no hang.
fn one_for_each(
    kind: &'static str,
    lines: usize,
    targets: impl IntoIterator<Item: Into<Values>>,
) -> Result<impl Iterator<Item = (usize, Values)>, Error> {
    let targets: Vec<Values> = targets.into_iter().take(lines + 1).map(Into::into).collect();
    if targets.len() != lines {
        return Err(Error::TargetCount { kind, lines, targets: targets.len() });
    }
    Ok(targets.into_iter().enumerate())
}
