//! The counting engine: exact model counting, marginal probabilities and uniform sampling.
//!
//! [`lines`] restates the model as linear constraints and propagates their bounds, and [`total`]
//! takes out one global sum. [`groups`] merges interchangeable cells, and [`ordering`] splits them
//! into connected components and orders each. [`diagram`] compiles every component to a decision
//! diagram, whose [`paths`] are then counted. Contingency tables with fixed [`margins`] have faster
//! methods, and cells with many interchangeable values get another [`encoding`] first.
//! Constraints that are not linear are [`tracked`], and a [`projection`] counts over chosen cells.

mod big;
mod chances;
mod diagram;
mod draw;
mod elimination;
mod encoding;
mod groups;
mod lines;
mod margins;
mod number;
mod ordering;
mod paths;
mod product;
mod projection;
mod race;
mod sampler;
mod solutions;
mod states;
mod total;
mod tracked;

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

pub use self::big::Count;
pub use self::chances::Chances;
use self::margins::{Margins, Tables};
use self::paths::{Keep, PathCounts};
use self::product::{multiply, power, product};
pub use self::sampler::Sampler;
pub(crate) use self::solutions::View;
use self::solutions::{Form, SolutionSet};
use crate::base::{Budget, Limit, Linear};
use crate::model::Problem;

// Each question gives `None` if there is no solution.

pub(crate) fn count(
    problem: &Problem,
    view: View,
    budget: &mut Budget,
) -> Result<Option<Count>, Limit> {
    if let View::Whole = view
        && let Some(margins) = Margins::of(problem, budget)
    {
        return Ok(Tables::new(margins, Keep::Last, budget)?.map(|tables| Count(tables.count())));
    }
    let count: BigUint = exact_counts(problem, view, budget)?.into_values().map(|it| it.0).sum();
    Ok((count.bits() > 0).then_some(Count(count)))
}

pub(crate) fn count_by(
    problem: &Problem,
    by: Linear,
    budget: &mut Budget,
) -> Result<Option<BTreeMap<i64, Count>>, Limit> {
    Ok(Some(exact_counts(problem, View::By(by), budget)?).filter(|counts| !counts.is_empty()))
}

pub(crate) fn chances(problem: &Problem, budget: &mut Budget) -> Result<Option<Chances>, Limit> {
    SolutionSet::new(problem, View::Whole, budget)?
        .map_or(Ok(None), |set| Chances::new(problem, set, budget))
}

pub(crate) fn sampler(
    problem: &Problem,
    view: View,
    budget: &mut Budget,
) -> Result<Option<Sampler>, Limit> {
    if let View::Whole = view
        && let Some(margins) = Margins::of(problem, budget)
    {
        return Ok(
            Tables::new(margins, Keep::All, budget)?.map(|it| Sampler::of_tables(problem, it))
        );
    }
    SolutionSet::new(problem, view, budget)?
        .map_or(Ok(None), |set| Sampler::new(problem, set, budget))
}

/// The counts by the value of the set's total, or of the view's sum for a list.
fn exact_counts(
    problem: &Problem,
    view: View,
    budget: &mut Budget,
) -> Result<BTreeMap<i64, Count>, Limit> {
    let Some(set) = SolutionSet::new(problem, view, budget)? else { return Ok(BTreeMap::new()) };
    let counts: Vec<(i64, BigUint)> = match &set.form {
        Form::Diagram(groups, diagram) => {
            let paths = PathCounts::<BigUint>::new(groups, diagram, Keep::Last, budget)?;
            let sum = |amount| groups.total.base + groups.total.step * i64::from(amount);
            paths.by_amount().map(|(amount, ways)| (sum(amount), ways.clone())).collect()
        }
        Form::List { solutions, .. } => {
            let sums = solutions.iter().map(|values| view.by().map_or(0, |by| by.value(values)));
            let runs = sums.sorted_unstable().dedup_with_count();
            runs.map(|(count, sum)| (sum, count.into())).collect()
        }
    };
    // How many free unknowns there are with each number of values.
    let mut sizes = BTreeMap::<u64, u64>::new();
    for unknown in (0..set.ranges.len()).filter(|&unknown| set.is_free(unknown)) {
        budget.spend(8)?;
        if set.ranges[unknown].0 < set.ranges[unknown].1 {
            *sizes.entry(set.values(problem, unknown).len()).or_default() += 1;
        }
    }
    let bytes: u64 = sizes.iter().map(|(size, cells)| cells * u64::from(size.ilog2()) / 8).sum();
    // The parts of a product take a few times its own room.
    budget.hold((bytes as usize).saturating_mul(counts.len() + 4))?;
    let powers: Vec<_> =
        sizes.iter().map(|(&size, &cells)| power(size, cells, budget)).try_collect()?;
    let factor = product(&powers, budget)?;
    let whole = |(sum, count)| Ok((sum, Count(multiply(&count, &factor, budget)?)));
    counts.into_iter().map(whole).collect()
}
