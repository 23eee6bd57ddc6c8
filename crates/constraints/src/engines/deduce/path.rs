//! The easiest deduction, again and again.
//!
//! The methods are tried in order: one group that settles a cell, one group that rules out a value,
//! several together, one group by a supposition or by cases, any other supposition, and a search. Knowledge only grows, so a deduction that was found
//! stays valid, and waits its turn for as long as it has something new to say.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;

use super::bench::{Bench, Grouping};
use super::closure::Closure;
use super::deduction::{Claims, Deduction};
use crate::base::{Budget, Effort, Level, Limit, Values};
use crate::cp::Mode;
use crate::model::Held;

/// The cases of a group with more unknowns than this are not tried.
const MAX_FOR_CASES: usize = 48;

pub(crate) struct Path<'a> {
    problem: Held<'a>,
    grouping: Grouping,
    solution: Vec<i64>,
    bench: Bench,
    /// A second bench, since what a search learns would make later steps look easier than they are.
    searcher: Option<Bench>,
    /// By unknown, the values that local reasoning leaves it, once a step has used more than that.
    local: Option<Vec<Values>>,
    /// By unknown, its values as far as the steps so far have told.
    known: Vec<Values>,
    /// By group, its unknowns.
    scopes: Vec<Vec<usize>>,
    /// By unknown, the groups that it is in. Each goes by its size and number, so small ones come first.
    groups_of: Vec<Vec<(usize, usize)>>,
    /// The groups whose unknowns have changed since they were tried, and those that can rule out values.
    changed: BTreeSet<(usize, usize)>,
    narrowing: BTreeSet<(usize, usize)>,
    /// The small groups that have changed since their cases were tried.
    untried: BTreeSet<(usize, usize)>,
    /// The deductions that wait, by method.
    settling: VecDeque<Deduction>,
    narrowed: VecDeque<Deduction>,
    together: VecDeque<Deduction>,
    refuted: VecDeque<Deduction>,
}

impl<'a> Path<'a> {
    /// All constraints but the definitions are in a group, or off. The solution
    /// keeps them, and what is known, which is all about cells.
    pub(crate) fn new(
        problem: &Held<'a>,
        grouping: Grouping,
        (cells, known): (&[usize], &Claims),
        solution: Vec<i64>,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let (mut scopes, mut groups_of) = (Vec::new(), vec![Vec::new(); solution.len()]);
        for (group, members) in grouping.groups.iter().enumerate() {
            let scope = members
                .iter()
                .flat_map(|&it| problem.scope(it))
                .sorted_unstable()
                .dedup()
                .collect_vec();
            budget.spend(8 * scope.len() as u64)?;
            scope.iter().for_each(|&unknown| groups_of[unknown].push((scope.len(), group)));
            scopes.push(scope);
        }
        let bench = Bench::new(problem, &grouping, cells, Mode::Steady, budget)?;
        let domains = (0..solution.len()).map(|unknown| problem.domains().of(unknown).clone());
        let (narrowing, untried, settling, narrowed, together, refuted) = Default::default();
        let mut path = Self {
            problem: problem.clone(),
            grouping,
            known: domains.collect(),
            solution,
            bench,
            searcher: None,
            local: None,
            changed: groups_of.iter().flatten().copied().collect(),
            groups_of,
            scopes,
            narrowing,
            untried,
            settling,
            narrowed,
            together,
            refuted,
        };
        let end = path.learn(known, budget)?;
        path.note_definitions(path.bench.cells.clone(), end, budget);
        Ok(path)
    }

    /// The next deduction, unless nothing more follows. After a limit the path is of no more use.
    pub(crate) fn next(&mut self, budget: &mut Budget) -> Result<Option<Deduction>, Limit> {
        let Some(mut deduction) = self.easiest(budget)? else { return Ok(None) };
        deduction.name_last_values(&self.known);
        deduction.is_global =
            deduction.is_global && self.is_beyond_local(&deduction.moves, budget)?;
        let end = self.learn(&deduction.moves, budget)?;
        let later = self.bench.trail().lits()[end..].iter();
        self.note_definitions(
            later.filter_map(|&it| self.bench.cell_of(it)).unique().collect(),
            end,
            budget,
        );
        Ok(Some(deduction))
    }

    fn easiest(&mut self, budget: &mut Budget) -> Result<Option<Deduction>, Limit> {
        loop {
            if let Some(deduction) = first_news(&mut self.settling, &self.known) {
                return Ok(Some(deduction));
            } else if let Some(group) = self.changed.pop_first() {
                let found = self.bench.settled_by(group.1, budget)?;
                self.narrowing.extend(found.is_some().then_some(group));
                self.untried.extend((group.0 <= MAX_FOR_CASES).then_some(group));
                self.settling.extend(found.into_iter().flatten());
            } else if let Some(deduction) = first_news(&mut self.narrowed, &self.known) {
                return Ok(Some(deduction));
            } else if let Some((_, group)) = self.narrowing.pop_first() {
                self.narrowed.extend(self.bench.narrowed_by(group, budget)?);
            } else if let Some(deduction) = first_news(&mut self.together, &self.known) {
                return Ok(Some(deduction));
            } else {
                return self.with_all_on(budget);
            }
        }
    }

    /// The methods that use all the groups, and between them each small group by cases.
    fn with_all_on(&mut self, budget: &mut Budget) -> Result<Option<Deduction>, Limit> {
        let Self { bench, known, solution, together, refuted, .. } = self;
        bench.with(bench.all_switches(), budget, |bench, budget| {
            together.extend(bench.shown_together(known, budget)?);
            if drop_old(together, known).is_none() && drop_old(refuted, known).is_none() {
                refuted.extend(bench.easiest_refutations(solution, budget)?);
            }
            Ok(())
        })?;
        if let Some(deduction) = first_news(together, known) {
            return Ok(Some(deduction));
        } else if drop_old(refuted, known).is_none_or(|it| it.effort > Effort::Cases) {
            while let Some(&(_, group)) = self.untried.first() {
                let scope = &self.scopes[group];
                let mut found = bench.shown_by_cases((group, scope), solution, budget)?.into();
                if let Some(deduction) = first_news(&mut found, known) {
                    return Ok(Some(deduction));
                }
                self.untried.pop_first();
            }
        }
        if let Some(deduction) = first_news(refuted, known) {
            return Ok(Some(deduction));
        }
        let open = bench
            .with(bench.all_switches(), budget, |it, budget| it.by_consequence(solution, budget))?;
        if open.is_empty() {
            return Ok(None);
        }
        let searcher = match &mut self.searcher {
            Some(searcher) => searcher,
            none => none.insert(Bench::new(
                &self.problem,
                &self.grouping,
                &bench.cells,
                Mode::Search,
                budget,
            )?),
        };
        searcher.search(open, &Claims::on(&bench.cells, known), solution, budget)
    }

    /// Whether short arguments without the global propagators could never make some moves.
    fn is_beyond_local(&mut self, moves: &Claims, budget: &mut Budget) -> Result<bool, Limit> {
        let local = match &mut self.local {
            Some(local) => local,
            none => {
                let cells = &self.bench.cells;
                let mut bench =
                    Bench::new(&self.problem, &self.grouping, cells, Mode::Local, budget)?;
                let known = bench.lits_for(&Claims::on(cells, &self.known));
                bench.lay_down(bench.all_switches().chain(known), budget)?;
                Closure::new(&self.solution, Level::Medium).settles_all(&mut bench, budget)?;
                none.insert((0..self.known.len()).map(|unknown| bench.values(unknown)).collect())
            }
        };
        Ok(moves.clone().keep_news(local))
    }

    /// Lays down what is now known. Returns the length of the trail before its consequences.
    fn learn(&mut self, claims: &Claims, budget: &mut Budget) -> Result<usize, Limit> {
        for (cell, allowed) in claims.iter() {
            self.known[cell] = self.known[cell].intersection(allowed);
        }
        let lits = self.bench.lits_for(claims);
        let end = self.bench.lay_down(lits, budget)?;
        for unknown in
            self.bench.latest().iter().filter_map(|&it| self.bench.unknown_of(it)).dedup()
        {
            self.changed.extend(&self.groups_of[unknown]);
        }
        Ok(end)
    }

    /// Cells that are defined by others may narrow without any constraint. That is told first.
    fn note_definitions(&mut self, cells: Vec<usize>, end: usize, budget: &mut Budget) {
        let mut parts = Vec::new();
        for cell in cells {
            let mut moves = Claims::of(cell, self.bench.values(cell));
            if moves.keep_news(&self.known) {
                parts.push((moves, self.bench.trace_cell(cell, end, budget)));
            }
        }
        self.bench.gather(parts).into_iter().rev().for_each(|it| self.settling.push_front(it));
    }
}

/// Drops deductions until the first has something new to say, and shows that one.
fn drop_old<'d>(waiting: &'d mut VecDeque<Deduction>, known: &[Values]) -> Option<&'d Deduction> {
    while !waiting.front_mut()?.moves.keep_news(known) {
        waiting.pop_front();
    }
    waiting.front()
}

/// Takes the first deduction that still has something new to say.
fn first_news(waiting: &mut VecDeque<Deduction>, known: &[Values]) -> Option<Deduction> {
    drop_old(waiting, known)?;
    let mut first = waiting.pop_front()?;
    first.refutations.retain(|it| {
        it.supposed.iter().all(|(cell, values)| !known[cell].intersection(values).is_empty())
    });
    Some(first)
}
