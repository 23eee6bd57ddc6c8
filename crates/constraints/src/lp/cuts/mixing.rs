//! Mixing cuts, which round a chain of sums all at once.
//!
//! Let `s` be at least 0, and let `s + m·yₖ ≥ bₖ` for some integers `yₖ`. Write `bₖ` as `m·(tₖ − 1) + rₖ`,
//! with `rₖ` from 1 to `m`, and sort by `rₖ`. Then `s ≥ Σ (rₖ − rₖ₋₁)(tₖ − yₖ)`. In a plan of production, that
//! says that the stock must last until the next run.
//!
//! O. Günlük and Y. Pochet, "Mixing mixed-integer inequalities", 2001.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::point::Point;
use super::rounding::{Distance, Equation, cut_of};
use crate::lp::program::Row;

/// With weights and constants up to this, nothing here overflows.
const MAX_SIZE: i128 = 1 << 40;

/// Mixes equations, each read as "`sign` times its terms is at least `sign` times its constant". Distances
/// of width 1 make up each `y`, and `s` is no less than what the others add to any of them.
pub(super) fn cut(point: &Point, sums: &[Equation], sign: i128) -> Option<Row> {
    let terms = || sums.iter().flat_map(|sum| &sum.terms);
    point.spend(32 * terms().count());
    let sizes = terms().map(|term| term.1).chain(sums.iter().map(|sum| sum.constant));
    sizes.map(i128::abs).max().filter(|&it| it <= MAX_SIZE)?;
    let divisor = terms().filter(|it| it.0.width == 1).map(|it| it.1.abs()).max()?;
    let ceiling = |number: i128| (sign * number + divisor - 1).div_euclid(divisor);

    let mut weights = BTreeMap::<usize, (Distance, i128)>::new();
    let (mut least, mut last) = (0, 0);
    let remainder = |sum: &Equation| sign * sum.constant - divisor * (ceiling(sum.constant) - 1);
    let lack = |sum: &Equation| {
        let switches = sum.terms.iter().filter(|it| it.0.width == 1);
        ceiling(sum.constant) as f64
            - switches.map(|it| ceiling(it.1) as f64 * it.0.value).sum::<f64>()
    };
    for sum in sums.iter().filter(|it| lack(it) > 1e-6).sorted_by_key(|it| remainder(it)) {
        let step = remainder(sum) - std::mem::replace(&mut last, remainder(sum));
        least += step * ceiling(sum.constant);
        for &(own, weight) in &sum.terms {
            let mixed = &mut weights.entry(own.var).or_insert((own, 0)).1;
            *mixed = match own.width {
                1 => *mixed + step * ceiling(weight),
                _ => (sign * weight).max(*mixed),
            };
        }
    }
    let total: f64 = weights.values().map(|it| it.1 as f64 * it.0.value).sum();
    let negated = weights.into_values().map(|(own, weight)| (own, -weight));
    (total < least as f64 - 1e-4).then(|| cut_of(point, negated, -least))?
}
