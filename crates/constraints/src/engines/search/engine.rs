//! Answers queries with a solver that lasts from one to the next.

use super::alternation::{Alternation, FirstSlice};
use super::linearize::{is_poorly_relaxed, linearize};
use super::lower::lower;
use super::relaxation::Relaxation;
use crate::base::{Budget, Limit, Span};
use crate::cp::{IntVar, Lowering, Side, Solver, Store};
use crate::engines::query::{Assumption, Query};
use crate::model::Held;
use crate::sat::{Advisor, Lit, Trail, Verdict};

const CONFLICTS_TO_REINFORCE: u64 = 2000;

pub(crate) struct SearchEngine<'a> {
    pub(super) problem: Held<'a>,
    pub(super) solver: Solver,
    /// The constraints that can be switched off, by ascending index, with their switches.
    switches: Vec<(usize, Lit)>,
    /// For each constraint, the literal under which it applies.
    guards: Vec<Lit>,
    /// How many constraints have been reinforced.
    reinforced: usize,
    /// For each assumption of the last query, where its literals end among the solver's.
    ends: Vec<usize>,
    /// The last values that a solution had to differ from, and the guard of that blocking clause.
    blocking: Option<(Vec<(usize, i64)>, Lit)>,
    /// The last objective, and a variable that is no less than it.
    pub(super) objective: Option<(Vec<(usize, i64)>, IntVar)>,
    /// The last relaxation, and whether it has that objective.
    pub(super) relaxation: Option<(bool, Relaxation)>,
    pub(super) first_slice: FirstSlice,
}

impl<'a> SearchEngine<'a> {
    pub(crate) fn new(
        problem: &Held<'a>,
        switchable: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let solver = Store::solver(problem.domains(), switchable.len() + 4);
        let (problem, first_slice) =
            (problem.clone(), FirstSlice::new(problem.domains().len() + problem.term_count()));
        let (switches, guards, reinforced, ends, blocking, objective, relaxation) =
            Default::default();
        let mut engine = Self {
            problem,
            solver,
            switches,
            guards,
            reinforced,
            ends,
            blocking,
            objective,
            relaxation,
            first_slice,
        };
        engine.lower_the_rest(switchable, budget).map(|()| engine)
    }

    /// Takes a problem that has grown, if it has, and keeps all that was learnt. After a limit the
    /// engine is of no more use.
    pub(crate) fn catch_up(
        &mut self,
        problem: &Held<'a>,
        switchable: &[usize],
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        if std::ptr::eq(&**problem, &*self.problem) {
            return Ok(());
        }
        self.drop_objective(budget)?;
        self.retract_all();
        (self.problem, self.relaxation) = (problem.clone(), None);
        Store::add_unknowns(&mut self.solver, problem.domains());
        self.lower_the_rest(switchable, budget)
    }

    fn lower_the_rest(&mut self, switchable: &[usize], budget: &mut Budget) -> Result<(), Limit> {
        let (lowering, known) = (&mut Lowering::new(&mut self.solver, budget), self.switches.len());
        self.switches.extend(switchable[known..].iter().map(|&index| (index, lowering.new_lit())));
        lower(&self.problem, &self.switches[known..], &mut self.guards, lowering)
    }

    /// The unknowns' values in some solution, if there is one.
    pub(crate) fn find(
        &mut self,
        query: &Query,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        self.assume(query);
        budget.spend(query.assumptions.len().saturating_sub(query.unchanged) as u64)?;
        self.search(false, None, &mut Alternation::new(self.first_slice, false, budget), budget)
    }

    /// Just after a query has failed: the switchable constraints in its unsatisfiable core.
    pub(crate) fn core(&mut self, budget: &mut Budget) -> Vec<usize> {
        let switch = |lit: &Lit| self.switches.binary_search_by_key(lit, |it| it.1).ok();
        self.solver.core(budget).iter().filter_map(switch).map(|at| self.switches[at].0).collect()
    }

    /// Gives the solver a query's assumptions, but for those that it still has.
    pub(super) fn assume(&mut self, query: &Query) {
        self.ends.truncate(query.unchanged);
        self.solver.retract(self.ends.last().copied().unwrap_or(0));
        for &assumption in &query.assumptions[self.ends.len()..] {
            match assumption {
                Assumption::Switch(index, is_on) => {
                    let at = self.switches.partition_point(|switch| switch.0 < index);
                    self.solver.assume(self.switches[at].1.when(is_on));
                }
                Assumption::Within(unknown, (low, high)) if low == high => {
                    let lit = self.value_lit(unknown, low);
                    self.solver.assume(lit);
                }
                Assumption::Within(unknown, (low, high)) => {
                    let var = self.solver.formula.theory.unknowns()[unknown];
                    self.assume_bound(var, Side::Min, low);
                    self.assume_bound(var, Side::Max, high);
                }
                Assumption::Not(unknown, value) => {
                    let lit = self.value_lit(unknown, value);
                    self.solver.assume(!lit);
                }
                Assumption::Impossible => self.solver.assume(Lit::FALSE),
            }
            self.ends.push(self.solver.assumptions().len());
        }
        if let Some(values) = query.request.unlike {
            self.block(values);
        }
        if let Some((_, guard)) = self.blocking {
            self.solver.assume(guard.when(query.request.unlike.is_some()));
        }
        query.request.prefer.iter().for_each(|&(unknown, value)| self.prefer(unknown, value));
        for &(unknown, value) in query.request.try_first {
            let lit = self.value_lit(unknown, value);
            self.solver.vsids.promote(lit);
        }
    }

    pub(super) fn assume_bound(&mut self, var: IntVar, side: Side, bound: i64) {
        let formula = &mut self.solver.formula;
        let lit = formula.theory.integers_mut().bound_lit(var, side, bound, &mut formula.trail);
        self.solver.assume(lit);
    }

    pub(super) fn prefer(&mut self, unknown: usize, value: i64) {
        let Solver { formula, vsids, .. } = &mut self.solver;
        let var = formula.theory.unknowns()[unknown];
        formula.theory.integers_mut().prefer(var, value, |lit| vsids.prefer(lit));
    }

    /// Searches under the solver's assumptions. The `gap` is from the least cost that the domains allow to
    /// that of the best solution so far.
    pub(super) fn search(
        &mut self,
        has_objective: bool,
        gap: Option<Span>,
        alternation: &mut Alternation,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        loop {
            alternation.advance(budget);
            if alternation.is_relaxed
                && !has_objective
                && self.relaxation.is_none()
                && is_poorly_relaxed(&self.problem)
            {
                alternation.put_off(budget);
            }
            if let Some((gap, (true, relaxation))) = gap.zip(self.relaxation.as_ref()) {
                relaxation.is_strong(gap).into_iter().for_each(|it| alternation.weigh(it, budget));
            }
            let until = alternation.end;
            if alternation.is_relaxed
                && self.relaxation.as_ref().is_none_or(|it| it.0 != has_objective)
            {
                let objective =
                    self.objective.as_ref().filter(|_| has_objective).map(|it| (&it.0[..], it.1));
                let lowering = Lowering::new(&mut self.solver, budget);
                let program = linearize(&self.problem, &self.guards, objective, lowering)?;
                self.relaxation = Some((has_objective, Relaxation::new(program)));
            }
            let relaxation = self.relaxation.as_mut().filter(|_| alternation.is_relaxed);
            let mut advisor = relaxation.map(|(_, relaxation)| {
                move |trail: &mut Trail, store: &mut Store, depth, budget: &mut Budget| {
                    relaxation.advise((trail, store), depth, until, budget)
                }
            });
            let advisor = advisor.as_mut().map(|advisor| advisor as &mut Advisor<Store>);
            match self.solver.solve(advisor, until, budget)? {
                Verdict::Paused => self.reinforce(budget)?,
                Verdict::Refuted => return Ok(None),
                Verdict::Satisfied => {
                    let (store, trail) = (&self.solver.formula.theory, &self.solver.formula.trail);
                    let value = |&var: &IntVar| store.integers().bound(var, Side::Min, trail);
                    let values: Vec<_> = store.unknowns().iter().map(value).collect();
                    self.solver.formula.trail.steps += values.len() as u64;
                    return Ok(Some(values));
                }
            }
        }
    }

    /// Once there have been many conflicts, lets each constraint add what it has kept in reserve.
    fn reinforce(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        while self.solver.statistics.conflicts >= CONFLICTS_TO_REINFORCE
            && self.reinforced < self.guards.len()
        {
            let (index, lowering) = (self.reinforced, &mut Lowering::new(&mut self.solver, budget));
            self.reinforced += 1;
            lowering.under(self.guards[index], |it| {
                self.problem.with_kind(index, |kind| kind.reinforce(it))
            })?;
        }
        Ok(())
    }

    /// Leaves the solver with no assumptions and no blocking clause.
    pub(super) fn retract_all(&mut self) {
        self.ends.clear();
        self.solver.retract(0);
        self.unblock();
    }

    /// Drops the blocking clause, and so in time all that was learnt from it. Its guard must not be
    /// assumed.
    fn unblock(&mut self) {
        if let Some((_, guard)) = self.blocking.take() {
            self.solver.formula.add_clause([!guard]);
        }
    }

    /// Makes the blocking clause say that the unknowns do not all have these values.
    fn block(&mut self, values: &[(usize, i64)]) {
        if self.blocking.as_ref().is_none_or(|(last, _)| last != values) {
            self.unblock();
            let guard = self.solver.formula.trail.new_temporary();
            let (formula, mut clause) = (&mut self.solver.formula, vec![!guard]);
            for &(unknown, value) in values {
                let var = formula.theory.unknowns()[unknown];
                let differs = formula.theory.integers_mut().differs(var, value, &mut formula.trail);
                clause.extend(differs.into_iter().filter(|&lit| lit != Lit::FALSE));
            }
            formula.add_clause(clause);
            self.blocking = Some((values.to_vec(), guard));
        }
    }

    fn value_lit(&mut self, unknown: usize, value: i64) -> Lit {
        let formula = &mut self.solver.formula;
        let var = formula.theory.unknowns()[unknown];
        formula.theory.integers_mut().value_lit(var, value, &mut formula.trail)
    }
}
