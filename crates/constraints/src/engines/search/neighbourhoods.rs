//! Large neighbourhood search: most unknowns keep their values in the best solution, and a new engine
//! looks briefly for a better one among the rest.
//!
//! The free unknowns are chosen at random, or through the constraints that they share, or as those on which
//! the relaxation disagrees with the best solution. Each way frees more after a neighbourhood that was
//! searched to the end, and fewer after one that was not.
//!
//! P. Shaw, "Using constraint programming and local search methods to solve vehicle routing problems",
//! 1998; E. Danna, E. Rothberg and C. Le Pape, "Exploring relaxation induced neighborhoods to improve MIP
//! solutions", 2005.

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::alternation::{EVEN, LARGE, SMALL, TINY};
use super::engine::SearchEngine;
use super::gap::Gap;
use crate::base::{Budget, Limit};
use crate::model::{Held, Problem};

/// A neighbourhood gets this many steps, and this many more for each step that its engine took to make.
const STEPS: u64 = 1 << 19;
const STEPS_FOR_SETUP: u64 = 8;

/// The factor by which the share of free unknowns changes.
const GROWTH: f64 = 1.3;

/// The method's share falls after so many neighbourhoods in a row without a better solution.
const PATIENCE: u32 = 8;

#[derive(Clone, Copy, Debug)]
enum Way {
    Relaxed,
    Linked,
    Random,
}

const WAYS: [Way; 3] = [Way::Relaxed, Way::Linked, Way::Random];

pub(super) struct Neighbourhoods {
    rng: ChaCha8Rng,
    /// By way, the share of the unknowns that it frees.
    sizes: [f64; WAYS.len()],
    way: usize,
    failures: u32,
    /// The unknowns of each constraint, and the constraints of each unknown, once they are needed.
    links: Option<[Vec<Vec<usize>>; 2]>,
}

impl Neighbourhoods {
    pub(super) fn new() -> Self {
        let rng = ChaCha8Rng::seed_from_u64(0);
        Self { rng, sizes: [0.2; WAYS.len()], way: 0, failures: 0, links: None }
    }

    pub(super) fn share(&self) -> u64 {
        match self.failures / PATIENCE {
            0 => LARGE / 4,
            1 => EVEN,
            2 => SMALL,
            _ => TINY,
        }
    }

    /// Searches one neighbourhood of the best solution, by giving its engine and its gap to `close`.
    pub(super) fn try_one(
        &mut self,
        engine: &SearchEngine,
        gap: &mut Gap,
        close: impl FnOnce(&mut SearchEngine, &mut Gap, &mut Budget) -> Result<(), Limit>,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (whole, best) = (&*engine.problem, &gap.best.as_ref().expect("there is one").values);
        let order = self.order(engine, best, budget)?;
        let mut fixed = vec![None; best.len()];
        let free = (self.sizes[self.way] * order.len() as f64) as usize;
        order[free..].iter().for_each(|&unknown| fixed[unknown] = Some(best[unknown]));

        let start = budget.progress.steps();
        budget.spend(8 * (best.len() + whole.term_count()) as u64)?;
        let problem = whole.part(&Vec::from_iter(0..whole.constraint_count()), |it| fixed[it]);
        let mut local = SearchEngine::new(&Held::Borrowed(&problem), &engine.switchable(), budget)?;
        let steps = STEPS + STEPS_FOR_SETUP * (budget.progress.steps() - start);
        let own = &mut Gap::new(&problem, gap.objective, gap.best);
        (own.is_local, own.linear_share) = (true, gap.linear_share);
        own.raise(gap.least, budget);
        let is_done = budget.attempt(steps, |budget| close(&mut local, own, budget))?.is_some();

        let size = &mut self.sizes[self.way];
        *size = if is_done { (*size * GROWTH).min(0.9) } else { *size / GROWTH };
        if std::mem::replace(&mut gap.most, own.most) > own.most {
            self.failures = 0;
        } else {
            (self.failures, self.way) = (self.failures + 1, (self.way + 1) % WAYS.len());
        }
        Ok(())
    }

    /// The unknowns that may be fixed, from the one that should most be free.
    fn order(
        &mut self,
        engine: &SearchEngine,
        best: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Limit> {
        let domains = engine.problem.domains();
        budget.spend(16 * domains.len() as u64)?;
        let mut order = Vec::from_iter(0..domains.len());
        order.shuffle(&mut self.rng);
        match (WAYS[self.way], &engine.relaxation) {
            (Way::Random, _) => {}
            (Way::Relaxed, Some(relaxation)) => {
                let vars = engine.solver.formula.theory.unknowns();
                let hold = |&it: &usize| relaxation.hold_on(vars[it], best[it]);
                let noisy =
                    order.iter().map(|it| (hold(it) * self.rng.random_range(0.5..1.0), *it));
                order = noisy.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).collect();
            }
            _ => order = self.linked(&engine.problem, order, budget)?,
        }
        // Where most unknowns are choices between two values, the others tend to follow from those.
        let is_choice = |it: &usize| domains.of(*it).is_pair();
        if 3 * order.iter().filter(|it| is_choice(it)).count() >= order.len() {
            order.retain(is_choice);
        }
        Ok(order)
    }

    /// Goes from an unknown to all those of one of its constraints, and so on at random.
    fn linked(
        &mut self,
        problem: &Problem,
        mut starts: Vec<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Limit> {
        let [scopes, constraints_of] = self.links.get_or_insert_with(|| {
            let scopes = (0..problem.constraint_count()).map(|it| problem.scope(it)).collect_vec();
            let mut constraints_of = vec![Vec::new(); starts.len()];
            for (index, scope) in scopes.iter().enumerate() {
                scope.iter().for_each(|&unknown| constraints_of[unknown].push(index));
            }
            [scopes, constraints_of]
        });
        let (mut is_taken, mut is_met) = (vec![false; starts.len()], vec![false; scopes.len()]);
        let (mut order, mut met) = (Vec::new(), Vec::new());
        while order.len() < is_taken.len() {
            let next = match met.len() {
                0 => &Vec::from_iter(starts.pop()),
                count => &scopes[met.swap_remove(self.rng.random_range(0..count))],
            };
            budget.spend(4 * next.len() as u64)?;
            for &unknown in next.iter().filter(|&&it| !std::mem::replace(&mut is_taken[it], true)) {
                order.push(unknown);
                let own = constraints_of[unknown].iter().copied();
                met.extend(own.filter(|&it| !std::mem::replace(&mut is_met[it], true)));
            }
        }
        Ok(order)
    }
}
