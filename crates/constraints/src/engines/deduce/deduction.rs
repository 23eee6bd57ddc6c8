//! A step in the engine's terms, where unknowns and groups of constraints go by number.

use std::collections::BTreeMap;

use crate::base::{Effort, Values};

/// For some unknowns, the values that each may hold. Those may go beyond its domain.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claims(BTreeMap<usize, Values>);

impl Claims {
    pub(super) fn of(unknown: usize, allowed: Values) -> Self {
        Self([(unknown, allowed)].into())
    }

    /// All that is known of some cells, from the values of every unknown.
    pub(super) fn on(cells: &[usize], known: &[Values]) -> Self {
        Self(cells.iter().map(|&cell| (cell, known[cell].clone())).collect())
    }

    pub(crate) fn add(&mut self, unknown: usize, allowed: &Values) {
        let narrow = |own: &mut Values| *own = own.intersection(allowed);
        self.0.entry(unknown).and_modify(narrow).or_insert_with(|| allowed.clone());
    }

    pub(super) fn join(&mut self, other: &Self) {
        other.iter().for_each(|(unknown, allowed)| self.add(unknown, allowed));
    }

    /// Whether these say all that the others do.
    pub(super) fn imply(&self, others: &Self) -> bool {
        others.iter().all(|(it, allowed)| {
            self.0.get(&it).is_some_and(|own| own.difference(allowed).is_empty())
        })
    }

    /// Keeps the claims that say more than is known, and says whether there are any.
    pub(super) fn keep_news(&mut self, known: &[Values]) -> bool {
        self.0.retain(|&unknown, allowed| !known[unknown].difference(&*allowed).is_empty());
        !self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Values)> {
        self.0.iter().map(|(&unknown, allowed)| (unknown, allowed))
    }
}

#[derive(Debug)]
pub(crate) struct Deduction {
    pub(crate) moves: Claims,
    /// In ascending order.
    pub(crate) groups: Vec<usize>,
    pub(crate) known: Claims,
    pub(crate) effort: Effort,
    pub(crate) is_global: bool,
    pub(crate) refutations: Vec<Refutation>,
}

impl Deduction {
    /// Where a move rules out all but one of the values that were left, makes it name that one.
    pub(super) fn name_last_values(&mut self, known: &[Values]) {
        for (&cell, allowed) in &mut self.moves.0 {
            let left = known[cell].intersection(&*allowed);
            if left.single().is_some() && allowed.single().is_none() {
                self.known.add(cell, &known[cell]);
                *allowed = left;
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Refutation {
    pub(crate) supposed: Claims,
    /// Each link's groups, and what they force.
    pub(crate) chain: Vec<(Vec<usize>, Claims)>,
    pub(crate) broken: Vec<usize>,
}
