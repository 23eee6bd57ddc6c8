//! Dropping clues for as long as the solution stays unique.

use std::borrow::Borrow;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::deletion::{Candidate, drop_needless, kept};
use super::session::{Halt, Session, project};
use crate::base::{Budget, Constraint, Error, Level, Limit, Limits, Outcome, Uniqueness, Var};
use crate::engines::Request;
use crate::engines::deduce::thin_within;

impl Session<'_> {
    /// [`Model::thin_groups`](crate::Model::thin_groups), for groups that share out the switchable
    /// constraints.
    pub(super) fn thin(
        mut self,
        mut groups: Vec<Vec<usize>>,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        (ceiling, seed): (Level, u64),
        limits: &Limits,
    ) -> Result<Outcome<Uniqueness<Vec<Constraint>>>, Error> {
        let (cells, problem) = (self.own(cells, "the question")?, self.problem.clone());
        groups.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut clues = groups.iter().map(|group| (&group[..], true)).collect_vec();
        let mut left = None;
        let mut outcome = self.answer(limits, |session, budget| {
            let solution = match session.judge(&cells, budget)? {
                Uniqueness::Several(first, second) => {
                    return Ok(Uniqueness::Several(first, second));
                }
                Uniqueness::Unique(solution) => solution,
            };
            let finished = if ceiling == Level::Expert {
                session.thin_by_search(&mut clues, &cells, &solution.values, budget)
            } else {
                let cells = cells.iter().filter_map(|cell| cell.unknown()).collect_vec();
                thin_within(&problem, &mut clues, (&cells, &solution.values), ceiling, budget)
            };
            let Err(limit) = finished else {
                return Ok(Uniqueness::Unique(kept(&problem, &clues)));
            };
            left = Some(kept(&problem, &clues).into());
            Err(Halt::Stopped(limit, Some(solution)))
        });
        if let Outcome::Stopped(stopped) = &mut outcome {
            stopped.clues = left;
        }
        Ok(outcome)
    }

    /// A group is needed if there is a rival solution without it.
    fn thin_by_search(
        &mut self,
        clues: &mut [Candidate],
        cells: &[Var],
        solution: &[i64],
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (answer, problem) = (project(solution, cells), self.problem.clone());
        let mut is_judged = vec![false; solution.len()];
        answer.iter().for_each(|&(unknown, _)| is_judged[unknown] = true);
        let mut prefer = &answer[..];
        drop_needless(&mut self.backend, clues, |backend, group| {
            // The solution was unique with these clues, so a rival must break one, and so differ
            // within its scope. That is far quicker to rule out than a difference anywhere.
            let scope = group.iter().flat_map(|&clue| problem.scope(clue));
            let near = scope.map(|it| (it, solution[it])).collect_vec();
            let unlike = if near.iter().all(|cell| is_judged[cell.0]) { &near } else { &answer };
            let prefer = std::mem::take(&mut prefer);
            let request = Request { unlike: Some(unlike), prefer, try_first: &near };
            Ok(backend.find(request, budget)?.is_some())
        })
    }
}
