//! Optimisation by dichotomic search: asking for better and better solutions under an assumption.
//!
//! The improvement that is asked for doubles while solutions keep coming, and never goes past the
//! middle of what is still open, so a huge range of objectives takes few queries.

use itertools::Itertools;
use num_integer::gcd;

use super::alternation::Alternation;
use super::engine::SearchEngine;
use crate::base::{Budget, Limit, Span, Values, merge_terms, term_reach};
use crate::cp::{IntVar, Lowering, Side};
use crate::engines::query::{Best, Objective, Query};
use crate::kinds::LinearAtMost;

impl SearchEngine<'_> {
    /// Improves `best` until nothing beats it. A `bound` has been proved already.
    pub(crate) fn optimize(
        &mut self,
        objective: Objective,
        query: &Query,
        (best, bound): (&mut Option<Best>, Option<i64>),
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        // The cost is the objective without its constant and common factor, and is to be least.
        let sign = objective.sense.sign();
        let mut terms = objective.linear.terms().collect_vec();
        merge_terms(&mut terms);
        let step = terms.iter().fold(0, |step, term| gcd(step, term.1)).max(1);
        let (mut least, mut most) = (0, 0);
        for (unknown, weight) in &mut terms {
            *weight = sign * *weight / step;
            let hull = self.problem.domains().of(*unknown).hull().unwrap_or_default();
            let (low, high) = term_reach(*weight, hull);
            (least, most) = (least + low, most + high);
        }
        let objective_at = |cost: i64| objective.linear.constant + sign * step * cost;
        let cost = self.cost_of(&terms, (least, most), budget)?;

        let (alternation, mut stride) = (&mut Alternation::new(self.first_slice, true, budget), 0);
        let (mut query, loosest) = (*query, least);
        let cost_at = |value: i64| (value - objective.linear.constant) * sign / step;
        least = bound.map_or(least, cost_at).max(least);
        if let Some(known) = best {
            known
                .values
                .iter()
                .enumerate()
                .for_each(|(unknown, &value)| self.prefer(unknown, value));
            most = cost_at(known.objective) - 1;
        }
        while least <= most {
            budget.progress.bound = Some(objective_at(least));
            let probe = most - stride.min((most - least) / 2);
            self.assume(&query);
            query.unchanged = query.assumptions.len();
            self.assume_bound(cost, Side::Max, probe);
            let gap = best.as_ref().map(|_| (loosest, most + 1));
            let found = self.search(true, gap, alternation, budget);
            // A bound on the costs up to the probe that lies among them is a bound on all.
            if let Some((_, relaxation)) = &mut self.relaxation {
                least = least.max(relaxation.take_lower_bound());
                budget.progress.bound = Some(objective_at(least));
            }
            if let Some(values) = found? {
                let found: i64 =
                    terms.iter().map(|&(unknown, weight)| weight * values[unknown]).sum();
                budget.progress.best = Some(objective_at(found));
                values.iter().enumerate().for_each(|(unknown, &value)| self.prefer(unknown, value));
                *best = Some(Best { values, objective: objective_at(found) });
                (most, stride) = (found - 1, stride.saturating_mul(2).saturating_add(1));
                self.assume(&query);
                let formula = &self.solver.formula;
                least = least.max(formula.theory.integers().bound(cost, Side::Min, &formula.trail));
            } else {
                (least, stride) = (probe + 1, stride / 4);
            }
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
        lowering.propagator(LinearAtMost { terms: vars.chain([(cost, -1)]).collect(), bound: 0 });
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
