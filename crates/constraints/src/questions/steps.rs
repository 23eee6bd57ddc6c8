//! Solving step by step, with the easiest deduction first.

use std::borrow::Borrow;
use std::collections::HashMap;

use itertools::Itertools;

use super::session::{Halt, Session};
use crate::base::{
    Budget, Constraint, Effort, Error, Fact, Level, Limit, Limits, Link, Method, Name, Outcome,
    Step, Stopped, Supposition, Values, Var,
};
use crate::engines::deduce::{Claims, Deduction, Grouping, Path, Refutation, left_open};
use crate::model::Held;

/// The steps that solve a model, one at a time. See [`Model::steps`](crate::Model::steps).
pub struct Steps<'a> {
    problem: Held<'a>,
    /// `None` once it has ended.
    path: Option<Box<Path<'a>>>,
    budget: Box<Budget>,
    /// The handle of each cell by its unknown, and of the first constraint of each group.
    cells: HashMap<usize, Var>,
    firsts: Vec<Constraint>,
}

impl<'a> Session<'a> {
    /// As [`Model::steps`](crate::Model::steps). What the session has assumed and excluded is known
    /// from the start, and those variables count among the cells. The session stays as it is.
    ///
    /// ```
    /// use constraints::{Limits, Model, Values};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(1..=9));
    /// model.sum([x, y], 10);
    /// let mut session = model.session([])?;
    /// session.assume(x, 3)?;
    /// let first = session.steps([y], &Limits::none())?.into_result()?.next().unwrap()?;
    /// assert_eq!(first.moves[0].values, Values::from(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn steps(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<Steps<'a>>, Error> {
        let (mut cells, limits) = (self.own(cells, "the question")?, limits.started());
        let mut known = Claims::default();
        for (_, it) in self.suppositions() {
            let value = Values::from(it.value);
            let allowed = if it.is_excluded { value.complement() } else { value };
            it.var.unknown().into_iter().for_each(|unknown| known.add(unknown, &allowed));
            cells.push(it.var);
        }
        let cells: HashMap<_, _> =
            cells.into_iter().filter_map(|it| Some((it.unknown()?, it))).collect();
        Ok(self.answer(&limits, |session, budget| -> Result<_, Halt> {
            let (solution, problem) = (session.first(budget)?, session.problem.clone());
            let grouping = session.groups_by_name();
            let firsts = grouping.groups.iter().map(|group| problem.constraint(group[0])).collect();
            let unknowns = cells.keys().copied().collect_vec();
            let path = Path::new(&problem, grouping, (&unknowns, &known), solution, budget)?;
            let budget = Box::new(std::mem::replace(budget, Budget::new(&limits)));
            Ok(Steps { problem, path: Some(Box::new(path)), budget, cells, firsts })
        }))
    }

    /// [`Model::left_open`](crate::Model::left_open), for a session that has only just begun.
    pub(super) fn left_open(
        mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        ceiling: Level,
        limits: &Limits,
    ) -> Result<Outcome<Vec<Fact>>, Error> {
        let cells = self.own(cells, "the question")?.into_iter().unique().collect_vec();
        let facts = |mut left: HashMap<Var, Values>| {
            let fact = |&cell| Some(Fact { cell, values: left.remove(&cell)? });
            cells.iter().filter_map(fact).filter(|it| it.values.single().is_none()).collect()
        };
        if ceiling == Level::Expert {
            return Ok(self.possible_values(&cells, limits)?.map(facts));
        }
        let by_unknown: HashMap<_, _> =
            cells.iter().filter_map(|&it| Some((it.unknown()?, it))).collect();
        Ok(self.answer(limits, |session, budget| {
            let (solution, unknowns) =
                (session.first(budget)?, by_unknown.keys().copied().collect_vec());
            let open = left_open(&session.problem, (&unknowns, &solution), ceiling, budget)?;
            Ok(facts(open.into_iter().map(|(it, values)| (by_unknown[&it], values)).collect()))
        }))
    }

    /// The constraints that are on, gathered by name, and those that are off. Definitions are neither.
    fn groups_by_name(&self) -> Grouping {
        let (mut groups, mut off, mut by_name) =
            (Vec::<Vec<usize>>::new(), Vec::new(), HashMap::new());
        for index in 0..self.problem.constraint_count() {
            if self.switches.get(&index).is_some_and(|switch| !switch.0) {
                off.push(index);
            } else if !self.problem.is_definition(index) {
                let group = match self.problem.name(index) {
                    Name::Given(name) => *by_name.entry(name).or_insert(groups.len()),
                    _ => groups.len(),
                };
                groups.resize(groups.len().max(group + 1), Vec::new());
                groups[group].push(index);
            }
        }
        Grouping { groups, off }
    }
}

impl Iterator for Steps<'_> {
    type Item = Result<Step, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let next: Result<_, Limit> = self.path.as_mut()?.next(&mut self.budget);
        if !matches!(next, Ok(Some(_))) {
            self.path = None;
        }
        Some(next.transpose()?.map(|deduction| self.step(deduction)).map_err(Stopped::from))
    }
}

impl Steps<'_> {
    fn step(
        &self,
        Deduction { moves, groups, known, effort, is_global, refutations }: Deduction,
    ) -> Step {
        let link = |(groups, follows): &(Vec<usize>, Claims)| Link {
            constraints: self.constraints(groups),
            follows: self.facts(follows),
        };
        let supposition = |Refutation { supposed, chain, broken }: &Refutation| Supposition {
            supposed: self.facts(supposed).remove(0),
            chain: chain.iter().map(link).collect(),
            broken: self.constraints(broken),
        };
        let method = match effort {
            Effort::Direct { .. } => Method::Direct,
            Effort::Cases => Method::Cases,
            Effort::Search => Method::Search,
            _ => Method::Suppositions(refutations.iter().map(supposition).collect()),
        };
        let (moves, known) = (self.facts(&moves), self.facts(&known));
        Step {
            moves,
            constraints: self.constraints(&groups),
            known,
            method,
            difficulty: effort.difficulty(),
            is_global,
        }
    }

    fn facts(&self, claims: &Claims) -> Vec<Fact> {
        let fact = |(unknown, allowed): (usize, &Values)| Fact {
            cell: self.cells[&unknown],
            values: self.problem.domains().of(unknown).intersection(allowed),
        };
        let says_nothing =
            |it: &(usize, &Values)| self.problem.domains().of(it.0).difference(it.1).is_empty();
        claims.iter().filter(|it| !says_nothing(it)).map(fact).collect()
    }

    fn constraints(&self, groups: &[usize]) -> Vec<Constraint> {
        groups.iter().map(|&group| self.firsts[group]).collect()
    }
}

impl std::fmt::Debug for Steps<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Steps").finish_non_exhaustive()
    }
}
