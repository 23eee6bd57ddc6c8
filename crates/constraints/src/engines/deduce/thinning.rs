//! Dropping clues for as long as reasoning up to some level still settles every cell.
//!
//! As in any deletion filter, each clue is tried without it and with all that have not been dropped.
//! The clues are halved: what follows from one half is worked out once, while the other is gone
//! through. If one half already settles every cell, all of the other is dropped at once.

use super::bench::{Bench, Grouping};
use super::closure::Closure;
use crate::base::{Budget, Level, Limit};
use crate::cp::Mode;
use crate::model::Problem;

/// Goes through groups of clues in order, and clears the flag of each that is not needed. The
/// solution is the only one on these cells, and the level is below a search.
pub(crate) fn thin_within(
    problem: &Problem,
    clues: &mut [(&[usize], bool)],
    (cells, solution): (&[usize], &[i64]),
    ceiling: Level,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let mut is_rule =
        Vec::from_iter((0..problem.constraint_count()).map(|it| !problem.is_definition(it)));
    clues.iter().flat_map(|clue| clue.0).for_each(|&index| is_rule[index] = false);
    let rules = (0..is_rule.len()).filter(|&index| is_rule[index]).collect();
    let groups = Vec::from_iter(clues.iter().map(|clue| clue.0.to_vec()).chain([rules]));
    let mut bench =
        Bench::new(problem, &Grouping { groups, off: Vec::new() }, cells, Mode::Steady, budget)?;
    let mut flags = Vec::from_iter((0..clues.len()).map(|group| (group, true)));
    let finished = bench.with([bench.switch(clues.len())], budget, |bench, budget| {
        filter(bench, &mut Closure::new(solution, ceiling), &mut flags, budget)
    });
    clues.iter_mut().zip(flags).for_each(|(clue, flag)| clue.1 = flag.1);
    finished
}

/// Settles which of these groups are kept. All others that are kept so far are on.
fn filter(
    bench: &mut Bench,
    closure: &mut Closure,
    groups: &mut [(usize, bool)],
    budget: &mut Budget,
) -> Result<(), Limit> {
    if closure.is_enough(bench, budget)? {
        groups.iter_mut().for_each(|group| group.1 = false);
    } else if groups.len() > 1 {
        let (first, second) = groups.split_at_mut(groups.len() / 2);
        let mut settle = |half: &mut [_], other: &[(usize, bool)]| {
            let on = Vec::from_iter(other.iter().filter(|it| it.1).map(|it| bench.switch(it.0)));
            bench.with(on, budget, |bench, budget| filter(bench, closure, half, budget))
        };
        settle(first, second)?;
        settle(second, first)?;
    }
    Ok(())
}
