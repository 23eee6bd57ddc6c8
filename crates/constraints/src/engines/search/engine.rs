//! Answers queries with a solver that lasts from one to the next.

use std::sync::Arc;

use super::alternation::{Alternation, EVEN, FirstSlice, Method, SMALL};
use super::guide::Guide;
use super::linearize::{is_poorly_relaxed, linearize};
use super::lower::lower;
use super::network::Network;
use super::presolve::narrowed;
use super::relaxation::Relaxation;
use crate::base::{Budget, Limit};
use crate::cp::{IntVar, Lowering, Side, Solver, Store};
use crate::engines::flow::PartialFlow;
use crate::engines::query::{Assumption, Phase, Query};
use crate::model::Held;
use crate::sat::{Advisor, Formula, Lit, Verdict};

const CONFLICTS_TO_REINFORCE: u64 = 2000;

/// A relaxation that would see too little of a model gets no turn before this round.
const LATE_ROUND: u32 = 4;

pub(crate) struct SearchEngine<'a> {
    /// The problem that it was given, and the one that it works on, which presolve may have narrowed.
    given: Held<'a>,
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
    pub(super) relaxation: Option<Relaxation>,
    guide: Guide,
    is_poorly_relaxed: Option<bool>,
    /// The last flow that advised it.
    pub(super) network: Option<Network>,
    /// Whether it has made facts of what held for one query only, and so can answer no other.
    pub(crate) is_committed: bool,
    pub(super) first_slice: FirstSlice,
}

impl<'a> SearchEngine<'a> {
    pub(crate) fn new(
        problem: &Held<'a>,
        switchable: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let (given, narrowed) = (problem.clone(), narrowed(problem, switchable, budget)?);
        let problem = narrowed.map_or_else(|| given.clone(), |it| Held::Extended(Arc::new(it)));
        let solver = Store::solver(problem.domains(), switchable.len() + 4);
        let mut first_slice = FirstSlice::new(problem.domains().len() + problem.term_count());
        // With fewer gaps, a flow may see at once what it could not before.
        if !std::ptr::eq(&*problem, &*given) {
            first_slice.method = Method::Flow;
        }
        let (switches, guards, reinforced, ends, blocking, objective, relaxation) =
            Default::default();
        let mut engine = Self {
            given,
            problem,
            solver,
            switches,
            guards,
            reinforced,
            ends,
            blocking,
            objective,
            relaxation,
            guide: Guide::default(),
            is_poorly_relaxed: None,
            network: None,
            is_committed: false,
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
        if std::ptr::eq(&**problem, &*self.given) {
            return Ok(());
        }
        self.drop_objective(budget)?;
        self.retract_all();
        (self.given, self.problem, self.relaxation) = (problem.clone(), problem.clone(), None);
        (self.network, self.is_poorly_relaxed) = (None, None);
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
        debug_assert!(!self.is_committed);
        self.assume(query);
        budget.spend(query.assumptions.len().saturating_sub(query.unchanged) as u64)?;
        // A flow takes no notice of preferred values.
        if query.request.prefer.len() + query.request.try_first.len() > 0 {
            self.first_slice.method = Method::Plain;
        }
        self.prepare_network(false, budget)?;
        let alternation = &mut Alternation::new(self.first_slice, false, budget);
        loop {
            match self.search(false, alternation, budget)? {
                Verdict::Satisfied => return Ok(Some(self.values())),
                Verdict::Refuted => return Ok(None),
                Verdict::Paused => {}
            }
            let is_early = alternation.round < LATE_ROUND && self.is_poorly_relaxed();
            let share = match &self.relaxation {
                _ if is_early => 0,
                Some(relaxation) if relaxation.has_dived() => SMALL,
                _ => EVEN,
            };
            alternation.weigh(Method::Linear, share, budget);
            alternation.advance(budget);
        }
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

    /// Searches under the solver's assumptions, by the present method and until the end of its turn.
    pub(super) fn search(
        &mut self,
        has_objective: bool,
        alternation: &Alternation,
        budget: &mut Budget,
    ) -> Result<Verdict, Limit> {
        let (is_linear, until) = (alternation.method == Method::Linear, alternation.end);
        self.reinforce(budget)?;
        let Formula { theory, trail, .. } = &self.solver.formula;
        let is_stale = |it: &Relaxation| {
            it.has_objective() != has_objective || self.is_committed && it.is_slack(trail, theory)
        };
        if is_linear && self.relaxation.as_ref().is_none_or(is_stale) {
            let objective =
                self.objective.as_ref().filter(|_| has_objective).map(|it| (&it.0[..], it.1));
            let lowering = Lowering::new(&mut self.solver, budget);
            let program = linearize(&self.problem, &self.guards, objective, lowering)?;
            self.relaxation = Some(Relaxation::new(program, has_objective));
        }
        let Self { solver, guide, network, relaxation, .. } = self;
        let advisor: &mut Advisor<Store> = match (alternation.method, network, relaxation) {
            (Method::Guided, ..) => {
                &mut |trail, store, depth, budget| guide.advise((trail, store), depth, budget)
            }
            (Method::Flow, Some(it), _) => {
                &mut |trail, store, depth, budget| it.advise((trail, store), depth, until, budget)
            }
            (Method::Linear, _, Some(it)) => {
                &mut |trail, store, depth, budget| it.advise((trail, store), depth, until, budget)
            }
            _ => return solver.solve(None, until, budget),
        };
        solver.solve(Some(advisor), until, budget)
    }

    pub(super) fn is_poorly_relaxed(&mut self) -> bool {
        *self.is_poorly_relaxed.get_or_insert_with(|| is_poorly_relaxed(&self.problem))
    }

    /// Takes an order of decisions, which may have grown, and gives it the first turn of each query.
    pub(crate) fn follow(&mut self, phases: &[Phase]) {
        if phases.len() > self.guide.phases.len() {
            (self.guide.phases, self.first_slice.method) = (phases.to_vec(), Method::Guided);
        }
    }

    /// Makes the flow that gets the first turn, or else takes that turn from it for good.
    pub(super) fn prepare_network(
        &mut self,
        has_objective: bool,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (costs, cost) =
            self.objective.as_ref().filter(|_| has_objective).map(|it| (&it.0[..], it.1)).unzip();
        if self.first_slice.method == Method::Flow
            && self.network.as_ref().is_none_or(|it| it.cost != cost)
        {
            let flow =
                PartialFlow::new(&self.problem, |it| self.guards[it] == Lit::TRUE, costs, budget)?;
            self.network = flow.map(|flow| Network::new(flow, cost));
            self.first_slice.method =
                if self.network.is_some() { Method::Flow } else { Method::Plain };
        }
        self.network.iter_mut().for_each(|it| it.lower_bound = i64::MIN);
        Ok(())
    }

    /// Makes facts of the solver's assumptions, unless it has done so before.
    pub(super) fn commit(&mut self, budget: &mut Budget) {
        let assumed = if self.is_committed { &[] } else { self.solver.assumptions() }.to_vec();
        self.is_committed = true;
        self.solver.retract(0);
        let lowering = &mut Lowering::new(&mut self.solver, budget);
        assumed.into_iter().for_each(|lit| lowering.clause([lit]));
    }

    /// The unknowns' values in the solution that has just been found.
    pub(super) fn values(&mut self) -> Vec<i64> {
        let Formula { theory, trail, .. } = &mut self.solver.formula;
        trail.steps += theory.unknowns().len() as u64;
        theory.unknowns().iter().map(|&it| theory.integers().bound(it, Side::Min, trail)).collect()
    }

    /// The indices of the constraints that can be switched.
    pub(super) fn switchable(&self) -> Vec<usize> {
        self.switches.iter().map(|switch| switch.0).collect()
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
