//! Mixed-integer rounding, of rows of the tableau (Gomory's cuts) and of other sums of rows.
//!
//! A sum of rows is an equation in the columns and the rows' totals, which are all integers. Each is
//! counted from its nearer bound, and so is not negative. For a divisor `d`, with `r` the remainder of
//! the constant, the function `(d − r) ⌊c / d⌋ + max(0, c mod d − r)` is superadditive and never falls.
//! Applied to every weight and to the constant, it therefore leaves a true inequality.
//!
//! H. Marchand and L. Wolsey, "Aggregation and mixed integer rounding to solve MIPs", 2001.

use itertools::Itertools;

use super::point::Point;
use crate::lp::program::Row;

/// A multiplier of 1 in the tableau becomes this integer.
const UNIT: i128 = 1 << 36;

/// A cut whose divisor is larger is scaled down to this. Many small numbers divide it.
const SCALE: i128 = 5040;

/// A cut may have this many terms, and one more for every so many columns.
const SHORT: usize = 100;
const COLUMNS_FOR_TERM: usize = 10;

/// So many divisors are tried on one sum.
const MAX_DIVISORS: usize = 6;

/// A column or a row's total, counted from one of its bounds.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    /// A column, or else the number of columns plus a row.
    pub(super) var: usize,
    bound: i64,
    /// 1 from the lower bound, and -1 from the upper.
    pub(super) sign: i64,
    pub(super) width: i64,
    pub(super) value: f64,
}

/// Weighted distances that add up to a constant.
pub(super) struct Equation {
    pub(super) terms: Vec<(Distance, i128)>,
    pub(super) constant: i128,
}

pub(super) fn gomory_cut(point: &Point, multipliers: &[(usize, f64)]) -> Option<Row> {
    // Larger multipliers could overflow, and make poor cuts.
    multipliers.iter().all(|it| it.1.abs() < 1024.0).then_some(())?;
    let whole = multipliers.iter().map(|&(row, times)| (row, (times * UNIT as f64).round() as i64));
    Equation::of_rows(point, whole).rounded(point, UNIT)
}

pub(super) fn distance(point: &Point, var: usize) -> Distance {
    let ((low, high), value) = match var.checked_sub(point.values.len()) {
        None => (point.program.columns[var], point.values[var]),
        Some(row) => (point.program.rows[row].target, point.totals[row]),
    };
    let (bound, sign) =
        if value - low as f64 <= high as f64 - value { (low, 1) } else { (high, -1) };
    Distance { var, bound, sign, width: high - low, value: sign as f64 * (value - bound as f64) }
}

/// The cut that weighted distances are at most a bound, in terms of the columns.
pub(super) fn cut_of(
    point: &Point,
    distances: impl Iterator<Item = (Distance, i128)>,
    mut most: i128,
) -> Option<Row> {
    let (mut terms, count) = (Vec::new(), point.values.len());
    for (own, weight) in distances.filter(|it| it.1 != 0) {
        let weight = i128::from(i32::try_from(weight).ok()?) * i128::from(own.sign);
        most += weight * i128::from(own.bound);
        match own.var.checked_sub(count) {
            None => terms.push((own.var, weight)),
            Some(row) => terms.extend(
                point.program.rows[row].terms.iter().map(|it| (it.0, weight * i128::from(it.1))),
            ),
        }
    }
    let terms = gathered(point, terms.into_iter());
    (terms.len() <= SHORT + count / COLUMNS_FOR_TERM).then(|| point.cut(terms, most))?
}

/// Adds up the weights of each column.
fn gathered(point: &Point, terms: impl Iterator<Item = (usize, i128)>) -> Vec<(usize, i128)> {
    let terms = terms.collect_vec();
    point.spend(8 * terms.len());
    if 8 * terms.len() < point.values.len() {
        let by_column = terms.into_iter().sorted_unstable_by_key(|term| term.0);
        let sums =
            by_column.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        return sums.filter(|term| term.1 != 0).collect();
    }
    let mut dense = vec![0; point.values.len()];
    terms.into_iter().for_each(|(column, weight)| dense[column] += weight);
    dense.into_iter().enumerate().filter(|term| term.1 != 0).collect()
}

impl Equation {
    /// The sum of "total less terms is 0" over some rows, each with a multiplier below 2<sup>46</sup>.
    pub(super) fn of_rows(point: &Point, rows: impl Iterator<Item = (usize, i64)> + Clone) -> Self {
        let terms = rows.clone().flat_map(|(row, times)| {
            point.program.rows[row]
                .terms
                .iter()
                .map(move |it| (it.0, -i128::from(times) * i128::from(it.1)))
        });
        let totals = rows.map(|(row, times)| (point.values.len() + row, times.into()));
        let mut equation = Self { terms: Vec::new(), constant: 0 };
        for (var, weight) in gathered(point, terms).into_iter().chain(totals) {
            let own = distance(point, var);
            equation.constant -= weight * i128::from(own.bound);
            equation.terms.extend((own.width > 0).then_some((own, weight * i128::from(own.sign))));
        }
        equation
    }

    /// Tries the weights of the distances that are not 0 as divisors, for the equation and its negation.
    pub(super) fn best_cut(&self, point: &Point) -> Option<Row> {
        let sizes = self.terms.iter().filter(|it| it.0.value > 1e-6).map(|it| it.1.abs());
        let sizes = sizes.filter(|&it| it > 1).unique().take(MAX_DIVISORS);
        let divisors =
            sizes.flat_map(|it| [it, it / 2, it / 4]).filter(|&it| it > 1).flat_map(|it| [it, -it]);
        let depths = divisors.filter_map(|it| {
            point.spend(16 * self.terms.len());
            let (weights, most) = self.round(it)?;
            let total: f64 = weights
                .iter()
                .zip(&self.terms)
                .map(|(&weight, term)| weight as f64 * term.0.value)
                .sum();
            let length = weights.iter().map(|&it| (it as f64).powi(2)).sum::<f64>().sqrt();
            Some(((total - most as f64) / length, it)).filter(|it| it.0 > 1e-4)
        });
        self.rounded(point, depths.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// The cut for a divisor, in terms of the columns. A negative divisor negates the equation.
    pub(super) fn rounded(&self, point: &Point, divisor: i128) -> Option<Row> {
        point.spend(32 * self.terms.len());
        let (weights, most) = self.round(divisor)?;
        cut_of(point, self.terms.iter().map(|term| term.0).zip(weights), most)
    }

    /// A weight for each distance, and what those add up to at most.
    fn round(&self, divisor: i128) -> Option<(Vec<i128>, i128)> {
        let (sign, divisor) = (divisor.signum(), divisor.abs());
        // A weight that is just short of a multiple of the divisor is rounding error. It is raised, and
        // so is the constant, by the most that this can add.
        let mut constant = sign * self.constant;
        let raised = |&(own, weight): &(Distance, i128)| {
            let short = (-sign * weight).rem_euclid(divisor);
            let added = short.checked_mul(own.width.into()).filter(|&it| it < divisor >> 16);
            constant += added.unwrap_or(0);
            sign * weight + added.map_or(0, |_| short)
        };
        let weights = self.terms.iter().map(raised).collect_vec();
        let remainder = constant.rem_euclid(divisor);
        let (gap, scale) = (divisor - remainder, (divisor - remainder).min(SCALE));
        (100 * remainder.min(gap) >= divisor || divisor < UNIT && remainder > 0).then_some(())?;
        // Dividing by `gap / scale` and rounding down keeps it true, since no distance is negative.
        let apply = |number: i128| {
            let beyond = (number.rem_euclid(divisor) - remainder).max(0);
            number.div_euclid(divisor).checked_mul(scale)?.checked_add(beyond * scale / gap)
        };
        let weights = weights.into_iter().map(apply).collect::<Option<_>>()?;
        Some((weights, apply(constant).filter(|it| it.abs() < 1 << 100)?))
    }
}
