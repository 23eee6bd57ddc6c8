//! A flow network with a trail, so that narrowing its bounds can be undone on backtracking.

use flowcore::{Bounds, EdgeId, Feasibility, Flow, Network, Optimum, Overload, Run, Solver};

use crate::base::{Budget, IS_CHECKED, Limit, Span, Values};

/// Why the solver cannot refuse the network: no bounds are empty, and their total fits.
const WELL_FORMED: &str = "the network is well formed";

pub(super) struct TrailedNetwork {
    solver: Solver,
    /// Bounds to restore, latest last.
    trail: Vec<(EdgeId, Bounds)>,
    /// The last flow, if it was a cheapest one. Any other is read from the solver.
    cheapest: Option<Optimum>,
}

impl TrailedNetwork {
    pub(super) fn new(network: Network) -> Self {
        Self { solver: Solver::new(network), trail: Vec::new(), cheapest: None }
    }

    pub(super) fn network(&self) -> &Network {
        self.solver.network()
    }

    /// For each node, its component of the residual graph of the last flow.
    pub(super) fn components(&self) -> Vec<usize> {
        self.solver.components().expect("there is a last flow")
    }

    /// The indices of the nodes that an edge leaves and enters.
    pub(super) fn ends(&self, edge: usize) -> [usize; 2] {
        let (from, to) = self.network().ends(self.network().edge(edge));
        [from.index(), to.index()]
    }

    pub(super) fn span(&self, edge: usize) -> Span {
        let bounds = self.network().bounds(self.network().edge(edge));
        (bounds.lower(), bounds.upper().unwrap_or(i64::MAX))
    }

    /// Replaces an edge's bounds. Backtracking undoes this only if they were saved first.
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
        new.is_some_and(|new| self.intersect(edge, new))
    }

    /// As [`narrow`](Self::narrow), for an interval that ends at allowed flows.
    pub(super) fn intersect(&mut self, edge: usize, (low, high): Span) -> bool {
        let old = self.span(edge);
        let new = (low.max(old.0), high.min(old.1));
        if new.0 <= new.1 && new != old {
            self.save(edge);
            self.reset(edge, new);
        }
        new.0 <= new.1
    }

    /// Puts an edge's bounds on the trail.
    pub(super) fn save(&mut self, edge: usize) {
        let id = self.network().edge(edge);
        self.trail.push((id, self.network().bounds(id)));
    }

    /// A point to [`undo`](Self::undo) to.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The edges that were narrowed since a mark, with their bounds now.
    pub(super) fn changes(&self, mark: usize) -> Vec<(usize, Span)> {
        self.trail[mark..].iter().map(|(edge, _)| (edge.index(), self.span(edge.index()))).collect()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (edge, bounds) in self.trail.drain(mark..).rev() {
            self.solver.set_bounds(edge, bounds);
        }
    }

    /// Makes the last flow meet the bounds, if any flow does.
    pub(super) fn repair(&mut self, budget: &mut Budget) -> Result<Result<(), Overload>, Limit> {
        self.cheapest = None;
        budget.spend(2 * self.network().node_count() as u64)?;
        let repaired =
            into_result(self.ask(budget, |solver, keep_going| solver.repair(keep_going))?);
        if IS_CHECKED {
            let verdict = match &repaired {
                Ok(()) => self.last_flow().verify(self.network()),
                Err(overload) => overload.verify(self.network()),
            };
            verdict.expect("a flow or its absence is proved");
        }
        Ok(repaired)
    }

    /// What an edge carries in the last flow.
    pub(super) fn amount(&self, edge: usize) -> i64 {
        let edge = self.network().edge(edge);
        let repaired = || self.solver.amount(edge).expect("there is a last flow");
        self.cheapest.as_ref().map_or_else(repaired, |cheapest| cheapest[edge])
    }

    /// An edge's reduced cost, if the last flow was a cheapest one, and otherwise 0.
    pub(super) fn reduced_cost(&self, edge: usize) -> i128 {
        let (edge, Some(cheapest)) = (self.network().edge(edge), &self.cheapest) else { return 0 };
        let (from, to) = self.network().ends(edge);
        i128::from(self.network().cost(edge)) + cheapest.potential(from) - cheapest.potential(to)
    }

    /// All of the last flow, which must meet the bounds.
    pub(super) fn last_flow(&mut self) -> Flow {
        if let Some(cheapest) = &self.cheapest {
            return cheapest.flow().clone();
        }
        let flow = self.solver.circulation(|_| true).expect(WELL_FORMED).finished();
        flow.and_then(Feasibility::feasible).expect("the last flow meets the bounds")
    }

    /// Whether more (1) or less (-1) on an edge would relieve an overloaded set, or neither (0).
    pub(super) fn relief(&self, edge: usize, overload: &Overload) -> i64 {
        let (from, to) = self.network().ends(self.network().edge(edge));
        i64::from(overload.contains(from)) - i64::from(overload.contains(to))
    }

    /// The amount nearest to `target` that an edge carries in any feasible flow. The last flow must
    /// meet the bounds, and does so again afterwards.
    pub(super) fn nearest(
        &mut self,
        edge: usize,
        mut target: i64,
        budget: &mut Budget,
    ) -> Result<i64, Limit> {
        while self.amount(edge) != target {
            let mark = self.mark();
            self.intersect(edge, (target, target));
            let repaired = self.repair(budget);
            self.undo(mark);
            let Err(overload) = repaired? else { break };
            // Only this edge's bounds changed, so the target must move by the cut's whole excess.
            target += self.relief(edge, &overload) * excess(&overload) as i64;
        }
        Ok(target)
    }

    /// Finds a minimum-cost flow. Every cycle has a finite capacity, so the cost is bounded.
    pub(super) fn least_cost(&mut self, budget: &mut Budget) -> Result<Option<i64>, Limit> {
        budget.spend(self.network().edge_count() as u64)?;
        let answer = self.ask(budget, |solver, keep_going| solver.min_cost_flow(keep_going))?;
        if IS_CHECKED {
            answer.verify(self.network()).expect("a cheapest flow or its absence is proved");
        }
        self.cheapest = answer.optimal();
        Ok(self.cheapest.as_ref().map(Optimum::cost))
    }

    fn ask<T>(
        &mut self,
        budget: &mut Budget,
        question: impl FnOnce(
            &mut Solver,
            &mut dyn FnMut(u64) -> bool,
        ) -> Result<Run<T>, flowcore::Error>,
    ) -> Result<T, Limit> {
        let mut spent = Ok(());
        let outcome = question(&mut self.solver, &mut |steps| {
            spent = budget.spend(steps);
            spent.is_ok()
        });
        spent?;
        Ok(outcome.expect(WELL_FORMED).finished().expect("only a spent budget stops the flow"))
    }
}

/// How much more must enter an overloaded set than can leave it.
pub(super) fn excess(overload: &Overload) -> i128 {
    overload.must_enter() - overload.can_leave()
}

fn into_result<T>(answer: Feasibility<T>) -> Result<T, Overload> {
    match answer {
        Feasibility::Feasible(answer) => Ok(answer),
        Feasibility::Infeasible(overload) => Err(overload),
    }
}
