//! Dropping clues for as long as the solution stays unique.

use std::borrow::Borrow;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::deletion::needed_constraints;
use super::session::{Halt, Session, project};
use crate::base::{Constraint, Error, Limits, Outcome, Uniqueness, Var};
use crate::engines::Request;

impl Session<'_> {
    /// [`Model::thin`](crate::Model::thin), with the switchable constraints as the clues.
    pub(super) fn thin(
        mut self,
        cells: impl IntoIterator<Item: Borrow<Var>>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Outcome<Uniqueness<Vec<Constraint>>>, Error> {
        let (cells, problem) = (self.own(cells, "the question")?, self.problem.clone());
        let mut clues = self.switches.keys().copied().collect_vec();
        clues.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut left = None;
        let mut outcome = self.answer(limits, |session, budget| {
            let solution = match session.judge(&cells, budget)? {
                Uniqueness::Several(first, second) => {
                    return Ok(Uniqueness::Several(first, second));
                }
                Uniqueness::Unique(solution) => solution,
            };
            let answer = project(&solution.values, &cells);
            let mut is_judged = vec![false; solution.values.len()];
            answer.iter().for_each(|&(unknown, _)| is_judged[unknown] = true);
            let mut prefer = &answer[..];
            let (kept, finished) =
                needed_constraints(&mut session.backend, &clues, |backend, clue| {
                    // The solution was unique with this clue, so a rival must break it, and so differ
                    // within its scope. That is far quicker to rule out than a difference anywhere.
                    let near = problem
                        .scope(clue)
                        .into_iter()
                        .map(|it| (it, solution.values[it]))
                        .collect_vec();
                    let unlike =
                        if near.iter().all(|cell| is_judged[cell.0]) { &near } else { &answer };
                    let request = Request {
                        unlike: Some(unlike),
                        prefer: std::mem::take(&mut prefer),
                        try_first: &near,
                    };
                    Ok(backend.find(request, budget)?.is_some())
                });
            let Err(limit) = finished else { return Ok(Uniqueness::Unique(kept)) };
            left = Some(kept.into());
            Err(Halt::Stopped(limit, Some(solution)))
        });
        if let Outcome::Stopped(stopped) = &mut outcome {
            stopped.clues = left;
        }
        Ok(outcome)
    }
}
