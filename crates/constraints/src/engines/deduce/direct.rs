//! What propagation shows, from one group of constraints or from several together.

use std::collections::HashMap;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::bench::Bench;
use super::deduction::{Claims, Deduction};
use super::grounds::{Apex, Grounds};
use crate::base::{Budget, Limit, Values};
use crate::sat::Lit;

/// A move that rests on more new moves than this is *remote*, and waits for a later step. Otherwise a
/// constraint on the whole board could solve it in one.
const MAX_PASSED: usize = 3;

/// After so many remote moves, the rest are taken to be remote too.
const MAX_REMOTE: usize = 32;

impl Bench {
    /// The deductions that settle cells by one group alone, or `None` if it narrows no cell at all.
    pub(super) fn settled_by(
        &mut self,
        group: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Deduction>>, Limit> {
        let known = self.trail().lits().len();
        self.with([self.switch(group)], budget, |bench, budget| {
            let narrowed =
                bench.latest().iter().filter_map(|&lit| bench.cell_of(lit)).unique().collect_vec();
            let (mut parts, mut remote) = (Vec::new(), 0);
            for cell in narrowed.iter().copied().filter(|&it| bench.is_settled(it)).collect_vec() {
                budget.spend(1)?;
                let grounds = bench.trace_cell(cell, known, budget);
                let passed = grounds.passed.iter().filter_map(|&lit| bench.cell_of(lit));
                let mut others = passed
                    .filter(|&it| it != cell && bench.is_settled(it))
                    .sorted_unstable()
                    .dedup();
                if parts.is_empty() || others.nth(MAX_PASSED).is_none() {
                    parts.push((Claims::of(cell, bench.values(cell)), grounds));
                } else if remote < MAX_REMOTE {
                    remote += 1;
                } else {
                    break;
                }
            }
            Ok((!narrowed.is_empty()).then(|| bench.gather(parts)))
        })
    }

    /// The deductions that rule out values by one group alone.
    pub(super) fn narrowed_by(
        &mut self,
        group: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Deduction>, Limit> {
        let known = self.trail().lits().len();
        self.with([self.switch(group)], budget, |bench, budget| {
            let mut parts = Vec::new();
            for lit in bench.news() {
                budget.spend(1)?;
                parts.push((
                    bench.claims([lit]),
                    bench.trace(Apex::Facts(vec![lit]), known, budget),
                ));
            }
            Ok(bench.gather(parts))
        })
    }

    /// With every group just switched on: the deductions that need the fewest of them.
    pub(super) fn shown_together(
        &mut self,
        known: &[Values],
        budget: &mut Budget,
    ) -> Result<Vec<Deduction>, Limit> {
        let (level, mut parts) = (self.trail().level(), Vec::new());
        for lit in self.news() {
            budget.spend(1)?;
            let grounds = self.trace_link(lit, budget);
            let is_new = |&lit: &Lit| {
                self.trail().origin(lit).level == level && self.claims([lit]).keep_news(known)
            };
            if !grounds.premises.iter().any(is_new) && is_new(&lit) {
                parts.push((self.claims([lit]), grounds));
            }
        }
        let fewest = parts.iter().map(|part| part.1.groups.len()).min();
        parts.retain(|part| Some(part.1.groups.len()) == fewest);
        parts.sort_by(|a, b| a.1.groups.cmp(&b.1.groups));
        let alike = parts.into_iter().chunk_by(|part| part.1.groups.clone());
        Ok(alike.into_iter().flat_map(|(_, parts)| self.gather(parts.collect())).collect())
    }

    /// The literals on cells that the last level has.
    fn news(&self) -> Vec<Lit> {
        self.latest().iter().copied().filter(|&lit| self.cell_of(lit).is_some()).collect()
    }

    /// Makes one deduction of the moves that share a premise, and one of those that have none. Those
    /// with the fewest premises come first.
    pub(super) fn gather(&self, parts: Vec<(Claims, Grounds)>) -> Vec<Deduction> {
        let (mut sets, mut first_with) = (UnionFind::<usize>::new(parts.len()), HashMap::new());
        for (part, (_, Grounds { premises, .. })) in parts.iter().enumerate() {
            for premise in premises.iter().copied().pad_using(1, |_| Lit::TRUE) {
                sets.union(part, *first_with.entry(premise.index()).or_insert(part));
            }
        }
        let labelled = sets.into_labeling().into_iter().zip(parts).sorted_by_key(|it| it.0);
        let by_set = labelled.chunk_by(|it| it.0);
        let all = by_set.into_iter().map(|(_, parts)| self.deduction(parts.map(|it| it.1)));
        all.sorted_by_key(|it| it.known.iter().count()).collect()
    }
}
