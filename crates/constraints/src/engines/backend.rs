//! One face for the flow and search engines: a stack of assumptions, and queries under it.

use std::sync::Arc;

use itertools::Itertools;

use super::flow::FlowEngine;
use super::query::{Assumption, Best, Objective, Query, Request};
use super::search::SearchEngine;
use crate::base::{Budget, Cause, Limit, Linear, Span};
use crate::model::{Held, Problem};

pub(crate) struct Backend<'a> {
    problem: Held<'a>,
    /// The indices of the constraints that can be switched, ascending.
    switchable: Vec<usize>,
    stack: Stack,
    /// Made by the first query that needs it, within that query's limits.
    engine: Option<AnyEngine<'a>>,
}

enum AnyEngine<'a> {
    Flow(Box<FlowEngine<'a>>),
    Search(Box<SearchEngine<'a>>),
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
        Self { problem: Held::Borrowed(problem), switchable, stack, engine: None }
    }

    pub(crate) fn problem(&self) -> &Held<'a> {
        &self.problem
    }

    /// Goes on with a problem that has more unknowns and constraints, of which these can be switched.
    pub(crate) fn extend(&mut self, problem: Problem, switchable: impl Iterator<Item = usize>) {
        self.switchable.extend(switchable);
        self.stack.off.resize(problem.constraint_count(), false);
        self.engine.take_if(|engine| matches!(engine, AnyEngine::Flow(_)));
        self.problem = Held::Extended(Arc::new(problem));
    }

    /// Whether queries go to the flow engine, which takes no notice of preferred values.
    pub(crate) fn is_flow(&self) -> bool {
        !matches!(self.engine, Some(AnyEngine::Search(_)))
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
        if self.stack.needs_search {
            self.engine.take_if(|engine| matches!(engine, AnyEngine::Flow(_)));
        } else if let (None, &Held::Borrowed(problem)) = (&self.engine, &self.problem) {
            self.engine =
                FlowEngine::if_fastest(problem, None).ok().map(|it| AnyEngine::Flow(Box::new(it)));
        } else if self.engine.is_none()
            && let Some(mut flow) = self.passing_flow(None)
        {
            let found = flow.find(&Query { request, ..self.stack.fresh_query() }, budget)?;
            return Ok(found.inspect(|values| self.debug_check(values)));
        }
        let found = match &mut self.engine {
            Some(AnyEngine::Flow(flow)) => flow.find(&self.stack.next_query(request), budget)?,
            _ => self.with_search(budget, |search, stack, budget| {
                search.find(&stack.next_query(request), budget)
            })?,
        };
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
        let by_flow = self.passing_flow(Some(objective.linear));
        let finished = match by_flow
            .map(|flow| flow.optimize(objective, &self.stack.fresh_query(), best, budget))
        {
            Some(finished) => finished,
            None => self.with_search(budget, |search, stack, budget| {
                search
                    .optimize(objective, &stack.next_query(Request::default()), best, budget)
                    .map(|()| None)
            }),
        };
        best.iter().for_each(|best| self.debug_check(&best.values));
        finished
    }

    /// Just after a solution was found, in a flow without gaps: the two ends of each unknown, which
    /// takes all its values between them.
    pub(crate) fn ranges(
        &mut self,
        unknowns: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Span>>, Limit> {
        let Some(AnyEngine::Flow(flow)) = &mut self.engine else { return Ok(None) };
        flow.ranges(&self.stack.fresh_query(), unknowns, budget)
    }

    /// Just after a query has failed: an unsatisfiable core, if the engine has one. It holds by
    /// ascending index the switchable constraints that the failure rests on, and perhaps others.
    pub(crate) fn core(&mut self, budget: &mut Budget) -> Result<Option<Vec<usize>>, Limit> {
        let core = match &mut self.engine {
            Some(AnyEngine::Search(search)) => search.core(budget),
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
        let cause = match &mut self.engine {
            Some(AnyEngine::Flow(flow)) => flow.cause(&self.stack.off, budget)?,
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
        let mut search = match self.engine.take() {
            Some(AnyEngine::Search(search)) => search,
            _ => Box::new(SearchEngine::new(&self.problem, &self.switchable, budget)?),
        };
        search.catch_up(&self.problem, &self.switchable, budget)?;
        let result = work(&mut search, &mut self.stack, budget);
        self.engine = Some(AnyEngine::Search(search));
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
