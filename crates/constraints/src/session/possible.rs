//! The values that each cell takes in some solution.

use std::borrow::Borrow;
use std::collections::HashMap;

use itertools::Itertools;

use super::{Halt, Session};
use crate::engine::Backend;
use crate::limits::Budget;
use crate::query::Query;
use crate::{Error, Limit, Limits, Outcome, Values, Var};

impl Session<'_> {
    /// As [`Model::possible_values`](crate::Model::possible_values).
    pub fn possible_values(
        &mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        limits: &Limits,
    ) -> Result<Outcome<HashMap<Var, Values>>, Error> {
        let cells = self.own(cells, "the question")?;
        let (givens, open): (Vec<Var>, Vec<Var>) =
            cells.into_iter().partition(|cell| cell.is_given());
        let unknowns = open.iter().filter_map(|cell| cell.unknown()).collect_vec();
        Ok(self.answer(limits, |session, budget| {
            let first = session.first(budget)?;
            let values = match session.by_flow(&unknowns, budget) {
                Ok(Some(values)) => Ok(values),
                Ok(None) => session.by_asking(&unknowns, &first, budget),
                Err(limit) => Err(limit),
            };
            let values =
                values.map_err(|limit| Halt::Stopped(limit, Some(session.solution(first))))?;
            let givens = givens.into_iter().map(|given| (given, given.constant().into()));
            Ok(open.into_iter().zip(values).chain(givens).collect())
        }))
    }

    /// In a flow without gaps, each unknown takes all its values between two ends.
    fn by_flow(
        &mut self,
        unknowns: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Values>>, Limit> {
        let (Some(bounds), Some(Backend::Flow(flow))) = (self.assumed_bounds(), &mut self.backend)
        else {
            return Ok(None);
        };
        let query = Query { off: &self.off, bounds: &bounds, ..Query::default() };
        let within =
            |(&unknown, (low, high))| self.model.domains.of(unknown).intersection(low..=high);
        Ok(flow
            .ranges(&query, unknowns, budget)?
            .map(|ranges| unknowns.iter().zip(ranges).map(within).collect()))
    }

    /// Asks for a solution with a value that has not been seen, until there is none. Each solution
    /// settles as many other cells as it can.
    fn by_asking(
        &mut self,
        unknowns: &[usize],
        first: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<Values>, Limit> {
        let domains = &self.model.domains;
        let mut possible =
            unknowns.iter().map(|&unknown| domains.of(unknown).clone()).collect_vec();
        let mut unseen = unknowns
            .iter()
            .map(|&unknown| domains.of(unknown).without(first[unknown]))
            .collect_vec();
        let wishes = |unseen: &[Values]| {
            let least = unknowns
                .iter()
                .zip(unseen)
                .map(|(&unknown, unseen)| Some((unknown, unseen.min()?)));
            least.flatten().collect_vec()
        };
        let mut prefer = wishes(&unseen);
        for (index, &unknown) in unknowns.iter().enumerate() {
            while let Some(&span) = unseen[index].spans().first() {
                let query =
                    Query { bounds: &[(unknown, span)], prefer: &prefer, ..Query::default() };
                if let Some(values) = self.find(query, budget)? {
                    unknowns
                        .iter()
                        .zip(&mut unseen)
                        .for_each(|(&unknown, unseen)| unseen.remove(values[unknown]));
                    prefer = wishes(&unseen);
                } else {
                    for values in [&mut possible[index], &mut unseen[index]] {
                        *values = values.without(span.0..=span.1);
                    }
                    prefer.clear();
                }
            }
        }
        Ok(possible)
    }
}
