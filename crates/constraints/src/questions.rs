//! What can be asked of a model.

use flowcore::Network;

use crate::limits::Budget;
use crate::linear::{Linear, Linears};
use crate::{Error, Limits, Model, Outcome, Term, flow};

/// A sum to make as small or as large as possible.
#[derive(Clone, Copy)]
pub(crate) struct Objective<'a> {
    pub(crate) linear: Linear<'a>,
    pub(crate) sense: Sense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Minimize,
    Maximize,
}

impl Model {
    /// Finds a solution.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::NotFlow`].
    ///
    /// # Cost
    ///
    /// One maximum flow if no target or domain has gaps, and otherwise a search that may take
    /// exponential time.
    pub fn solve(&self, limits: &Limits) -> Result<Outcome, Error> {
        self.check()?;
        flow::answer(self, None, &mut Budget::new(limits))
    }

    /// Finds a solution in which the terms add up to as little as possible.
    ///
    /// Its errors and cost are those of [`solve`](Self::solve), with the terms as one more sum.
    pub fn minimize(
        &self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.optimize(terms, Sense::Minimize, limits)
    }

    /// Finds a solution in which the terms add up to as much as possible.
    ///
    /// Its errors and cost are those of [`solve`](Self::solve), with the terms as one more sum.
    pub fn maximize(
        &self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.optimize(terms, Sense::Maximize, limits)
    }

    /// The model's flow network, with a labelled node for each sum and an edge for each variable
    /// that has a choice.
    ///
    /// A unit of flow raises a variable from its least value by the step that all domains share.
    /// Gaps in targets and domains do not show, and a sum that cannot meet its target gets empty
    /// bounds.
    ///
    /// # Errors
    ///
    /// The first mistake in building the model, or [`Error::NotFlow`].
    pub fn network(&self) -> Result<Network, Error> {
        self.check()?;
        flow::labelled_network(self)
    }

    fn optimize(
        &self,
        terms: impl IntoIterator<Item: Into<Term>>,
        sense: Sense,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        let budget = &mut Budget::new(limits);
        self.check()?;
        let mut goal = Linears::default();
        goal.reserve(1, self.domains.len());
        goal.push(terms.into_iter().map(Into::into), &self.handles)
            .and_then(|()| self.check_size(goal.get(0)))
            .map_err(|fault| fault.at("the objective"))?;
        flow::answer(self, Some(Objective { linear: goal.get(0), sense }), budget)
    }
}
