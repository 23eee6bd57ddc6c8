//! Dropping clues for as long as reasoning up to some level still settles every cell.
//!
//! As in any deletion filter, each clue is tried without it and with all that have not been dropped.
//! The clues are halved: what follows from one half is worked out once, while the other is gone
//! through. If one half already settles every cell, all of the other is dropped at once.

use super::bench::{Bench, Grouping};
use super::grounds::Apex;
use super::indirect::Harmless;
use crate::base::{Budget, Level, Limit, SHORT_CHAIN};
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
    let mut is_rule = Vec::from_iter((0..problem.constraint_count()).map(|it| !problem.is_definition(it)));
    clues.iter().flat_map(|clue| clue.0).for_each(|&index| is_rule[index] = false);
    let rules = (0..is_rule.len()).filter(|&index| is_rule[index]).collect();
    let groups = Vec::from_iter(clues.iter().map(|clue| clue.0.to_vec()).chain([rules]));
    let mut bench = Bench::new(problem, &Grouping { groups, off: Vec::new() }, cells, true, budget)?;
    let mut thinning = Thinning { solution, ceiling, harmless: Harmless::default() };
    let mut flags = Vec::from_iter((0..clues.len()).map(|group| (group, true)));
    let finished = bench.with([bench.switch(clues.len())], budget, |bench, budget| {
        thinning.filter(bench, &mut flags, budget)
    });
    clues.iter_mut().zip(flags).for_each(|(clue, flag)| clue.1 = flag.1);
    finished
}

struct Thinning<'a> {
    solution: &'a [i64],
    ceiling: Level,
    harmless: Harmless,
}

impl Thinning<'_> {
    /// Settles which of these groups are kept. All others that are kept so far are on.
    fn filter(
        &mut self,
        bench: &mut Bench,
        groups: &mut [(usize, bool)],
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        if self.settles_all(bench, budget)? {
            groups.iter_mut().for_each(|group| group.1 = false);
        } else if groups.len() > 1 {
            let (first, second) = groups.split_at_mut(groups.len() / 2);
            let mut settle = |half: &mut [_], other: &[(usize, bool)]| {
                let on = Vec::from_iter(other.iter().filter(|it| it.1).map(|it| bench.switch(it.0)));
                bench.with(on, budget, |bench, budget| self.filter(bench, half, budget))
            };
            settle(first, second)?;
            settle(second, first)?;
        }
        Ok(())
    }

    /// Lays down all that follows within the ceiling, and says whether every cell is then settled.
    fn settles_all(&mut self, bench: &mut Bench, budget: &mut Budget) -> Result<bool, Limit> {
        let (open, mut lits) = (bench.open_cells(), Vec::new());
        if self.ceiling == Level::Easy {
            return Ok(open.is_empty());
        }
        self.harmless.forget();
        // It goes round and round, until a whole round brings nothing.
        let mut idle = 0;
        for &cell in open.iter().cycle() {
            idle += 1;
            if idle > open.len() {
                break;
            } else if bench.is_settled(cell) {
                continue;
            }
            bench.suppositions(cell, self.solution[cell], &mut lits);
            for &lit in &lits {
                let known = bench.trail().lits().len();
                if !bench.trail().is_open(lit) || self.harmless.contains(lit) {
                    continue;
                }
                let fails = bench.suppose(lit, budget, |bench, conflict, budget| match conflict {
                    None => {
                        self.harmless.add_latest(bench);
                        false
                    }
                    Some(_) if self.ceiling > Level::Medium => true,
                    Some(conflict) => {
                        bench.trace_up_to(SHORT_CHAIN, Apex::Conflict(conflict), known, budget).is_some()
                    }
                })?;
                if fails {
                    bench.lay_down([!lit], budget)?;
                    self.harmless.forget();
                    idle = 0;
                }
            }
        }
        Ok(open.into_iter().all(|cell| bench.is_settled(cell)))
    }
}
