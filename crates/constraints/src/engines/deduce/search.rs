//! The last resort: a search shows that a cell can have no other value.

use std::cmp::Reverse;

use itertools::Itertools;

use super::bench::Bench;
use super::deduction::{Claims, Deduction};
use crate::base::{Budget, Effort, Limit};
use crate::sat::{Lit, Verdict};

/// The steps that may go into making one unsatisfiable core smaller.
const STEPS_TO_SHRINK: u64 = 1 << 20;

impl Bench {
    /// With every group on: the open cells, first those whose value would settle the most.
    pub(super) fn by_consequence(
        &mut self,
        solution: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Limit> {
        let (mut counted, mut lits) = (Vec::new(), Vec::new());
        for cell in self.open_cells() {
            self.suppositions(cell, solution[cell], &mut lits);
            let count = self.suppose(!lits[0], budget, |bench, _, _| {
                bench.latest().iter().filter(|&&lit| bench.cell_of(lit).is_some()).count()
            })?;
            counted.push((Reverse(count), cell));
        }
        Ok(counted.into_iter().sorted().map(|it| it.1).collect())
    }

    /// On a bench that is kept for searching: a deduction that one of these cells has its value in the
    /// solution, for the first that has no other.
    pub(super) fn search(
        &mut self,
        mut cells: Vec<usize>,
        known: &Claims,
        solution: &[i64],
        budget: &mut Budget,
    ) -> Result<Option<Deduction>, Limit> {
        cells.reverse();
        while let Some(cell) = cells.pop() {
            self.solver.retract(0);
            let moves = Claims::of(cell, solution[cell].into());
            let (mut assumed, denial) = (self.lits_for(known), !self.lits_for(&moves)[0]);
            assumed.extend(self.all_switches());
            let Some(mut core) = self.core(denial, &assumed, budget)? else {
                cells.retain(|&other| self.values(other).contains(solution[other]));
                continue;
            };
            budget.attempt(STEPS_TO_SHRINK, |budget| self.shrink(denial, &mut core, budget))?;
            let groups = core.iter().filter_map(|&lit| self.group_of(lit)).sorted().collect();
            let known = self.claims(core.into_iter().filter(|&lit| self.group_of(lit).is_none()));
            let (effort, refutations) = (Effort::Search, Vec::new());
            return Ok(Some(Deduction {
                moves,
                groups,
                known,
                effort,
                is_global: false,
                refutations,
            }));
        }
        Ok(None)
    }

    /// Drops each group from a core that it can do without.
    fn shrink(
        &mut self,
        denial: Lit,
        core: &mut Vec<Lit>,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        for switch in core.iter().copied().filter(|&it| self.group_of(it).is_some()).collect_vec() {
            let rest = core.iter().copied().filter(|&it| it != switch).collect_vec();
            if rest.len() < core.len()
                && let Some(smaller) = self.core(denial, &rest, budget)?
            {
                *core = smaller;
            }
        }
        Ok(())
    }

    /// Some of the assumptions that refute a literal, if together they do.
    fn core(
        &mut self,
        denial: Lit,
        assumed: &[Lit],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Lit>>, Limit> {
        self.solver.retract(0);
        self.all_switches().for_each(|switch| self.solver.vsids.prefer(!switch));
        assumed.iter().chain([&denial]).for_each(|&lit| self.solver.assume(lit));
        let is_refuted = self.solver.solve(None, u64::MAX, budget)? == Verdict::Refuted;
        let without_denial =
            |core: &[Lit]| core.iter().copied().filter(|&it| it != denial).collect();
        Ok(is_refuted.then(|| without_denial(self.solver.core(budget))))
    }
}
