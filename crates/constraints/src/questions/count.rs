//! How many solutions a model has, how likely each value is, and solutions at random.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use crate::base::{Budget, Error, Limit, Limits, Outcome, Term, Var};
use crate::engines::count::{self, Chances, Count, Sampler, View};
use crate::model::{Model, Problem};

/// # Counting
///
/// Two solutions differ if any variable does, on a grid or off it. A model with no solution is
/// [`Outcome::Infeasible`].
///
/// Sums, counts, `all_different`, conditions, tables, automata, and graphs that are connected, acyclic
/// or a loop are counted without listing solutions, as is any constraint on up to about a million
/// assignments. The work is exponential in how many constraints must be half done at once as the
/// cells are gone through, not counting one long sum such as a board's total. Anything else makes it
/// list every solution instead. Either way it stops at the [memory limit](Limits::with_memory).
///
/// Under `all_different` and `occurrences`, the width of a domain does not matter unless its cell is
/// in a sum too, or two `all_different` share a cell.
///
/// [`count`](Self::count) and [`sampler`](Self::sampler) go much further on a whole table with one
/// sum for each row and column, if its cells all have two values, or all are limited only by
/// those sums.
impl Model {
    /// The exact number of solutions.
    ///
    /// ```
    /// use constraints::{Limits, Model, Outcome};
    ///
    /// let mut model = Model::new();
    /// let board = model.grid(10, 10, 0..=1);
    /// model.sum(&board, 50);
    /// let Outcome::Solved(count) = model.count(&Limits::none())? else { panic!() };
    /// assert_eq!(count.to_string(), "100891344545564193334812497256");
    /// # Ok::<(), constraints::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn count(&self, limits: &Limits) -> Result<Outcome<Count>, Error> {
        Ok(self
            .session([])?
            .answer_with(limits, |problem, budget| count::count(problem, View::Whole, budget)))
    }

    /// The exact number of ways to fill these cells that are part of some solution.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let dice = model.grid(1, 3, 1..=6);
    /// model.sum(&dice, 5);
    /// assert_eq!(model.count_over(dice.block(.., ..1), &Limits::none())?.into_result()?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn count_over(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<Count>, Error> {
        self.ask_over(cells, limits, count::count)
    }

    /// The exact number of solutions for each value that the terms add up to in some solution.
    ///
    /// Unless the solutions are few, time and memory grow with the distance from the least sum to
    /// the greatest, in steps of the weights' common factor. Beyond 2<sup>26</sup> steps,
    /// solutions are listed.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`] or [`Error::Overflow`] for
    /// the terms.
    pub fn count_by(
        &self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome<BTreeMap<i64, Count>>, Error> {
        let sum = self.problem()?.lone_sum(terms.into_iter().map(Into::into));
        let sum = sum.map_err(|fault| fault.at("the sum to count by"))?;
        Ok(self
            .session([])?
            .answer_with(limits, |problem, budget| count::count_by(problem, sum.get(0), budget)))
    }

    /// Each variable's chance of each value. It needs no big integers, so it is much faster than
    /// [`count`](Self::count).
    ///
    /// ```
    /// use constraints::{Limits, Model, Outcome};
    ///
    /// let mut model = Model::new();
    /// let dice = model.grid(1, 2, 1..=6);
    /// model.sum(&dice, 9);
    /// let Outcome::Solved(chances) = model.chances(&Limits::none())? else { panic!() };
    /// assert_eq!([2, 3].map(|face| chances.of(dice[(0, 0)], face)), [0.0, 0.25]);
    /// # Ok::<(), constraints::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn chances(&self, limits: &Limits) -> Result<Outcome<Chances>, Error> {
        Ok(self.session([])?.answer_with(limits, count::chances))
    }

    /// A way to draw solutions uniformly at random. Making it costs as much as counting, and each
    /// draw is then about linear in the size of the model.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model.
    pub fn sampler(&self, limits: &Limits) -> Result<Outcome<Sampler>, Error> {
        Ok(self
            .session([])?
            .answer_with(limits, |problem, budget| count::sampler(problem, View::Whole, budget)))
    }

    /// As [`sampler`](Self::sampler), with each way to fill these cells as likely as any other. The
    /// other variables of a draw complete it to a solution, but are not random.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.require(x.is_less_than(y));
    /// // Two solutions have x = 1 and one has x = 2, but here both values are equally likely.
    /// let sampler = model.sampler_over([x], &Limits::none())?.into_result()?;
    /// let ones = sampler.samples(7).take(1000).filter(|draw| draw[x] == 1).count();
    /// assert!((430..570).contains(&ones));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::Foreign`].
    pub fn sampler_over(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<Sampler>, Error> {
        self.ask_over(cells, limits, count::sampler)
    }

    fn ask_over<T>(
        &self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
        question: impl FnOnce(&Problem, View, &mut Budget) -> Result<Option<T>, Limit>,
    ) -> Result<Outcome<T>, Error> {
        let (mut session, mut is_chosen) =
            (self.session([])?, vec![false; self.problem()?.domains().len()]);
        let cells = session.own(cells, "the question")?;
        cells
            .iter()
            .filter_map(|cell| cell.unknown())
            .for_each(|unknown| is_chosen[unknown] = true);
        let view = if is_chosen.contains(&false) { View::Over(&is_chosen) } else { View::Whole };
        Ok(session.answer_with(limits, |problem, budget| question(problem, view, budget)))
    }
}
