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
                values = session.granted(values, &mut wishes, budget)?;
            }
            Ok(session.solution(values))
        }))
    }

    /// Fixes unknowns at their wishes, in order, for as long as a solution remains. It tries twice as
    /// many at once after a success, and half as many after a failure. A wish that fails alone moves
    /// half way to the value that the unknown has.
    fn granted(
        &mut self,
        mut values: Vec<i64>,
        wishes: &mut [(usize, i64)],
        budget: &mut Budget,
    ) -> Result<Vec<i64>, Limit> {
        let (mut done, mut more) = (0, 1);
        for _ in 0..MAX_FLOWS {
            let Some(&(next, wish)) = wishes.get(done) else { break };
            let tried = &wishes[..wishes.len().min(done + more)];
            let fixed = tried.iter().map(|&(it, value)| Assumption::Within(it, (value, value)));
            match self.backend.find_within(fixed, Request::default(), budget)? {
                Some(found) => (values, done, more) = (found, tried.len(), 2 * more),
                None if more > 1 => more /= 2,
                None => {
                    let (domain, own) = (self.problem.domains().of(next), values[next]);
                    let middle = own + (wish - own) / 2;
                    let nearer =
                        if wish > own { domain.at_most(middle) } else { domain.at_least(middle) };
                    wishes[done].1 = nearer.unwrap_or(own);
                    done += usize::from(wishes[done].1 == own);
                }
            }
        }
        Ok(values)
    }
}
