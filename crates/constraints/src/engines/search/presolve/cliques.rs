//! Cells that differ in pairs are gathered into cliques, each of which is all different.
//!
//! Clause learning needs exponential time to see from the pairs that 13 pigeons fit in no 12 holes.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::base::Limit;
use crate::cp::Lowering;
use crate::kinds::lower_all_different;

/// A smaller clique shows too little to be worth a propagator.
const SMALLEST: usize = 4;

/// Covers pairs of unknowns that always differ by greedy cliques.
pub(in crate::engines::search) fn add_cliques(
    pairs: &[[usize; 2]],
    lowering: &mut Lowering,
) -> Result<(), Limit> {
    let mut neighbours = BTreeMap::<usize, BTreeSet<usize>>::new();
    for &[a, b] in pairs.iter().filter(|[a, b]| a != b) {
        neighbours.entry(a).or_default().insert(b);
        neighbours.entry(b).or_default().insert(a);
    }
    let mut covered = BTreeSet::new();
    for &[a, b] in pairs.iter().filter(|[a, b]| a != b) {
        if covered.contains(&[a.min(b), a.max(b)]) {
            continue;
        }
        let (mut clique, mut candidates) =
            (vec![a, b], neighbours[&a].intersection(&neighbours[&b]).copied().collect_vec());
        lowering.spend(16 * neighbours[&a].len())?;
        while let Some(&next) = candidates.iter().max_by_key(|it| neighbours[it].len()) {
            lowering.spend(32 * (candidates.len() + clique.len()))?;
            candidates.retain(|it| neighbours[&next].contains(it));
            clique.push(next);
        }
        clique.sort_unstable();
        covered.extend(clique.iter().copied().array_combinations::<2>());
        if clique.len() >= SMALLEST {
            lower_all_different(
                clique.iter().map(|&it| lowering.unknown(it)).collect(),
                None,
                lowering,
            )?;
        }
    }
    Ok(())
}
