//! What follows because its opposite fails: by propagation, which is failed literal probing, or else
//! by a search.
//!
//! Only what is false in a known solution is supposed, since nothing else can fail. Nor can anything
//! that follows from a supposition that did not.
//!
//! J. Freeman, "Improvements to propositional satisfiability search algorithms", 1995.

use std::cmp::Reverse;

use itertools::Itertools;

use super::bench::Bench;
use super::deduction::{Claims, Deduction, Refutation};
use super::grounds::{Apex, Grounds};
use crate::base::{Budget, Effort, Limit};
use crate::sat::{Conflict, Lit, Verdict};

/// The literals that are known not to fail.
#[derive(Default)]
pub(super) struct Harmless {
    /// By literal, the last round in which it followed from a supposition that did not fail.
    rounds: Vec<u32>,
    round: u32,
}

impl Harmless {
    /// Once more is known, anything may fail again.
    pub(super) fn forget(&mut self) {
        self.round += 1;
    }

    pub(super) fn contains(&self, lit: Lit) -> bool {
        self.rounds.get(lit.index()) == Some(&(self.round + 1))
    }

    pub(super) fn add_latest(&mut self, bench: &Bench) {
        self.rounds.resize(2 * bench.trail().var_count(), 0);
        bench.latest().iter().for_each(|lit| self.rounds[lit.index()] = self.round + 1);
    }
}

impl Bench {
    /// With every group on: all the suppositions that fail as easily as any.
    pub(super) fn easiest_refutations(
        &mut self,
        solution: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<Deduction>, Limit> {
        let (known, mut least, mut found) = (self.trail().lits().len(), Effort::Search, Vec::new());
        let (mut harmless, mut lits) = (Harmless::default(), Vec::new());
        for cell in self.open_cells() {
            self.suppositions(cell, solution[cell], &mut lits);
            for &lit in &lits {
                if harmless.contains(lit) {
                    continue;
                }
                self.suppose(lit, budget, |bench, conflict, budget| {
                    let Some(conflict) = conflict else { return harmless.add_latest(bench) };
                    let (most, apex) = (least.most_inferences(), Apex::Conflict(conflict));
                    let Some(grounds) = bench.trace_up_to(most, apex, known, budget) else { return };
                    let effort = Effort::of_supposition(grounds.groups.len(), grounds.uses.len());
                    if effort < least {
                        (least, found) = (effort, Vec::new());
                    }
                    if effort == least {
                        let new = bench.refutation((lit, conflict), grounds, effort, budget);
                        add_or_merge(&mut found, new);
                    }
                })?;
            }
        }
        Ok(found)
    }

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
            let mut moves = Claims::default();
            moves.add(cell, &solution[cell].into());
            let (mut assumed, denial) = (self.lits_for(known), !self.lits_for(&moves)[0]);
            assumed.extend(self.all_switches());
            if !self.refutes(denial, &assumed, budget)? {
                cells.retain(|&other| self.values(other).contains(solution[other]));
                continue;
            }
            let core = self.solver.core(budget).iter().copied().filter(|&it| it != denial).collect_vec();
            let groups = core.iter().filter_map(|&lit| self.group_of(lit)).sorted().collect();
            let known = self.claims(core.into_iter().filter(|&lit| self.group_of(lit).is_none()));
            let (effort, refutations) = (Effort::Search, Vec::new());
            return Ok(Some(Deduction { moves, groups, known, effort, refutations }));
        }
        Ok(None)
    }

    fn refutes(&mut self, denial: Lit, assumed: &[Lit], budget: &mut Budget) -> Result<bool, Limit> {
        assumed.iter().chain([&denial]).for_each(|&lit| self.solver.assume(lit));
        Ok(self.solver.solve(None, u64::MAX, budget)? == Verdict::Refuted)
    }

    pub(super) fn open_cells(&self) -> Vec<usize> {
        self.cells.iter().copied().filter(|&cell| !self.is_settled(cell)).collect()
    }

    /// Spells out why a supposition has just failed.
    fn refutation(
        &mut self,
        (supposed, conflict): (Lit, Conflict),
        Grounds { groups, premises, mut passed, .. }: Grounds,
        effort: Effort,
        budget: &mut Budget,
    ) -> Deduction {
        passed.sort_unstable_by_key(|&lit| self.trail().origin(lit).position);
        let mut chain = Vec::<(Vec<usize>, Claims)>::new();
        for lit in passed {
            let (link, follows) = (self.trace_link(lit, budget), self.claims([lit]));
            let is_same_cell = |&premise: &Lit| self.cell_of(premise) == self.cell_of(lit);
            let is_restated = link.groups.is_empty() && link.premises.iter().all(is_same_cell);
            match chain.last_mut() {
                _ if is_restated && link.premises == [supposed] => {}
                Some((last, all)) if is_restated || *last == link.groups => all.join(&follows),
                _ => chain.push((link.groups, follows)),
            }
        }
        let now = self.trail().lits().len();
        let broken = self.trace(Apex::Conflict(conflict), now, budget).groups;
        let refutations = vec![Refutation { supposed: self.claims([supposed]), chain, broken }];
        let known = self.claims(premises.into_iter().filter(|&lit| lit != supposed));
        Deduction { moves: self.claims([!supposed]), groups, known, effort, refutations }
    }
}

/// Moves that have the same constraints and premises are one deduction.
fn add_or_merge(all: &mut Vec<Deduction>, new: Deduction) {
    match all.iter_mut().find(|old| old.groups == new.groups && old.known == new.known) {
        Some(old) => {
            old.moves.join(&new.moves);
            old.refutations.extend(new.refutations);
        }
        None => all.push(new),
    }
}
