//! Short sums with gaps keep only the values and totals that they can really make.
//!
//! Four coins of 1, 2 and 5 make 16 only without a 2, and never 19, but their bounds do not show that.
//! The sets of sums that the terms before and after each one can make do. Narrower domains and targets then
//! get stronger propagators and a tighter relaxation.
//!
//! M. Trick, "A dynamic programming approach for consistency and propagation for knapsack
//! constraints", 2003.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::{Budget, Limit, Linear, Values};
use crate::model::Problem;

/// Longer sums can make nearly every total, and larger sets take too long to add.
const MAX_TERMS: usize = 24;
const MAX_VALUES: u64 = 16;
const MAX_SPANS: usize = 64;

const MAX_PASSES: usize = 8;

/// The same problem with narrower domains and targets, if there are any. It uses no switchable sum.
pub(in crate::engines::search) fn narrowed(
    problem: &Problem,
    switchable: &[usize],
    budget: &mut Budget,
) -> Result<Option<Problem>, Limit> {
    if !problem.has_gaps() {
        return Ok(None);
    }
    let is_fit = |&(index, linear, target): &(usize, Linear, &Values)| {
        let domains = || linear.terms().map(|term| problem.domains().of(term.0));
        linear.unknowns.len() <= MAX_TERMS
            && domains().all(|it| it.len() <= MAX_VALUES)
            && domains().any(|it| it.len() > 2 && (it.has_gaps() || target.has_gaps()))
            && linear.unknowns.iter().all_unique()
            && switchable.binary_search(&index).is_err()
    };
    let sums = problem.plain_sums().filter(is_fit).collect_vec();
    let (mut domains, mut targets) = (BTreeMap::<usize, Values>::new(), BTreeMap::new());
    for _ in 0..MAX_PASSES {
        let mut has_changed = false;
        for &(index, linear, target) in &sums {
            let domain = |unknown| domains.get(&unknown).unwrap_or(problem.domains().of(unknown));
            let terms = linear.terms().map(|term| (domain(term.0).clone(), term.1)).collect_vec();
            let Some((kept, totals)) = supports(&terms, linear.constant, target, budget)? else {
                continue;
            };
            for (((unknown, _), old), new) in linear.terms().zip(terms).zip(kept) {
                if new != old.0 && !new.is_empty() {
                    domains.insert(unknown, new);
                    has_changed = true;
                }
            }
            let (least, most) = problem.reach(linear);
            if totals.hull() != target.intersection(least..=most).hull() {
                targets.insert(index, totals);
            }
        }
        if !has_changed {
            break;
        }
    }
    Ok((domains.len() + targets.len() > 0).then(|| problem.narrowed(&domains, targets)))
}

/// The values of each weighted domain that have a part in reaching a target, and the totals that they reach.
fn supports(
    terms: &[(Values, i64)],
    constant: i64,
    target: &Values,
    budget: &mut Budget,
) -> Result<Option<(Vec<Values>, Values)>, Limit> {
    let times =
        |domain: &Values, weight: i64| domain.iter().map(|it| weight * it).collect::<Values>();
    let mut reached = vec![Values::from(constant)];
    for (at, (domain, weight)) in terms.iter().enumerate() {
        if reached[at].spans().len() > MAX_SPANS {
            return Ok(None);
        }
        budget.spend(32 * domain.len() * reached[at].spans().len() as u64)?;
        reached.push(reached[at].plus(&times(domain, *weight)));
    }
    let totals = reached[terms.len()].intersection(target);
    let (mut wanted, mut kept) = (totals.clone(), Vec::new());
    for ((domain, weight), before) in terms.iter().zip(&reached).rev() {
        let sources = |value: i64| wanted.plus(&(-weight * value).into()).intersection(before);
        let ways = domain.iter().map(|it| (it, sources(it))).filter(|it| !it.1.is_empty());
        let (values, sources): (Vec<_>, Vec<_>) = ways.unzip();
        wanted = Values::union_of(sources.into_iter());
        budget.spend(32 * domain.len() * wanted.spans().len() as u64)?;
        kept.push(values.into_iter().collect());
    }
    kept.reverse();
    Ok(Some((kept, totals)))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::base::Limits;

    #[test]
    fn keeps_just_the_values_and_totals_of_solutions() {
        for seed in 0..300 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let terms =
                [(); 3].map(|()| (Values::from((-4..9).sample(rng, 3)), rng.random_range(-3..=3)));
            let target = Values::from((-20..20).sample(rng, 6));
            let total = |all: &Vec<i64>| {
                2 + all.iter().zip(&terms).map(|(it, term)| it * term.1).sum::<i64>()
            };
            let all = terms.iter().map(|term| term.0.iter()).multi_cartesian_product();
            let solutions = all.filter(|it| target.contains(total(it))).collect_vec();
            let kept = (0..3).map(|at| solutions.iter().map(|it| it[at]).collect()).collect();
            let found = supports(&terms, 2, &target, &mut Budget::new(&Limits::none())).unwrap();
            assert_eq!(found, Some((kept, solutions.iter().map(total).collect())), "seed {seed}");
        }
    }
}
