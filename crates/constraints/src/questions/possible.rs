//! The values that each cell takes in some solution. The cells that have only one are the *backbone*.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::session::{Halt, Session};
use crate::base::{Budget, Error, Limit, Limits, Outcome, Span, Values, Var};
use crate::engines::{Assumption, Request};

impl Session<'_> {
    /// As [`Model::possible_values`](crate::Model::possible_values).
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn possible_values(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<HashMap<Var, Values>>, Error> {
        let (cells, problem) = (self.own(cells, "the question")?, self.problem.clone());
        let within = |unknown, (low, high)| problem.domains().of(unknown).intersection(low..=high);
        Ok(self.for_each_cell(cells, limits, Values::from, within, Self::by_asking))
    }

    /// As [`Model::ranges`](crate::Model::ranges).
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`].
    pub fn ranges(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<HashMap<Var, RangeInclusive<i64>>>, Error> {
        let cells = self.own(cells, "the question")?;
        let range = |_, (low, high)| low..=high;
        Ok(self.for_each_cell(cells, limits, |given| given..=given, range, Self::by_halving))
    }

    /// An answer for each cell: from its given value, from its two ends in a flow, or else by a
    /// search that starts from one solution.
    fn for_each_cell<T>(
        &mut self,
        cells: Vec<Var>,
        limits: &Limits,
        of_given: impl Fn(i64) -> T,
        of_ends: impl Fn(usize, Span) -> T,
        search: impl FnOnce(&mut Self, &[usize], &[i64], &mut Budget) -> Result<Vec<T>, Limit>,
    ) -> Outcome<HashMap<Var, T>> {
        let limits = limits.started();
        let unknowns = cells.iter().filter_map(|cell| cell.unknown()).collect_vec();
        self.answer(&limits, |session, budget| {
            let first = session.first(budget)?;
            let answers = session.backend.ranges(&unknowns, budget).and_then(|ends| {
                let searched = ends.is_none().then(|| search(session, &unknowns, &first, budget));
                let of_flow = unknowns.iter().zip(ends.into_iter().flatten());
                let of_flow = of_flow.map(|(&unknown, ends)| of_ends(unknown, ends));
                let mut answers = of_flow.chain(searched.transpose()?.into_iter().flatten());
                let mut by_cell = HashMap::with_capacity(cells.len());
                for (index, cell) in cells.into_iter().enumerate() {
                    budget.poll_at(index)?;
                    let answer = if cell.is_given() {
                        Some(of_given(cell.constant()))
                    } else {
                        answers.next()
                    };
                    by_cell.insert(cell, answer.expect("each unknown has an answer"));
                }
                Ok(by_cell)
            });
            answers.map_err(|limit| Halt::Stopped(limit, Some(session.solution(first))))
        })
    }

    /// Asks for a value beyond those that have been seen, in turn just beyond and half way to the
    /// last that is still possible. Each solution widens what has been seen of all the cells.
    fn by_halving(
        &mut self,
        unknowns: &[usize],
        first: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<RangeInclusive<i64>>, Limit> {
        let mut seen = unknowns.iter().map(|&unknown| [first[unknown]; 2]).collect_vec();
        for (index, &unknown) in unknowns.iter().enumerate() {
            let (low, high) = self.problem.domains().of(unknown).hull().unwrap_or_default();
            for (side, sign, mut last) in [(0, -1, low), (1, 1, high)] {
                let mut leaps = false;
                while seen[index][side] != last {
                    let next = seen[index][side] + sign;
                    let probe = if leaps { next + (last - next) / 2 } else { next };
                    let within = [Assumption::Within(unknown, (probe.min(last), probe.max(last)))];
                    let request = Request { prefer: &[(unknown, last)], ..Request::default() };
                    if let Some(values) = self.backend.find_within(within, request, budget)? {
                        for ([low, high], &unknown) in seen.iter_mut().zip(unknowns) {
                            (*low, *high) = (values[unknown].min(*low), values[unknown].max(*high));
                        }
                    } else {
                        last = probe - sign;
                    }
                    leaps = !leaps;
                }
            }
        }
        Ok(seen.into_iter().map(|[low, high]| low..=high).collect())
    }

    /// Asks for a solution with a value that has not been seen, until there is none. Each solution
    /// settles as many other cells as it can.
    fn by_asking(
        &mut self,
        unknowns: &[usize],
        first: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<Values>, Limit> {
        let domains = self.problem.domains();
        let mut possible =
            unknowns.iter().map(|&unknown| domains.of(unknown).clone()).collect_vec();
        let mut unseen = unknowns
            .iter()
            .map(|&unknown| domains.of(unknown).difference(first[unknown]))
            .collect_vec();
        let least_unseen = |unseen: &[Values]| {
            let least = unknowns
                .iter()
                .zip(unseen)
                .map(|(&unknown, unseen)| Some((unknown, unseen.min()?)));
            least.flatten().collect_vec()
        };
        let mut prefer = least_unseen(&unseen);
        for (index, &unknown) in unknowns.iter().enumerate() {
            while let Some(&span) = unseen[index].spans().first() {
                let (within, request) = (
                    [Assumption::Within(unknown, span)],
                    Request { prefer: &prefer, ..Request::default() },
                );
                if let Some(values) = self.backend.find_within(within, request, budget)? {
                    unknowns
                        .iter()
                        .zip(&mut unseen)
                        .for_each(|(&unknown, unseen)| unseen.remove(values[unknown]));
                    prefer = least_unseen(&unseen);
                } else {
                    for values in [&mut possible[index], &mut unseen[index]] {
                        *values = values.difference(span.0..=span.1);
                    }
                    prefer.clear();
                }
            }
        }
        Ok(possible)
    }
}
