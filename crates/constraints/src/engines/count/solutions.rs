//! All of a model's solutions, compiled to a decision diagram or enumerated in a list.
//!
//! A diagram needs few states, and enumeration by the other engines needs few solutions. Nothing
//! cheap tells which will be small, so they [`race`](super::race).

use std::borrow::Cow;

use itertools::{Either, Itertools};

use super::diagram::Diagram;
use super::elimination::add_implied_lines;
use super::encoding::Encoding;
use super::groups::{Groups, NO_GROUP};
use super::lines::Lines;
use super::projection::project;
use super::race::{ENDLESS, TRIAL_STEPS, after_trials, by_turns};
use super::total::{GlobalSum, Total};
use super::tracked::Tracked;
use crate::base::{Budget, Limit, Linear, Span, Values};
use crate::engines::backend::Backend;
use crate::engines::enumerate::Enumeration;
use crate::model::Problem;

/// Counting by a sum with no more amounts than this uses a diagram, however few the solutions are.
const FEW_AMOUNTS: u64 = 1 << 12;

/// What is wanted of a set of solutions, besides their number.
#[derive(Clone, Copy)]
pub(crate) enum View<'a> {
    Whole,
    /// The value of a sum in each, which becomes a diagram's total.
    By(Linear<'a>),
    /// Just one solution for each way to fill the unknowns that are marked.
    Over(&'a [bool]),
}

impl<'a> View<'a> {
    pub(super) fn by(self) -> Option<Linear<'a>> {
        if let Self::By(linear) = self { Some(linear) } else { None }
    }

    fn shows(self, unknown: usize) -> bool {
        !matches!(self, Self::Over(is_chosen) if !is_chosen[unknown])
    }
}

pub(super) struct SolutionSet {
    /// For each unknown, a range that holds all its values.
    pub(super) ranges: Vec<Span>,
    pub(super) form: Form,
    /// If there is one, the ranges and the form are of its unknowns.
    pub(super) encoding: Option<Encoding>,
}

pub(super) enum Form {
    /// The unknowns that are in no group take any value of their range.
    Diagram(Box<Groups>, Diagram),
    /// Each solution gives values to the unknowns that are `bound`. The others take any value.
    List { bound: Vec<bool>, solutions: Vec<Vec<i64>> },
}

impl SolutionSet {
    /// Returns `None` if there is no solution, though a diagram may have none too.
    pub(super) fn new(
        problem: &Problem,
        view: View,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        let list = |budget: &mut Budget| Self::list(problem, view, budget);
        if let View::Over(_) = view {
            let set = Self::compile(problem, view, &[], list, budget)?;
            return Ok(set.map(|set| set.with_hidden_fixed(view)));
        }
        let Some(encoding) = Encoding::of(problem, view.by(), budget)? else {
            return Self::compile(problem, view, &[], list, budget);
        };
        let view = encoding.by().map_or(View::Whole, View::By);
        let set = Self::compile(encoding.problem(), view, &encoding.pools, list, budget)?;
        Ok(set.map(|set| match set.form {
            Form::Diagram(..) => Self { encoding: Some(encoding), ..set },
            Form::List { .. } => set,
        }))
    }

    /// The model whose unknowns the ranges and the form are of.
    pub(super) fn problem<'a>(&'a self, original: &'a Problem) -> &'a Problem {
        self.encoding.as_ref().map_or(original, Encoding::problem)
    }

    /// Builds a diagram, or turns to the `list` where that does better.
    fn compile(
        problem: &Problem,
        view: View,
        pools: &[(usize, u64)],
        list: impl Fn(&mut Budget) -> Result<Option<Self>, Limit>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        let global = match view {
            View::Whole => GlobalSum::longest(problem),
            View::By(linear) => Some(GlobalSum::chosen(problem, linear)),
            View::Over(_) => None,
        };
        let (by, excluded) =
            (view.by(), global.as_ref().map_or(&[][..], |global| &global.constraints));
        let Some(mut lines) =
            budget.attempt(ENDLESS, |budget| Lines::of(problem, excluded, budget))?
        else {
            return list(budget);
        };
        if let View::Over(_) = view {
            bound_unknowns(problem, view)
                .into_iter()
                .positions(|it| it)
                .for_each(|it| lines.add_marks(vec![it]));
        }
        if !lines.narrow(problem, budget)? {
            return Ok(None);
        }
        let total = match global.map(|global| global.over(&lines.ranges).ok_or(global)) {
            None => Total::NONE,
            Some(Ok(total)) => total,
            Some(Err(_)) if by.is_some() => return list(budget),
            Some(Err(too_wide)) => {
                lines.add_sum(too_wide.linear, Cow::Owned(too_wide.target));
                if !lines.narrow(problem, budget)? {
                    return Ok(None);
                }
                Total::NONE
            }
        };

        add_implied_lines(&mut lines, budget)?;
        let Some(tracked) = Tracked::new(problem, &lines) else { return Ok(None) };
        let group = |budget: &mut Budget| Groups::new(problem, &lines, &total, pools, budget);
        let Some(groups) = budget.attempt(ENDLESS, group)? else { return list(budget) };
        let ranges = lines.into_ranges();
        drop(total);

        // Path counts have a place for every amount of the total, even those that weights skip.
        let amounts = groups.total.width as u64;
        let steps = amounts.saturating_mul(groups.all.len() as u64).min(TRIAL_STEPS);
        if by.is_some()
            && amounts > FEW_AMOUNTS.max(ranges.len() as u64)
            && let Some(set) = budget.attempt(steps, &list)?
        {
            return Ok(set);
        }

        let build = |budget: &mut Budget| {
            let diagram = Diagram::new((&groups, &ranges), &tracked, budget)?;
            let View::Over(shown) = view else { return Ok(diagram) };
            let mut is_chosen = vec![false; groups.all.len()];
            let chosen = groups.of.iter().zip(shown).filter(|it| *it.0 != NO_GROUP && *it.1);
            chosen.for_each(|(&group, _)| is_chosen[group as usize] = true);
            diagram.map(|diagram| project(&diagram, &is_chosen, budget)).transpose()
        };
        let race = if tracked.is_empty() && !matches!(view, View::Over(_)) {
            after_trials
        } else {
            by_turns
        };
        let diagram = match race(&build, &list, budget)? {
            Either::Left(diagram) => diagram,
            Either::Right(set) => return Ok(set),
        };
        let form = diagram.map(|diagram| Form::Diagram(Box::new(groups), diagram));
        Ok(form.map(|form| Self { ranges, form, encoding: None }))
    }

    /// Whether the form leaves an unknown to take any of its [`values`](Self::values).
    #[inline]
    pub(super) fn is_free(&self, unknown: usize) -> bool {
        match &self.form {
            Form::Diagram(groups, _) => groups.of[unknown] == NO_GROUP,
            Form::List { bound, .. } => !bound[unknown],
        }
    }

    /// The values of an unknown that are within its range.
    pub(super) fn values(&self, original: &Problem, unknown: usize) -> Values {
        let domain = self.problem(original).domains().of(unknown);
        Values::from_sorted(domain.clipped(self.ranges[unknown]))
    }

    /// Gives one value to each free unknown that the view does not show.
    fn with_hidden_fixed(mut self, view: View) -> Self {
        for unknown in (0..self.ranges.len()).filter(|&unknown| !view.shows(unknown)) {
            if self.is_free(unknown) {
                self.ranges[unknown].1 = self.ranges[unknown].0;
            }
        }
        self
    }

    fn list(problem: &Problem, view: View, budget: &mut Budget) -> Result<Option<Self>, Limit> {
        let bound = bound_unknowns(problem, view);
        let mut all =
            Enumeration::new((0..bound.len()).filter(|&it| bound[it] && view.shows(it)).collect());
        let (mut backend, mut solutions) = (Backend::new(problem, Vec::new()), Vec::new());
        while let Some(values) = all.next(&mut backend, budget)? {
            budget.hold(size_of_val(&values[..]) + 64)?;
            solutions.push(values);
        }
        let ranges =
            (0..bound.len()).filter_map(|unknown| problem.domains().of(unknown).hull()).collect();
        Ok((!solutions.is_empty()).then_some(Self {
            ranges,
            form: Form::List { bound, solutions },
            encoding: None,
        }))
    }
}

/// For each unknown, whether a constraint or the view's sum has it.
fn bound_unknowns(problem: &Problem, view: View) -> Vec<bool> {
    let mut bound = vec![false; problem.domains().len()];
    let scopes = (0..problem.constraint_count()).flat_map(|index| problem.scope(index));
    let counted_by = view.by().into_iter().flat_map(Linear::terms).map(|term| term.0);
    scopes.chain(counted_by).for_each(|unknown| bound[unknown] = true);
    bound
}
