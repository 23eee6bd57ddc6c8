//! Leaves out the notes that lead nowhere.
//!
//! The easiest step is often one that only rules out some values. A player writes down such a *note*
//! only if a later step rests on it.

use std::collections::HashMap;

use constraints::{Fact, Model, Step, Values, Var};

pub(super) fn settles(fact: &Fact) -> bool {
    fact.values.single().is_some()
}

/// The moves that settle a cell, and the notes that those rest on.
pub(super) fn needed(model: &Model, steps: Vec<Step>) -> Vec<Step> {
    // By cell, the values whose absence the steps so far, from the last, have relied on.
    let (mut wanted, mut kept) = (HashMap::<Var, Values>::new(), Vec::new());
    for mut step in steps.into_iter().rev() {
        step.moves.retain(|fact| {
            let Some(values) = wanted.get_mut(&fact.cell) else { return settles(fact) };
            let still_wanted = values.intersection(&fact.values);
            std::mem::replace(values, still_wanted) != *values || settles(fact)
        });
        if !step.moves.is_empty() {
            for Fact { cell, values, .. } in &step.known {
                let absent = model.domain_of(*cell).difference(values);
                wanted.entry(*cell).and_modify(|it| *it = it.union(&absent)).or_insert(absent);
            }
            kept.push(step);
        }
    }
    kept.reverse();
    kept
}
