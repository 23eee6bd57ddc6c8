//! Lazy decomposition: a count that keeps taking part in conflicts is replaced by a totalizer.
//!
//! A count explains itself by its own literals, so the search would learn each way to fill it apart.
//! A totalizer is a tree that has, for each range of the literals and each `k`, a new literal for "at
//! least `k` of these are true". Clauses about those can be exponentially fewer.
//!
//! O. Bailleux and Y. Boufkhad, "Efficient CNF encoding of Boolean cardinality constraints", 2003;
//! I. Abío and P. Stuckey, "Conflict directed lazy decomposition", 2012.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::formula::Formula;
use super::lit::Lit;
use super::pseudo_boolean::Count;
use super::theory::Theory;

/// For each list of literals that has a totalizer, its outputs. The first literal is positive.
pub(super) type Totalizers = BTreeMap<Vec<Lit>, Vec<Lit>>;

impl<T: Theory> Formula<T> {
    /// At the root, states a count as clauses. The two bounds of an equation share one totalizer.
    pub(super) fn decompose(
        &mut self,
        Count { lits, heavy: (heavy, weight), bound }: Count,
        known: &mut Totalizers,
    ) {
        let is_positive = lits[0].is_positive();
        let key = lits.iter().map(|&lit| lit.when(is_positive)).collect_vec();
        let outputs = known.entry(key).or_insert_with_key(|lits| self.totalizer(lits));
        let more_than = |most: i64| match is_positive {
            true => at_least(outputs, most + 1),
            false => !at_least(outputs, lits.len() as i64 - most),
        };
        self.add_clause([!more_than(bound)]);
        self.add_clause([!more_than(bound - weight), !heavy]);
    }

    /// For each `k` from 1, a literal that is true just when at least `k` of these are.
    fn totalizer(&mut self, lits: &[Lit]) -> Vec<Lit> {
        if lits.len() == 1 {
            return lits.to_vec();
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (self.totalizer(left), self.totalizer(right));
        let both = lits.iter().map(|_| self.trail.new_var()).collect_vec();
        for (a, b) in (0..=left.len() as i64).cartesian_product(0..=right.len() as i64) {
            self.add_clause([!at_least(&left, a), !at_least(&right, b), at_least(&both, a + b)]);
            self.add_clause([
                at_least(&left, a + 1),
                at_least(&right, b + 1),
                !at_least(&both, a + b + 1),
            ]);
        }
        both.iter().tuple_windows().for_each(|(&fewer, &more)| self.add_clause([!more, fewer]));
        both
    }
}

fn at_least(outputs: &[Lit], count: i64) -> Lit {
    usize::try_from(count - 1)
        .map_or(Lit::TRUE, |at| outputs.get(at).copied().unwrap_or(Lit::FALSE))
}
