//! The deletion filter: go through some constraints in order, and drop each that is not needed.
//!
//! The constraints are assumed by divide and conquer. While one half is gone through, the other
//! half lies below it on the stack of assumptions, where an engine can keep what follows from it.
//! So each constraint is assumed a logarithmic number of times, and not once for every other.
//!
//! J. Chinneck and E. Dravnieks, "Locating minimal infeasible constraint sets in linear programs",
//! 1991.

use itertools::Itertools;

use crate::base::{Constraint, Limit};
use crate::engines::{Assumption, Backend};
use crate::model::Problem;

/// A group of constraints by their indices, and whether it is kept.
pub(super) type Candidate<'a> = (&'a [usize], bool);

/// Clears the flag of each group that is dropped. `is_needed` is asked with that one switched off, like
/// those that were dropped, and all other candidates on.
pub(super) fn drop_needless(
    backend: &mut Backend,
    candidates: &mut [Candidate],
    mut is_needed: impl FnMut(&mut Backend, &[usize]) -> Result<bool, Limit>,
) -> Result<(), Limit> {
    let mut is_candidate = vec![false; backend.problem().constraint_count()];
    candidates.iter().flat_map(|it| it.0).for_each(|&index| is_candidate[index] = true);
    let is_other = |it: &_| !matches!(*it, Assumption::Switch(index, _) if is_candidate[index]);
    backend.replace(backend.assumptions().iter().copied().filter(is_other).collect());
    deletion_filter(backend, candidates, switches, &mut is_needed)
}

fn switches<'a>(&(group, is_on): &Candidate<'a>) -> impl Iterator<Item = Assumption> + use<'a> {
    group.iter().map(move |&index| Assumption::Switch(index, is_on))
}

/// The constraints of the groups that are kept, in the order that they were added.
pub(super) fn kept(problem: &Problem, candidates: &[Candidate]) -> Vec<Constraint> {
    let indices = candidates.iter().filter(|it| it.1).flat_map(|it| it.0);
    indices.sorted_unstable().map(|&index| problem.constraint(index)).collect()
}

/// Settles whether each candidate is kept. `assumed` says what goes on the stack for one that is
/// kept or dropped, and none is on it yet.
pub(super) fn deletion_filter<T: Copy, A: IntoIterator<Item = Assumption>>(
    backend: &mut Backend,
    candidates: &mut [(T, bool)],
    assumed: fn(&(T, bool)) -> A,
    is_needed: &mut impl FnMut(&mut Backend, T) -> Result<bool, Limit>,
) -> Result<(), Limit> {
    match candidates {
        [] => {}
        [(item, is_kept)] => {
            *is_kept = backend.assuming(assumed(&(*item, false)), |it| is_needed(it, *item))?;
        }
        _ => {
            let (first, second) = candidates.split_at_mut(candidates.len() / 2);
            let mut settle = |half: &mut [_], other: &[_]| {
                let below = other.iter().flat_map(assumed);
                backend.assuming(below, |it| deletion_filter(it, half, assumed, is_needed))
            };
            settle(first, second)?;
            settle(second, first)?;
        }
    }
    Ok(())
}
