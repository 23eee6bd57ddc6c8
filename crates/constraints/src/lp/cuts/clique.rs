//! Clique cuts: of literals that exclude each other in pairs, at most one is true.
//!
//! M. Padberg, "On the facial structure of set packing polyhedra", 1973.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::point::{Knapsack, Literal, Point};
use crate::lp::program::Row;

/// Cliques are grown from up to so many literals, in a graph of up to so many edges.
const MAX_STARTS: usize = 256;
const MAX_EDGES: usize = 1 << 18;

const SHORT_ROW: usize = 8;

fn number((column, is_positive): Literal) -> usize {
    2 * column + usize::from(is_positive)
}

pub(super) fn cuts(point: &Point) -> Vec<Row> {
    let (mut neighbours, mut edges) = (vec![Vec::new(); 2 * point.values.len()], 0);
    for Knapsack { mut items, capacity } in point.knapsacks() {
        // A literal that is 0 only makes a cut stronger elsewhere, which is not worth a long row's pairs.
        if items.len() > SHORT_ROW {
            items.retain(|item| point.value(item.0) > 0.01);
        }
        items.sort_unstable_by_key(|item| -item.1);
        for (at, a) in items.iter().enumerate() {
            for b in
                items[at + 1..].iter().take_while(|b| a.1 + b.1 > capacity).take(MAX_EDGES - edges)
            {
                neighbours[number(a.0)].push(b.0);
                neighbours[number(b.0)].push(a.0);
                edges += 1;
            }
        }
    }
    point.spend(16 * edges);
    let fullest_first =
        |a: &Literal, b: &Literal| point.value(*b).total_cmp(&point.value(*a)).then(a.cmp(b));
    let literals = (0..point.values.len()).cartesian_product([true, false]);
    let starts = literals.filter(|&it| {
        (0.01..0.99).contains(&point.value(it)) && !neighbours[number(it)].is_empty()
    });
    let (mut cliques, mut marks, mut round) = (BTreeSet::new(), vec![0; neighbours.len()], 0);
    for start in starts.sorted_by(fullest_first).take(MAX_STARTS) {
        let mut clique = vec![start];
        let mut candidates = neighbours[number(start)]
            .iter()
            .copied()
            .sorted_by(fullest_first)
            .dedup()
            .collect_vec();
        while let Some(&next) = candidates.first() {
            round += 1;
            point.spend(neighbours[number(next)].len() + candidates.len());
            neighbours[number(next)].iter().for_each(|&it| marks[number(it)] = round);
            candidates.retain(|&it| marks[number(it)] == round);
            clique.push(next);
        }
        if clique.iter().map(|&it| point.value(it)).sum::<f64>() > 1.0 {
            cliques.insert(clique.into_iter().sorted_unstable().map(|it| (it, 1)).collect_vec());
        }
    }
    cliques.iter().filter_map(|clique| point.cut_of_literals(clique, 1)).collect()
}
