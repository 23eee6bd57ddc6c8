//! The quick tests of whether a model is a flow, and a good one.

use super::reduction::common_step;
use crate::Model;
use crate::demand::Demand;
use crate::engine::Obstacle;
use crate::linear::Linear;

/// Checks that there are only plain sums, and that their total fits on one edge.
pub(super) fn check(model: &Model, objective: Option<Linear>) -> Result<(), Obstacle> {
    for (index, entry) in model.entries.iter().enumerate() {
        match entry.demand {
            Demand::Cells(..) => return Err(Obstacle::NotSum(index)),
            Demand::Sum(_) if model.linears.get(index).is_weighted() => {
                return Err(Obstacle::Weighted(index));
            }
            Demand::Sum(_) => {}
        }
    }
    if let Some(condition) = model.conditions.first() {
        return Err(Obstacle::Conditional(condition.constraint));
    }
    if objective.is_some_and(Linear::is_weighted) {
        return Err(Obstacle::Weighted(model.entries.len()));
    }
    let fits = |total: u128| total < i64::MAX as u128;
    let widths = (0..model.domains.len()).filter_map(|unknown| model.domains.of(unknown).hull());
    let safe = fits(2 * u128::from(model.magnitude) * model.domains.len() as u128)
        || fits(widths.map(|(low, high)| (high - low) as u128).sum());
    if safe { Ok(()) } else { Err(Obstacle::Huge) }
}

/// Whether more than half of what the cells' edges could carry falls in gaps.
pub(super) fn is_mostly_gaps(model: &Model) -> bool {
    let step = common_step(model);
    let surplus = model.domains.distinct.iter().map(|domain| {
        let members: i128 =
            domain.spans().iter().map(|&(low, high)| i128::from(high - low) + 1).sum();
        let amounts = domain.hull().map_or(0, |(low, high)| i128::from((high - low) / step) + 1);
        amounts - 2 * members
    });
    let surplus: Vec<i128> = surplus.collect();
    surplus.iter().any(|&gaps| gaps > 0)
        && model.domains.kind_of.iter().map(|&kind| surplus[kind as usize]).sum::<i128>() > 0
}
