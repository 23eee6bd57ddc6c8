//! An objective as a cost on each cell: a minimum-cost flow, with branch and bound over any gaps.

use super::Prepared;
use super::branch::{Branch, split, widest_miss};
use crate::Limit;
use crate::limits::Budget;
use crate::query::{Best, Objective, Sense};

/// Improves `best` until no flow that falls in no gap beats it.
pub(super) fn best(
    Prepared { reduction, network, watched }: Prepared,
    Objective { linear, sense }: Objective,
    best: &mut Option<Best>,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let sign = if sense == Sense::Minimize { 1 } else { -1 };
    let mut base = linear.constant;
    for (unknown, weight) in linear.terms() {
        network.add_cost(reduction.cell_edge(unknown), sign * weight);
        base += weight * reduction.cell(unknown).base;
    }
    let beats = |bound: i64, best: &Option<Best>| {
        best.as_ref().is_none_or(|best| sign * bound < sign * best.objective)
    };
    let mut pending = Vec::<Branch>::new();
    loop {
        let mut nearer = None;
        if let Some(relaxed) = network.cheapest_flow(budget)? {
            let bound = base + sign * reduction.step * relaxed.cost();
            budget.progress.bound = Some(pending.first().map_or(bound, |outer| outer.bound));
            match widest_miss(&watched, relaxed.flow()) {
                _ if !beats(bound, best) => {}
                Some((edge, sides)) => {
                    nearer = Some(split(network, edge, sides, bound, &mut pending))
                }
                None => {
                    budget.progress.best = Some(bound);
                    *best =
                        Some(Best { values: reduction.values(relaxed.flow()), objective: bound });
                }
            }
        }
        let farther = || std::iter::from_fn(|| pending.pop()).find(|it| beats(it.bound, best));
        let Some(branch) = nearer.or_else(farther) else { return Ok(()) };
        network.undo(branch.mark);
        network.narrow(branch.edge.0, &branch.edge.1, branch.side);
    }
}
