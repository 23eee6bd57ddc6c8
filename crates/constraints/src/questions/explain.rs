//! Why there is no solution: a minimal unsatisfiable subset of the constraints.

use itertools::Itertools;

use super::deletion::{deletion_filter, drop_needless, kept};
use super::session::{Halt, Session, Supposition};
use crate::base::{Budget, Cause, Constraint, Error, Limit, Limits, Name, Outcome};
use crate::engines::{Assumption, Request};
use crate::model::Problem;

impl Session<'_> {
    /// As [`Model::explain`](crate::Model::explain), among the switchable constraints that are
    /// switched on. All others stay in force. The assumptions that take part are named too.
    /// The sentence numbers their variables from 1, in the order made, leaving out the givens.
    ///
    /// # Errors
    ///
    /// None today, since the model was checked when the session began.
    pub fn explain(&mut self, limits: &Limits) -> Result<Outcome, Error> {
        Ok(self.answer(limits, |session, budget| {
            match session.backend.find(Request::default(), budget)? {
                Some(values) => Ok(session.solution(values)),
                None => {
                    let constraints = session.irreducible(budget)?;
                    let needed = session.needed_suppositions(&constraints, budget)?;
                    let [assumptions, exclusions] = [false, true].map(|is_excluded| {
                        let own = needed.iter().filter(|it| it.is_excluded == is_excluded);
                        own.map(|it| (it.var, it.value)).collect()
                    });
                    Err(Halt::Explained(Cause::Irreducible {
                        constraints,
                        assumptions,
                        exclusions,
                    }))
                }
            }
        }))
    }

    /// Explains among the named constraints, or among the others if those conflict on their own.
    pub(super) fn explain_model(problem: &Problem, limits: &Limits) -> Result<Outcome, Error> {
        let blamable = || (0..problem.constraint_count()).filter(|&it| !problem.is_definition(it));
        let all = || blamable().map(|index| problem.constraint(index));
        let named = || all().filter(|it| !matches!(problem.name(it.index()), Name::Numbered(_)));
        let (mut among_named, mut among_others) =
            (Session::new(problem, named())?, Session::new(problem, all())?);
        named().try_for_each(|constraint| among_others.switch_off(constraint))?;
        Ok(among_named.answer(limits, |session, budget| {
            if let Some(values) = session.backend.find(Request::default(), budget)? {
                return Ok(session.solution(values));
            }
            let mut constraints = session.irreducible(budget)?;
            if constraints.is_empty() {
                among_others.apply_settings();
                among_others.backend.find(Request::default(), budget)?;
                constraints = among_others.irreducible(budget)?;
            }
            let (assumptions, exclusions) = Default::default();
            Err(Halt::Explained(Cause::Irreducible { constraints, assumptions, exclusions }))
        }))
    }

    /// Just after a plain query has failed: switchable constraints that conflict, none of which
    /// can be dropped. Whatever is outside the engine's latest core is dropped without asking.
    fn irreducible(&mut self, budget: &mut Budget) -> Result<Vec<Constraint>, Limit> {
        let mut core = self.backend.core(budget)?;
        let is_in = |core: &Option<Vec<usize>>, index| {
            core.as_ref().is_none_or(|core| core.binary_search(&index).is_ok())
        };
        let switched_on = self.switches.iter().filter(|(_, (is_on, _))| *is_on).map(|it| *it.0);
        let candidates: Vec<_> = switched_on.filter(|&index| is_in(&core, index)).collect();
        let all_off = self.backend.assumptions().iter().map(|&assumption| match assumption {
            Assumption::Switch(index, _) => Assumption::Switch(index, false),
            other => other,
        });
        self.backend.replace(all_off.collect());
        let mut candidates = candidates.chunks(1).map(|alone| (alone, true)).collect_vec();
        drop_needless(&mut self.backend, &mut candidates, |backend, alone| {
            if !is_in(&core, alone[0]) {
                return Ok(false);
            } else if backend.find(Request::default(), budget)?.is_some() {
                return Ok(true);
            }
            core = backend.core(budget)?;
            Ok(false)
        })?;
        Ok(kept(&self.problem, &candidates))
    }

    /// The suppositions that conflict with these switchable constraints, none of which can be dropped.
    fn needed_suppositions(
        &mut self,
        constraints: &[Constraint],
        budget: &mut Budget,
    ) -> Result<Vec<Supposition>, Limit> {
        let is_on = |index| constraints.binary_search_by_key(&index, |it| it.index()).is_ok();
        let switches = self.switches.keys().map(|&index| Assumption::Switch(index, is_on(index)));
        self.backend.replace(switches.collect());
        let by_age = self.suppositions().sorted_by_key(|it| it.0);
        let mut cells = by_age.map(|it| (it.1, true)).collect_vec();
        let assumed = |&(it, is_kept): &(Supposition, bool)| it.assumption.filter(|_| is_kept);
        deletion_filter(&mut self.backend, &mut cells, assumed, &mut |backend, _| {
            Ok(backend.find(Request::default(), budget)?.is_some())
        })?;
        Ok(cells.into_iter().filter(|cell| cell.1).map(|cell| cell.0).collect())
    }
}
