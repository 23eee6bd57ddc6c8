//! One face for the flow and search engines: a stack of assumptions, and queries under it.
//!
//! A flow with gaps can stall where the search would not, and the other way round. So the two take turns,
//! and share the best solution and the bound. What goes to the search is first split into its parts.

use std::sync::Arc;

use itertools::Itertools;

use super::flow::FlowEngine;
use super::parts::{self, Part};
use super::query::{Assumption, Best, Objective, Phase, Query, Request};
use super::search::SearchEngine;
use crate::base::{Budget, Cause, Limit, Linear, Span};
use crate::model::{Held, Problem};

/// The first turn of a flow with gaps, and then of the search, has so many steps, and so many more for each term.
const FIRST_TURN: u64 = 1 << 15;
const STEPS_FOR_TERM: u64 = 1 << 11;

/// If only targets have gaps the flow nearly always wins, and if cells do the search mostly does. The
/// other's turns are shorter by this factor.
const LAG: u64 = 8;

/// Each turn is this many times the last. A flow starts afresh in each, so that wastes little.
const GROWTH: u64 = 4;
const LONGEST_TURN: u64 = 1 << 56;

/// Without an objective, clause learning keeps parts apart by itself, unless a domain goes beyond this.
const WIDE: u64 = 1 << 16;

pub(crate) struct Backend<'a> {
    problem: Held<'a>,
    /// The indices of the constraints that can be switched, ascending.
    switchable: Vec<usize>,
    stack: Stack,
    /// Each is made by the first query that needs it, within that query's limits.
    flow: Option<Box<FlowEngine<'a>>>,
    search: Option<Box<SearchEngine<'a>>>,
    /// Whether the problem is known to be in one part.
    is_whole: bool,
    /// The order of decisions that the caller has asked for.
    phases: Vec<Phase>,
}

struct Stack {
    assumptions: Vec<Assumption>,
    /// How many at the bottom have stayed since the engine's last query.
    unchanged: usize,
    /// By index, whether a constraint's latest switch was off. It stops after the last switchable.
    off: Vec<bool>,
    /// Whether there has been an assumption that no flow can take.
    needs_search: bool,
}

impl Stack {
    fn extend(&mut self, more: impl IntoIterator<Item = Assumption>) {
        for assumption in more {
            self.assumptions.push(assumption);
            self.needs_search |= matches!(assumption, Assumption::Not(..));
            if let Assumption::Switch(index, is_on) = assumption {
                self.off[index] = !is_on;
            }
        }
    }

    fn truncate(&mut self, len: usize) {
        self.assumptions.truncate(len);
        self.unchanged = self.unchanged.min(len);
    }

    /// A query for the engine that is kept, which takes note of the assumptions.
    fn next_query<'q>(&'q mut self, request: Request<'q>) -> Query<'q> {
        let unchanged = std::mem::replace(&mut self.unchanged, self.assumptions.len());
        Query { unchanged, request, ..self.fresh_query() }
    }

    fn fresh_query(&self) -> Query<'_> {
        Query { assumptions: &self.assumptions, off: &self.off, ..Query::default() }
    }
}

impl<'a> Backend<'a> {
    pub(crate) fn new(problem: &'a Problem, switchable: Vec<usize>) -> Self {
        let off = vec![false; switchable.last().map_or(0, |last| last + 1)];
        let stack = Stack { assumptions: Vec::new(), unchanged: 0, off, needs_search: false };
        Self {
            problem: Held::Borrowed(problem),
            switchable,
            stack,
            flow: None,
            search: None,
            is_whole: false,
            phases: Vec::new(),
        }
    }

    pub(crate) fn problem(&self) -> &Held<'a> {
        &self.problem
    }

    /// Goes on with a problem that has more unknowns and constraints, of which these can be switched.
    pub(crate) fn extend(&mut self, problem: Problem, switchable: impl Iterator<Item = usize>) {
        self.switchable.extend(switchable);
        self.stack.off.resize(problem.constraint_count(), false);
        self.flow = None;
        self.problem = Held::Extended(Arc::new(problem));
    }

    /// Adds to the order of decisions. Only the search can follow one.
    pub(crate) fn add_phase(&mut self, phase: Phase) {
        self.phases.push(phase);
    }

    /// Whether queries go to the flow engine, which takes no notice of preferred values.
    pub(crate) fn is_flow(&self) -> bool {
        self.phases.is_empty()
            && (self.flow.is_some() || self.search.is_none() && self.passing_flow(None).is_some())
    }

    pub(crate) fn assumptions(&self) -> &[Assumption] {
        &self.stack.assumptions
    }

    /// Replaces all the assumptions. The engine keeps its work on those that both lists start with.
    pub(crate) fn replace(&mut self, new: Vec<Assumption>) {
        let shared = self.assumptions().iter().zip(&new).take_while(|(a, b)| a == b).count();
        self.stack.truncate(shared);
        self.stack.extend(new.into_iter().skip(shared));
    }

    /// Does some work with more assumptions on the stack.
    pub(crate) fn assuming<T>(
        &mut self,
        more: impl IntoIterator<Item = Assumption>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let len = self.assumptions().len();
        self.stack.extend(more);
        let result = work(self);
        self.stack.truncate(len);
        result
    }

    /// The unknowns' values in some solution, if there is one.
    pub(crate) fn find(
        &mut self,
        request: Request,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        if self.stack.needs_search || !self.phases.is_empty() {
            self.flow = None;
        } else if let (None, None, &Held::Borrowed(problem)) =
            (&self.flow, &self.search, &self.problem)
        {
            self.flow = FlowEngine::if_fastest(problem, None).ok().map(Box::new);
        }
        let by_flow = |this: &mut Self, budget: &mut Budget| {
            let query = &Query { request, ..this.stack.fresh_query() };
            match (&mut this.flow, &this.search) {
                (Some(flow), _) => flow.find(query, budget).map(Some),
                (None, None)
                    if matches!(this.problem, Held::Extended(_)) && this.phases.is_empty() =>
                {
                    this.passing_flow(None).map(|mut it| it.find(query, budget)).transpose()
                }
                _ => Ok(None),
            }
        };
        let by_search = |this: &mut Self, budget: &mut Budget| {
            let is_plain = request.unlike.is_none() && request.prefer.is_empty();
            if is_plain
                && this.problem.domains().magnitude() > WIDE
                && let Some(parts) = this.parts(budget)?
            {
                return this.find_apart(&parts, budget);
            }
            this.with_search(budget, |search, stack, budget| {
                search.find(&stack.next_query(request), budget)
            })
        };
        let is_searching = self.flow.is_none() && self.search.is_some();
        let can_stall = !is_searching && self.problem.has_gaps();
        let (found, is_by_search) = self.in_turns(can_stall, by_flow, by_search, budget)?;
        if is_by_search {
            self.flow = None;
        }
        Ok(found.inspect(|values| self.debug_check(values)))
    }

    /// As [`find`](Self::find), with more assumptions.
    pub(crate) fn find_within(
        &mut self,
        more: impl IntoIterator<Item = Assumption>,
        request: Request,
        budget: &mut Budget,
    ) -> Result<Option<Vec<i64>>, Limit> {
        self.assuming(more, |this| this.find(request, budget))
    }

    /// Improves `best` until nothing beats it. If there is no solution, it may give the cause.
    pub(crate) fn optimize(
        &mut self,
        objective: Objective,
        best: &mut Option<Best>,
        budget: &mut Budget,
    ) -> Result<Option<Cause>, Limit> {
        budget.progress.bound = None;
        let (sign, best) = (objective.sense.sign(), &std::cell::RefCell::new(best));
        let by_flow = |this: &mut Self, budget: &mut Budget| {
            let Some(flow) = this.passing_flow(Some(objective.linear)) else { return Ok(None) };
            let (mut own, bound) = (None, budget.progress.bound);
            let finished = flow.optimize(objective, &this.stack.fresh_query(), &mut own, budget);
            let mut best = best.borrow_mut();
            let is_better = |new: &Best| {
                best.as_ref().is_none_or(|it| sign * new.objective < sign * it.objective)
            };
            if let Some(new) = own.filter(is_better) {
                budget.report_solution(&new.values, new.objective);
                **best = Some(new);
            }
            budget.progress.best = best.as_ref().map(|it| it.objective);
            budget.progress.bound =
                bound.into_iter().chain(budget.progress.bound).max_by_key(|it| sign * it);
            finished.map(Some)
        };
        let by_search = |this: &mut Self, budget: &mut Budget| {
            let mut best = best.borrow_mut();
            match this.parts(budget)? {
                Some(parts) => this.optimize_apart(&parts, objective, &mut best, budget),
                None => this.with_search(budget, |search, stack, budget| {
                    let query = &stack.next_query(Request::default());
                    search.optimize(objective, query, (&mut best, budget.progress.bound), budget)
                }),
            }
            .map(|()| None)
        };
        let finished = self.in_turns(self.problem.has_gaps(), by_flow, by_search, budget);
        self.search.take_if(|search| search.is_committed);
        best.borrow().iter().for_each(|best| self.debug_check(&best.values));
        finished.map(|it| it.0)
    }

    /// Answers by the flow, which gives `None` if there is none, or by the search. Says if it was the search.
    fn in_turns<T>(
        &mut self,
        can_stall: bool,
        by_flow: impl Fn(&mut Self, &mut Budget) -> Result<Option<T>, Limit>,
        by_search: impl Fn(&mut Self, &mut Budget) -> Result<T, Limit>,
        budget: &mut Budget,
    ) -> Result<(T, bool), Limit> {
        let domains = self.problem.domains().distinct();
        let has_gapped_cells = can_stall && domains.iter().any(|it| it.len() > 2 && it.has_gaps());
        let (flow_lag, search_lag) = if has_gapped_cells { (LAG, 1) } else { (1, LAG) };
        let mut steps = FIRST_TURN + STEPS_FOR_TERM * self.problem.term_count() as u64;
        loop {
            let turn = match can_stall {
                false => Some(by_flow(self, budget)?),
                true => budget.attempt(steps / flow_lag, |budget| by_flow(self, budget))?,
            };
            let searched = match turn {
                Some(Some(answer)) => return Ok((answer, false)),
                Some(None) => Some(by_search(self, budget)?),
                None => budget.attempt(steps / search_lag, |budget| by_search(self, budget))?,
            };
            if let Some(answer) = searched {
                return Ok((answer, true));
            }
            steps = (GROWTH * steps).min(LONGEST_TURN);
        }
    }

    /// The problem's parts, if it has several, and nothing is assumed or can be switched.
    fn parts(&mut self, budget: &mut Budget) -> Result<Option<Vec<Part>>, Limit> {
        if self.is_whole || !self.assumptions().is_empty() || !self.switchable.is_empty() {
            return Ok(None);
        }
        parts::split(&self.problem, budget).inspect(|parts| self.is_whole = parts.is_none())
    }

    /// For a problem that is one part of another.
    fn of_part<'p>(&self, part: &'p Problem) -> Backend<'p> {
        Backend { is_whole: true, phases: self.phases.clone(), ..Backend::new(part, Vec::new()) }
    }

    fn find_apart(&self, parts: &[Part], budget: &mut Budget) -> Result<Option<Vec<i64>>, Limit> {
        parts::find(&self.problem, parts, |it| self.of_part(it).find(Request::default(), budget))
    }

    /// Finds any solution, and then improves one part of it after another.
    fn optimize_apart(
        &self,
        parts: &[Part],
        objective: Objective,
        best: &mut Option<Best>,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        if best.is_none() {
            let found = self.find_apart(parts, budget)?;
            *best = found.map(|values| Best::reported(values, objective, budget));
        }
        for (done, part) in parts.iter().enumerate() {
            let Some(Best { values, .. }) = best else { break };
            let problem = part.within(&self.problem, values);
            let beyond = parts::room(&self.problem, &parts[done + 1..], objective, values);
            budget.beyond_part = beyond;
            let finished = self.of_part(&problem).optimize(objective, best, budget);
            budget.beyond_part = 0;
            budget.progress.bound = budget.progress.bound.map(|it| it + beyond);
            finished?;
        }
        Ok(())
    }

    /// Just after a solution was found, in a flow without gaps: the two ends of each unknown, which
    /// takes all its values between them.
    pub(crate) fn ranges(
        &mut self,
        unknowns: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Span>>, Limit> {
        let Some(flow) = &mut self.flow else { return Ok(None) };
        flow.ranges(&self.stack.fresh_query(), unknowns, budget)
    }

    /// Just after a query has failed: an unsatisfiable core, if the engine has one. It holds by
    /// ascending index the switchable constraints that the failure rests on, and perhaps others.
    pub(crate) fn core(&mut self, budget: &mut Budget) -> Result<Option<Vec<usize>>, Limit> {
        let core = match &mut self.search {
            Some(search) if self.flow.is_none() => search.core(budget),
            _ => match self.cause(budget)? {
                Cause::OutOfReach { sum, .. } => vec![sum.index()],
                Cause::Shortfall { needy, limiting, .. } => {
                    needy.iter().chain(&limiting).map(|sum| sum.index()).collect()
                }
                _ => return Ok(None),
            },
        };
        Ok(Some(core.into_iter().sorted_unstable().collect()))
    }

    /// The shortest reason that can be had cheaply, once there is known to be no solution.
    pub(crate) fn cause(&mut self, budget: &mut Budget) -> Result<Cause, Limit> {
        let cause = match &mut self.flow {
            Some(flow) => flow.cause(&self.stack.off, budget)?,
            _ => match FlowEngine::new(&self.problem, None) {
                Ok(mut flow) => flow.cause(&self.stack.off, budget)?,
                Err(_) => self.out_of_reach(),
            },
        };
        Ok(cause.unwrap_or(Cause::Search))
    }

    /// A flow for one query, if that is the best engine. One is kept only for a model's own problem.
    fn passing_flow<'f>(&'f self, objective: Option<Linear<'f>>) -> Option<FlowEngine<'f>> {
        FlowEngine::if_fastest(&self.problem, objective).ok().filter(|_| !self.stack.needs_search)
    }

    /// Does some work with the search engine, which is first made or brought up to date.
    fn with_search<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut SearchEngine, &mut Stack, &mut Budget) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let mut search = match self.search.take() {
            Some(search) => search,
            _ => Box::new(SearchEngine::new(&self.problem, &self.switchable, budget)?),
        };
        search.catch_up(&self.problem, &self.switchable, budget)?;
        search.follow(&self.phases);
        let result = work(&mut search, &mut self.stack, budget);
        self.search = Some(search);
        result
    }

    /// A sum in force whose target lies beyond the least and the most that it can add up to.
    fn out_of_reach(&self) -> Option<Cause> {
        self.problem.plain_sums().find_map(|(index, linear, target)| {
            let (least, greatest) = self.problem.reach(linear);
            let misses = target.at_least(least).is_none_or(|nearest| nearest > greatest)
                && self.is_on(index);
            misses.then(|| Cause::OutOfReach {
                sum: self.problem.constraint(index),
                least,
                greatest,
            })
        })
    }

    fn is_on(&self, index: usize) -> bool {
        self.stack.off.get(index) != Some(&true)
    }

    fn debug_check(&self, values: &[i64]) {
        self.problem.debug_check(values, |index| self.is_on(index));
        debug_assert!(self.assumptions().iter().all(|&assumption| match assumption {
            Assumption::Within(unknown, (low, high)) => (low..=high).contains(&values[unknown]),
            Assumption::Not(unknown, value) => values[unknown] != value,
            _ => assumption != Assumption::Impossible,
        }));
    }
}
