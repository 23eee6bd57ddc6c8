//! The best solution.

use super::session::{Halt, Session};
use crate::base::{Error, Limits, Outcome, Term};
use crate::engines::{Objective, Sense};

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
            let mut best = None;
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
