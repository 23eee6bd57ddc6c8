//! What follows because its opposite fails: failed literal probing.
//!
//! Only what is false in a known solution is supposed, since nothing else can fail. Nor can anything
//! that follows from a supposition that did not.
//!
//! J. Freeman, "Improvements to propositional satisfiability search algorithms", 1995.

use super::bench::Bench;
use super::deduction::{Claims, Deduction, Refutation};
use super::grounds::{Apex, Grounds};
use crate::base::{Budget, Effort, Limit};
use crate::sat::{Conflict, Lit};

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

    pub(super) fn add(&mut self, bench: &Bench, lits: &[Lit]) {
        self.rounds.resize(2 * bench.trail().var_count(), 0);
        lits.iter().for_each(|lit| self.rounds[lit.index()] = self.round + 1);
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
                    let Some(conflict) = conflict else {
                        return harmless.add(bench, bench.latest());
                    };
                    let (most, apex) = (least.most_inferences(), Apex::Conflict(conflict));
                    let Some(grounds) = bench.trace_up_to(most, apex, known, budget) else {
                        return;
                    };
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

    pub(super) fn open_cells(&self) -> Vec<usize> {
        self.cells.iter().copied().filter(|&cell| !self.is_settled(cell)).collect()
    }

    /// Spells out why a supposition has just failed.
    fn refutation(
        &mut self,
        (supposed, conflict): (Lit, Conflict),
        Grounds { groups, premises, mut passed, is_global, .. }: Grounds,
        effort: Effort,
        budget: &mut Budget,
    ) -> Deduction {
        passed.sort_unstable_by_key(|&lit| self.trail().origin(lit).position);
        let (mut chain, mut said) = (Vec::<(Vec<usize>, Claims)>::new(), self.claims([supposed]));
        for lit in passed {
            let (link, follows) = (self.trace_link(lit, budget), self.claims([lit]));
            let is_same_cell = |&premise: &Lit| self.cell_of(premise) == self.cell_of(lit);
            let is_restated = link.groups.is_empty() && link.premises.iter().all(is_same_cell);
            let is_known =
                |&premise: &Lit| self.trail().origin(premise).level < self.trail().level();
            match chain.last_mut() {
                _ if is_restated
                    && (said.imply(&follows) || link.premises.iter().all(is_known)) => {}
                Some((last, all)) if *last == link.groups => all.join(&follows),
                _ => chain.push((link.groups, follows.clone())),
            }
            said.join(&follows);
        }
        let now = self.trail().lits().len();
        let broken = self.trace(Apex::Conflict(conflict), now, budget).groups;
        let refutations = vec![Refutation { supposed: self.claims([supposed]), chain, broken }];
        let known = self.claims(premises.into_iter().filter(|&lit| lit != supposed));
        Deduction { moves: self.claims([!supposed]), groups, known, effort, is_global, refutations }
    }
}

/// Moves that have the same constraints, and the same premises or the same cell, are one deduction.
fn add_or_merge(all: &mut Vec<Deduction>, new: Deduction) {
    fn cells(deduction: &Deduction) -> impl Iterator<Item = usize> {
        deduction.moves.iter().map(|it| it.0)
    }
    match all.iter_mut().find(|old| {
        old.groups == new.groups && (old.known == new.known || cells(old).eq(cells(&new)))
    }) {
        Some(old) => {
            old.moves.join(&new.moves);
            old.known.join(&new.known);
            old.is_global |= new.is_global;
            old.refutations.extend(new.refutations);
        }
        None => all.push(new),
    }
}
