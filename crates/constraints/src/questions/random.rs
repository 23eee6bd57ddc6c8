//! A solution from a seed, for a model that is too large to count.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::session::{Halt, Session};
use crate::base::{Budget, Error, Limit, Limits, Outcome};
use crate::engines::{Assumption, Request};

/// A flow is solved at most this many more times.
const MAX_FLOWS: usize = 256;

impl Session<'_> {
    /// As [`Model::random_solution`](crate::Model::random_solution). What the session has learnt from
    /// earlier questions has a part in which solution it is.
    ///
    /// ```
    /// use constraints::{Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let die = model.var(1..=6);
    /// let mut session = model.session([])?;
    /// session.exclude(die, 6)?;
    /// assert!(session.random_solution(1, &Limits::none())?.into_result()?[die] < 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// None today, since the model was checked when the session began.
    pub fn random_solution(&mut self, seed: u64, limits: &Limits) -> Result<Outcome, Error> {
        let (rng, problem) = (&mut ChaCha8Rng::seed_from_u64(seed), self.problem.clone());
        let wish = |unknown| {
            let domain = problem.domains().of(unknown);
            (unknown, domain.nth(rng.random_range(0..domain.len())))
        };
        let mut wishes = (0..problem.domains().len()).map(wish).collect_vec();
        wishes.shuffle(rng);
        Ok(self.answer(limits, |session, budget| {
            let request = Request { prefer: &wishes, try_first: &wishes, unlike: None };
            let mut values = session.backend.find(request, budget)?.ok_or(Halt::Infeasible)?;
            if session.backend.is_flow() {
                values = session.granted(values, &mut wishes, rng, budget)?;
            }
            Ok(session.solution(values))
        }))
    }

    /// Fixes unknowns at their wishes, in order, for as long as a solution remains. It tries twice as
    /// many at once after a success, and half as many after a failure. A wish that fails alone is
    /// drawn again from the values on the side of the one that the unknown has, as in slice sampling.
    fn granted(
        &mut self,
        mut values: Vec<i64>,
        wishes: &mut [(usize, i64)],
        rng: &mut ChaCha8Rng,
        budget: &mut Budget,
    ) -> Result<Vec<i64>, Limit> {
        let (mut done, mut more, mut untried) = (0, 1, None);
        for _ in 0..MAX_FLOWS {
            let Some(&(next, wish)) = wishes.get(done) else { break };
            let tried = &wishes[..wishes.len().min(done + more)];
            let fixed = tried.iter().map(|&(it, value)| Assumption::Within(it, (value, value)));
            match self.backend.find_within(fixed, Request::default(), budget)? {
                Some(found) => (values, done, more, untried) = (found, tried.len(), 2 * more, None),
                None if more > 1 => more /= 2,
                None => {
                    let domain = self.problem.domains().of(next);
                    let left = untried.take().unwrap_or_else(|| domain.clone());
                    let left = if wish > values[next] {
                        left.intersection(..wish)
                    } else {
                        left.intersection(wish + 1..)
                    };
                    wishes[done].1 = left.nth(rng.random_range(0..left.len()));
                    untried = Some(left);
                    if wishes[done].1 == values[next] {
                        (done, untried) = (done + 1, None);
                    }
                }
            }
        }
        Ok(values)
    }
}
