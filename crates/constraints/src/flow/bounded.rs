//! A network whose bounds narrow, and widen again in reverse order.

use flowcore::{Bounds, Circulator, EdgeId, Extremum, Flow, Network, Outcome, Overload};

use crate::limits::Budget;
use crate::query::Sense;
use crate::values::Span;
use crate::{Limit, Values};

/// Bounds are never left empty, and the total of all the edges fits.
const SOUND: &str = "the network is well formed";

pub(super) struct Bounded {
    circulator: Circulator,
    /// Bounds to restore, latest last.
    trail: Vec<(EdgeId, Bounds)>,
}

impl Bounded {
    pub(super) fn new(network: Network) -> Self {
        Self { circulator: Circulator::new(network).expect(SOUND), trail: Vec::new() }
    }

    pub(super) fn network(&self) -> &Network {
        self.circulator.network()
    }

    /// For each node, its component of the residual graph of the last flow.
    pub(super) fn components(&self) -> Vec<usize> {
        self.circulator.components()
    }

    pub(super) fn span(&self, edge: usize) -> Span {
        let bounds = self.network().bounds(self.network().edge(edge));
        (bounds.lower(), bounds.upper().unwrap_or(i64::MAX))
    }

    /// Replaces an edge's bounds for good. Nothing may be narrowed.
    pub(super) fn reset(&mut self, edge: usize, (low, high): Span) {
        self.circulator.set_bounds(self.network().edge(edge), low..=high).expect(SOUND);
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
            self.circulator.set_bounds(edge, bounds).expect(SOUND);
        }
    }

    pub(super) fn any_flow(
        &mut self,
        budget: &mut Budget,
    ) -> Result<Result<Flow, Overload>, Limit> {
        self.ask(budget, |circulator, keep_going| circulator.circulation(keep_going))
    }

    pub(super) fn best_flow(
        &mut self,
        edge: usize,
        sense: Sense,
        budget: &mut Budget,
    ) -> Result<Result<Extremum, Overload>, Limit> {
        let edge = self.network().edge(edge);
        self.ask(budget, |circulator, keep_going| match sense {
            Sense::Minimize => circulator.least_flow(edge, keep_going),
            Sense::Maximize => circulator.greatest_flow(edge, keep_going),
        })
    }

    fn ask<T>(
        &mut self,
        budget: &mut Budget,
        question: impl FnOnce(
            &mut Circulator,
            &mut dyn FnMut(u64) -> bool,
        ) -> Result<Outcome<T>, flowcore::Error>,
    ) -> Result<Result<T, Overload>, Limit> {
        let mut spent = budget.spend(self.network().edge_count() as u64);
        spent?;
        let outcome = question(&mut self.circulator, &mut |steps| {
            spent = budget.spend(steps);
            spent.is_ok()
        });
        spent?;
        match outcome.expect(SOUND) {
            Outcome::Feasible(answer) => Ok(Ok(answer)),
            Outcome::Infeasible(overload) => Ok(Err(overload)),
            Outcome::Stopped => unreachable!("only a spent budget stops the flow"),
        }
    }
}
