//! A network whose bounds narrow, and widen again in reverse order.

use flowcore::{
    Bounds, EdgeId, Extremum, Feasibility, Flow, Network, Optimum, Outcome, Overload, Solver,
};

use crate::limits::Budget;
use crate::query::Sense;
use crate::values::Span;
use crate::{Limit, Values};

/// Bounds are never left empty, and the total of all the edges fits.
const SOUND: &str = "the network is well formed";

pub(super) struct Bounded {
    solver: Solver,
    /// Bounds to restore, latest last.
    trail: Vec<(EdgeId, Bounds)>,
}

impl Bounded {
    pub(super) fn new(network: Network) -> Self {
        Self { solver: Solver::new(network), trail: Vec::new() }
    }

    pub(super) fn network(&self) -> &Network {
        self.solver.network()
    }

    /// For each node, its component of the residual graph of the last flow.
    pub(super) fn components(&self) -> Vec<usize> {
        self.solver.components().expect("there is a last flow")
    }

    pub(super) fn span(&self, edge: usize) -> Span {
        let bounds = self.network().bounds(self.network().edge(edge));
        (bounds.lower(), bounds.upper().unwrap_or(i64::MAX))
    }

    /// Replaces an edge's bounds for good. Nothing may be narrowed.
    pub(super) fn reset(&mut self, edge: usize, (low, high): Span) {
        self.solver.set_bounds(self.network().edge(edge), low..=high);
    }

    pub(super) fn add_cost(&mut self, edge: usize, cost: i64) {
        let edge = self.network().edge(edge);
        self.solver.set_cost(edge, self.network().cost(edge) + cost);
    }

    /// Keeps an edge to its allowed flows within an interval, and says whether any remain.
    pub(super) fn narrow(&mut self, edge: usize, allowed: &Values, (low, high): Span) -> bool {
        let old = self.span(edge);
        let new = allowed.at_least(low.max(old.0)).zip(allowed.at_most(high.min(old.1)));
        let Some(new) = new.filter(|new| new.0 <= new.1) else { return false };
        if new != old {
            let id = self.network().edge(edge);
            self.trail.push((id, self.network().bounds(id)));
            self.reset(edge, new);
        }
        true
    }

    /// A point to [`undo`](Self::undo) to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (edge, bounds) in self.trail.drain(mark..).rev() {
            self.solver.set_bounds(edge, bounds);
        }
    }

    pub(super) fn any_flow(
        &mut self,
        budget: &mut Budget,
    ) -> Result<Result<Flow, Overload>, Limit> {
        self.ask(budget, |solver, keep_going| solver.circulation(keep_going)).map(either)
    }

    pub(super) fn best_flow(
        &mut self,
        edge: usize,
        sense: Sense,
        budget: &mut Budget,
    ) -> Result<Result<Extremum, Overload>, Limit> {
        let edge = self.network().edge(edge);
        self.ask(budget, |solver, keep_going| match sense {
            Sense::Minimize => solver.least_flow(edge, keep_going),
            Sense::Maximize => solver.greatest_flow(edge, keep_going),
        })
        .map(either)
    }

    /// Every cycle has an edge with an upper limit, so the cost is never unbounded.
    pub(super) fn cheapest_flow(&mut self, budget: &mut Budget) -> Result<Option<Optimum>, Limit> {
        Ok(self.ask(budget, |solver, keep_going| solver.min_cost_flow(keep_going))?.optimal())
    }

    fn ask<T>(
        &mut self,
        budget: &mut Budget,
        question: impl FnOnce(
            &mut Solver,
            &mut dyn FnMut(u64) -> bool,
        ) -> Result<Outcome<T>, flowcore::Error>,
    ) -> Result<T, Limit> {
        let mut spent = budget.spend(self.network().edge_count() as u64);
        spent?;
        let outcome = question(&mut self.solver, &mut |steps| {
            spent = budget.spend(steps);
            spent.is_ok()
        });
        spent?;
        Ok(outcome.expect(SOUND).finished().expect("only a spent budget stops the flow"))
    }
}

fn either<T>(answer: Feasibility<T>) -> Result<T, Overload> {
    match answer {
        Feasibility::Feasible(answer) => Ok(answer),
        Feasibility::Infeasible(overload) => Err(overload),
    }
}
