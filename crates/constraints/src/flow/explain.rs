//! Says in terms of sums why a flow model has no solution.

use flowcore::{Circulator, Outcome};

use super::reduction::Reduction;
use crate::Cause;
use crate::limits::Budget;

/// A sum that cannot meet its target even on its own.
pub(super) fn out_of_reach(reduction: &Reduction) -> Option<Cause> {
    let (index, sum) = reduction.sums.iter().enumerate().find(|(_, sum)| sum.allowed.is_empty())?;
    Some(Cause::OutOfReach {
        sum: reduction.model.constraint(index),
        least: sum.base,
        greatest: sum.base + reduction.step * sum.width,
    })
}

/// Reads the overloaded set of a model that is known to be impossible, if its network has one.
///
/// The sums whose edges enter the set are those in need. Their flow can leave only by full cells
/// and by the sums whose edges leave the set.
pub(super) fn shortfall(
    reduction: &Reduction,
    root: &mut Circulator,
    budget: &mut Budget,
) -> Cause {
    let Ok(Outcome::Infeasible(overload)) = root.circulation(|steps| budget.spend(steps).is_ok())
    else {
        return Cause::Search;
    };
    let network = root.network();
    let (mut needy, mut limiting, mut base) = (Vec::new(), Vec::new(), 0);
    for (edge, sum) in network.edges().zip(&reduction.sums) {
        let (from, to) = network.ends(edge);
        let constraint = || reduction.model.constraint(edge.index());
        match (overload.contains(from), overload.contains(to)) {
            (false, true) if !sum.allowed.contains(0) => {
                needy.push(constraint());
                base += i128::from(sum.base);
            }
            (true, false) if !sum.allowed.contains(sum.width) => limiting.push(constraint()),
            _ => {}
        }
    }
    let value = |flow: i128| base + i128::from(reduction.step) * flow;
    Cause::Shortfall {
        needy,
        limiting,
        need: value(overload.must_enter()),
        room: value(overload.can_leave()),
    }
}
