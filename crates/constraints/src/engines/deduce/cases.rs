//! Trying cases by brief backtracking, with nothing learnt.

use super::bench::Bench;
use super::deduction::Deduction;
use super::grounds::{Apex, Grounds};
use super::indirect::Harmless;
use crate::base::{Budget, Effort, Limit};
use crate::sat::{Conflict, Lit};

/// The conflicts after which the look for a rival solution is given up, and that through one group's cases.
const FAILURES_FOR_RIVAL: usize = 16;
const FAILURES_FOR_GROUP: usize = 256;

enum Dive {
    /// The unknowns have values that break nothing.
    Filled,
    Refuted,
    GivenUp,
}

impl Bench {
    /// Looks briefly for a filling of the cells other than the solution. If there is one, no supposition
    /// can settle them all, and that is far quicker to see this way.
    pub(super) fn finds_rival(
        &mut self,
        solution: &[i64],
        budget: &mut Budget,
    ) -> Result<bool, Limit> {
        let (open, level, mut failures) =
            (self.open_cells(), self.trail().level(), FAILURES_FOR_RIVAL);
        for &cell in &open {
            if !self.is_settled(cell) {
                let (own, before) = (self.choice(cell, solution[cell]), self.trail().level());
                let end =
                    self.dive(!own, (&open, solution), &mut failures, budget, |_, _, _| {})?;
                self.solver.backtrack(if matches!(end, Dive::Refuted) { before } else { level });
                match end {
                    Dive::Refuted => _ = self.lay_down([own], budget)?,
                    _ => return Ok(matches!(end, Dive::Filled)),
                }
            }
        }
        self.solver.backtrack(level);
        Ok(false)
    }

    /// What one group alone shows when all the ways to fill its scope are tried. A propagator may miss it.
    pub(super) fn shown_by_cases(
        &mut self,
        (group, scope): (usize, &[usize]),
        solution: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<Deduction>, Limit> {
        let known = self.trail().lits().len();
        self.with([self.switch(group)], budget, |bench, budget| {
            let (mut parts, mut lits, mut harmless) = (Vec::new(), Vec::new(), Harmless::default());
            let (level, mut failures) = (bench.trail().level(), FAILURES_FOR_GROUP);
            for &cell in scope {
                if !bench.is_cell(cell) || bench.is_settled(cell) || failures == 0 {
                    continue;
                }
                bench.suppositions(cell, solution[cell], &mut lits);
                for &lit in &lits {
                    if harmless.contains(lit) {
                        continue;
                    }
                    let mut all = Grounds::default();
                    let note = |bench: &mut Self, conflict, budget: &mut Budget| {
                        all.join(bench.trace(Apex::Conflict(conflict), known, budget));
                        all.premises
                            .retain(|&it| (bench.trail().origin(it).position as usize) < known);
                    };
                    match bench.dive(lit, (scope, solution), &mut failures, budget, note)? {
                        Dive::Filled => harmless.add(bench, &bench.trail().lits()[known..]),
                        Dive::Refuted => parts.push((bench.claims([!lit]), all)),
                        Dive::GivenUp => {}
                    }
                    bench.solver.backtrack(level);
                }
            }
            let by_cases = |deduction| Deduction { effort: Effort::Cases, ..deduction };
            Ok(bench.gather(parts).into_iter().map(by_cases).collect())
        })
    }

    /// Decides a literal and then some unknowns in order, each first as the solution has it. It shows
    /// `note` each conflict, and leaves the trail as it ends.
    fn dive(
        &mut self,
        first: Lit,
        (unknowns, solution): (&[usize], &[i64]),
        failures: &mut usize,
        budget: &mut Budget,
        mut note: impl FnMut(&mut Self, Conflict, &mut Budget),
    ) -> Result<Dive, Limit> {
        // Each decision whose opposite is still to be tried, with its unknown's place and the level before.
        let (mut untried, mut lit, mut place) = (Vec::<(Lit, usize, u32)>::new(), first, 0);
        loop {
            self.solver.decide(lit);
            if let Some(conflict) = self.solver.formula.propagate(budget)? {
                note(self, conflict, budget);
                *failures = failures.saturating_sub(1);
                let Some((last, at, level)) = untried.pop() else { return Ok(Dive::Refuted) };
                if *failures == 0 {
                    return Ok(Dive::GivenUp);
                }
                self.solver.backtrack(level);
                (lit, place) = (!last, at);
            } else {
                place += unknowns[place..].iter().take_while(|&&it| self.is_settled(it)).count();
                let Some(&next) = unknowns.get(place) else { return Ok(Dive::Filled) };
                lit = self.choice(next, solution[next]);
                untried.push((lit, place, self.trail().level()));
            }
        }
    }
}
