//! Lifted cover cuts: some items of a knapsack weigh too much together, so one must stay out.
//!
//! Any other item that weighs as much as the `h` heaviest of them together takes the place of `h`.
//!
//! E. Balas, "Facets of the knapsack polytope", 1975.

use itertools::Itertools;

use super::point::{Knapsack, Point};
use crate::lp::program::Row;

pub(super) fn cuts(point: &Point) -> Vec<Row> {
    let is_weighted = |it: &Knapsack| !it.items.iter().map(|item| item.1).all_equal();
    point.knapsacks().filter(is_weighted).filter_map(|it| cut(point, it)).collect()
}

fn cut(point: &Point, Knapsack { mut items, capacity }: Knapsack) -> Option<Row> {
    // The cover is made of the fullest items, and then loses the emptiest that it can do without.
    items.sort_by(|a, b| point.value(b.0).total_cmp(&point.value(a.0)).then(b.1.cmp(&a.1)));
    point.spend(32 * items.len());
    let mut excess = -capacity;
    let last = items.iter().position(|item| {
        excess += item.1;
        excess > 0
    })?;
    let (mut cover, mut others) = (Vec::new(), items.split_off(last + 1));
    for item in items.into_iter().rev() {
        if item.1 < excess {
            excess -= item.1;
            others.push(item);
        } else {
            cover.push(item);
        }
    }
    let heaviest = cover.iter().map(|item| item.1).sorted_unstable().rev();
    let sums = heaviest
        .scan(0, |sum, weight| Some(std::mem::replace(sum, *sum + weight) + weight))
        .collect_vec();
    let lifted = others
        .into_iter()
        .map(|(literal, weight)| (literal, sums.partition_point(|&sum| sum <= weight) as i64));
    let all = cover.iter().map(|item| (item.0, 1)).chain(lifted).collect_vec();
    point.cut_of_literals(&all, cover.len() as i64 - 1)
}
