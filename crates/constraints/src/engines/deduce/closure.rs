//! All that reasoning up to some level settles, without the steps.

use super::bench::{Bench, Grouping};
use super::grounds::Apex;
use super::indirect::Harmless;
use crate::base::{Budget, Level, Limit, SHORT_CHAIN, Values};
use crate::cp::Mode;
use crate::model::Problem;

/// The cells that the methods up to a ceiling leave open, each with the values that it has left.
pub(crate) fn left_open(
    problem: &Problem,
    (cells, solution): (&[usize], &[i64]),
    ceiling: Level,
    budget: &mut Budget,
) -> Result<Vec<(usize, Values)>, Limit> {
    let all = (0..problem.constraint_count()).filter(|&it| !problem.is_definition(it));
    let grouping = Grouping { groups: vec![all.collect()], off: Vec::new() };
    let mut bench = Bench::new(problem, &grouping, cells, Mode::Steady, budget)?;
    bench.lay_down(bench.all_switches(), budget)?;
    Closure::new(solution, ceiling).settles_all(&mut bench, budget)?;
    Ok(bench.open_cells().into_iter().map(|cell| (cell, bench.values(cell))).collect())
}

pub(super) struct Closure<'a> {
    solution: &'a [i64],
    ceiling: Level,
    harmless: Harmless,
}

impl<'a> Closure<'a> {
    /// The solution keeps all that will be switched on, and the ceiling is below a search.
    pub(super) fn new(solution: &'a [i64], ceiling: Level) -> Self {
        Self { solution, ceiling, harmless: Harmless::default() }
    }

    /// As [`settles_all`](Self::settles_all), but it lays down nothing if there is plainly a rival.
    pub(super) fn is_enough(
        &mut self,
        bench: &mut Bench,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let has_rival = self.ceiling > Level::Easy && bench.finds_rival(self.solution, budget)?;
        Ok(!has_rival && self.settles_all(bench, budget)?)
    }

    /// Lays down all that follows within the ceiling, and says whether every cell is then settled.
    pub(super) fn settles_all(
        &mut self,
        bench: &mut Bench,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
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
                let fails =
                    bench.suppose(lit, budget, |bench, conflict, budget| match conflict {
                        None => {
                            self.harmless.add(bench, bench.latest());
                            false
                        }
                        Some(_) if self.ceiling > Level::Medium => true,
                        Some(conflict) => bench
                            .trace_up_to(SHORT_CHAIN, Apex::Conflict(conflict), known, budget)
                            .is_some(),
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
