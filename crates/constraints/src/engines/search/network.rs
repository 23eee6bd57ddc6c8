//! A flow as an advisor to the search, in a large model that is a flow but for some side constraints.
//!
//! The flow is repaired within the bounds that the search has reached. If that fails, the bounds on an
//! overloaded cut are a conflict. With an objective it is a cheapest flow, whose reduced costs explain its
//! cost and tighten bounds. The search then follows the flow, with the cells of the side constraints first,
//! and comes back only where one of those objects.
//!
//! N. Downing, T. Feydy and P. Stuckey, "Explaining flow-based propagation", 2012.

use itertools::Itertools;

use super::plan::Plan;
use crate::base::{Budget, Limit};
use crate::cp::{Explanation, IntVar, Side, Store};
use crate::engines::flow::{PartialFlow, Premises};
use crate::sat::{Advice, Lit, Trail};

pub(super) struct Network {
    flow: PartialFlow,
    /// The variable that bounds the flow's cost, if it has one.
    pub(super) cost: Option<IntVar>,
    plan: Plan,
    /// No solution under the assumptions costs less.
    pub(super) lower_bound: i64,
}

impl Network {
    pub(super) fn new(flow: PartialFlow, cost: Option<IntVar>) -> Self {
        Self { flow, cost, plan: Plan::default(), lower_bound: i64::MIN }
    }

    /// Repairs the flow after so many decisions, unless the steps have reached `until`.
    pub(super) fn advise(
        &mut self,
        (trail, store): (&mut Trail, &mut Store),
        depth: u32,
        until: u64,
        budget: &mut Budget,
    ) -> Result<Advice, Limit> {
        if let Some(lit) = self.plan.next(depth, trail, store) {
            return Ok(Advice::Decide(lit));
        } else if budget.progress.steps() >= until {
            return Ok(Advice::Pause);
        }
        let vars = store.unknowns().to_vec();
        budget.spend(4 * vars.len() as u64)?;
        let mut open = Vec::new();
        for (unknown, &var) in vars.iter().enumerate() {
            let (low, high) = store.integers().bounds(var, trail);
            self.flow.set_bounds(unknown, (low, high));
            open.extend((low < high).then_some(unknown));
        }
        let cutoff = self.cost.map_or(0, |cost| store.integers().bound(cost, Side::Max, trail));
        let least = match self.flow.solve(budget)? {
            Ok(least) if least <= cutoff => least,
            refuted => {
                let premises = refuted.err().unwrap_or_else(|| self.flow.cost_premises());
                let (mut facts, now) = (Vec::new(), (Lit::FALSE, usize::MAX));
                self.cite(&vars, premises, &mut store.explanation(now, &mut facts, trail, budget));
                return Ok(Advice::Conflict(facts));
            }
        };
        if self.cost.is_some() {
            self.lower_bound = if depth == 0 { least } else { self.lower_bound };
            if self.tighten((&vars, &open), cutoff - least, trail, store, budget) {
                return Ok(Advice::Propagate);
            }
        }
        let (inner, at_side): (Vec<_>, Vec<_>) =
            open.iter().partition(|&&it| !self.flow.is_at_side[it]);
        let planned =
            inner.into_iter().chain(at_side).map(|it: usize| (vars[it], self.flow.value(it)));
        self.plan = Plan { values: planned.collect(), depth };
        Ok(self.plan.next(depth, trail, store).map_or(Advice::Nothing, Advice::Decide))
    }

    /// Lets no open unknown move so far that the cost rises by more than the room. Says if that was news.
    fn tighten(
        &self,
        (vars, open): (&[IntVar], &[usize]),
        room: i64,
        trail: &mut Trail,
        store: &mut Store,
        budget: &mut Budget,
    ) -> bool {
        let bound = |&unknown: &usize| {
            let (low, high) = store.integers().bounds(vars[unknown], trail);
            let rate = self.flow.reduced_cost(unknown);
            let reach = i128::from(room).checked_div(rate.abs())? as i64;
            let (side, bound) = if rate > 0 {
                (Side::Max, low + reach.min(high - low))
            } else {
                (Side::Min, high - reach.min(high - low))
            };
            (reach < high - low).then_some((vars[unknown], side, bound))
        };
        let (bounds, before) = (open.iter().filter_map(bound).collect_vec(), trail.lits().len());
        if !bounds.is_empty() {
            let reason =
                store.record(trail, budget, |why| self.cite(vars, self.flow.cost_premises(), why));
            store.tighten(bounds, reason, trail);
        }
        trail.lits().len() > before
    }

    fn cite(&self, vars: &[IntVar], premises: Premises, why: &mut Explanation) {
        why.spend(4 * vars.len());
        let bounds = premises.into_iter().map(|(unknown, side)| (vars[unknown], side));
        bounds.chain(self.cost.map(|it| (it, Side::Max))).for_each(|it| why.cite_side(it.0, it.1));
    }
}
