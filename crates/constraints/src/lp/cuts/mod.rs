//! Cuts: rows that every solution in integers keeps, but that the fractional solution breaks.
//!
//! Floating point only chooses what to try. Each cut is derived in integers, from the program's rows
//! and the columns' loosest bounds, and so holds throughout the search.
//!
//! T. Achterberg, "Constraint Integer Programming", 2007, chapter 8.

mod aggregation;
mod clique;
mod cover;
mod mixing;
mod parity;
mod point;
mod rounding;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub(super) use self::point::Point;
use super::program::Row;
use crate::base::{Budget, Limit};

/// One round adds up to so many cuts.
const MAX_CUTS: usize = 64;

/// A cut must pass the point at this distance at least.
const LEAST_DEPTH: f64 = 1e-3;

/// Two cuts whose angle has a greater cosine than this say much the same.
const MAX_COSINE: f64 = 0.9;

/// The deepest cuts that are found, no two alike. The `tableau` has multipliers by which rows give a
/// fractional column in terms of the nonbasic variables.
pub(super) fn separate(
    point: &Point,
    tableau: &[Vec<(usize, f64)>],
    budget: &mut Budget,
) -> Result<Vec<Row>, Limit> {
    let mut found = clique::cuts(point);
    found.extend(cover::cuts(point));
    found.extend(parity::cuts(point));
    found.extend(aggregation::cuts(point));
    found.extend(tableau.iter().filter_map(|multipliers| rounding::gomory_cut(point, multipliers)));
    budget.spend(point.work.take() as u64)?;

    let length = |row: &Row| row.terms.iter().map(|it| (it.1 as f64).powi(2)).sum::<f64>().sqrt();
    let measured = found
        .into_iter()
        .map(|cut| ((cut.total(point.values) - cut.target.1 as f64) / length(&cut), cut));
    let (mut chosen, mut dense) = (Vec::<(f64, Row)>::new(), vec![0.0; point.values.len()]);
    for (_, cut) in measured.filter(|it| it.0 > LEAST_DEPTH).sorted_by(|a, b| b.0.total_cmp(&a.0)) {
        let own = length(&cut);
        cut.terms.iter().for_each(|&(column, weight)| dense[column] = weight as f64 / own);
        let is_new = chosen.iter().all(|(length, other)| other.total(&dense) / length < MAX_COSINE);
        budget.spend(chosen.iter().map(|it| it.1.terms.len() as u64).sum::<u64>() / 4)?;
        cut.terms.iter().for_each(|term| dense[term.0] = 0.0);
        chosen.extend(is_new.then_some((own, cut)));
        if chosen.len() == MAX_CUTS {
            break;
        }
    }
    Ok(chosen.into_iter().map(|it| it.1).collect())
}
