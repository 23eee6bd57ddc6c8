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

/// A dive is given up after this many conflicts.
const MAX_FAILURES: usize = 16;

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

    /// Looks briefly for another solution, by diving with some backtracking. If there is one, no reasoning
    /// can settle every cell, and that is far quicker to see this way.
    pub(super) fn finds_rival(
        &mut self,
        bench: &mut Bench,
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        if self.ceiling == Level::Easy {
            return Ok(false);
        }
        let (open, level) = (bench.open_cells(), bench.trail().level());
        // Each decision, with the place of its cell among the open ones.
        let (mut decisions, mut failures) = (Vec::new(), 0);
        let (mut place, mut forced) = (0, None);
        let is_found = loop {
            let lit = match forced.take() {
                Some(lit) => lit,
                None => {
                    place += open[place..].iter().take_while(|&&it| bench.is_settled(it)).count();
                    let Some(&cell) = open.get(place) else { break !decisions.is_empty() };
                    let lit = bench.choice(cell, self.solution[cell], decisions.is_empty());
                    decisions.push((lit, place, bench.trail().level()));
                    lit
                }
            };
            bench.solver.decide(lit);
            if bench.solver.formula.propagate(budget)?.is_some() {
                failures += 1;
                let (lit, at, before) = decisions.pop().expect("the solution is left");
                if failures > MAX_FAILURES {
                    break false;
                }
                bench.solver.backtrack(before);
                (place, forced) = (at, Some(!lit));
            }
        };
        bench.solver.backtrack(level);
        Ok(is_found)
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
                            self.harmless.add_latest(bench);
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
