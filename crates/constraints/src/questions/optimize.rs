//! The best solution.

use std::borrow::Borrow;

use super::session::{Halt, Session};
use crate::base::{Budget, Error, Limit, Limits, Outcome, Term, Var};
use crate::engines::{Assumption, Best, Objective, Request, Sense};

/// Completing a start may take this many steps, and this many more for each unknown and term.
const STEPS_FOR_START: u64 = 1 << 26;
const STEPS_FOR_TERM: u64 = 1 << 10;

impl Session<'_> {
    /// As [`Model::minimize`](crate::Model::minimize).
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`] or [`Error::Overflow`] for the terms.
    pub fn minimize(
        &mut self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.optimize(terms.into_iter().map(Into::into), Sense::Minimize, limits)
    }

    /// As [`Model::maximize`](crate::Model::maximize).
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`] or [`Error::Overflow`] for the terms.
    pub fn maximize(
        &mut self,
        terms: impl IntoIterator<Item: Into<Term>>,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.optimize(terms.into_iter().map(Into::into), Sense::Maximize, limits)
    }

    /// Gives the next [`minimize`](Self::minimize) or [`maximize`](Self::maximize) a solution to beat.
    ///
    /// The values of some variables are enough, since a short search finds the rest. If it finds none, they
    /// are ignored. They never change what is proved.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..=99), model.var(0..=99));
    /// model.sum([7 * x, 4 * y], 100);
    ///
    /// let mut session = model.session([])?;
    /// session.start_from([(x, 8)])?;
    /// assert_eq!(session.minimize([x, y], &Limits::none())?.into_result()?[x], 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn start_from(
        &mut self,
        values: impl IntoIterator<Item = (impl Borrow<Var>, i64)>,
    ) -> Result<(), Error> {
        let (cells, values): (Vec<_>, Vec<_>) = values.into_iter().unzip();
        self.start = self.own(cells, "the start")?.into_iter().zip(values).collect();
        Ok(())
    }

    /// A solution with the values of the start, if one is soon found.
    fn complete_start(&mut self, budget: &mut Budget) -> Result<Option<Vec<i64>>, Limit> {
        let start = std::mem::take(&mut self.start);
        if start.is_empty() {
            return Ok(None);
        }
        let fixed = start
            .iter()
            .filter_map(|&(var, it)| Some(Assumption::Within(var.unknown()?, (it, it))));
        let size = (self.problem.domains().len() + self.problem.term_count()) as u64;
        let find =
            |budget: &mut Budget| self.backend.find_within(fixed, Request::default(), budget);
        Ok(budget.attempt(STEPS_FOR_START + STEPS_FOR_TERM * size, find)?.flatten())
    }

    fn optimize(
        &mut self,
        terms: impl Iterator<Item = Term>,
        sense: Sense,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        let (limits, problem) = (limits.started(), self.problem.clone());
        let goal = problem.lone_sum(terms).map_err(|fault| fault.at("the objective"))?;
        let objective = Objective { linear: goal.get(0), sense };
        let mut outcome = self.answer(&limits, |session, budget| {
            budget.handles = Some(problem.handles().clone());
            let start = session.complete_start(budget)?;
            let mut best = start.map(|values| Best::reported(values, objective, budget));
            let finished = session.backend.optimize(objective, &mut best, budget);
            let best = best.map(|best| problem.solution(best.values, best.objective));
            match finished {
                Ok(Some(cause)) => Err(Halt::Explained(cause)),
                Ok(None) => best.ok_or(Halt::Infeasible),
                Err(limit) => Err(Halt::Stopped(limit, best)),
            }
        });
        if let Outcome::Stopped(stopped) = &mut outcome {
            let (least, greatest) = problem.reach(objective.linear);
            stopped.bound.get_or_insert(if sense == Sense::Minimize { least } else { greatest });
        }
        Ok(outcome)
    }
}
