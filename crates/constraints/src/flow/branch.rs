//! Branch and bound over the gaps in targets and domains.
//!
//! An edge can only be given an interval, so each set is relaxed to its hull. Where the best flow
//! then falls in a gap, the search tries each side of that gap in turn, depth first, repairing the
//! flow as it goes. The objective's own edge is kept between the best that the current branch can
//! do and the best solution so far, so a branch that cannot improve is simply infeasible.

use flowcore::{Extremum, Flow};

use super::bounded::Bounded;
use crate::limits::Budget;
use crate::query::Sense;
use crate::values::Span;
use crate::{Limit, Values};

/// An edge, by index, and the flows that it allows.
pub(super) type Watched = (usize, Values);

/// The edge that carries the objective, which is `base + step * flow`.
pub(super) struct Goal {
    pub(super) edge: Watched,
    pub(super) sense: Sense,
    pub(super) base: i64,
    pub(super) step: i64,
}

/// A side of a gap that is still to be tried.
pub(super) struct Branch<'a> {
    pub(super) mark: usize,
    pub(super) edge: &'a Watched,
    pub(super) side: Span,
    /// No solution in this branch has a better objective.
    pub(super) bound: i64,
}

/// Finds a flow that falls in no gap. It stays the network's last flow, and the bounds are left as
/// they were.
pub(super) fn any(
    network: &mut Bounded,
    gapped: &[Watched],
    budget: &mut Budget,
) -> Result<Option<Flow>, Limit> {
    let (start, mut pending) = (network.mark(), Vec::new());
    let found = loop {
        let branch = match network.any_flow(budget)?.map(|flow| (widest_miss(gapped, &flow), flow))
        {
            Ok((None, flow)) => break Some(flow),
            Ok((Some((edge, sides)), _)) => split(network, edge, sides, 0, &mut pending),
            Err(_) => match pending.pop() {
                Some(branch) => branch,
                None => break None,
            },
        };
        network.undo(branch.mark);
        // Bounds end at allowed flows, so each side of a gap has one.
        network.narrow(branch.edge.0, &branch.edge.1, branch.side);
    };
    network.undo(start);
    Ok(found)
}

/// Improves `best` until no flow that falls in no gap beats it.
pub(super) fn best(
    network: &mut Bounded,
    gapped: &[Watched],
    goal: &Goal,
    best: &mut Option<Extremum>,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let (start, mut pending) = (network.mark(), Vec::<Branch>::new());
    let mut open = true;
    loop {
        let outer_bound = pending.first().map(|branch| branch.bound);
        let relaxed = if open { goal.relax(network, outer_bound, budget)? } else { None };
        let branch = match relaxed.map(|relaxed| (widest_miss(gapped, relaxed.flow()), relaxed)) {
            Some((Some((edge, sides)), _)) => {
                Some(split(network, edge, sides, goal.bound(network), &mut pending))
            }
            Some((None, found)) => {
                budget.progress.best = Some(goal.value(found.value()));
                *best = Some(found);
                pending.pop()
            }
            None => pending.pop(),
        };
        let Some(branch) = branch else { break };
        network.undo(branch.mark);
        open = best.as_ref().is_none_or(|best| goal.narrow(network, best.value(), true))
            && network.narrow(branch.edge.0, &branch.edge.1, branch.side);
    }
    network.undo(start);
    Ok(())
}

/// Puts off the farther side of a gap, and returns the nearer.
pub(super) fn split<'a>(
    network: &Bounded,
    edge: &'a Watched,
    sides: [Span; 2],
    bound: i64,
    pending: &mut Vec<Branch<'a>>,
) -> Branch<'a> {
    let [near, far] = sides.map(|side| Branch { mark: network.mark(), edge, side, bound });
    pending.push(far);
    near
}

/// The edge whose flow is farthest from an allowed one, and the sides of its gap, the nearer first.
pub(super) fn widest_miss<'a>(
    gapped: &'a [Watched],
    flow: &Flow,
) -> Option<(&'a Watched, [Span; 2])> {
    let misses = gapped.iter().filter_map(|watched| {
        let amount = flow.amounts()[watched.0];
        let (below, above) = (watched.1.at_most(amount)?, watched.1.at_least(amount)?);
        (below < above).then_some((watched, amount - below, above - amount, amount))
    });
    let (watched, down, up, amount) = misses.rev().max_by_key(|miss| miss.1.min(miss.2))?;
    let (lower, upper) = ((0, amount), (amount, i64::MAX));
    Some((watched, if down <= up { [lower, upper] } else { [upper, lower] }))
}

impl Goal {
    pub(super) fn value(&self, amount: i64) -> i64 {
        self.base + self.step * amount
    }

    /// The best flow within the current bounds whose objective is allowed.
    fn relax(
        &self,
        network: &mut Bounded,
        outer_bound: Option<i64>,
        budget: &mut Budget,
    ) -> Result<Option<Extremum>, Limit> {
        loop {
            budget.progress.bound = Some(outer_bound.unwrap_or(self.bound(network)));
            let Ok(best) = network.best_flow(self.edge.0, self.sense, budget)? else {
                return Ok(None);
            };
            if !self.narrow(network, best.value(), false) {
                return Ok(None);
            }
            if self.edge.1.contains(best.value()) {
                return Ok(Some(best));
            }
        }
    }

    /// Keeps the objective's flow `better` than an amount, or else no better, and says whether any
    /// flow remains.
    fn narrow(&self, network: &mut Bounded, amount: i64, better: bool) -> bool {
        let gap = i64::from(better);
        let below = better == (self.sense == Sense::Minimize);
        network.narrow(
            self.edge.0,
            &self.edge.1,
            if below { (0, amount - gap) } else { (amount + gap, i64::MAX) },
        )
    }

    /// The best objective that the current bounds allow.
    fn bound(&self, network: &Bounded) -> i64 {
        let (low, high) = network.span(self.edge.0);
        self.value(if self.sense == Sense::Minimize { low } else { high })
    }
}
