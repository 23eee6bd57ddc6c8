//! Optimisation: the methods take turns at one gap between a bound and the best solution.
//!
//! The search asks for better and better solutions. The improvement that it asks for doubles while they
//! come quickly, and never goes past the middle of the gap, so a huge range of objectives takes few queries.
//!
//! At first the bound on the cost is an assumption. Once the search has gone on for a while, the engine
//! *commits*: the bound and the query's assumptions become facts. They then narrow the domains for good
//! and vanish from learnt clauses, but the engine is of no use for another query.

use super::alternation::{Alternation, EVEN, Method, SMALL};
use super::cores::Cores;
use super::engine::SearchEngine;
use super::gap::Gap;
use super::neighbourhoods::Neighbourhoods;
use crate::base::{Budget, Limit, Span, Values};
use crate::cp::{IntVar, Lowering, Side};
use crate::engines::query::{Best, Objective, Query};
use crate::kinds::{LinearAtMost, post_at_most};
use crate::sat::Verdict;

/// A solution that took fewer conflicts than this came quickly. The next is asked to close at least
/// one part in so many of the gap.
const FEW_CONFLICTS: u64 = 100;
const PARTS: i64 = 32;

/// The round in which core-guided search joins in.
const ROUND_FOR_CORES: u32 = 3;

/// How much better than the best the next solution is asked to be.
#[derive(Default)]
struct Stride {
    length: i64,
    /// The conflicts since the last solution.
    conflicts: u64,
}

impl SearchEngine<'_> {
    /// Improves `best` until nothing beats it. A `bound` has been proved already.
    pub(crate) fn optimize(
        &mut self,
        objective: Objective,
        query: &Query,
        (best, bound): (&mut Option<Best>, Option<i64>),
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let gap = &mut Gap::new(&self.problem, objective, best);
        gap.raise(bound.map_or(i64::MIN, |it| gap.cost_at(it)), budget);
        self.close(gap, query, budget)
    }

    /// Works until no cost is left in the gap.
    fn close(&mut self, gap: &mut Gap, query: &Query, budget: &mut Budget) -> Result<(), Limit> {
        let cost = self.cost_of(&gap.terms, gap.reach, budget)?;
        self.prepare_network(true, budget)?;
        for &(unknown, weight) in &gap.terms {
            let (low, high) = self.problem.domains().of(unknown).hull().unwrap_or_default();
            self.prefer(unknown, if weight > 0 { low } else { high });
        }
        let turns = &mut Alternation::new(self.first_slice, true, budget);
        let (mut neighbourhoods, mut cores) = (Neighbourhoods::new(), None::<Cores>);
        let (mut query, mut stride, mut followed, mut loosest) =
            (*query, Stride::default(), None, None);
        while gap.least <= gap.most {
            turns.advance(budget);
            if !self.is_committed {
                self.assume(&query);
                query.unchanged = query.assumptions.len();
            }
            if let Some(best) = gap.best.as_ref().filter(|_| followed != Some(gap.most)) {
                (0..).zip(&best.values).for_each(|(unknown, &value)| self.prefer(unknown, value));
                followed = Some(gap.most);
            }
            if gap.best.is_some() && (turns.round > 0 || gap.is_local || self.is_committed) {
                self.commit(budget);
                Lowering::new(&mut self.solver, budget).restrict(cost, &(..=gap.most).into());
            }
            let Some(least) = self.least_of(cost, budget)? else { break };
            gap.raise(least, budget);

            let (loosest, best) = (*loosest.get_or_insert(least), followed.map(|most| most + 1));
            let earned = self.relaxation.as_ref().and_then(|it| it.share(loosest, best));
            gap.linear_share = earned.unwrap_or(gap.linear_share);
            // One that sees little of the model must earn any lead, and gets only a short one.
            let share = match turns.method == Method::Linear && self.is_poorly_relaxed() {
                true if earned.is_none() => SMALL.min(gap.linear_share),
                true => (2 * EVEN).min(gap.linear_share),
                false => gap.linear_share,
            };
            turns.weigh(Method::Linear, share, budget);
            if !gap.is_local && best.is_some() {
                turns.weigh(Method::Neighbourhoods, neighbourhoods.share(), budget);
            }
            if !gap.is_local && gap.terms.len() > 1 && turns.round >= ROUND_FOR_CORES {
                turns.weigh(Method::Cores, cores.as_ref().map_or(EVEN, |it| it.share(gap)), budget);
            }

            match (turns.method, &mut cores) {
                _ if gap.least > gap.most => {}
                (Method::Neighbourhoods, _) => {
                    let query = &Query { unchanged: 0, ..query };
                    let close = |it: &mut SearchEngine, gap: &mut Gap, budget: &mut Budget| {
                        it.close(gap, query, budget)
                    };
                    neighbourhoods.try_one(self, gap, close, budget)?;
                }
                (Method::Cores, Some(cores)) => cores.step(gap, turns.end, budget)?,
                (Method::Cores, None) => {
                    cores = Some(Cores::new(self, gap, &query, budget)?);
                    turns.renew(budget);
                }
                _ => self.descend((gap, cost), &mut stride, turns, budget)?,
            }
        }
        gap.raise(i64::MAX, budget);
        Ok(())
    }

    /// The least that propagation leaves to the cost, unless it leaves no solution.
    fn least_of(&mut self, cost: IntVar, budget: &mut Budget) -> Result<Option<i64>, Limit> {
        let (is_open, formula) = (self.solver.settle(budget)?, &self.solver.formula);
        Ok(is_open.then(|| formula.theory.integers().bound(cost, Side::Min, &formula.trail)))
    }

    /// Searches for a solution that is a stride better, until the turn ends.
    fn descend(
        &mut self,
        (gap, cost): (&mut Gap, IntVar),
        stride: &mut Stride,
        turns: &Alternation,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let probe = gap.most - stride.length.min((gap.most - gap.least) / 2);
        if !self.is_committed || probe < gap.most {
            self.assume_bound(cost, Side::Max, probe);
        }
        let before = self.solver.statistics.conflicts;
        let verdict = self.search(true, turns, budget);
        stride.conflicts += self.solver.statistics.conflicts - before;
        // A bound on the costs up to the probe that lies among them is a bound on all.
        self.relaxation.iter_mut().for_each(|it| gap.raise(it.take_lower_bound(), budget));
        self.network.iter().for_each(|it| gap.raise(it.lower_bound, budget));
        let is_quick = stride.conflicts < FEW_CONFLICTS;
        match verdict? {
            Verdict::Satisfied => {
                gap.improve(self.values(), budget);
                let leap = if is_quick { (gap.most - gap.least) / PARTS } else { 0 };
                let length = stride.length.saturating_mul(2).saturating_add(1).max(leap);
                *stride = Stride { length, conflicts: 0 };
            }
            Verdict::Refuted => {
                gap.raise(probe + 1, budget);
                stride.length /= 4;
            }
            Verdict::Paused if is_quick => {}
            Verdict::Paused => stride.length = 0,
        }
        Ok(())
    }

    /// A variable that is no less than a sum. The last one is used again, with all that was learnt
    /// about it, or else taken out of the solver.
    fn cost_of(
        &mut self,
        terms: &[(usize, i64)],
        (least, most): Span,
        budget: &mut Budget,
    ) -> Result<IntVar, Limit> {
        if let Some((_, cost)) = self.objective.as_ref().filter(|last| last.0 == terms) {
            return Ok(*cost);
        }
        self.drop_objective(budget)?;
        // With a third value even a tiny range is a variable whose literals can all be recycled.
        let lowering = &mut Lowering::new(&mut self.solver, budget);
        let cost = lowering.new_var(&Values::from(least..=most.max(least + 2)));
        let vars = terms.iter().map(|&(unknown, weight)| (lowering.unknown(unknown), weight));
        post_at_most(
            LinearAtMost { terms: vars.chain([(cost, -1)]).collect(), bound: 0 },
            lowering,
        );
        self.network = None;
        (self.objective, self.relaxation) = (Some((terms.to_vec(), cost)), None);
        Ok(cost)
    }

    /// Takes the last objective's variable and propagator out of the solver.
    pub(super) fn drop_objective(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        let Some((last, cost)) = &mut self.objective else { return Ok(()) };
        // At its greatest value it binds nothing, and the clauses about it become garbage.
        // Should a limit stop that half way, these terms match no later objective.
        let cost = *cost;
        *last = vec![(0, 0)];
        self.retract_all();
        let lowering = &mut Lowering::new(&mut self.solver, budget);
        lowering.restrict(cost, &lowering.bounds(cost).1.into());
        self.solver.collect_garbage(budget)?;
        if !self.solver.formula.is_refuted {
            self.solver.formula.theory.remove_last(cost);
        }
        (self.objective, self.relaxation) = (None, None);
        Ok(())
    }
}
