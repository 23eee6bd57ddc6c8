//! Says in terms of sums why a flow model has no solution.
//!
//! A network has no flow just when more must enter some set of nodes than can leave it.
//!
//! A. J. Hoffman, "Some recent applications of the theory of linear inequalities to extremal
//! combinatorial analysis", 1960.

use flowcore::{Network, Overload};

use super::reduction::Reduction;
use crate::Cause;

/// A sum that cannot meet its target even on its own.
pub(super) fn out_of_reach(reduction: &Reduction) -> Option<Cause> {
    let (index, sum) = reduction.sums.iter().enumerate().find(|(_, sum)| sum.allowed.is_empty())?;
    Some(Cause::OutOfReach {
        sum: reduction.model.constraint(index),
        least: sum.base,
        greatest: sum.base + reduction.step * sum.width,
    })
}

/// Reads an overloaded set as sums.
///
/// The sums whose edges enter the set are those in need. Their flow can leave only by full cells
/// and by the sums whose edges leave the set.
pub(super) fn shortfall(reduction: &Reduction, network: &Network, overload: &Overload) -> Cause {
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
