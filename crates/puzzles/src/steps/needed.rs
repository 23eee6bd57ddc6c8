//! Leaves out the notes that lead nowhere.
//!
//! The easiest step is often one that only rules out some values. A player writes down such a *note*
//! only if a later step rests on it.

use std::collections::HashMap;

use constraints::{Fact, Method, Step, Values, Var};
use itertools::Itertools;

use super::walk::Walk;

impl Walk<'_> {
    /// The moves from step `first` on that settle a part of the answer, and all that those rest on.
    pub(super) fn needed(&self, steps: Vec<Step>, first: usize) -> Vec<Step> {
        // By cell, the values whose absence the steps so far, from the last, have relied on.
        let (mut wanted, mut kept) = (HashMap::<Var, Values>::new(), Vec::new());
        for (place, mut step) in steps.into_iter().enumerate().rev() {
            step.moves.retain(|fact| {
                let is_wanted = wanted.get_mut(&fact.cell).is_some_and(|values| {
                    std::mem::replace(values, values.intersection(&fact.values)) != *values
                });
                is_wanted || place >= first && self.settles(fact) > 0
            });
            if !step.moves.is_empty() {
                for Fact { cell, values, .. } in &step.known {
                    let absent = self.model().domain_of(*cell).difference(values);
                    wanted.entry(*cell).and_modify(|it| *it = it.union(&absent)).or_insert(absent);
                }
                kept.push(step);
            }
        }
        #[allow(clippy::result_large_err, reason = "`coalesce` asks for this type")]
        kept.into_iter().rev().coalesce(|first, next| self.joined(first, next)).collect()
    }

    /// Notes that follow each other from the same clues and rules are one step, unless one rests on the
    /// other.
    #[allow(clippy::result_large_err, reason = "`coalesce` asks for this type")]
    fn joined(&self, mut first: Step, next: Step) -> Result<Step, (Step, Step)> {
        let is_note = |step: &Step| {
            step.method == Method::Direct && step.moves.iter().all(|it| self.settles(it) == 0)
        };
        let is_moved = |fact: &Fact| first.moves.iter().any(|it| it.cell == fact.cell);
        if first.constraints != next.constraints
            || !is_note(&first)
            || !is_note(&next)
            || next.known.iter().any(is_moved)
        {
            return Err((first, next));
        }
        for (all, more) in [(&mut first.moves, next.moves), (&mut first.known, next.known)] {
            for fact in more {
                match all.iter_mut().find(|it| it.cell == fact.cell) {
                    Some(own) => own.values = own.values.intersection(fact.values),
                    None => all.push(fact),
                }
            }
        }
        Ok(first)
    }
}
